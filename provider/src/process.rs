//! The module's state in one process. A forked child gets a new one.

use crate::error::{Error, Result, require};
use crate::{cache, lock, log::Log, memory::Memory, pin::PinRecord, profile, token::Token};
use cryptoki_sys::*;
use std::sync::{Arc, Mutex};

#[derive(Default)]
pub struct Process {
    pub log: Log,
    pub memory: Memory,
    phase: Mutex<Phase>,
}

#[derive(Default)]
enum Phase {
    #[default]
    Finalized,
    /// Not initialised, but `C_Finalize` succeeds: pkcs11-provider begins with it in a child.
    Forked,
    Initialized(Arc<Token>),
}

impl Process {
    /// Waits for no lock of the parent, and drops none of its connections: their descriptors may
    /// have been closed by now, and the numbers given to something else.
    pub fn child_of(parent: &Self) -> Self {
        if let Ok(phase) = parent.phase.try_lock()
            && let Phase::Initialized(token) = &*phase
        {
            token.wipe_inherited_pin();
        }
        Self {
            log: Log::default(),
            memory: parent.memory.inherit(),
            phase: Mutex::new(Phase::Forked),
        }
    }

    pub fn initialize(&'static self) -> Result<()> {
        let mut phase = lock(&self.phase);
        require(!matches!(*phase, Phase::Initialized(_)), CKR_CRYPTOKI_ALREADY_INITIALIZED)?;
        let profile = self.load_profile().map_err(|e| Error::explained(CKR_FUNCTION_FAILED, e))?;
        self.memory.cache_folder.set(cache::locate(self.memory.cache_folder.get()));
        *phase = Phase::Initialized(Arc::new(Token::new(profile, self)));
        Ok(())
    }

    pub fn finalize(&self) -> Result<()> {
        let before = std::mem::take(&mut *lock(&self.phase));
        // A thread that waits for approval would keep the token alive.
        if let Phase::Initialized(token) = &before {
            token.close_all_sessions();
        }
        require(!matches!(before, Phase::Finalized), CKR_CRYPTOKI_NOT_INITIALIZED)
    }

    pub fn token(&self) -> Result<Arc<Token>> {
        match &*lock(&self.phase) {
            Phase::Initialized(token) => Ok(Arc::clone(token)),
            Phase::Finalized | Phase::Forked => Err(CKR_CRYPTOKI_NOT_INITIALIZED.into()),
        }
    }

    fn load_profile(&self) -> Result<Arc<profile::Profile>, profile::BadProfile> {
        let loaded = self.memory.profile.get();
        let path = profile::locate(loaded.as_ref().map(|profile| profile.path.as_path()))?;
        match (profile::read(&path), loaded) {
            (Ok(fresh), Some(loaded)) if fresh.checksum == loaded.checksum => {
                Ok(self.remember(fresh))
            }
            (Ok(fresh), _) => {
                self.memory.catalogue.update(|keys| *keys = Arc::new(keys.withdrawn()));
                self.memory.first_url.set(0);
                self.memory.pins.set(PinRecord::new(fresh.pin_required));
                Ok(self.remember(fresh))
            }
            // A worker that fails here never tries again.
            (Err(bad), Some(loaded)) if loaded.path == path => {
                if !bad.is_out_of_reach() {
                    self.log
                        .line("C_Initialize", &format!("{bad} (using the copy loaded earlier)"));
                }
                Ok(loaded)
            }
            (Err(bad), _) => Err(bad),
        }
    }

    fn remember(&self, profile: profile::Profile) -> Arc<profile::Profile> {
        let profile = Arc::new(profile);
        self.memory.profile.set(Some(Arc::clone(&profile)));
        profile
    }
}
