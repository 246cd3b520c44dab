//! The JSON bodies of `/v1`.

use crate::card::REQUEST_BYTES;
use crate::certificate::Certificate;
use crate::curve::{Curve, PublicKey};
use crate::pin::Pin;
use base64ct::{Base64, Encoding};
use serde_json::{Value, json, value::RawValue};
use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;
use zeroize::Zeroizing;

pub const MAX_NAME_BYTES: usize = 128;
pub const MAX_ID_BYTES: usize = 128;
const MAX_CHAIN: usize = 16;
/// Parsed, JSON can take a hundred times its size. A key with the longest chain has 172 KiB.
pub const MAX_KEY_BYTES: usize = 512 << 10;
const MAX_KEYS: usize = 100_000;

/// The public data of a two-party key.
#[derive(Debug, PartialEq)]
pub struct Key {
    pub id: [u8; 16],
    pub name: String,
    /// The caller's to choose, so never used as a route.
    pub cka_id: Vec<u8>,
    pub public: PublicKey,
    /// Its own certificate, and then each issuer.
    pub chain: Vec<Arc<Certificate>>,
    pub placeholder: bool,
    pub delete_at: Option<String>,
    /// It once existed whole.
    pub imported: bool,
    /// The fingerprint of the card that signs in its cosigner's place.
    pub card: Option<[u8; 32]>,
}

pub struct Listing {
    pub keys: Vec<Arc<Key>>,
    /// Entries that could not be read in full. One must not take every other key away.
    pub malformed: usize,
}

/// By their Base64, so that one that is in many chains is read and kept once.
type Issuers = BTreeMap<String, Arc<Certificate>>;

pub fn listing(body: &[u8]) -> Option<Listing> {
    let entries: Vec<&RawValue> = serde_json::from_slice(body).ok()?;
    (entries.len() <= MAX_KEYS).then_some(())?;
    let (mut listing, mut issuers) = (Listing { keys: Vec::new(), malformed: 0 }, Issuers::new());
    for entry in entries {
        let text = Some(entry.get()).filter(|text| text.len() <= MAX_KEY_BYTES);
        let entry: Value =
            text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        // A later coordinator may know more curves.
        if entry["curve"].as_str().is_some_and(|name| Curve::named(name).is_none()) {
            continue;
        }
        // It makes no ECDSA.
        if entry["protocol"] == "blind" {
            continue;
        }
        let key = key(&entry, &mut issuers);
        let whole = |key: &Arc<Key>| key.chain.is_empty() == entry["certificate"].is_null();
        listing.malformed += usize::from(!key.as_ref().is_some_and(whole));
        listing.keys.extend(key);
    }
    Some(listing)
}

pub fn one_key(body: &[u8]) -> Option<Arc<Key>> {
    key(&serde_json::from_slice(body).ok()?, &mut Issuers::new())
}

fn key(entry: &Value, issuers: &mut Issuers) -> Option<Arc<Key>> {
    let curve = Curve::named(entry["curve"].as_str()?)?;
    Some(Arc::new(Key {
        id: bytes(&entry["id"])?.try_into().ok()?,
        name: entry["name"].as_str().filter(|name| name.len() <= MAX_NAME_BYTES)?.into(),
        cka_id: bytes(&entry["cka_id"]).filter(|id| id.len() <= MAX_ID_BYTES)?,
        public: PublicKey::from_sec1(curve, &bytes(&entry["public_key"])?)?,
        // A key signs without one.
        chain: chain(&entry["certificate"]["chain"], issuers).unwrap_or_default(),
        placeholder: entry["certificate"]["placeholder"] == true,
        delete_at: entry["delete_at"].as_str().map(String::from),
        imported: entry["imported"] == true,
        card: bytes(&entry["card"]["fingerprint"]).and_then(|bytes| bytes.try_into().ok()),
    }))
}

