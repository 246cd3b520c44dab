//! Login. The coordinator judges PINs, and locks a client after ten wrong ones.

use super::Token;
use crate::coordinator::{CALL_TIME, Failure};
use crate::error::{Error, Result, require};
use crate::lock;
use crate::pin::{MAX_PIN_BYTES, Pin};
use cryptoki_sys::*;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Instant;

#[derive(Clone)]
pub struct Login {
    pub pin: Option<Arc<Pin>>,
}

/// Why a call with a PIN gave no result.
pub enum NoResult {
    Failed(Failure),
    KnownWrong,
    /// Another thread's trial of a PIN outlasted our deadline.
    StillOnTrial,
}

impl NoResult {
    pub fn awaited(&self) -> Option<&str> {
        match self {
            Self::Failed(failure) => failure.awaited(),
            Self::KnownWrong | Self::StillOnTrial => None,
        }
    }

    pub fn may_pass(&self) -> bool {
        match self {
            Self::Failed(failure) => failure.may_pass(),
            Self::KnownWrong => false,
            Self::StillOnTrial => true,
        }
    }
}

impl std::fmt::Display for NoResult {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Failed(failure) => failure.fmt(f),
            Self::KnownWrong => f.write_str(
                "the coordinator has refused this PIN, so it is not sent again; give the right one, or restart the program",
            ),
            Self::StillOnTrial => {
                f.write_str("the coordinator has not judged the PIN in time; check that it is running")
            }
        }
    }
}

impl Token {
    pub fn pin_required(&self) -> bool {
        self.process.memory.pins.get().required
    }

    pub fn login(&self, session: CK_SESSION_HANDLE, user: CK_USER_TYPE, pin: &[u8]) -> Result<()> {
        if user == CKU_CONTEXT_SPECIFIC {
            return self.take_card_pin(session, pin);
        }
        {
            let mut state = self.state();
            state.session(session)?;
            require(user == CKU_USER, CKR_USER_TYPE_INVALID)?;
            require(state.login.is_none(), CKR_USER_ALREADY_LOGGED_IN)?;
        }
        let pin = Pin::new(pin);
        // A profile does not know of a PIN that its client was given after it joined.
        if self.pin_required() || pin.is_some() {
            self.check_pin(pin.as_ref().ok_or_else(not_a_pin)?)?;
        }
        let mut state = self.state();
        // Other threads ran meanwhile.
        state.session(session)?;
        require(state.login.is_none(), CKR_USER_ALREADY_LOGGED_IN)?;
        state.login = Some(Login { pin: pin.map(Arc::new) });
        Ok(())
    }

    fn check_pin(&self, pin: &Pin) -> Result<()> {
        let deadline = Instant::now() + CALL_TIME;
        let Err(why) =
            self.with_pin(Some(pin), deadline, || self.coordinator.login(Some(pin), deadline))
        else {
            return Ok(());
        };
        let code = match &why {
            NoResult::KnownWrong => CKR_PIN_INCORRECT,
            NoResult::Failed(failure) if failure.is("wrong-pin") => CKR_PIN_INCORRECT,
            NoResult::Failed(failure) if failure.is("pin-locked") => CKR_PIN_LOCKED,
            NoResult::Failed(failure) if !failure.is_outage() => CKR_FUNCTION_FAILED,
            // A worker that starts during an outage logs in once, and must sign afterwards.
            NoResult::Failed(_) | NoResult::StillOnTrial => {
                let line = format!("the PIN will be judged at the first signature: {why}");
                self.process.log.line("C_Login", &line);
                return Ok(());
            }
        };
        if code == CKR_PIN_INCORRECT && pin.is_padded() {
            let hint = "the PIN given has a blank, line end or byte-order mark at one end";
            return Err(Error::explained(code, format!("{hint}: {why}")));
        }
        Err(Error::explained(code, why))
    }

    /// Makes a call that carries the PIN, and learns from its answer.
    pub(super) fn with_pin<T>(
        &self,
        pin: Option<&Pin>,
        deadline: Instant,
        call: impl FnOnce() -> Result<T, Failure>,
    ) -> Result<T, NoResult> {
        let pins = &self.process.memory.pins;
        // Ten threads with one untried, wrong PIN would lock the client at a stroke.
        let mut turn = None;
        if let Some(untried) = pin.filter(|pin| !pin.was_accepted()) {
            turn = Some(self.pin_trial.enter(deadline).ok_or(NoResult::StillOnTrial)?);
            turn.take_if(|_| untried.was_accepted());
        }
        if pin.is_some_and(|pin| pins.get().is_wrong(pin)) {
            return Err(NoResult::KnownWrong);
        }
        let outcome = call();
        match (&outcome, pin) {
            (Ok(_), Some(pin)) => pin.mark_accepted(),
            // The coordinator judges the PIN before any policy.
            (Err(failure), Some(pin)) if failure.awaited().is_some() => pin.mark_accepted(),
            (Err(failure), Some(pin)) if failure.is("wrong-pin") => {
                pins.update(|p| p.add_wrong(pin))
            }
            (Err(failure), _) if failure.is("pin-required") => pins.update(|p| p.required = true),
            _ => {}
        }
        drop(turn);
        outcome.map_err(NoResult::Failed)
    }

    /// The code for a call that failed. A refused PIN ends its login, unless another replaced it.
    pub(super) fn code_after(&self, why: &NoResult, pin: Option<&Arc<Pin>>) -> CK_RV {
        let code = match why {
            NoResult::Failed(failure) => failure.signing_code(),
            NoResult::KnownWrong => CKR_USER_NOT_LOGGED_IN,
            NoResult::StillOnTrial => CKR_DEVICE_ERROR,
        };
        if code == CKR_USER_NOT_LOGGED_IN {
            let gave_it =
                |login: &mut Login| login.pin.as_ref().map(Arc::as_ptr) == pin.map(Arc::as_ptr);
            self.state().login.take_if(gave_it);
        }
        code
    }

    pub fn logout(&self, session: CK_SESSION_HANDLE) -> Result<()> {
        let mut state = self.state();
        state.session(session)?;
        // A signature that waits would go on sending the PIN.
        if state.login.take().ok_or(CKR_USER_NOT_LOGGED_IN)?.pin.is_some() {
            state.sessions.values_mut().for_each(|session| session.patience = None);
        }
        Ok(())
    }

    /// Does nothing if a thread of the parent was using the state at the fork.
    pub fn wipe_inherited_pin(&self) {
        if let Ok(mut state) = self.state.try_lock() {
            state.login = None;
            state.sessions.values_mut().for_each(|session| session.card_pin = None);
        }
    }
}

fn not_a_pin() -> Error {
    let reason = format!("a PIN is 1 to {MAX_PIN_BYTES} bytes of UTF-8; check the PIN's file");
    Error::explained(CKR_PIN_INCORRECT, reason)
}

/// A lock whose wait has a deadline.
#[derive(Default)]
pub struct Turnstile {
    taken: Mutex<bool>,
    freed: Condvar,
}

struct Turn<'a>(&'a Turnstile);

impl Turnstile {
    fn enter(&self, deadline: Instant) -> Option<Turn<'_>> {
        let patience = deadline.saturating_duration_since(Instant::now());
        let waited = self.freed.wait_timeout_while(lock(&self.taken), patience, |taken| *taken);
        let (mut taken, _) = waited.unwrap_or_else(PoisonError::into_inner);
        (!std::mem::replace(&mut *taken, true)).then(|| Turn(self))
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *lock(&self.0.taken) = false;
        self.0.freed.notify_all();
    }
}
