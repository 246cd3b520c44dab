//! PC/SC, which is loaded only when a key has a card.

use std::ffi::{CStr, CString, c_char, c_long, c_ulong, c_void};
use std::ptr::{null, null_mut};

const SCOPE_SYSTEM: c_ulong = 2;
const SHARE_EXCLUSIVE: c_ulong = 1;
const PROTOCOL_T1: c_ulong = 2;
const LEAVE_CARD: c_ulong = 0;
const RESET_CARD: c_ulong = 1;
const SHARING_VIOLATION: c_long = 0x8010_000b;
const MAX_NAMES_BYTES: usize = 8 << 10;
const MAX_ANSWER_BYTES: usize = 258;

type Establish = unsafe extern "C" fn(c_ulong, *const c_void, *const c_void, *mut c_long) -> c_long;
type List = unsafe extern "C" fn(c_long, *const c_char, *mut u8, *mut c_ulong) -> c_long;
type Connect = unsafe extern "C" fn(
    c_long,
    *const c_char,
    c_ulong,
    c_ulong,
    *mut c_long,
    *mut c_ulong,
) -> c_long;
type Transmit = unsafe extern "C" fn(
    c_long,
    *const [c_ulong; 2],
    *const u8,
    c_ulong,
    *mut c_void,
    *mut u8,
    *mut c_ulong,
) -> c_long;
type Disconnect = unsafe extern "C" fn(c_long, c_ulong) -> c_long;
type Release = unsafe extern "C" fn(c_long) -> c_long;

/// A connection to pcscd. It serves one signature, so that none lives across a fork.
pub struct Service {
    context: c_long,
    list: List,
    connect: Connect,
    transmit: Transmit,
    disconnect: Disconnect,
    release: Release,
}

pub enum Unconnected {
    Busy,
    Empty,
}

/// A card that is ours alone.
pub struct Connection<'a> {
    service: &'a Service,
    handle: c_long,
    ending: c_ulong,
}

/// # Safety
/// `T` is the function's type, and `library` is open.
unsafe fn function<T>(library: *mut c_void, name: &CStr) -> Option<T> {
    let address = unsafe { libc::dlsym(library, name.as_ptr()) };
    (!address.is_null()).then(|| unsafe { std::mem::transmute_copy(&address) })
}

impl Service {
    /// `None` without the library or its daemon.
    pub fn open() -> Option<Self> {
        // SAFETY: the library is never closed, the types are those of winscard.h, and the one
        // pointer that is written to is valid.
        unsafe {
            let library = libc::dlopen(c"libpcsclite.so.1".as_ptr(), libc::RTLD_NOW);
            (!library.is_null()).then_some(())?;
            let establish: Establish = function(library, c"SCardEstablishContext")?;
            let list = function(library, c"SCardListReaders")?;
            let connect = function(library, c"SCardConnect")?;
            let transmit = function(library, c"SCardTransmit")?;
            let disconnect = function(library, c"SCardDisconnect")?;
            let release = function(library, c"SCardReleaseContext")?;
            let mut context = 0;
            (establish(SCOPE_SYSTEM, null(), null(), &mut context) == 0).then(|| Self {
                context,
                list,
                connect,
                transmit,
                disconnect,
                release,
            })
        }
    }

    pub fn readers(&self) -> Vec<CString> {
        let (mut names, mut len) = (vec![0; MAX_NAMES_BYTES], MAX_NAMES_BYTES as c_ulong);
        // SAFETY: the buffer has the length that is given with it.
        let code = unsafe { (self.list)(self.context, null(), names.as_mut_ptr(), &mut len) };
        names.truncate(if code == 0 { len as usize } else { 0 });
        let each = names.split(|byte| *byte == 0).filter(|name| !name.is_empty());
        each.filter_map(|name| CString::new(name).ok()).collect()
    }

    pub fn connect(&self, reader: &CStr) -> Result<Connection<'_>, Unconnected> {
        let (mut handle, mut protocol) = (0, 0);
        // SAFETY: the name ends with a zero, and both pointers are valid.
        let code = unsafe {
            (self.connect)(
                self.context,
                reader.as_ptr(),
                SHARE_EXCLUSIVE,
                PROTOCOL_T1,
                &mut handle,
                &mut protocol,
            )
        };
        match code {
            0 => Ok(Connection { service: self, handle, ending: LEAVE_CARD }),
            SHARING_VIOLATION => Err(Unconnected::Busy),
            _ => Err(Unconnected::Empty),
        }
    }
}

impl Connection<'_> {
    /// So that it forgets a PIN. Other programs' cards are left alone.
    pub fn reset_at_end(&mut self) {
        self.ending = RESET_CARD;
    }

    /// The answer with its status word, or `None` if the card has gone.
    pub fn transmit(&self, command: &[u8]) -> Option<Vec<u8>> {
        let header = [PROTOCOL_T1, size_of::<[c_ulong; 2]>() as c_ulong];
        let (mut answer, mut len) = (vec![0; MAX_ANSWER_BYTES], MAX_ANSWER_BYTES as c_ulong);
        // SAFETY: each buffer has the length that is given with it.
        let code = unsafe {
            (self.service.transmit)(
                self.handle,
                &header,
                command.as_ptr(),
                command.len() as c_ulong,
                null_mut(),
                answer.as_mut_ptr(),
                &mut len,
            )
        };
        answer.truncate(len as usize);
        (code == 0).then_some(answer)
    }
}

impl Drop for Connection<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and is not used again.
        unsafe { (self.service.disconnect)(self.handle, self.ending) };
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        // SAFETY: the context is ours, and every connection has ended.
        unsafe { (self.release)(self.context) };
    }
}
