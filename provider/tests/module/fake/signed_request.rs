//! The cosigner's check of a signed request, with another encoder and another curve library.

use super::{Key, Request};
use p256::ecdsa::{Signature, VerifyingKey, signature::Verifier};
use p256::pkcs8::DecodePublicKey;
use ring::digest::{SHA256, digest};
use std::time::{SystemTime, UNIX_EPOCH};

pub fn verifies(request: &Request, key: &Key) -> bool {
    let parts: Vec<_> = request.body["signed_request"].as_str().unwrap_or("").split('.').collect();
    let [fingerprint, time, nonce, signature] = parts[..] else { return false };
    let counted = |text: &str| format!("{:08x}{}", text.len(), hex::encode(text));
    let message = [
        hex::encode("\0\0\0\x13splitpen/request/v1\0\0\0\x06digest"),
        counted(request.body["digest"].as_str().unwrap()),
        hex::encode(format!("\0\0\0\x03key\0\0\0\x20{}\0\0\0\x08key_name", key.id)),
        counted(&key.name),
        hex::encode(format!("\0\0\0\x05nonce\0\0\0\x20{nonce}\0\0\0\x0apublic_key")),
        counted(&hex::encode(&key.point)),
        hex::encode(format!("\0\0\0\x04time\0\0\0\x0d{time}")),
    ];
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis();
    let client = VerifyingKey::from_public_key_der(&request.client).unwrap();
    let der = Signature::from_der(&hex::decode(signature).unwrap()).unwrap();
    fingerprint == hex::encode(digest(&SHA256, &request.client))
        && parts.concat().bytes().all(|c| matches!(c, b'0'..=b'9' | b'a'..=b'f'))
        && now.abs_diff(time.parse().unwrap()) < 60_000
        && client.verify(&hex::decode(message.concat()).unwrap(), &der).is_ok()
}
