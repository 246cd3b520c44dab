//! The profile's format, version 1.

use super::{Fault, Profile, Role};
use crate::cache::Seal;
use crate::coordinator::{Url, tls};
use crate::log::printable;
use p256::pkcs8::{DecodePrivateKey, EncodePrivateKey};
use ring::digest::{SHA256, digest};
use rustls::crypto::ring::sign::any_ecdsa_type;
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, pem::PemObject};
use rustls::sign::SigningKey;
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;
use zeroize::{Zeroize, Zeroizing};

pub(super) fn parse(path: &Path, bytes: &[u8]) -> Result<Profile, Fault> {
    let json = Document::parse(bytes)?;
    if json.0["format"] != "splitpen-profile" {
        return Err(Fault::OtherFormat);
    }
    let version = json.field("version", "a whole number", Value::as_u64)?;
    if version != 1 {
        return Err(Fault::OtherVersion(version));
    }
    let role = json.field("party.role", "the party's role", Value::as_str)?;
    if role != "coordinator" {
        return Err(Fault::OtherParty(printable(role, 32)));
    }
    let fingerprint: [u8; 32] =
        json.field("party.fingerprint", "64 hexadecimal digits", |value| {
            hex::decode(value.as_str()?).ok()?.try_into().ok()
        })?;
    let urls = json.field("party.urls", "a list of URLs like https://host:7443", |value| {
        let urls = value.as_array().filter(|urls| !urls.is_empty())?;
        urls.iter().map(|url| Url::parse(url.as_str()?.trim())).collect()
    })?;
    let certificate = json.field("certificate", "a PEM certificate", |value| {
        let der = CertificateDer::from_pem_slice(value.as_str()?.as_bytes()).ok()?;
        rustls::server::ParsedCertificate::try_from(&der).is_ok().then_some(der)
    })?;
    let (secret, key) =
        json.field("private_key", "a PEM PKCS#8 P-256 key", |value| client_key(value.as_str()?))?;
    Ok(Profile {
        path: path.into(),
        checksum: digest(&SHA256, bytes).as_ref().into(),
        client: key.public_key().ok_or(Fault::KeyMismatch)?.to_vec(),
        key: Arc::clone(&key),
        role: match json.0["role"].as_str() {
            Some("admin") => Role::Admin,
            Some("signer") => Role::Signer,
            _ => Role::Other,
        },
        seal: Seal::new(&Zeroizing::new(secret.to_bytes()), &fingerprint),
        pin_required: json.field("pin_required", "true or false", Value::as_bool)?,
        party: json.field("party.name", "the party's name", Value::as_str)?.into(),
        urls,
        tls: tls::config(fingerprint, certificate, key).map_err(|_| Fault::KeyMismatch)?,
    })
}

/// Java leaves the public point out of PKCS#8, and ring demands it, so the key is encoded anew.
fn client_key(pem: &str) -> Option<(p256::SecretKey, Arc<dyn SigningKey>)> {
    let given = Zeroizing::new(PrivatePkcs8KeyDer::from_pem_slice(pem.as_bytes()).ok()?);
    let key = p256::SecretKey::from_pkcs8_der(given.secret_pkcs8_der()).ok()?;
    let with_point = key.to_pkcs8_der().ok()?;
    Some((key, any_ecdsa_type(&PrivatePkcs8KeyDer::from(with_point.as_bytes()).into()).ok()?))
}

struct Document(Value);

impl Document {
    fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        let text = text.ok_or(Fault::NotUtf8)?.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            return Err(Fault::Empty);
        }
        serde_json::from_str(text).map(Self).map_err(|error| {
            if error.is_eof() {
                Fault::Truncated
            } else {
                Fault::NotJson { line: error.line(), column: error.column() }
            }
        })
    }

    fn field<'a, T>(
        &'a self,
        name: &'static str,
        wanted: &'static str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T, Fault> {
        read(name.split('.').fold(&self.0, |value, step| &value[step]))
            .ok_or(Fault::Field { name, wanted })
    }
}

impl Drop for Document {
    fn drop(&mut self) {
        if let Some(Value::String(secret)) = self.0.get_mut("private_key") {
            secret.zeroize();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::BadProfile;

    const FORMAT_1: &str = include_str!("../../tests/fixtures/format-1/web.profile.json");

    #[test]
    fn a_profile_of_format_one_is_read() {
        let profile = parse(Path::new("p"), FORMAT_1.as_bytes()).unwrap();
        assert_eq!((&*profile.party, profile.pin_required), ("north", true));
        assert_eq!(profile.urls[0].to_string(), "https://127.0.0.1:7443");
    }

    #[test]
    fn a_damaged_profile_is_read_or_refused_without_quoting_its_key() {
        let start = FORMAT_1.find("BEGIN PRIVATE KEY").unwrap();
        let secret = &FORMAT_1[start + 72..start + 84];
        for input in crate::fuzz::mutations(FORMAT_1.as_bytes()) {
            match parse(Path::new("p"), &input) {
                Ok(profile) => assert!(!profile.urls.is_empty()),
                Err(fault) => {
                    let line = BadProfile { path: "p".into(), fault }.to_string();
                    assert!(line.contains("; ") && !line.contains(secret), "{line}");
                }
            }
        }
    }
}