fn chain(texts: &Value, issuers: &mut Issuers) -> Option<Vec<Arc<Certificate>>> {
    let parse = |text: &str| Certificate::parse(&Base64::decode_vec(text).ok()?).map(Arc::new);
    let (own, rest) = texts.as_array().filter(|texts| texts.len() <= MAX_CHAIN)?.split_first()?;
    let mut chain = vec![parse(own.as_str()?)?];
    for text in rest {
        let text = text.as_str()?;
        if !issuers.contains_key(text) {
            issuers.insert(text.into(), parse(text)?);
        }
        chain.push(Arc::clone(&issuers[text]));
    }
    Some(chain)
}

/// What `listing` reads back.
pub fn encode_listing(keys: &[Arc<Key>]) -> Vec<u8> {
    let entry = |key: &Arc<Key>| {
        let certificate = json!({"placeholder": key.placeholder, "chain": base64(&key.chain)});
        let entry = json!({
            "id": hex::encode(key.id), "name": key.name, "cka_id": hex::encode(&key.cka_id),
            "curve": key.public.curve().name(), "public_key": hex::encode(key.public.sec1()),
            "certificate": (!key.chain.is_empty()).then_some(certificate),
            "delete_at": key.delete_at, "imported": key.imported,
            "card": {"fingerprint": key.card.map(hex::encode)},
        });
        serde_json::value::to_raw_value(&entry).expect("a value always serialises")
    };
    serde_json::to_vec(&keys.iter().map(entry).collect::<Vec<_>>()).expect("JSON serialises")
}

pub fn new_chain(chain: &[Arc<Certificate>], keep_issuers: bool) -> Vec<u8> {
    json!({"chain": base64(chain), "keep_issuers": keep_issuers}).to_string().into()
}

fn base64(chain: &[Arc<Certificate>]) -> Vec<String> {
    chain.iter().map(|certificate| Base64::encode_string(&certificate.der)).collect()
}

pub struct NewKey {
    pub name: String,
    pub curve: Curve,
    pub cka_id: Option<Vec<u8>>,
}

impl NewKey {
    pub fn json(&self) -> Vec<u8> {
        let mut json = json!({"name": self.name, "curve": self.curve.name()});
        if let Some(id) = &self.cka_id {
            json["cka_id"] = hex::encode(id).into();
        }
        json.to_string().into()
    }

    pub fn is_met_by(&self, key: &Key) -> bool {
        key.name == self.name
            && key.public.curve() == self.curve
            && self.cka_id.as_ref().is_none_or(|id| *id == key.cka_id)
    }
}

pub fn signature(body: &[u8]) -> Option<Vec<u8>> {
    bytes(&serde_json::from_slice::<Value>(body).ok()?["signature"])
}

/// The id of a signature by a card, and what the card is to load.
pub fn card_request(body: &[u8]) -> Option<(Vec<u8>, [u8; REQUEST_BYTES])> {
    let json: Value = serde_json::from_slice(body).ok()?;
    Some((bytes(&json["id"])?, bytes(&json["request"])?.try_into().ok()?))
}

fn bytes(value: &Value) -> Option<Vec<u8>> {
    hex::decode(value.as_str()?).ok()
}

