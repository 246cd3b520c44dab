//! The smart card that signs in a cosigner's place. `docs/card-protocol.md` has its commands.

use crate::edge::pcsc::{Connection, Service, Unconnected};
use crate::{error::Error, pin::Pin};
use cryptoki_sys::*;
use ring::digest::{SHA256, digest};
use std::time::{Duration, Instant};
use zeroize::Zeroizing;

const SELECT: &[u8] = b"\x00\xa4\x04\x00\x0a\xf0Splitpen\x01";
const STATUS: &[u8] = &[0x80, 0x10, 0, 0, 0];
const VERIFY: u8 = 0x30;
const LOAD: u8 = 0x50;
const SIGN: u8 = 0x52;
const PART_BYTES: usize = 193;
pub const REQUEST_BYTES: usize = 578;
/// A SubjectPublicKeyInfo for P-256, up to the point.
const KEY_PREFIX: &str = "3059301306072a8648ce3d020106082a8648ce3d030107034200";
/// For another program's signature to end.
const PATIENCE: Duration = Duration::from_secs(30);
const PAUSE: Duration = Duration::from_millis(20);

#[derive(Debug, PartialEq)]
pub enum Trouble {
    NoReader,
    NoCard,
    Busy,
    OtherCard,
    Removed,
    NotAPin,
    WrongPin { tries_left: u16 },
    KnownWrong,
    LastTry,
    Blocked,
    Refused(u16),
}

pub struct Card<'a> {
    connection: Connection<'a>,
    /// Its answer to STATUS, which the coordinator needs.
    pub status: Vec<u8>,
}

impl<'a> Card<'a> {
    pub fn find(
        service: &'a Service,
        fingerprint: &[u8; 32],
        key_id: &[u8],
    ) -> Result<Self, Trouble> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match Self::look(service, fingerprint, key_id) {
                Err(Trouble::Busy) if Instant::now() < deadline => std::thread::sleep(PAUSE),
                outcome => return outcome,
            }
        }
    }

    fn look(service: &'a Service, fingerprint: &[u8; 32], key_id: &[u8]) -> Result<Self, Trouble> {
        let mut trouble = Trouble::NoReader;
        for reader in service.readers() {
            let found = match service.connect(&reader) {
                Ok(mut connection) => match status_of(&connection) {
                    // The fingerprint is only the coordinator's word.
                    Ok(status)
                        if is_of(&status, fingerprint) && status.get(68..84) == Some(key_id) =>
                    {
                        connection.reset_at_end();
                        return Ok(Self { connection, status });
                    }
                    Err(Trouble::Removed) => Trouble::Removed,
                    _ => Trouble::OtherCard,
                },
                Err(Unconnected::Busy) => Trouble::Busy,
                Err(Unconnected::Empty) => Trouble::NoCard,
            };
            // A busy reader may hold the card, and an empty one says least.
            if trouble != Trouble::Busy
                && (found != Trouble::NoCard || trouble == Trouble::NoReader)
            {
                trouble = found;
            }
        }
        Err(trouble)
    }

    pub fn verify(&self, pin: &Pin) -> Result<(), Trouble> {
        let pin = pin.expose().as_bytes();
        if !(4..=64).contains(&pin.len()) {
            return Err(Trouble::NotAPin);
        }
        // Nobody may be watching a job that starts again and again with another card's PIN.
        if self.status.get(2) == Some(&1) {
            return Err(Trouble::LastTry);
        }
        self.send(VERIFY, 0, pin, false).map(drop)
    }

    /// The digest is the caller's own, so that the coordinator cannot have another signed.
    pub fn sign(&self, request: &[u8; REQUEST_BYTES], digest: &[u8]) -> Result<Vec<u8>, Trouble> {
        for (part, bytes) in (0..).zip(request.chunks(PART_BYTES)) {
            self.send(LOAD, part, bytes, false)?;
        }
        self.send(SIGN, 0, digest, true)
    }

    fn send(
        &self,
        instruction: u8,
        part: u8,
        data: &[u8],
        answered: bool,
    ) -> Result<Vec<u8>, Trouble> {
        let head = [0x80, instruction, part, 0, data.len() as u8];
        let command =
            Zeroizing::new([head.as_slice(), data, if answered { &[0] } else { &[] }].concat());
        body(self.connection.transmit(&command))
    }
}

