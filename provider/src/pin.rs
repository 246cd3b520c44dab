//! A PIN in memory, and what the coordinator has said about PINs.

use ring::digest::{Context, SHA256};
use std::sync::atomic::{AtomicBool, Ordering};
use zeroize::Zeroizing;

pub const MAX_PIN_BYTES: usize = 255;
/// The coordinator locks a client long before this many.
const MAX_WRONG_PINS: usize = 64;

/// Wiped when dropped. It has no `Debug`, so that it cannot reach a line.
pub struct Pin {
    text: Zeroizing<String>,
    accepted: AtomicBool,
}

impl Pin {
    /// `None` for bytes that cannot be anyone's PIN.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let text = str::from_utf8(bytes).ok().filter(|t| (1..=MAX_PIN_BYTES).contains(&t.len()))?;
        Some(Self { text: Zeroizing::new(text.to_owned()), accepted: AtomicBool::new(false) })
    }

    pub fn expose(&self) -> &str {
        &self.text
    }

    pub fn is(&self, other: &Self) -> bool {
        hash(self) == hash(other)
    }

    /// `splitpen` strips from a PIN's file what editors add; other programs pass it on.
    pub fn is_padded(&self) -> bool {
        self.text.trim().trim_start_matches('\u{feff}').len() < self.text.len()
    }

    pub fn was_accepted(&self) -> bool {
        self.accepted.load(Ordering::Relaxed)
    }

    pub fn mark_accepted(&self) {
        self.accepted.store(true, Ordering::Relaxed);
    }
}

#[derive(Clone, Default)]
pub struct PinRecord {
    pub required: bool,
    /// Hashes only: a wrong PIN is often nearly the right one, or right elsewhere.
    wrong: Vec<Vec<u8>>,
}

impl PinRecord {
    pub fn new(required: bool) -> Self {
        Self { required, wrong: Vec::new() }
    }

    pub fn is_wrong(&self, pin: &Pin) -> bool {
        self.wrong.contains(&hash(pin))
    }

    pub fn add_wrong(&mut self, pin: &Pin) {
        self.required = true;
        self.wrong.insert(0, hash(pin));
        self.wrong.truncate(MAX_WRONG_PINS);
    }
}

fn hash(pin: &Pin) -> Vec<u8> {
    let mut hash = Context::new(&SHA256);
    hash.update(b"provider/v1/wrong-pin");
    hash.update(pin.expose().as_bytes());
    hash.finish().as_ref().to_vec()
}
