//! The profile: which coordinator to talk to, and as whom.

mod file;
mod parse;

pub use file::{Stamp, locate, read, stamp};

use crate::{cache::Seal, coordinator::Url};
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

pub struct Profile {
    pub path: PathBuf,
    /// Of the file, to tell whether what we learnt under an earlier reading still holds.
    pub checksum: Vec<u8>,
    /// The client's public key, which `splitpen rejoin` keeps.
    pub client: Vec<u8>,
    pub key: Arc<dyn rustls::sign::SigningKey>,
    pub role: Role,
    pub pin_required: bool,
    pub party: String,
    pub urls: Vec<Url>,
    pub tls: Arc<rustls::ClientConfig>,
    pub seal: Seal,
}

/// It decides only what the module offers. The coordinator decides what is allowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Admin,
    Signer,
    Other,
}

#[derive(Debug)]
pub struct BadProfile {
    path: PathBuf,
    fault: Fault,
}

/// None of these quotes the file's secret, or a parser's message, which might.
#[derive(Debug)]
enum Fault {
    NoneFound { also_tried: Option<PathBuf> },
    Unreadable(io::Error),
    NotAFile,
    Exposed { mode: u32 },
    TooLarge,
    Empty,
    NotUtf8,
    Truncated,
    NotJson { line: usize, column: usize },
    OtherFormat,
    OtherVersion(u64),
    OtherParty(String),
    Field { name: &'static str, wanted: &'static str },
    KeyMismatch,
}

impl BadProfile {
    /// Normal in a worker that has changed its user or its root folder.
    pub fn is_out_of_reach(&self) -> bool {
        matches!(self.fault, Fault::Unreadable(_))
    }
}

impl fmt::Display for BadProfile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const FIND: &str = "set SPLITPEN_PROFILE to a profile, or make one with `splitpen join`";
        const REPLACE: &str = "copy the profile again, or make a new one with `splitpen join`";
        let path = self.path.display();
        let (cause, next): (String, &str) = match &self.fault {
            Fault::NoneFound { also_tried } => {
                let first = also_tried.as_ref().map(|path| format!("{} or ", path.display()));
                return write!(f, "no profile at {}{path}; {FIND}", first.unwrap_or_default());
            }
            Fault::Unreadable(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                ("cannot be read by this user".into(), "run as its owner, or change its owner")
            }
            Fault::Unreadable(error) => (format!("cannot be read: {error}"), FIND),
            Fault::NotAFile => ("is not a regular file".into(), FIND),
            Fault::Exposed { mode } => (
                format!("holds a private key, but is open to other users (mode {mode:04o})"),
                &format!("run: chmod 600 '{}'", path.to_string().replace('\'', r"'\''")),
            ),
            Fault::TooLarge => ("is over 64 KiB, which no profile is".into(), FIND),
            Fault::Empty => ("is empty".into(), REPLACE),
            Fault::NotUtf8 => ("is not UTF-8 text".into(), "save it as UTF-8, or copy it again"),
            Fault::Truncated => ("is cut short".into(), REPLACE),
            Fault::NotJson { line, column } => {
                (format!("is not valid JSON at line {line}, column {column}"), REPLACE)
            }
            Fault::OtherFormat => (r#"lacks "format": "splitpen-profile""#.into(), FIND),
            Fault::OtherVersion(version) => (
                format!("has version {version}, and this module reads version 1"),
                "use the module of the Splitpen release that wrote it",
            ),
            Fault::OtherParty(role) => (
                format!("is for a {role}, and only a coordinator's clients can sign"),
                "use a profile made from a coordinator's invitation",
            ),
            Fault::Field { name, wanted } => (format!("needs {wanted} in \"{name}\""), REPLACE),
            Fault::KeyMismatch => {
                ("has a private key that does not belong to its certificate".into(), REPLACE)
            }
        };
        write!(f, "profile {path} {cause}; {next}")
    }
}
