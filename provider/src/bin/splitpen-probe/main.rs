//! The part of `splitpen doctor` and `bench` that must run as a native program does: it loads
//! libcrypto, pkcs11-provider and the module. It is no public interface.
//!
//! Its answer is one line of JSON on stdout, which is `{"fault": ...}` if it exits 1.

#![allow(unsafe_code)]

mod config;
mod crypto;
mod library;
mod load;
mod module;
mod session;
mod signing;
mod worker;

use serde_json::{Value, json};
use std::io::Read;
use std::process::ExitCode;
use zeroize::Zeroizing;

/// The error is a cause in plain words.
type Result<T> = std::result::Result<T, String>;

/// Past the module's own deadlines, so only a hang meets it.
const PATIENCE_SECONDS: u32 = 30;
const MAX_PIN_BYTES: usize = 255;

fn main() -> ExitCode {
    // SAFETY: neither call takes a pointer.
    unsafe {
        // Without a terminal, pkcs11-provider cannot stop to ask for a PIN.
        libc::setsid();
        libc::alarm(PATIENCE_SECONDS);
    }
    let arguments: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["provider", file] => config::inspect(file),
        ["module", file] => module::inspect(file),
        ["key", pem, digest] => signing::Key::load(pem).and_then(|key| key.sign(digest)),
        ["key", pem, digest, user] => worker::sign_as(user, pem, digest),
        ["generate", file, label] => load::generate(file, label),
        ["load", file, label, callers, seconds] => load::measure(file, label, callers, seconds),
        _ => Err("this program is a part of `splitpen doctor`; run that".into()),
    };
    ExitCode::from(answer(outcome))
}

fn answer(outcome: Result<Value>) -> u8 {
    let status = u8::from(outcome.is_err());
    println!("\n{}", outcome.unwrap_or_else(|fault| json!({ "fault": fault })));
    status
}

/// From stdin, with room to spare so that it never moves.
fn read_pin() -> Result<Zeroizing<Vec<u8>>> {
    let mut pin = Zeroizing::new(Vec::with_capacity(2 * MAX_PIN_BYTES));
    let read = std::io::stdin().take(MAX_PIN_BYTES as u64).read_to_end(&mut pin);
    read.map_err(|why| format!("cannot read the PIN: {why}"))?;
    Ok(pin)
}
