//! A client of the coordinator's `/v1` routes. It blocks, and starts no thread.

mod connection;
mod failure;
mod follower;
mod http;
mod signed_request;
pub mod tls;
mod transport;
mod url;
pub mod wire;

pub use failure::Failure;
pub use signed_request::Order;
pub use url::Url;
pub use wire::{Key, Listing};

use crate::card::REQUEST_BYTES;
use crate::{certificate::Certificate, memory::Memory, pin::Pin, profile::Profile};
use failure::{Cause, Problem};
use follower::Follower;
use http::Request;
use ring::rand::{SecureRandom, SystemRandom};
use std::sync::Arc;
use std::time::{Duration, Instant};
use ureq_proto::http::Method;
use wire::MAX_KEY_BYTES;

/// The coordinator gives up after 5 s; the extra second lets its explanation arrive.
pub const CALL_TIME: Duration = Duration::from_secs(6);
/// The coordinator gives up making a key after 60 s.
const GENERATION_TIME: Duration = Duration::from_secs(65);
const MAX_ANSWER_BYTES: usize = 64 << 10;
/// 26 KiB for each of 10,000 keys. One with three RSA-4096 issuers has about 8.
pub const MAX_LISTING_BYTES: usize = 256 << 20;

pub struct Coordinator(Follower);

impl Coordinator {
    pub fn new(profile: Arc<Profile>, memory: &'static Memory) -> Self {
        Self(Follower::new(profile, memory))
    }

    pub fn profile(&self) -> Arc<Profile> {
        self.0.profile()
    }

    pub fn keys(&self, deadline: Instant) -> Result<Listing, Failure> {
        let request = request(Method::GET, "/v1/keys", None, MAX_LISTING_BYTES);
        self.call(request, deadline, |body| wire::listing(body).ok_or("is not a list of keys"))
    }

    pub fn key(&self, key: &Key) -> Result<Arc<Key>, Failure> {
        self.about(key, Method::GET, "", None)
    }

    pub fn create_key(&self, order: &wire::NewKey) -> Result<Arc<Key>, Failure> {
        let json = order.json();
        let request = request(Method::POST, "/v1/keys", Some(&json), MAX_KEY_BYTES);
        let deadline = Instant::now() + GENERATION_TIME;
        self.call(Request { repeatable: false, ..request }, deadline, |body| {
            wire::one_key(body).filter(|key| order.is_met_by(key)).ok_or("is not the key asked for")
        })
    }

    pub fn delete_key(&self, key: &Key) -> Result<Arc<Key>, Failure> {
        self.about(key, Method::POST, "/delete", Some(b"{}"))
    }

    pub fn put_chain(
        &self,
        key: &Key,
        chain: &[Arc<Certificate>],
        keep_issuers: bool,
    ) -> Result<Arc<Key>, Failure> {
        self.about(key, Method::PUT, "/certificates", Some(&wire::new_chain(chain, keep_issuers)))
    }

    pub fn delete_chain(&self, key: &Key) -> Result<Arc<Key>, Failure> {
        self.about(key, Method::DELETE, "/certificates", None)
    }

    pub fn login(&self, pin: Option<&Pin>, deadline: Instant) -> Result<(), Failure> {
        let json = wire::request(&[], pin);
        let request = request(Method::POST, "/v1/login", Some(&json), MAX_ANSWER_BYTES);
        self.call(carrying(pin, request), deadline, |_| Ok(()))
    }

    /// Gives r and s, verified under the public key that the caller was shown.
    pub fn sign(
        &self,
        order: &Order,
        pin: Option<&Pin>,
        deadline: Instant,
    ) -> Result<Vec<u8>, Failure> {
        let Order { key, digest, .. } = order;
        let path = format!("/v1/keys/{}/signatures", hex::encode(key.id));
        let signed = order.signed_now(&self.profile());
        let json =
            wire::request(&[("digest", &hex::encode(digest)), ("signed_request", &signed)], pin);
        let request = request(Method::POST, &path, Some(&json), MAX_ANSWER_BYTES);
        self.call(carrying(pin, request), deadline, |body| verified(key, digest, body))
    }

