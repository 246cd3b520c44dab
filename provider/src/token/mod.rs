//! The one token, from `C_Initialize` to `C_Finalize`.

mod approval;
mod attributes;
mod card_signing;
mod catalogue;
mod certificates;
mod generation;
mod handles;
pub mod info;
mod login;
mod object;
mod objects;
mod search;
mod session_keys;
mod sessions;
mod signing;
mod template;
mod writing;

pub use catalogue::Catalogue;
pub use template::Template;

use crate::{coordinator::Coordinator, lock, pin::PinRecord, process::Process, profile::Profile};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

pub struct Token {
    process: &'static Process,
    coordinator: Coordinator,
    /// Never held across the network.
    state: Mutex<sessions::State>,
    pin_trial: login::Turnstile,
    /// Those that a card has refused.
    card_pins: Mutex<BTreeMap<[u8; 32], PinRecord>>,
}

impl Token {
    pub fn new(profile: Arc<Profile>, process: &'static Process) -> Self {
        Self {
            process,
            coordinator: Coordinator::new(profile, &process.memory),
            state: Mutex::default(),
            pin_trial: login::Turnstile::default(),
            card_pins: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, sessions::State> {
        lock(&self.state)
    }
}
