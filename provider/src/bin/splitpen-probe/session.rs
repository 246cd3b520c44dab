//! A session with a token, and the few things that a benchmark does in it.

use crate::Result;
use crate::module::{Module, call};
use cryptoki_sys::*;
use std::ptr::null_mut;

const P256: &[u8] = b"\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07";
/// r and s on P-521.
const MAX_SIGNATURE_BYTES: usize = 132;

pub struct Session<'a>(&'a Module, CK_SESSION_HANDLE);

// SAFETY, for every call below: each buffer goes with its length, and outlives the call.
impl<'a> Session<'a> {
    pub fn open(module: &'a Module, slot: CK_SLOT_ID) -> Result<Self> {
        let (flags, mut handle) = (CKF_SERIAL_SESSION | CKF_RW_SESSION, 0);
        unsafe { call!(module, C_OpenSession(slot, flags, null_mut(), None, &mut handle))? };
        Ok(Self(module, handle))
    }

    pub fn login(&self, pin: &[u8]) -> Result<()> {
        unsafe { call!(self.0, C_Login(self.1, CKU_USER, pin.as_ptr().cast_mut(), count(pin))) }
    }

    pub fn generate(&self, label: &str) -> Result<()> {
        let mut template = [
            attribute(CKA_LABEL, label.as_bytes()),
            attribute(CKA_TOKEN, &[CK_TRUE]),
            attribute(CKA_EC_PARAMS, P256),
        ];
        let (mut how, both) = (mechanism(CKM_EC_KEY_PAIR_GEN), template.as_mut_ptr());
        // Only the public key's template may name the curve.
        unsafe {
            call!(self.0, C_GenerateKeyPair(self.1, &mut how, both, 3, both, 2, &mut 0, &mut 0))
        }
    }

    pub fn find(&self, class: CK_OBJECT_CLASS, label: &str) -> Result<CK_OBJECT_HANDLE> {
        let class = class.to_ne_bytes();
        let mut template = [attribute(CKA_CLASS, &class), attribute(CKA_LABEL, label.as_bytes())];
        let (mut key, mut found) = (0, 0);
        unsafe {
            call!(self.0, C_FindObjectsInit(self.1, template.as_mut_ptr(), count(&template)))?;
            call!(self.0, C_FindObjects(self.1, &mut key, 1, &mut found))?;
            call!(self.0, C_FindObjectsFinal(self.1))?;
        }
        if found == 1 { Ok(key) } else { Err(format!("the token has no key {label:?}")) }
    }

    pub fn sign(&self, key: CK_OBJECT_HANDLE, digest: &[u8]) -> Result<Vec<u8>> {
        let mut signature = vec![0; MAX_SIGNATURE_BYTES];
        let mut length = count(&signature);
        let (input, out) = (digest.as_ptr().cast_mut(), signature.as_mut_ptr());
        unsafe {
            call!(self.0, C_SignInit(self.1, &mut mechanism(CKM_ECDSA), key))?;
            call!(self.0, C_Sign(self.1, input, count(digest), out, &mut length))?;
        }
        signature.truncate(length as usize);
        Ok(signature)
    }

    pub fn verify(&self, key: CK_OBJECT_HANDLE, digest: &[u8], signature: &[u8]) -> Result<()> {
        let (input, signed) = (digest.as_ptr().cast_mut(), signature.as_ptr().cast_mut());
        unsafe {
            call!(self.0, C_VerifyInit(self.1, &mut mechanism(CKM_ECDSA), key))?;
            call!(self.0, C_Verify(self.1, input, count(digest), signed, count(signature)))
        }
    }
}

fn count<T>(items: &[T]) -> CK_ULONG {
    items.len() as CK_ULONG
}

fn attribute(type_: CK_ATTRIBUTE_TYPE, value: &[u8]) -> CK_ATTRIBUTE {
    CK_ATTRIBUTE { type_, pValue: value.as_ptr().cast_mut().cast(), ulValueLen: count(value) }
}

fn mechanism(mechanism: CK_MECHANISM_TYPE) -> CK_MECHANISM {
    CK_MECHANISM { mechanism, pParameter: null_mut(), ulParameterLen: 0 }
}
