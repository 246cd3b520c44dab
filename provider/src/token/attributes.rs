//! Every attribute that PKCS#11 3.1 gives our classes of object, since tools warn of a missing one.

use super::Template;
use super::object::{Object, View};
use crate::{certificate::Certificate, curve::PublicKey};
use cryptoki_sys::*;
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use std::borrow::Cow;

type Value<'a> = Cow<'a, [u8]>;

const EMPTY: Option<Value> = Some(Cow::Borrowed(&[]));

impl View {
    pub fn matches(&self, template: &Template) -> bool {
        template.0.iter().all(|(kind, wanted)| self.attribute(*kind).is_ok_and(|v| *v == **wanted))
    }

    pub fn attribute(&self, kind: CK_ATTRIBUTE_TYPE) -> Result<Value<'_>, CK_RV> {
        let value = match (&self.object, kind) {
            (Object::Private(_), CKA_VALUE) => return Err(CKR_ATTRIBUTE_SENSITIVE),
            (object, CKA_LABEL) => Some(object.label()),
            (object, CKA_ID) => Some(object.id().into()),
            (object, CKA_TOKEN) => flag(!matches!(object, Object::InSession(_))),
            (_, CKA_UNIQUE_ID) => Some(self.unique_id().into_bytes().into()),
            (_, CKA_PRIVATE) => flag(self.is_private()),
            (_, CKA_DESTROYABLE) => flag(self.is_destroyable()),
            // pkcs11-provider caches a copyable key in a session, which nginx's forks then lose.
            (_, CKA_COPYABLE | CKA_MODIFIABLE) => flag(false),
            (_, CKA_START_DATE | CKA_END_DATE) => EMPTY,
            (Object::Private(key), CKA_ALWAYS_SENSITIVE | CKA_NEVER_EXTRACTABLE)
            | (Object::Private(key) | Object::Public(key), CKA_LOCAL) => flag(!key.imported),
            (Object::Private(key) | Object::Public(key), CKA_KEY_GEN_MECHANISM) => {
                number(if key.imported { CK_UNAVAILABLE_INFORMATION } else { CKM_EC_KEY_PAIR_GEN })
            }
            (Object::Private(key), CKA_ALWAYS_AUTHENTICATE) => flag(key.card.is_some()),
            (Object::Private(key), _) => private(&key.public, kind),
            (Object::Public(key), _) => public(&key.public, kind),
            (Object::InSession(key), CKA_VERIFY) => flag(key.verifies),
            (Object::InSession(_), CKA_LOCAL) => flag(false),
            (Object::InSession(_), CKA_KEY_GEN_MECHANISM) => number(CK_UNAVAILABLE_INFORMATION),
            (Object::InSession(key), _) => public(&key.public, kind),
            (Object::Own(_, own), _) => certificate(own, CK_CERTIFICATE_CATEGORY_TOKEN_USER, kind),
            (Object::Issuer(it), _) => certificate(it, CK_CERTIFICATE_CATEGORY_AUTHORITY, kind),
        };
        value.ok_or(CKR_ATTRIBUTE_TYPE_INVALID)
    }

    fn unique_id(&self) -> String {
        match &self.object {
            Object::Private(key) => format!("private-{}", hex::encode(key.id)),
            Object::Public(key) => format!("public-{}", hex::encode(key.id)),
            Object::Own(_, own) => format!("cert-{}", hex::encode(&own.fingerprint[..16])),
            Object::Issuer(it) => format!("issuer-{}", hex::encode(&it.fingerprint[..16])),
            Object::InSession(_) => format!("session-{}", self.handle),
        }
    }
}

/// No `CKA_EC_POINT`: given that, pkcs11-provider never finds the public key, and cannot verify.
fn private(key: &PublicKey, kind: CK_ATTRIBUTE_TYPE) -> Option<Value<'static>> {
    match kind {
        CKA_CLASS => number(CKO_PRIVATE_KEY),
        CKA_SIGN | CKA_SENSITIVE => flag(true),
        CKA_EXTRACTABLE | CKA_DECRYPT | CKA_SIGN_RECOVER | CKA_UNWRAP | CKA_WRAP_WITH_TRUSTED => {
            flag(false)
        }
        CKA_UNWRAP_TEMPLATE | CKA_DERIVE_TEMPLATE => EMPTY,
        _ => any_key(key, kind),
    }
}

fn public(key: &PublicKey, kind: CK_ATTRIBUTE_TYPE) -> Option<Value<'static>> {
    match kind {
        CKA_CLASS => number(CKO_PUBLIC_KEY),
        CKA_EC_POINT => Some(key.ec_point().into()),
        CKA_VERIFY => flag(true),
        CKA_ENCRYPT | CKA_VERIFY_RECOVER | CKA_WRAP | CKA_TRUSTED => flag(false),
        CKA_WRAP_TEMPLATE => EMPTY,
        _ => any_key(key, kind),
    }
}

fn any_key(key: &PublicKey, kind: CK_ATTRIBUTE_TYPE) -> Option<Value<'static>> {
    match kind {
        CKA_KEY_TYPE => number(CKK_EC),
        CKA_EC_PARAMS => Some(key.curve().oid().into()),
        CKA_PUBLIC_KEY_INFO => Some(key.subject_public_key_info().into()),
        CKA_ALLOWED_MECHANISMS => number(CKM_ECDSA),
        CKA_DERIVE => flag(false),
        CKA_SUBJECT => EMPTY,
        _ => None,
    }
}

fn certificate(it: &Certificate, category: CK_ULONG, kind: CK_ATTRIBUTE_TYPE) -> Option<Value<'_>> {
    match kind {
        CKA_CLASS => number(CKO_CERTIFICATE),
        CKA_CERTIFICATE_TYPE => number(CKC_X_509),
        CKA_CERTIFICATE_CATEGORY => number(category),
        CKA_TRUSTED => flag(false),
        CKA_VALUE => Some((&it.der).into()),
        CKA_SUBJECT => Some((&it.subject).into()),
        CKA_ISSUER => Some((&it.issuer).into()),
        CKA_SERIAL_NUMBER => Some((&it.serial_number).into()),
        CKA_PUBLIC_KEY_INFO => Some((&it.public_key_info).into()),
        CKA_CHECK_VALUE => {
            Some(digest(&SHA1_FOR_LEGACY_USE_ONLY, &it.der).as_ref()[..3].to_vec().into())
        }
        CKA_JAVA_MIDP_SECURITY_DOMAIN => number(CK_SECURITY_DOMAIN_UNSPECIFIED),
        CKA_NAME_HASH_ALGORITHM => number(CKM_SHA_1),
        CKA_URL | CKA_HASH_OF_SUBJECT_PUBLIC_KEY | CKA_HASH_OF_ISSUER_PUBLIC_KEY => EMPTY,
        _ => None,
    }
}

fn flag(value: bool) -> Option<Value<'static>> {
    Some(Cow::Borrowed(if value { &[CK_TRUE] } else { &[CK_FALSE] }))
}

fn number(value: CK_ULONG) -> Option<Value<'static>> {
    Some(value.to_ne_bytes().to_vec().into())
}
