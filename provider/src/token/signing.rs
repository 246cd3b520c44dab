//! Signing, which the two parties do, and verifying, which is done here.

use super::approval::{self, MINUTES, Unsigned};
use super::object::{Object, View};
use super::{Token, login::NoResult, sessions::State};
use crate::coordinator::{CALL_TIME, Key, Order};
use crate::curve::PublicKey;
use crate::error::{Error, Result, require};
use cryptoki_sys::*;
use std::sync::{Arc, mpsc};
use std::time::Instant;

const MAX_DIGEST_BYTES: usize = 128;

impl Token {
    pub fn start_signing(
        &self,
        session: CK_SESSION_HANDLE,
        mechanism: &CK_MECHANISM,
        key: CK_OBJECT_HANDLE,
    ) -> Result<()> {
        let mut state = self.state();
        require(state.session(session)?.signing.is_none(), CKR_OPERATION_ACTIVE)?;
        let Object::Private(key) = self.key_for(&mut state, mechanism, key)?.object else {
            return Err(CKR_KEY_FUNCTION_NOT_PERMITTED.into());
        };
        let session = state.session(session)?;
        (session.signing, session.card_pin) = (Some(key), None);
        Ok(())
    }

    /// Ends the operation before anything can fail, so that no failure leaves it active.
    pub fn take_signing(&self, session: CK_SESSION_HANDLE) -> Result<Arc<Key>> {
        Ok(self.state().session(session)?.signing.take().ok_or(CKR_OPERATION_NOT_INITIALIZED)?)
    }

    /// For a caller that has only learnt the signature's length.
    pub fn resume_signing(&self, session: CK_SESSION_HANDLE, key: Arc<Key>) -> Result<()> {
        self.state().session(session)?.signing = Some(key);
        Ok(())
    }

    pub fn sign(&self, session: CK_SESSION_HANDLE, key: &Key, digest: &[u8]) -> Result<Vec<u8>> {
        check_length(digest)?;
        let (patience, clock) = mpsc::channel();
        let (card_pin, login) = {
            let mut state = self.state();
            let session = state.session(session)?;
            session.patience = Some(patience);
            (session.card_pin.take(), state.login.clone())
        };
        if login.is_none() && self.pin_required() {
            return Err(needs_login(key));
        }
        let held = login.and_then(|login| login.pin);
        if let Some(card) = &key.card {
            return self.sign_by_card(&clock, key, card, digest, held.as_ref(), card_pin.as_ref());
        }
        let (pin, order) = (held.as_deref(), Order::new(key, digest));
        let ask = || {
            let deadline = Instant::now() + CALL_TIME;
            self.with_pin(pin, deadline, || self.coordinator.sign(&order, pin, deadline))
        };
        approval::wait(&clock, ask, |why| self.tell_waiting(key, why))
            .map_err(|end| explain(&key.name, end, |why| self.code_after(why, held.as_ref())))
    }

    pub(super) fn tell_waiting(&self, key: &Key, why: &NoResult) {
        self.process.log.line("C_Sign", &format!("key {:?}: waiting: {why}", key.name));
    }

    pub fn start_verifying(
        &self,
        session: CK_SESSION_HANDLE,
        mechanism: &CK_MECHANISM,
        key: CK_OBJECT_HANDLE,
    ) -> Result<()> {
        let mut state = self.state();
        require(state.session(session)?.verifying.is_none(), CKR_OPERATION_ACTIVE)?;
        let public = match self.key_for(&mut state, mechanism, key)?.object {
            Object::Public(key) => key.public.clone(),
            Object::InSession(key) if key.verifies => key.public.clone(),
            Object::InSession(_) | Object::Private(_) | Object::Own(..) | Object::Issuer(_) => {
                return Err(CKR_KEY_FUNCTION_NOT_PERMITTED.into());
            }
        };
        state.session(session)?.verifying = Some(public);
        Ok(())
    }

    pub fn take_verifying(&self, session: CK_SESSION_HANDLE) -> Result<PublicKey> {
        Ok(self.state().session(session)?.verifying.take().ok_or(CKR_OPERATION_NOT_INITIALIZED)?)
    }

    pub fn verify(&self, key: &PublicKey, digest: &[u8], signature: &[u8]) -> Result<()> {
        check_length(digest)?;
        require(signature.len() == key.curve().signature_len(), CKR_SIGNATURE_LEN_RANGE)?;
        require(key.verifies(digest, signature), CKR_SIGNATURE_INVALID)
    }

    fn key_for(
        &self,
        state: &mut State,
        mechanism: &CK_MECHANISM,
        handle: CK_OBJECT_HANDLE,
    ) -> Result<View> {
        require(mechanism.mechanism == CKM_ECDSA, CKR_MECHANISM_INVALID)?;
        require(mechanism.ulParameterLen == 0, CKR_MECHANISM_PARAM_INVALID)?;
        let view = self.view(state, handle).ok_or(CKR_KEY_HANDLE_INVALID)?;
        match &view.object {
            Object::Private(key) if view.is_private() && state.login.is_none() => {
                Err(needs_login(key))
            }
            Object::Own(..) | Object::Issuer(_) => Err(CKR_KEY_HANDLE_INVALID.into()),
            _ => Ok(view),
        }
    }
}

pub(super) fn explain(name: &str, end: Unsigned, code: impl FnOnce(&NoResult) -> CK_RV) -> Error {
    let (code, reason) = match end {
        Unsigned::Failed(why) => (code(&why), why.to_string()),
        Unsigned::NotApproved(last) => (
            CKR_FUNCTION_REJECTED,
            format!(
                "nobody approved in {MINUTES} minutes, so the rule \"approvals\" refuses: {last}"
            ),
        ),
        Unsigned::CalledOff => {
            (CKR_FUNCTION_CANCELED, "this program ended the wait for approval".into())
        }
    };
    Error::explained(code, format!("key {name:?}: {reason}"))
}

fn needs_login(key: &Key) -> Error {
    let reason = format!("key {:?}: this client has a PIN; log in with it first", key.name);
    Error::explained(CKR_USER_NOT_LOGGED_IN, reason)
}

fn check_length(digest: &[u8]) -> Result<()> {
    if (1..=MAX_DIGEST_BYTES).contains(&digest.len()) {
        return Ok(());
    }
    let reason = format!(
        "CKM_ECDSA takes a digest of 1 to {MAX_DIGEST_BYTES} bytes, not {}; hash the message first",
        digest.len()
    );
    Err(Error::explained(CKR_DATA_LEN_RANGE, reason))
}
