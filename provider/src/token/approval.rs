//! Waiting for a signature's approval, by asking again. Nothing is locked meanwhile.

use super::login::NoResult;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_secs(1);
pub const MINUTES: u64 = 5;

pub trait Clock {
    fn now(&self) -> Instant;
    /// False if the caller called the wait off.
    fn pause(&self, time: Duration) -> bool;
}

/// The session holds the sender and never uses it, so whatever drops it ends the wait.
impl Clock for Receiver<()> {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn pause(&self, time: Duration) -> bool {
        self.recv_timeout(time) == Err(RecvTimeoutError::Timeout)
    }
}

pub enum Unsigned {
    Failed(NoResult),
    /// With the last answer.
    NotApproved(NoResult),
    CalledOff,
}

/// Gives the first answer to `ask` that settles the matter, and `tell`s each new reason to wait.
pub fn wait<T>(
    clock: &impl Clock,
    mut ask: impl FnMut() -> Result<T, NoResult>,
    mut tell: impl FnMut(&NoResult),
) -> Result<T, Unsigned> {
    let limit = clock.now() + Duration::from_mins(MINUTES);
    let (mut awaited, mut in_outage) = (None, false);
    loop {
        let why = match ask() {
            Ok(signature) => return Ok(signature),
            Err(why) => why,
        };
        if let Some(now_awaited) = why.awaited() {
            if awaited.as_deref() != Some(now_awaited) {
                awaited = Some(now_awaited.to_owned());
                tell(&why);
            }
            in_outage = false;
        } else if awaited.is_none() || !why.may_pass() {
            return Err(Unsigned::Failed(why));
        } else if !std::mem::replace(&mut in_outage, true) {
            tell(&why);
        }
        if clock.now() + PAUSE > limit {
            return Err(Unsigned::NotApproved(why));
        }
        if !clock.pause(PAUSE) {
            return Err(Unsigned::CalledOff);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::signing::explain;
    use super::*;
    use crate::coordinator::Failure;
    use cryptoki_sys::{CKR_DEVICE_ERROR, CKR_FUNCTION_REJECTED};
    use std::cell::Cell;

    impl Clock for Cell<Instant> {
        fn now(&self) -> Instant {
            self.get()
        }

        fn pause(&self, time: Duration) -> bool {
            self.set(self.get() + time);
            true
        }
    }

    /// Gives the second at which each call began, the number of lines told, and the last line.
    fn never_approved(call_seconds: u64, later: (u16, &str)) -> (Vec<u64>, usize, String) {
        let (start, mut calls, mut lines) = (Instant::now(), Vec::new(), 0);
        let clock = Cell::new(start);
        let ask = || {
            let (status, slug) = if calls.is_empty() { (409, "awaiting-approval") } else { later };
            calls.push((clock.now() - start).as_secs());
            clock.pause(Duration::from_secs(call_seconds));
            Err::<(), _>(NoResult::Failed(Failure::example(status, slug)))
        };
        let unsigned = wait(&clock, ask, |_| lines += 1).unwrap_err();
        let error = explain("web", unsigned, |_| CKR_DEVICE_ERROR);
        assert_eq!(error.code, CKR_FUNCTION_REJECTED);
        (calls, lines, error.reason.unwrap())
    }

    #[test]
    fn it_asks_each_second_for_five_minutes_and_then_says_that_nobody_approved() {
        let (calls, lines, last) = never_approved(0, (409, "awaiting-approval"));
        assert_eq!((calls, lines), ((0..=300).collect(), 1));
        assert!(last.starts_with("key \"web\": nobody approved in 5 minutes"), "{last}");
    }

    #[test]
    fn slow_calls_and_an_outage_do_not_extend_the_five_minutes() {
        let (calls, lines, last) = never_approved(6, (503, "party-unreachable"));
        assert_eq!((calls, lines), ((0..=300).step_by(7).collect(), 2));
        assert!(last.contains("nobody approved") && last.contains("party-unreachable"), "{last}");
    }
}
