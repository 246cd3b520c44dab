//! Whole keys, standing in for two parties' shares.

use super::Certificate;
use base64ct::{Base64, Encoding};
use ecdsa::signature::hazmat::PrehashSigner;
use serde_json::{Value, json};
use std::sync::{Mutex, MutexGuard};

pub const CURVES: [&str; 4] = ["P-256", "P-384", "P-521", "secp256k1"];

type Signer = Box<dyn Fn(&[u8]) -> Vec<u8> + Send + Sync>;

pub struct Key {
    pub id: String,
    pub name: String,
    pub curve: &'static str,
    pub point: Vec<u8>,
    pub sign: Signer,
    /// Not the key's id, so that using it as a route fails.
    pub cka_id: Vec<u8>,
    stored: Mutex<Stored>,
}

#[derive(Default)]
pub struct Stored {
    pub chain: Vec<Vec<u8>>,
    pub deleted: bool,
    pub imported: bool,
}

impl Key {
    pub fn new(name: &str, curve: &'static str) -> Self {
        macro_rules! generate {
            ($curve:ident, $bytes:literal) => {{
                let mut secret = [0; $bytes];
                fastrand::fill(&mut secret[1..]);
                let key = $curve::ecdsa::SigningKey::from_slice(&secret).unwrap();
                let point = key.verifying_key().to_sec1_point(false).as_bytes().to_vec();
                let sign = move |digest: &[u8]| {
                    let signature: $curve::ecdsa::Signature = key.sign_prehash(digest).unwrap();
                    signature.to_bytes().to_vec()
                };
                (point, Box::new(sign) as Signer)
            }};
        }
        let (point, sign) = match curve {
            "P-256" => generate!(p256, 32),
            "P-384" => generate!(p384, 48),
            "P-521" => generate!(p521, 66),
            _ => generate!(k256, 32),
        };
        let (id, cka_id) = (format!("{:032x}", fastrand::u128(..)), format!("../{name}").into());
        Self { id, name: name.into(), curve, point, sign, cka_id, stored: Mutex::default() }
    }

    pub fn stored(&self) -> MutexGuard<'_, Stored> {
        self.stored.lock().unwrap()
    }

    pub fn placeholder(&self) -> Certificate {
        Certificate::of(self, "placeholder", "no issuer")
    }

    pub fn json(&self) -> Value {
        let stored = self.stored();
        let placeholder = stored.chain.is_empty();
        let chain = if placeholder { &vec![self.placeholder().der] } else { &stored.chain };
        let chain: Vec<_> = chain.iter().map(|der| Base64::encode_string(der)).collect();
        let mut json = json!({
            "id": self.id, "name": self.name, "curve": self.curve, "protocol": "xue-ot",
            "epoch": 1, "enabled": !stored.deleted, "backed_up": false,
            "public_key": hex::encode(&self.point), "cka_id": hex::encode(&self.cka_id),
            "certificate": {"placeholder": placeholder, "chain": chain},
            "delete_at": stored.deleted.then_some("2031-01-08T00:00:00Z"),
        });
        if stored.imported {
            json["imported"] = true.into();
        }
        json
    }
}
