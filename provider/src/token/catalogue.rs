//! The objects of the keys that the coordinator has listed. A handle is never given twice.

use super::object::{Identity, Object};
use crate::coordinator::Key;
use cryptoki_sys::CK_OBJECT_HANDLE;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

const FRESH_FOR: Duration = Duration::from_secs(2);
/// After a slow listing or failure, searches stay in memory this many times as long as it took.
const REST_FACTOR: u32 = 5;
/// A caller may be in the middle of reading a certificate when it is replaced.
const OLD_CERTIFICATES_STAY: Duration = Duration::from_secs(3600);

#[derive(Clone, Default)]
pub struct Catalogue {
    keys: Vec<Arc<Key>>,
    entries: BTreeMap<CK_OBJECT_HANDLE, Entry>,
    /// The name that each `CKA_ID` was first shown with. Tools go from a label to a key by its
    /// `CKA_ID`, so one that moved would have them sign a request for a key that they did not choose.
    names: BTreeMap<Vec<u8>, String>,
    last_handle: CK_OBJECT_HANDLE,
    /// Absent until `keys` is a whole listing.
    as_of: Option<Instant>,
    fresh_until: Option<Instant>,
    resting_until: Option<Instant>,
}

#[derive(Clone)]
struct Entry {
    object: Object,
    /// Searches miss a key that is no longer listed. Its handles stay, and work again if it is
    /// granted again: a server that holds one never searches a second time.
    unlisted_at: Option<Instant>,
    /// By a caller in this process. It lasts until the object is listed anew.
    destroyed: bool,
}

impl Catalogue {
    /// The same handles with nothing listed, as after a change of profile.
    pub fn withdrawn(&self) -> Self {
        let Self { entries, last_handle, .. } = self.with_keys(Vec::new());
        Self { entries, last_handle, ..Self::default() }
    }

    /// With a listing that was asked for at that time, unless something has overtaken it.
    pub fn with_listing(&self, keys: Vec<Arc<Key>>, asked_at: Instant) -> Self {
        if self.as_of > Some(asked_at) {
            return self.clone();
        }
        let fresh_until = Some(Instant::now() + FRESH_FOR.max(asked_at.elapsed() * REST_FACTOR));
        Self { as_of: Some(asked_at), fresh_until, resting_until: None, ..self.with_keys(keys) }
    }

    /// With a listing from the disk, which any other overtakes.
    pub fn with_cached(&self, keys: Vec<Arc<Key>>, asked_at: Instant) -> Self {
        if self.has_listing() {
            return self.clone();
        }
        Self { as_of: Some(asked_at), ..self.with_keys(keys) }
    }

    /// With keys as the coordinator has just described them.
    pub fn with_changes(&self, changed: &[Arc<Key>]) -> Self {
        let mut left: BTreeMap<_, _> = changed.iter().map(|key| (key.id, key)).collect();
        let mut keys: Vec<_> =
            self.keys.iter().map(|old| Arc::clone(left.remove(&old.id).unwrap_or(old))).collect();
        keys.extend(left.into_values().cloned());
        Self { as_of: self.as_of.map(|_| Instant::now()), ..self.with_keys(keys) }
    }

    pub fn without(&self, handle: CK_OBJECT_HANDLE) -> Self {
        let mut next = self.clone();
        next.entries.entry(handle).and_modify(|entry| entry.destroyed = true);
        next
    }

    /// So that an outage does not slow every search.
    pub fn resting_after(&self, wait: Duration) -> Self {
        let resting_until = Some(Instant::now() + wait.min(FRESH_FOR) * REST_FACTOR);
        Self { resting_until, ..self.clone() }
    }

    fn with_keys(&self, keys: Vec<Arc<Key>>) -> Self {
        let (mut next, now) = (self.clone(), Instant::now());
        let mut handles: BTreeMap<_, _> =
            self.entries.iter().map(|(handle, entry)| (entry.object.identity(), *handle)).collect();
        for entry in next.entries.values_mut() {
            entry.unlisted_at.get_or_insert(now);
        }
        let mut keeps_its_name = |key: &Key| {
            *next.names.entry(key.cka_id.clone()).or_insert_with(|| key.name.clone()) == key.name
        };
        let live = keys.iter().filter(|key| key.delete_at.is_none() && keeps_its_name(key));
        for object in objects_of(&live.collect::<Vec<_>>()) {
            let handle = *handles.entry(object.identity()).or_insert_with(|| {
                next.last_handle += 1;
                next.last_handle
            });
            assert!(handle < super::handles::FIRST, "the catalogue's handles are used up");
            let before = self.entries.get(&handle);
            let destroyed = before.is_some_and(|old| old.destroyed && old.unlisted_at.is_none());
            next.entries.insert(handle, Entry { object, unlisted_at: None, destroyed });
        }
        next.entries.retain(|_, entry| {
            entry.object.certificate().is_none()
                || entry.unlisted_at.is_none_or(|at| now - at < OLD_CERTIFICATES_STAY)
        });
        Self { keys, ..next }
    }

    /// A key that has no objects, with the name that its `CKA_ID` had first.
    pub fn misnamed(&self) -> Option<(&Key, &String)> {
        let mut firsts =
            self.keys.iter().filter_map(|it| Some((&**it, self.names.get(&it.cka_id)?)));
        firsts.find(|(key, first)| key.name != **first)
    }

    pub fn has_listing(&self) -> bool {
        self.as_of.is_some()
    }

    pub fn is_fresh(&self) -> bool {
        self.fresh_until.is_some_and(|until| Instant::now() < until)
    }

    pub fn is_resting(&self) -> bool {
        self.resting_until.is_some_and(|until| Instant::now() < until)
    }

    /// Those that await deletion too, which have no objects.
    pub fn keys(&self) -> &[Arc<Key>] {
        &self.keys
    }

    pub fn get(&self, handle: CK_OBJECT_HANDLE) -> Option<Object> {
        self.entries.get(&handle).filter(|entry| !entry.destroyed).map(|entry| entry.object.clone())
    }

    pub fn handle_of(&self, identity: &Identity) -> Option<CK_OBJECT_HANDLE> {
        let found = self.entries.iter().find(|(_, entry)| entry.object.identity() == *identity);
        found.map(|(handle, _)| *handle)
    }

    pub fn listed(&self) -> impl Iterator<Item = (CK_OBJECT_HANDLE, &Object)> {
        let shown = self.entries.iter().filter(|(_, e)| e.unlisted_at.is_none() && !e.destroyed);
        shown.map(|(handle, entry)| (*handle, &entry.object))
    }
}

fn objects_of(keys: &[&Arc<Key>]) -> Vec<Object> {
    let (mut objects, mut shown) = (Vec::new(), BTreeSet::new());
    for &key in keys {
        objects.extend([Object::Private(Arc::clone(key)), Object::Public(Arc::clone(key))]);
        if let Some(own) = key.chain.first() {
            shown.insert(own.fingerprint);
            objects.push(Object::Own(Arc::clone(key), Arc::clone(own)));
        }
    }
    // An issuer may be in many chains, and may be another key's own certificate.
    let issuers = keys.iter().flat_map(|key| key.chain.iter().skip(1));
    objects.extend(issuers.filter(|it| shown.insert(it.fingerprint)).cloned().map(Object::Issuer));
    objects
}
