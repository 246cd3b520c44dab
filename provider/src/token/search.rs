//! Finding objects, and keeping the catalogue up to date.

use super::{Catalogue, Template, Token, object::Object, object::View};
use crate::cache;
use crate::coordinator::{CALL_TIME, Failure, Key};
use crate::error::{Error, Result, require};
use cryptoki_sys::*;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// With nothing to fall back on. Only a coordinator that has shaken hands gets this long.
pub const LISTING_TIME: Duration = Duration::from_secs(30);
/// With an answer to fall back on, a search does not wait as long as a signature does.
const REFRESH_TIME: Duration = Duration::from_secs(2);
const TIME_FOR_A_KEY: Duration = Duration::from_millis(2);

impl Token {
    pub fn start_search(&self, session: CK_SESSION_HANDLE, template: &Template) -> Result<()> {
        require(self.state().session(session)?.search.is_none(), CKR_OPERATION_ACTIVE)?;
        let mut found = self.matching(template);
        let catalogue = self.catalogue();
        // A miss asks at once, so that a key is found as soon as it has been made.
        let missed = found.is_empty() && !template.follows_a_chain();
        if (missed || !catalogue.is_fresh())
            && template.could_be_listed()
            && !catalogue.is_resting()
        {
            let for_keys = LISTING_TIME.min(TIME_FOR_A_KEY * catalogue.keys().len() as u32);
            let answered = self.refresh_or_fall_back(match (catalogue.has_listing(), missed) {
                (false, _) => self.patience_with_cache().unwrap_or(LISTING_TIME),
                (true, true) => CALL_TIME + for_keys,
                (true, false) => REFRESH_TIME + for_keys,
            })?;
            found = self.matching(template);
            // The search succeeds, and OpenSSL then says only that it could not read a key.
            if let Some(name) = template.wanted_key().filter(|_| answered && found.is_empty()) {
                self.warn(&format!(
                    "this client has no key named {:?}; see `splitpen key list`, or ask for a grant",
                    String::from_utf8_lossy(name)
                ));
            }
        }
        let mut state = self.state();
        let logged_in = state.login.is_some();
        let visible = found.iter().filter(|view| logged_in || !view.is_private());
        state.session(session)?.search = Some(visible.map(|view| view.handle).collect());
        Ok(())
    }

    pub fn continue_search(
        &self,
        session: CK_SESSION_HANDLE,
        most: usize,
    ) -> Result<Vec<CK_OBJECT_HANDLE>> {
        let mut state = self.state();
        let left: &mut VecDeque<_> =
            state.session(session)?.search.as_mut().ok_or(CKR_OPERATION_NOT_INITIALIZED)?;
        Ok(left.drain(..most.min(left.len())).collect())
    }

    fn matching(&self, template: &Template) -> Vec<View> {
        let (catalogue, caller) = (self.catalogue(), self.caller());
        let in_sessions: Vec<_> = self.state().session_keys.all().collect();
        catalogue
            .listed()
            .map(|(handle, object)| (handle, object.clone()))
            .chain(in_sessions.into_iter().map(|(handle, key)| (handle, Object::InSession(key))))
            .map(|(handle, object)| View { handle, object, caller })
            .filter(|view| view.matches(template))
            .collect()
    }

    /// A key takes about 1 KiB of the file, which is read only if it is needed.
    fn patience_with_cache(&self) -> Option<Duration> {
        let folder = self.process.memory.cache_folder.get()?;
        let bytes = cache::size(&folder, &self.coordinator.profile().seal)?;
        Some(LISTING_TIME.min(CALL_TIME + TIME_FOR_A_KEY * (bytes >> 10) as u32))
    }

    fn warn(&self, line: &str) {
        self.process.log.line("C_FindObjectsInit", line);
    }

    /// Says whether the coordinator answered.
    fn refresh_or_fall_back(&self, patience: Duration) -> Result<bool> {
        let start = Instant::now();
        let Err(failure) = self.refresh(patience) else { return Ok(true) };
        if let Some(folder) = self.process.memory.cache_folder.get() {
            let seal = &self.coordinator.profile().seal;
            if failure.is("not-enrolled") {
                cache::remove(&folder, seal);
            } else if failure.is_outage()
                && !self.catalogue().has_listing()
                && let Some(keys) = cache::read(&folder, seal)
            {
                self.change_catalogue(|old| old.with_cached(keys, start));
            }
        }
        if !self.catalogue().has_listing() {
            let code = if failure.is_outage() { CKR_DEVICE_ERROR } else { CKR_FUNCTION_FAILED };
            return Err(Error::explained(code, format!("cannot list keys: {failure}")));
        }
        self.warn(&format!("using the keys listed earlier: {failure}"));
        self.change_catalogue(|old| old.resting_after(start.elapsed()));
        Ok(false)
    }

    pub(super) fn refresh(&self, patience: Duration) -> Result<(), Failure> {
        let start = Instant::now();
        let listing = self.coordinator.keys(start + patience)?;
        if listing.malformed > 0 {
            self.warn(&format!(
                "the coordinator described {} of its keys wrongly, and they or their certificates are left out; tell its administrator",
                listing.malformed
            ));
        }
        self.change_and_cache(|old| old.with_listing(listing.keys, start));
        if let Some((key, first)) = self.catalogue().misnamed() {
            self.warn(&format!(
                "key {:?} has the CKA_ID that key {first:?} had, and is left out; if that is as meant, restart this program",
                key.name
            ));
        }
        Ok(())
    }

    /// Takes in keys as the coordinator has just described them.
    pub(super) fn learn(&self, keys: &[Arc<Key>]) {
        self.change_and_cache(|old| old.with_changes(keys));
    }

    fn change_and_cache(&self, change: impl FnOnce(&Catalogue) -> Catalogue) {
        let before = self.catalogue();
        self.change_catalogue(change);
        let after = self.catalogue();
        let is_news = !before.has_listing() || before.keys() != after.keys();
        if let Some(folder) = self.process.memory.cache_folder.get()
            && after.has_listing()
            && is_news
        {
            cache::write(&folder, &self.coordinator.profile().seal, after.keys());
        }
    }

    pub(super) fn change_catalogue(&self, change: impl FnOnce(&Catalogue) -> Catalogue) {
        self.process.memory.catalogue.update(|old| *old = Arc::new(change(old)));
    }

    pub(super) fn catalogue(&self) -> Arc<Catalogue> {
        self.process.memory.catalogue.get()
    }
}
