//! A signature by a card and the coordinator, with this module between them.

use super::{Token, approval, signing::explain};
use crate::card::{Card, Trouble};
use crate::coordinator::{CALL_TIME, Key};
use crate::edge::{os, pcsc::Service};
use crate::error::{Error, Result, require};
use crate::{lock, pin::Pin};
use cryptoki_sys::*;
use std::sync::Arc;
use std::time::Instant;

impl Token {
    /// `C_Login` for the signature that has been begun. This PIN goes to the card alone.
    pub(super) fn take_card_pin(&self, session: CK_SESSION_HANDLE, pin: &[u8]) -> Result<()> {
        let mut state = self.state();
        let session = state.session(session)?;
        require(
            session.signing.as_ref().is_some_and(|key| key.card.is_some()),
            CKR_OPERATION_NOT_INITIALIZED,
        )?;
        session.card_pin = Some(Arc::new(Pin::new(pin).ok_or(CKR_PIN_INCORRECT)?));
        Ok(())
    }

    pub(super) fn sign_by_card(
        &self,
        clock: &impl approval::Clock,
        key: &Key,
        fingerprint: &[u8; 32],
        digest: &[u8],
        client_pin: Option<&Arc<Pin>>,
        card_pin: Option<&Arc<Pin>>,
    ) -> Result<Vec<u8>> {
        let of_card = |trouble: Trouble| trouble.explain(&key.name);
        let of_party = |end| explain(&key.name, end, |why| self.code_after(why, client_pin));
        // First, since OpenSSL has one PIN for both logins, and the token's goes to the coordinator.
        let from_outside = os::variable("SPLITPEN_CARD_PIN")
            .and_then(|value| Pin::new(value.as_os_str().as_encoded_bytes().trim_ascii()));
        let pin = client_pin.map(Arc::as_ref).filter(|_| self.pin_required());
        // The token's PIN, given twice, would block the card within five runs of a program.
        let from_login = card_pin.map(Arc::as_ref).filter(|it| !pin.is_some_and(|pin| pin.is(it)));
        let card_pin = from_outside.as_ref().or(from_login).ok_or_else(|| needs_pin(key))?;
        let service = Service::open().ok_or(Trouble::NoReader).map_err(of_card)?;
        let card = Card::find(&service, fingerprint, &key.id).map_err(of_card)?;
        // First, so that a wrong PIN costs no presignature.
        self.try_pin(&card, fingerprint, card_pin).map_err(of_card)?;

        let ask = || {
            let deadline = Instant::now() + CALL_TIME;
            self.with_pin(pin, deadline, || {
                self.coordinator.begin_by_card(key, digest, &card.status, pin, deadline)
            })
        };
        let (id, request) =
            approval::wait(clock, ask, |why| self.tell_waiting(key, why)).map_err(of_party)?;
        let answer = card.sign(&request, digest).map_err(of_card)?;
        // The card is still ours, since another signature's beginning would end this one.
        self.coordinator.finish_by_card(key, digest, &id, &answer).map_err(|failure| {
            Error::explained(failure.signing_code(), format!("key {:?}: {failure}", key.name))
        })
    }

    /// A server that signs again and again with one wrong PIN would block the card.
    fn try_pin(
        &self,
        card: &Card,
        fingerprint: &[u8; 32],
        pin: &Pin,
    ) -> std::result::Result<(), Trouble> {
        if lock(&self.card_pins).get(fingerprint).is_some_and(|it| it.is_wrong(pin)) {
            return Err(Trouble::KnownWrong);
        }
        card.verify(pin).inspect_err(|trouble| {
            if matches!(trouble, Trouble::WrongPin { .. }) {
                lock(&self.card_pins).entry(*fingerprint).or_default().add_wrong(pin);
            }
        })
    }
}

fn needs_pin(key: &Key) -> Error {
    let reason = format!(
        "key {:?}: its card needs its own PIN for each signature; set SPLITPEN_CARD_PIN",
        key.name
    );
    Error::explained(CKR_USER_NOT_LOGGED_IN, reason)
}
