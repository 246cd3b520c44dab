//! Signing and verifying functions.

use super::pointers::{OutList, slice};
use super::with_token;
use crate::error::require;
use cryptoki_sys::*;

pub unsafe extern "C" fn sign_init(
    session: CK_SESSION_HANDLE,
    mechanism: *mut CK_MECHANISM,
    key: CK_OBJECT_HANDLE,
) -> CK_RV {
    with_token("C_SignInit", |token| match unsafe { mechanism.as_ref() } {
        Some(mechanism) => token.start_signing(session, mechanism, key),
        // Since PKCS#11 3.0, no mechanism ends the active operation.
        None => require(token.cancel(session, CKF_SIGN)?, CKR_ARGUMENTS_BAD),
    })
}

pub unsafe extern "C" fn sign(
    session: CK_SESSION_HANDLE,
    digest: *mut CK_BYTE,
    digest_len: CK_ULONG,
    signature: *mut CK_BYTE,
    signature_len: *mut CK_ULONG,
) -> CK_RV {
    with_token("C_Sign", |token| {
        let key = token.take_signing(session)?;
        let out = unsafe { OutList::new(signature, signature_len) }?;
        let needed = key.public.curve().signature_len();
        if !out.has_room_for(needed) {
            token.resume_signing(session, key)?;
            return out.ask_for(needed);
        }
        out.put(&token.sign(session, &key, unsafe { slice(digest, digest_len) }?)?)
    })
}

pub unsafe extern "C" fn verify_init(
    session: CK_SESSION_HANDLE,
    mechanism: *mut CK_MECHANISM,
    key: CK_OBJECT_HANDLE,
) -> CK_RV {
    with_token("C_VerifyInit", |token| match unsafe { mechanism.as_ref() } {
        Some(mechanism) => token.start_verifying(session, mechanism, key),
        None => require(token.cancel(session, CKF_VERIFY)?, CKR_ARGUMENTS_BAD),
    })
}

pub unsafe extern "C" fn verify(
    session: CK_SESSION_HANDLE,
    digest: *mut CK_BYTE,
    digest_len: CK_ULONG,
    signature: *mut CK_BYTE,
    signature_len: CK_ULONG,
) -> CK_RV {
    with_token("C_Verify", |token| {
        let key = token.take_verifying(session)?;
        let (digest, signature) =
            unsafe { (slice(digest, digest_len)?, slice(signature, signature_len)?) };
        token.verify(&key, digest, signature)
    })
}

/// The `Update` and `Final` functions. `CKM_ECDSA` has one part, and an error ends the operation.
pub extern "C" fn in_parts<const OPERATION: CK_FLAGS, Len>(
    session: CK_SESSION_HANDLE,
    _bytes: *mut CK_BYTE,
    _len: Len,
) -> CK_RV {
    with_token("multi-part operation", |token| {
        require(token.cancel(session, OPERATION)?, CKR_OPERATION_NOT_INITIALIZED)?;
        Err(CKR_FUNCTION_NOT_SUPPORTED.into())
    })
}
