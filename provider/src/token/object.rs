//! The kinds of object.

use super::template::SessionKey;
use crate::{certificate::Certificate, coordinator::Key, curve::PublicKey};
use crate::{log::printable, profile::Role};
use cryptoki_sys::*;
use std::borrow::Cow;
use std::sync::Arc;

const ISSUER_ID_BYTES: usize = 20;

#[derive(Clone)]
pub enum Object {
    Private(Arc<Key>),
    Public(Arc<Key>),
    /// A key's own certificate.
    Own(Arc<Key>, Arc<Certificate>),
    /// A certificate further up in one chain or several.
    Issuer(Arc<Certificate>),
    InSession(Arc<SessionKey>),
}

/// What makes an object the same one in a later listing. The name is part of it: a signed request
/// vouches for the name that the caller chose, which the coordinator must not change under a handle.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Identity {
    Private([u8; 16], String, PublicKey),
    Public([u8; 16], String, PublicKey),
    Own([u8; 16], String, [u8; 32]),
    Issuer([u8; 32]),
    InSession(Arc<SessionKey>),
}

impl Object {
    pub fn identity(&self) -> Identity {
        match self {
            Self::Private(key) => Identity::Private(key.id, key.name.clone(), key.public.clone()),
            Self::Public(key) => Identity::Public(key.id, key.name.clone(), key.public.clone()),
            Self::Own(key, own) => Identity::Own(key.id, key.name.clone(), own.fingerprint),
            Self::Issuer(issuer) => Identity::Issuer(issuer.fingerprint),
            Self::InSession(key) => Identity::InSession(Arc::clone(key)),
        }
    }

    pub fn certificate(&self) -> Option<&Arc<Certificate>> {
        match self {
            Self::Own(_, certificate) | Self::Issuer(certificate) => Some(certificate),
            Self::Private(_) | Self::Public(_) | Self::InSession(_) => None,
        }
    }

    pub fn label(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Private(key) | Self::Public(key) | Self::Own(key, _) => {
                key.name.as_bytes().into()
            }
            // Were it a key's name too, Java would rename that key's alias.
            Self::Issuer(issuer) => {
                let name = printable(issuer.common_name().unwrap_or("issuer"), 64);
                format!("{name} ({})", hex::encode(&issuer.fingerprint[..4])).into_bytes().into()
            }
            Self::InSession(key) => (&key.label).into(),
        }
    }

    pub fn id(&self) -> &[u8] {
        match self {
            Self::Private(key) | Self::Public(key) | Self::Own(key, _) => &key.cka_id,
            // Without one, its URI would match every certificate.
            Self::Issuer(issuer) => &issuer.fingerprint[..ISSUER_ID_BYTES],
            Self::InSession(key) => &key.id,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Caller {
    pub has_pin: bool,
    pub role: Role,
}

/// An object as a caller sees it now.
pub struct View {
    pub handle: CK_OBJECT_HANDLE,
    pub object: Object,
    pub caller: Caller,
}

impl View {
    /// Whether it is hidden until `C_Login`.
    pub fn is_private(&self) -> bool {
        self.caller.has_pin && matches!(self.object, Object::Private(_))
    }

    /// A signer may lack the grant for certificates, which only the coordinator knows.
    pub fn is_destroyable(&self) -> bool {
        match self.object {
            Object::Private(_) | Object::Public(_) => self.caller.role == Role::Admin,
            Object::Own(..) | Object::Issuer(_) => self.caller.role != Role::Other,
            Object::InSession(_) => true,
        }
    }
}
