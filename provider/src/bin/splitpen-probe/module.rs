//! A PKCS#11 module, started as a native program starts it.

use crate::Result;
use crate::library::Library;
use cryptoki_sys::*;
use serde_json::{Value, json};
use std::ptr::null_mut;

type GetFunctionList = unsafe extern "C" fn(*mut *mut CK_FUNCTION_LIST) -> CK_RV;

/// Calls one of a module's functions, and fails with its name and its code.
macro_rules! call {
    ($module:expr, $name:ident($($argument:expr),*)) => {
        match $module.list.$name.map_or(CKR_FUNCTION_NOT_SUPPORTED, |it| it($($argument),*)) {
            CKR_OK => Ok(()),
            code => Err(format!("{}: PKCS#11 error {code:#x}", stringify!($name))),
        }
    };
}
pub(crate) use call;

pub struct Module {
    pub list: &'static CK_FUNCTION_LIST,
}

impl Module {
    pub fn start(file: &str) -> Result<Self> {
        let library =
            Library::open(file).map_err(|why| format!("the module does not load: {why}"))?;
        let mut list = null_mut();
        let mut threads = CK_C_INITIALIZE_ARGS { flags: CKF_OS_LOCKING_OK, ..Default::default() };
        // SAFETY: the calls are as PKCS#11 declares them, and the library is never unloaded.
        unsafe {
            let get_list: GetFunctionList = library
                .function("C_GetFunctionList")
                .map_err(|_| format!("{file} is not a PKCS#11 module"))?;
            get_list(&mut list);
            let module = Self { list: list.as_ref().ok_or(format!("{file} has no functions"))? };
            call!(module, C_Initialize((&raw mut threads).cast()))
                .map_err(|why| format!("{file} does not start: {why}"))?;
            Ok(module)
        }
    }

    /// The first slot that has a token, and that token.
    pub fn token(&self) -> Result<(CK_SLOT_ID, CK_TOKEN_INFO)> {
        let mut slots = [0; 64];
        let mut count = slots.len() as CK_ULONG;
        let mut token = CK_TOKEN_INFO::default();
        // SAFETY: each output has room.
        unsafe {
            call!(self, C_GetSlotList(CK_TRUE, slots.as_mut_ptr(), &mut count))?;
            call!(self, C_GetTokenInfo(slots[0], &mut token))?;
        }
        Ok((slots[0], token))
    }
}

impl Drop for Module {
    /// SoftHSM may crash in a process that exits without this.
    fn drop(&mut self) {
        // SAFETY: every session borrows the module, and so has ended.
        let _: Result<()> = unsafe { call!(self, C_Finalize(null_mut())) };
    }
}

/// Reads the token's label, which needs no network. A module without a token has an empty one.
pub fn inspect(file: &str) -> Result<Value> {
    let (_, token) = Module::start(file)?.token().unwrap_or_default();
    Ok(json!({ "token": String::from_utf8_lossy(&token.label).trim_end_matches([' ', '\0']) }))
}
