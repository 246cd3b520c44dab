//! Sessions, and the operations that are active in them.

use super::{Token, handles, login::Login, session_keys::SessionKeys};
use crate::error::{Result, require};
use crate::{coordinator::Key, curve::PublicKey, pin::Pin};
use cryptoki_sys::*;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, mpsc::Sender};

#[derive(Default)]
pub struct State {
    pub sessions: BTreeMap<CK_SESSION_HANDLE, Session>,
    pub login: Option<Login>,
    pub session_keys: SessionKeys,
}

#[derive(Default)]
pub struct Session {
    pub read_write: bool,
    pub search: Option<VecDeque<CK_OBJECT_HANDLE>>,
    pub signing: Option<Arc<Key>>,
    /// For the signature that has been begun.
    pub card_pin: Option<Arc<Pin>>,
    /// Of its latest `C_Sign`, which waits for approval only until this is dropped.
    pub patience: Option<Sender<()>>,
    pub verifying: Option<PublicKey>,
}

impl State {
    pub fn session(&mut self, handle: CK_SESSION_HANDLE) -> Result<&mut Session> {
        Ok(self.sessions.get_mut(&handle).ok_or(CKR_SESSION_HANDLE_INVALID)?)
    }
}

impl Token {
    pub fn open_session(&self, flags: CK_FLAGS) -> Result<CK_SESSION_HANDLE> {
        require(flags & CKF_SERIAL_SESSION != 0, CKR_SESSION_PARALLEL_NOT_SUPPORTED)?;
        let handle = handles::fresh()?;
        let session = Session { read_write: flags & CKF_RW_SESSION != 0, ..Session::default() };
        self.state().sessions.insert(handle, session);
        Ok(handle)
    }

    pub fn close_session(&self, handle: CK_SESSION_HANDLE) -> Result<()> {
        let mut state = self.state();
        state.sessions.remove(&handle).ok_or(CKR_SESSION_HANDLE_INVALID)?;
        state.session_keys.destroy_all_of(handle);
        if state.sessions.is_empty() {
            state.login = None;
        }
        Ok(())
    }

    pub fn close_all_sessions(&self) {
        *self.state() = State::default();
    }

    pub fn session_info(&self, handle: CK_SESSION_HANDLE) -> Result<CK_SESSION_INFO> {
        let mut state = self.state();
        let read_write = state.session(handle)?.read_write;
        Ok(CK_SESSION_INFO {
            slotID: super::info::SLOT,
            state: match (read_write, state.login.is_some()) {
                (false, false) => CKS_RO_PUBLIC_SESSION,
                (false, true) => CKS_RO_USER_FUNCTIONS,
                (true, false) => CKS_RW_PUBLIC_SESSION,
                (true, true) => CKS_RW_USER_FUNCTIONS,
            },
            flags: CKF_SERIAL_SESSION | if read_write { CKF_RW_SESSION } else { 0 },
            ulDeviceError: 0,
        })
    }

    /// Ends the operations that `flags` names, and says whether any was active.
    pub fn cancel(&self, handle: CK_SESSION_HANDLE, flags: CK_FLAGS) -> Result<bool> {
        let mut state = self.state();
        let session = state.session(handle)?;
        let search = session.search.take_if(|_| flags & CKF_FIND_OBJECTS != 0);
        let signing = session.signing.take_if(|_| flags & CKF_SIGN != 0);
        session.patience.take_if(|_| flags & CKF_SIGN != 0);
        let verifying = session.verifying.take_if(|_| flags & CKF_VERIFY != 0);
        Ok(search.is_some() || signing.is_some() || verifying.is_some())
    }
}