    /// Gives the signature's id, and what its card is to load. Each arrival spends a presignature.
    pub fn begin_by_card(
        &self,
        key: &Key,
        digest: &[u8],
        status: &[u8],
        pin: Option<&Pin>,
        deadline: Instant,
    ) -> Result<(Vec<u8>, [u8; REQUEST_BYTES]), Failure> {
        let path = format!("/v1/keys/{}/card/signatures", hex::encode(key.id));
        let json = wire::request(
            &[("digest", &hex::encode(digest)), ("status", &hex::encode(status))],
            pin,
        );
        let request = request(Method::POST, &path, Some(&json), MAX_ANSWER_BYTES);
        self.call(Request { repeatable: false, ..request }, deadline, |body| {
            wire::card_request(body).ok_or("is no request for a card")
        })
    }

    /// Gives r and s, as `sign` does.
    pub fn finish_by_card(
        &self,
        key: &Key,
        digest: &[u8],
        id: &[u8],
        answer: &[u8],
    ) -> Result<Vec<u8>, Failure> {
        let path = format!("/v1/keys/{}/card/signatures/{}", hex::encode(key.id), hex::encode(id));
        let json = wire::request(&[("answer", &hex::encode(answer))], None);
        let request = request(Method::POST, &path, Some(&json), MAX_ANSWER_BYTES);
        self.call(request, Instant::now() + CALL_TIME, |body| verified(key, digest, body))
    }

    /// A route of one key, which answers with that key.
    fn about(
        &self,
        key: &Key,
        method: Method,
        route: &str,
        json: Option<&[u8]>,
    ) -> Result<Arc<Key>, Failure> {
        let path = format!("/v1/keys/{}{route}", hex::encode(key.id));
        // A change that arrived twice, once late, could undo the one after it.
        let repeatable = method == Method::GET;
        let request = Request { repeatable, ..request(method, &path, json, MAX_KEY_BYTES) };
        self.call(request, Instant::now() + CALL_TIME, |body| {
            wire::one_key(body).filter(|it| it.id == key.id).ok_or("is not the key asked for")
        })
    }

    fn call<T>(
        &self,
        request: Request,
        deadline: Instant,
        read: impl FnOnce(&[u8]) -> Result<T, &'static str>,
    ) -> Result<T, Failure> {
        let request_id = random_id();
        let request = Request { id: &request_id, ..request };
        let transport = self.0.transport();
        let send = || {
            let (response, url) = transport.send(&request, deadline)?;
            if (200..300).contains(&response.status) {
                return Ok(response.body);
            }
            let cause = Cause::Problem(Problem::parse(response.status, &response.body).into());
            if cause.is_of_one_replica() {
                transport.prefer_other_than(&url);
            }
            Err(cause)
        };
        let body = send().or_else(|cause| {
            if !(cause.is_of_one_replica() && transport.has_spare_for(&request)) {
                return Err(cause);
            }
            // If the other does not answer, the first says more.
            send().map_err(|later| if matches!(later, Cause::Problem(_)) { later } else { cause })
        });
        body.and_then(|body| read(&body).map_err(Cause::Garbled)).map_err(|cause| Failure {
            party: transport.profile.party.clone(),
            request_id: request_id.clone(),
            cause,
        })
    }
}

fn verified(key: &Key, digest: &[u8], body: &[u8]) -> Result<Vec<u8>, &'static str> {
    let signature = wire::signature(body).ok_or("holds no signature")?;
    if !key.public.verifies(digest, &signature) {
        return Err("holds a signature that does not verify");
    }
    Ok(signature)
}

fn request<'a>(
    method: Method,
    path: &'a str,
    json: Option<&'a [u8]>,
    max_answer_bytes: usize,
) -> Request<'a> {
    Request { method, path, id: "", json, max_answer_bytes, repeatable: true }
}

/// A PIN that may be wrong is sent once, since each arrival counts towards the lock.
fn carrying<'a>(pin: Option<&Pin>, request: Request<'a>) -> Request<'a> {
    Request { repeatable: pin.is_none_or(Pin::was_accepted), ..request }
}

pub fn random_id() -> String {
    random_hex::<8>()
}

/// From the kernel each time: a generator in memory would repeat itself after a fork.
fn random_hex<const BYTES: usize>() -> String {
    let mut id = [0; BYTES];
    SystemRandom::new().fill(&mut id).expect("the kernel gives random bytes");
    hex::encode(id)
}
