//! Splitpen's PKCS#11 module. It holds no share: it asks the coordinator for each signature.
//!
//! `edge` turns C calls into calls on the `token`, which is a client of the `coordinator`.
//! `docs/pkcs11.md` is the reference for what a caller sees.

mod cache;
mod card;
mod certificate;
mod coordinator;
mod curve;
#[allow(unsafe_code)]
mod edge;
mod error;
#[cfg(test)]
mod fuzz;
mod log;
mod memory;
mod pin;
mod process;
mod profile;
mod token;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic fails one call. Poisoning would make it fail every later one too.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
