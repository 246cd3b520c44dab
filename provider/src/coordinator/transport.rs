//! Carries a request to the coordinator, on a warm connection if there is one.

use super::connection::{Connection, describe};
use super::http::{self, Broken, Request, Response};
use super::{CALL_TIME, Cause, Url};
use crate::{lock, memory::Memory, profile::Profile};
use std::io::{self, ErrorKind};
use std::net::ToSocketAddrs;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A firewall forgets an idle connection without a word, and a call on it would be slow.
const MAX_IDLE: Duration = Duration::from_secs(50);
/// What must not be sent twice cannot risk a stale connection.
const SURELY_ALIVE: Duration = Duration::from_millis(250);

pub struct Transport {
    pub profile: Arc<Profile>,
    memory: &'static Memory,
    /// With when each was last used, the latest last. No lock is held across the network.
    idle: Mutex<Vec<(Instant, Connection)>>,
}

impl Transport {
    pub fn new(profile: Arc<Profile>, memory: &'static Memory) -> Self {
        Self { profile, memory, idle: Mutex::default() }
    }

    /// Tries a warm connection, and then a new one to each URL, until the deadline.
    pub fn send(&self, request: &Request, deadline: Instant) -> Result<(Response, Url), Cause> {
        let (mut faults, mut sent) = (Vec::new(), 0);
        let (most, idle) = if request.repeatable { (2, MAX_IDLE) } else { (1, SURELY_ALIVE) };
        // A replica that has stalled still acknowledges, so the first must leave time for another.
        let answer_by = |first: bool| {
            if first && self.has_spare_for(request) { share(deadline, 2) } else { deadline }
        };
        if let Some(warm) = self.take_idle(idle) {
            let url = warm.url.clone();
            match self.exchange(warm, request, answer_by(true)) {
                Ok(response) => return Ok((response, url)),
                // As in a restart, which is no fault of this URL, though another is a better bet.
                Err(Broken::Unanswered(error))
                    if request.repeatable && error.kind() != ErrorKind::TimedOut =>
                {
                    self.leave(&url);
                }
                Err(broken) => faults.push(self.give_up(&url, broken)?),
            }
            sent += 1;
        }
        let urls = self.urls_in_turn();
        for (url, connected_by) in with_shares(&urls, deadline.min(Instant::now() + CALL_TIME)) {
            if sent == most || (sent > 0 && !faults.is_empty() && Instant::now() >= deadline) {
                break;
            }
            match self.connect_to(url, connected_by) {
                Ok(connection) => {
                    self.memory.first_url.set(self.place_of(url));
                    sent += 1;
                    match self.exchange(
                        connection,
                        request,
                        answer_by(sent == 1 && faults.is_empty()),
                    ) {
                        Ok(response) => return Ok((response, Url::clone(url))),
                        Err(broken) => faults.push(self.give_up(url, broken)?),
                    }
                }
                Err(error) => faults.push(format!("{url}: {}", describe(&error))),
            }
        }
        faults.dedup();
        Err(if sent > 0 { Cause::CutOff } else { Cause::Unreachable }(faults.join(", ")))
    }

    fn exchange(
        &self,
        mut connection: Connection,
        request: &Request,
        deadline: Instant,
    ) -> Result<Response, Broken> {
        let authority = connection.url.authority.clone();
        let response = http::exchange(connection.until(deadline), &authority, request)?;
        if response.keeps_connection {
            lock(&self.idle).push((Instant::now(), connection));
        }
        Ok(response)
    }

    /// Says what happened, or fails if the coordinator did answer.
    fn give_up(&self, url: &Url, broken: Broken) -> Result<String, Cause> {
        let error = match broken {
            Broken::Unanswered(error) | Broken::Interrupted(error) => error,
            Broken::Garbled(how) => return Err(Cause::Garbled(how)),
        };
        self.leave(url);
        Ok(format!("{url}: {}", describe(&error)))
    }

    fn leave(&self, url: &Url) {
        // The others have probably gone the same way, and each would slow a call.
        lock(&self.idle).clear();
        self.memory.first_url.set(self.place_of(url) + 1);
    }

    pub fn has_spare_for(&self, request: &Request) -> bool {
        request.repeatable && self.profile.urls.len() > 1
    }

    /// After an answer that another replica may better.
    pub fn prefer_other_than(&self, url: &Url) {
        if self.profile.urls.len() > 1 {
            self.leave(url);
        }
    }

    fn take_idle(&self, longest: Duration) -> Option<Connection> {
        let mut idle = lock(&self.idle);
        idle.retain(|(since, _)| since.elapsed() < MAX_IDLE);
        idle.pop().filter(|(since, _)| since.elapsed() < longest).map(|(_, connection)| connection)
    }

    fn place_of(&self, url: &Url) -> usize {
        self.profile.urls.iter().position(|it| it.authority == url.authority).unwrap_or(0)
    }

    /// Begins with the URL that last answered, so that a silent one slows only one call.
    fn urls_in_turn(&self) -> Vec<&Url> {
        let mut urls: Vec<_> = self.profile.urls.iter().collect();
        urls.rotate_left(self.memory.first_url.get() % self.profile.urls.len());
        urls
    }

    /// Without a thread a name lookup has no deadline, and in a chroot it fails. So the address
    /// that last answered comes first; the fingerprint shows whether it is still the party's.
    fn connect_to(&self, url: &Url, deadline: Instant) -> io::Result<Connection> {
        let open = |address, deadline| Connection::open(url, address, &self.profile.tls, deadline);
        let known = self.memory.addresses.get().remove(&url.authority);
        let mut fault = None;
        if let Some(address) = known {
            let named = matches!(url.host, rustls::pki_types::ServerName::DnsName(_));
            match open(address, if named { share(deadline, 2) } else { deadline }) {
                Err(error) if named => fault = Some(error),
                outcome => return outcome,
            }
        }
        let addresses: Vec<_> = match (&*url.host.to_str(), url.port).to_socket_addrs() {
            Ok(found) => found.collect(),
            Err(error) => return Err(fault.unwrap_or(error)),
        };
        for (&address, deadline) in with_shares(&addresses, deadline) {
            match open(address, deadline) {
                Ok(connection) => {
                    self.memory.addresses.update(|known| {
                        known.insert(url.authority.clone(), address);
                    });
                    return Ok(connection);
                }
                // "Refused" at a name's other address must not hide a wrong fingerprint.
                Err(error) if fault.is_some() && error.kind() != ErrorKind::InvalidData => {}
                Err(error) => fault = Some(error),
            }
        }
        Err(fault.unwrap_or_else(|| io::Error::other("the name has no address")))
    }
}

/// Gives each choice its part of the time that is left, so that a silent one cannot use it all.
fn with_shares<T>(choices: &[T], deadline: Instant) -> impl Iterator<Item = (&T, Instant)> {
    choices.iter().enumerate().map(move |(i, choice)| (choice, share(deadline, choices.len() - i)))
}

fn share(deadline: Instant, among: usize) -> Instant {
    let now = Instant::now();
    now + deadline.saturating_duration_since(now).div_f64(among as f64)
}
