//! A key as nginx loads it: a key file, read under the configuration in `OPENSSL_CONF`.

use crate::crypto::{Crypto, Object};
use crate::library::c_string;
use crate::{Result, read_pin};
use serde_json::{Value, json};
use std::ptr::{null, null_mut};

const OPENSSL_INIT_LOAD_CONFIG: u64 = 0x40;
/// DER on P-521 takes up to 139.
const MAX_SIGNATURE_BYTES: usize = 160;

pub struct Key(Crypto, Object);

impl Key {
    /// Stdin holds the PIN, for a configuration that has none or that names `/dev/stdin`.
    pub fn load(pem: &str) -> Result<Self> {
        let crypto = Crypto::load()?;
        // SAFETY: the settings may be null, and the name is a C string.
        unsafe {
            let started = (crypto.OPENSSL_init_crypto)(OPENSSL_INIT_LOAD_CONFIG, null_mut());
            crypto.require(started == 1, "OpenSSL refuses its configuration")?;
            if (crypto.OSSL_PROVIDER_available)(null_mut(), c"default".as_ptr()) != 1 {
                return Err("the configuration leaves out OpenSSL's default provider".into());
            }
        }
        let mut pin = read_pin()?;
        pin.push(0);
        Self::find(crypto, pem, &pin)
    }

    /// In a worker, this starts the module again and logs in, as its first signature would.
    pub fn find_again(self, pem: &str) -> Result<Self> {
        Self::find(self.0, pem, b"\0")
    }

    fn find(crypto: Crypto, pem: &str, pin: &[u8]) -> Result<Self> {
        let pem = c_string(pem)?;
        // SAFETY: the strings end in a zero, and outlive the calls that read them.
        let key = unsafe {
            let file = (crypto.BIO_new_mem_buf)(pem.as_ptr(), -1);
            (crypto.PEM_read_bio_PrivateKey)(file, null_mut(), null_mut(), pin.as_ptr().cast())
        };
        crypto.require(!key.is_null(), "OpenSSL cannot load the key")?;
        Ok(Self(crypto, key))
    }

    /// Given no digest, it starts a signature and leaves it at that.
    pub fn sign(&self, digest: &str) -> Result<Value> {
        let Self(crypto, key) = self;
        let digest = hex::decode(digest).map_err(|_| "the digest is not hex")?;
        let mut der = [0; MAX_SIGNATURE_BYTES];
        let mut length = der.len();
        // SAFETY: each buffer goes with its length, and OpenSSL refuses a null context.
        unsafe {
            let context = (crypto.EVP_PKEY_CTX_new_from_pkey)(null_mut(), *key, null());
            let ready = (crypto.EVP_PKEY_sign_init)(context);
            crypto.require(ready == 1, "OpenSSL cannot start a signature")?;
            if digest.is_empty() {
                return Ok(json!({}));
            }
            let (out, input) = (der.as_mut_ptr(), digest.as_ptr());
            let signed = (crypto.EVP_PKEY_sign)(context, out, &mut length, input, digest.len());
            crypto.require(signed == 1, "OpenSSL cannot sign")?;
        }
        Ok(json!({ "der": hex::encode(&der[..length]) }))
    }
}