fn status_of(connection: &Connection) -> Result<Vec<u8>, Trouble> {
    body(connection.transmit(SELECT))?;
    body(connection.transmit(STATUS))
}

fn is_of(status: &[u8], fingerprint: &[u8; 32]) -> bool {
    let prefix = hex::decode(KEY_PREFIX).expect("it is hex");
    status
        .get(3..68)
        .is_some_and(|key| digest(&SHA256, &[&prefix, key].concat()).as_ref() == fingerprint)
}

fn body(answer: Option<Vec<u8>>) -> Result<Vec<u8>, Trouble> {
    let (body, word) =
        answer.as_deref().and_then(<[u8]>::split_last_chunk).ok_or(Trouble::Removed)?;
    match u16::from_be_bytes(*word) {
        0x9000 => Ok(body.to_vec()),
        0x63c0 | 0x6983 => Err(Trouble::Blocked),
        word @ 0x63c1..=0x63cf => Err(Trouble::WrongPin { tries_left: word & 15 }),
        word => Err(Trouble::Refused(word)),
    }
}

impl Trouble {
    pub fn explain(&self, key: &str) -> Error {
        let (code, reason): (_, &str) = match self {
            Self::NoReader => (
                CKR_DEVICE_ERROR,
                "this machine has no card reader; plug one in, and see that pcscd is installed and running",
            ),
            Self::NoCard => (CKR_DEVICE_ERROR, "there is no card in the reader; put the card in"),
            Self::Busy => (CKR_DEVICE_ERROR, "another program has the card; end it, and try again"),
            Self::OtherCard => (
                CKR_DEVICE_ERROR,
                "the card in the reader is another than this key's; put the right card in",
            ),
            Self::Removed => (
                CKR_DEVICE_ERROR,
                "the card was pulled out, or stopped answering; put it in, and try again",
            ),
            Self::NotAPin => {
                (CKR_USER_NOT_LOGGED_IN, "a card's PIN has 4 to 64 bytes; set SPLITPEN_CARD_PIN")
            }
            Self::WrongPin { tries_left } => (
                CKR_USER_NOT_LOGGED_IN,
                &format!("the card's PIN is wrong; {tries_left} more wrong in a row will block it"),
            ),
            Self::KnownWrong => (
                CKR_USER_NOT_LOGGED_IN,
                "the card has refused this PIN, so it is not sent again; give the right one",
            ),
            Self::LastTry => (
                CKR_USER_NOT_LOGGED_IN,
                "one more wrong PIN would block the card, so none is sent; give the right one to splitpen sign first",
            ),
            Self::Blocked => (
                CKR_FUNCTION_REJECTED,
                "the card's PIN is blocked; run splitpen card lost at the cosigner, and enrol a card with a new applet",
            ),
            Self::Refused(word) => (
                CKR_FUNCTION_REJECTED,
                &format!(
                    "the card refuses the request with {word:04x}; provision it again, or see what splitpen sign says"
                ),
            ),
        };
        Error::explained(code, format!("key {key:?}: {reason}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_status_word_has_its_trouble() {
        assert_eq!(body(Some(vec![7, 0x90, 0])), Ok(vec![7]));
        assert_eq!(body(Some(vec![0x63, 0xc2])), Err(Trouble::WrongPin { tries_left: 2 }));
        assert_eq!(body(Some(vec![0x63, 0xc0])), Err(Trouble::Blocked));
        assert_eq!(body(Some(vec![0x6a, 0x89])), Err(Trouble::Refused(0x6a89)));
        assert_eq!(body(Some(vec![0x90])), Err(Trouble::Removed));
    }

    #[test]
    fn a_damaged_answer_is_of_no_card() {
        for input in crate::fuzz::mutations(&[[1; 160].as_slice(), &[0x90, 0]].concat()) {
            assert!(!body(Some(input)).is_ok_and(|status| is_of(&status, &[0; 32])));
        }
    }
}
