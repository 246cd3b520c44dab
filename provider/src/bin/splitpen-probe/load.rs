//! Callers that sign through a module as fast as it answers, each in a thread and a session.

use crate::module::Module;
use crate::session::Session;
use crate::{PATIENCE_SECONDS, Result, read_pin};
use cryptoki_sys::*;
use ring::digest::{Digest, SHA256, digest};
use serde_json::{Value, json};
use std::sync::Barrier;
use std::time::{Duration, Instant, SystemTime};

struct Signed {
    digest: Digest,
    signature: Vec<u8>,
    took: Duration,
}

/// Makes a P-256 key on a token that holds whole keys, to compare with.
pub fn generate(file: &str, label: &str) -> Result<Value> {
    logged_in(&Module::start(file)?)?.1.generate(label).map(|()| json!({}))
}

pub fn measure(file: &str, label: &str, callers: &str, seconds: &str) -> Result<Value> {
    let (Ok(callers), Ok(seconds)) = (callers.parse(), seconds.parse::<u32>()) else {
        return Err("callers and seconds are whole numbers".into());
    };
    // SAFETY: neither call takes a pointer.
    unsafe {
        // Verifying may take longer than signing did.
        libc::alarm(PATIENCE_SECONDS + 4 * seconds);
        // In a session of our own we hear no Ctrl-C, and must not sign on alone.
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
    }
    let module = Module::start(file)?;
    let (slot, session) = logged_in(&module)?;
    let private = session.find(CKO_PRIVATE_KEY, label)?;
    let public = session.find(CKO_PUBLIC_KEY, label)?;
    let sessions =
        (0..callers).map(|_| Session::open(&module, slot)).collect::<Result<Vec<_>>>()?;

    let connected = Barrier::new(callers);
    let runs = at_once(&sessions, |session| {
        // Off the clock, the first signature opens this caller's connection.
        let first = sign(session, private);
        connected.wait();
        let (mut signed, began) = (vec![first?], Instant::now());
        while began.elapsed().as_secs() < seconds.into() {
            signed.push(sign(session, private)?);
        }
        Ok((session, signed, began.elapsed()))
    })?;
    at_once(&runs, |(session, signed, _)| {
        signed.iter().try_for_each(|it| session.verify(public, it.digest.as_ref(), &it.signature))
    })
    .map_err(|why| format!("a signature does not verify: {why}"))?;

    let mut times: Vec<_> = runs.iter().flat_map(|run| &run.1[1..]).map(|it| it.took).collect();
    times.sort();
    let micros = |percent: usize| times.get(times.len() * percent / 100).map(Duration::as_micros);
    Ok(json!({
        "callers": callers,
        "signatures": times.len(),
        "seconds": runs.iter().map(|run| run.2).max().map(|it| it.as_secs_f64()),
        "p50_micros": micros(50),
        "p99_micros": micros(99),
    }))
}

fn logged_in(module: &Module) -> Result<(CK_SLOT_ID, Session<'_>)> {
    let (slot, _) = module.token()?;
    let session = Session::open(module, slot)?;
    let pin = read_pin()?;
    if !pin.is_empty() {
        session.login(&pin)?;
    }
    Ok((slot, session))
}

fn sign(session: &Session, key: CK_OBJECT_HANDLE) -> Result<Signed> {
    // A message that is of no use as a certificate, a handshake or a release.
    let digest = digest(&SHA256, format!("splitpen bench {:?}", SystemTime::now()).as_bytes());
    let began = Instant::now();
    let signature = session.sign(key, digest.as_ref())?;
    Ok(Signed { digest, signature, took: began.elapsed() })
}

fn at_once<'a, T: Sync, R: Send>(
    items: &'a [T],
    work: impl Fn(&'a T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        threads.into_iter().map(|it| it.join().expect("no caller panics")).collect()
    })
}