pub fn request(fields: &[(&str, &str)], pin: Option<&Pin>) -> Zeroizing<Vec<u8>> {
    let pin = pin.map(|pin| ("pin", pin.expose()));
    let fields: BTreeMap<_, _> = fields.iter().copied().chain(pin).collect();
    // Room for every byte escaped: a buffer that grew would leave a copy of the PIN behind.
    let room =
        2 + fields.iter().map(|(name, value)| 6 * (1 + name.len() + value.len())).sum::<usize>();
    let mut json = Zeroizing::new(Vec::with_capacity(room));
    serde_json::to_writer(json.by_ref(), &fields).expect("strings always serialise");
    json
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{certificate::tests::sample, fuzz::mutations};

    fn entry() -> Value {
        let key = p256::ecdsa::SigningKey::from_slice(&[1; 32]).unwrap();
        let chain = ["web", "issuer"].map(|name| Base64::encode_string(&sample(name).0));
        json!({"certificate": {"chain": chain}, "id": "0f".repeat(16), "name": "web", "curve": "P-256", "cka_id": "01", "epoch": 1,
               "public_key": hex::encode(key.verifying_key().to_sec1_point(false))})
    }

    #[test]
    fn an_unknown_curve_is_skipped_and_a_bad_entry_is_counted() {
        let with = |name: &str, value: Value| {
            let mut entry = entry();
            entry[name] = value;
            entry
        };
        let body = json!([
            {"curve": "Ed25519"},
            with("id", json!("../../login")),
            with("name", json!("n".repeat(129))),
            with("curve", json!("secp256k1")),
            with("cka_id", json!(7)),
            with("cka_id", json!("00".repeat(MAX_ID_BYTES + 1))),
            with("filler", json!(" ".repeat(MAX_KEY_BYTES))),
            "text",
            entry(),
            with("certificate", json!({"chain": ["AAAA"]})),
        ]);
        let listing = listing(body.to_string().as_bytes()).unwrap();
        assert_eq!((listing.keys.len(), listing.malformed), (2, 8));
        assert_eq!([0, 1].map(|n| listing.keys[n].chain.len()), [2, 0]);
        assert_eq!((listing.keys[0].id, &*listing.keys[0].name), ([15; 16], "web"));
    }

    #[test]
    fn a_damaged_listing_never_gives_another_public_key_and_is_cached_as_it_was_read() {
        let valid = json!([entry(), entry()]).to_string();
        let original = listing(valid.as_bytes()).unwrap().keys.remove(0);
        for listing in mutations(valid.as_bytes()).filter_map(|input| listing(&input)) {
            assert!(listing.keys.iter().all(|key| key.public == original.public));
            assert_eq!(super::listing(&encode_listing(&listing.keys)).unwrap().keys, listing.keys);
        }
    }

    #[test]
    fn a_blind_key_is_left_out_and_a_card_is_cached() {
        let (mut blind, mut with_card) = (entry(), entry());
        blind["protocol"] = "blind".into();
        with_card["card"] = json!({"fingerprint": "07".repeat(32)});
        let read = listing(json!([blind, with_card]).to_string().as_bytes()).unwrap();
        assert_eq!((read.keys.len(), read.malformed, read.keys[0].card), (1, 0, Some([7; 32])));
        assert_eq!(listing(&encode_listing(&read.keys)).unwrap().keys, read.keys);
    }

    #[test]
    fn a_request_for_a_card_has_its_one_length() {
        let valid = json!({"id": "0f", "request": "01".repeat(REQUEST_BYTES)}).to_string();
        assert_eq!(card_request(valid.as_bytes()), Some((vec![15], [1; REQUEST_BYTES])));
        for input in mutations(valid.as_bytes()) {
            assert!(card_request(&input).is_none() || input.len() > 2 * REQUEST_BYTES);
        }
    }

    #[test]
    fn a_signature_is_read_only_from_hex_that_is_in_the_body() {
        let valid = br#"{"signature":"00ff17","der":"30"}"#;
        assert_eq!(signature(valid), Some(vec![0, 255, 0x17]));
        for input in mutations(valid) {
            if let Some(read) = signature(&input) {
                assert!(
                    String::from_utf8_lossy(&input).to_lowercase().contains(&hex::encode(read))
                );
            }
        }
    }

    #[test]
    fn any_pin_arrives_as_it_was_given() {
        assert_eq!(*request(&[("digest", "01ff")], None), br#"{"digest":"01ff"}"#);
        for pin in mutations("p\"i\\n\u{1}č".as_bytes()).filter_map(|input| Pin::new(&input)) {
            let sent: Value = serde_json::from_slice(&request(&[], Some(&pin))).unwrap();
            assert_eq!(sent, json!({"pin": pin.expose()}));
        }
    }
}
