//! The C edge: all of the module's `unsafe`, and the one place where errors become return codes.
//!
//! Every entry point has the same contract: a pointer is null, or valid for what PKCS#11 says.

mod current;
mod general;
mod objects;
pub mod os;
pub mod pcsc;
mod pointers;
mod sessions;
mod signing;
mod tables;

use crate::error::{Error, Result};
use crate::{process::Process, token::Token};
use cryptoki_sys::{CK_RV, CKR_GENERAL_ERROR, CKR_OK};
use std::panic::{AssertUnwindSafe, catch_unwind};

fn boundary(name: &str, call: impl FnOnce(&'static Process) -> Result<()>) -> CK_RV {
    let outcome = catch_unwind(AssertUnwindSafe(|| call(current::process())));
    let Err(error) = outcome.unwrap_or_else(|_| {
        Err(Error::explained(
            CKR_GENERAL_ERROR,
            "a bug in the module failed this call; please report it",
        ))
    }) else {
        return CKR_OK;
    };
    if let Some(reason) = error.reason {
        let _ = catch_unwind(|| current::process().log.line(name, &reason));
    }
    error.code
}

/// For the functions that need `C_Initialize` first.
fn with_token(name: &str, call: impl FnOnce(&Token) -> Result<()>) -> CK_RV {
    boundary(name, |process| call(&*process.token()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_one_call_even_if_it_held_a_lock() {
        let code = boundary("C_Test", |process| {
            process.memory.pins.update(|_| panic!("on purpose"));
            Ok(())
        });
        assert_eq!(code, CKR_GENERAL_ERROR);
        let next = boundary("C_Test", |process| {
            process.memory.pins.update(|pins| pins.required = true);
            Ok(())
        });
        assert_eq!(next, CKR_OK);
    }
}
