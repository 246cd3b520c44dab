//! Signatures that wait or are refused. The five minutes are tested in `token/approval.rs`.

use crate::fake::{Fake, Fault, problem, response, signature};
use crate::host::*;
use serde_json::json;
use std::thread::{self, JoinHandle};
use std::time::Duration;

fn from_cosigner(status: u16, slug: &str, detail: &str) -> Fault {
    let kind = format!("urn:splitpen:problem:{slug}");
    Fault::Answer(response(status, &json!({"type": kind, "detail": detail, "party": "south"})))
}

fn awaiting(detail: &str) -> Fault {
    from_cosigner(409, "awaiting-approval", detail)
}

/// The fake has checked the signature of the last, which it answered.
fn assert_one_nonce_and_fresh_times(fake: &Fake, askings: usize) {
    let state = fake.state();
    let signed = state.requests.iter().filter_map(|it| it.body["signed_request"].as_str());
    let mut sent: Vec<Vec<_>> = signed.map(|it| it.split('.').collect()).collect();
    // A connection that was closed is replaced within one asking.
    sent.dedup();
    assert_eq!(sent.len(), askings);
    for pair in sent.windows(2) {
        let millis = |at: usize| pair[at][1].parse::<u64>().unwrap();
        assert!(pair[0][2] == pair[1][2] && millis(1) >= millis(0) + 1000, "{pair:?}");
    }
}

/// Returns once the signature waits. It does so until the faults are cleared.
fn start_waiting(fake: &Fake, session: Session, key: CK_OBJECT_HANDLE) -> JoinHandle<CK_RV> {
    take_lines();
    (0..100).for_each(|_| fake.next(awaiting("it waits")));
    let signer = thread::spawn(move || session.try_key(key));
    while std::fs::metadata(scratch("stderr")).unwrap().len() == 0 {
        thread::sleep(Duration::from_millis(5));
    }
    signer
}

#[test]
fn a_request_is_signed_anew_under_one_nonce_until_approved_and_each_reason_is_said_once() {
    with_signer(|fake, session, key| {
        for detail in ["0 of 2 approvals", "0 of 2 approvals", "1 of 2 approvals"] {
            fake.next(awaiting(detail));
        }
        assert_eq!(session.try_key(key), CKR_OK);
        let lines = take_lines();
        let start = "splitpen: C_Sign: key \"web\": waiting: party \"south\": ";
        assert_eq!(lines.len(), 2, "{lines:?}");
        assert!(lines[0].starts_with(&format!("{start}0 of 2 approvals")), "{lines:?}");
        assert!(lines[1].starts_with(&format!("{start}1 of 2 approvals")), "{lines:?}");
        assert_one_nonce_and_fresh_times(fake, 4);
    });
}

#[test]
fn an_outage_of_either_party_does_not_end_the_wait() {
    with_signer(|fake, session, key| {
        let cosigner_down = Fault::Answer(problem(503, "party-unreachable", "south"));
        for fault in [awaiting("it waits"), Fault::Close, Fault::Close, cosigner_down] {
            fake.next(fault);
        }
        assert_eq!(session.try_key(key), CKR_OK);
        let lines = take_lines();
        assert!(lines.len() == 2 && lines[1].contains("unreachable at"), "{lines:?}");
        assert_one_nonce_and_fresh_times(fake, 4);
    });
}

#[test]
fn a_denial_a_cheating_party_and_a_bad_signature_each_end_the_wait() {
    with_signer(|fake, session, key| {
        for (end, code) in [
            (from_cosigner(403, "policy-refused", "ana denied it"), CKR_FUNCTION_REJECTED),
            (from_cosigner(502, "peer-fault", "a bad proof"), CKR_DEVICE_ERROR),
            (Fault::Answer(signature(&[1; 64])), CKR_DEVICE_ERROR),
        ] {
            fake.next(awaiting("it waits"));
            fake.next(end);
            assert_eq!((session.try_key(key), take_lines().len()), (code, 2));
        }
    });
}

#[test]
fn a_pin_that_turns_wrong_during_the_wait_is_not_sent_again() {
    with_pin(|fake, session| {
        assert_eq!(session.login(PIN), CKR_OK);
        let key = session.private_key("web");
        fake.next(awaiting("it waits"));
        fake.state().pin = Some("changed".into());
        assert_eq!(session.try_key(key), CKR_USER_NOT_LOGGED_IN);
        assert_eq!(session.login(PIN), CKR_PIN_INCORRECT);
        // The login, the request that waited, and the one that was refused.
        assert_eq!(fake.times_sent(PIN), 3);
    });
}

#[test]
fn closing_cancelling_logging_out_and_finalizing_each_end_the_wait() {
    let ends: [fn(Session) -> CK_RV; 5] = [
        |session| c!(C_SessionCancel(session.0, CKF_SIGN)),
        |session| c!(C_CloseSession(session.0)),
        |session| c!(C_Logout(session.0)),
        |_| c!(C_CloseAllSessions(0)),
        |_| finalize(),
    ];
    with_pin(|fake, _| {
        for end in ends {
            fake.state().faults.clear();
            let session = Session::open();
            assert!([CKR_OK, CKR_USER_ALREADY_LOGGED_IN].contains(&session.login(PIN)));
            let signer = start_waiting(fake, session, session.private_key("web"));
            assert_eq!([end(session), signer.join().unwrap()], [CKR_OK, CKR_FUNCTION_CANCELED]);
        }
    });
}

#[test]
fn other_threads_and_children_sign_while_one_waits() {
    with_signer(|fake, session, key| {
        let signer = start_waiting(fake, session, key);
        let release = std::sync::Arc::new(std::sync::Barrier::new(2));
        fake.state().faults = [Fault::Meet(release.clone())].into();
        while !fake.state().faults.is_empty() {
            thread::sleep(Duration::from_millis(5));
        }
        let other = Session::open();
        assert_eq!([other.try_key(key), c!(C_CloseSession(other.0))], [CKR_OK; 2]);
        in_child(|| {
            assert_eq!([finalize(), initialize(), Session::open().try_key(key)], [CKR_OK; 3]);
        });
        release.wait();
        assert_eq!(signer.join().unwrap(), CKR_OK);
    });
}

#[test]
fn a_refusal_names_its_party_and_rule_and_many_neither_flood_the_log_nor_look_like_an_outage() {
    alone(|| {
        let mut fake = Fake::start(None);
        fake.profile["party"]["urls"] = json!([fake.url(), fake.slow_proxy(Duration::ZERO)]);
        let Setup { fake, session, .. } = Setup::with(fake);
        let key = session.private_key("web");
        (0..300).for_each(|_| fake.next(from_cosigner(403, "policy-refused", "rule rate: 5/h")));
        assert_eq!(session.try_key(key), CKR_FUNCTION_REJECTED);
        expect_line(&["key \"web\": party \"south\": rule rate: 5/h [403 policy-refused]"]);
        assert!((1..300).all(|_| session.try_key(key) == CKR_FUNCTION_REJECTED));
        assert!((9..100).contains(&take_lines().len()));
        assert_eq!((session.try_key(key), fake.state().connections.len()), (CKR_OK, 1));
        fake.add_key("new", "P-256");
        assert_eq!(session.try_key(session.private_key("new")), CKR_OK);
    });
}
