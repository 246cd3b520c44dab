//! The client's own word for what it asks. The cosigner can check it, and the coordinator cannot
//! make or alter it.

use super::Key;
use crate::profile::Profile;
use ring::digest::{SHA256, digest};
use rustls::SignatureScheme;
use std::time::{SystemTime, UNIX_EPOCH};

const LABEL: &str = "splitpen/request/v1";

/// One `C_Sign`. Its one nonce gives one signature at most, however often it is sent.
pub struct Order<'a> {
    pub(super) key: &'a Key,
    pub(super) digest: &'a [u8],
    nonce: String,
}

impl<'a> Order<'a> {
    pub fn new(key: &'a Key, digest: &'a [u8]) -> Self {
        Self { key, digest, nonce: super::random_hex::<16>() }
    }

    /// `FINGERPRINT.MILLIS.NONCE.SIGNATURE`, made anew for each asking so that it stays fresh.
    pub(super) fn signed_now(&self, profile: &Profile) -> String {
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let (time, nonce) = (time.as_millis().to_string(), &self.nonce);
        let message = labelled_fields(&[
            ("digest", &hex::encode(self.digest)),
            ("key", &hex::encode(self.key.id)),
            // The id is the coordinator's word. The caller chose the name, or the public key.
            ("key_name", &self.key.name),
            ("nonce", nonce),
            ("public_key", &hex::encode(self.key.public.sec1())),
            ("time", &time),
        ]);
        let signer = profile.key.choose_scheme(&[SignatureScheme::ECDSA_NISTP256_SHA256]);
        let signature = signer.expect("a profile's key is P-256").sign(&message);
        let signature = hex::encode(signature.expect("the kernel gives random bytes"));
        format!("{}.{time}.{nonce}.{signature}", hex::encode(digest(&SHA256, &profile.client)))
    }
}

/// As in `docs/formats.md`. The fields come in order of name.
fn labelled_fields(fields: &[(&str, &str)]) -> Vec<u8> {
    let mut message = Vec::new();
    for text in [LABEL].into_iter().chain(fields.iter().flat_map(|(name, value)| [*name, *value])) {
        message.extend((text.len() as u32).to_be_bytes());
        message.extend(text.as_bytes());
    }
    message
}
