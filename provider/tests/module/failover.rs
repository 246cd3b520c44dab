use crate::fake::{Fake, Fault};
use crate::host::*;
use std::time::Duration;

/// Runs a test as an administrator with two URLs, each of which leads to the fake.
fn with_two_urls(test: impl FnOnce(&Fake, Session, CK_OBJECT_HANDLE, [String; 2])) {
    alone(|| {
        let mut fake = Fake::start(None);
        let urls = [fake.url(), fake.slow_proxy(Duration::ZERO)];
        fake.profile["party"]["urls"] = urls.to_vec().into();
        fake.profile["role"] = "admin".into();
        let (fake, session) = (Setup::with(fake).fake, Session::open_to_write());
        test(&fake, session, session.private_key("web"), urls);
    });
}

fn last_url(fake: &Fake) -> String {
    format!("https://{}", fake.last_request().host)
}

#[test]
fn a_call_is_sent_twice_at_most_and_the_url_that_answers_is_kept() {
    with_two_urls(|fake, session, key, [first, second]| {
        assert_eq!(last_url(fake), first);
        // The warm connection, and then a new one.
        (0..2).for_each(|_| fake.next(Fault::Close));
        assert_eq!((session.try_key(key), last_url(fake)), (CKR_DEVICE_ERROR, second.clone()));
        expect_line(&["the connection was closed"]);
        assert_eq!((session.try_key(key), last_url(fake)), (CKR_OK, first));
        fake.next(Fault::Close);
        assert_eq!((session.try_key(key), last_url(fake)), (CKR_OK, second.clone()));
        in_child(|| assert_eq!([initialize(), Session::open().try_key(key)], [CKR_OK; 2]));
        assert_eq!((last_url(fake), take_lines()), (second, vec![]));
    });
}

#[test]
fn a_replica_without_its_hsm_is_left() {
    with_two_urls(|fake, session, key, [_, second]| {
        fake.next(Fault::Answer(crate::fake::problem(503, "hsm-unavailable", "north")));
        assert_eq!((session.try_key(key), last_url(fake)), (CKR_OK, second));
    });
}

#[test]
fn a_replica_that_stalls_leaves_time_for_another() {
    with_two_urls(|fake, session, key, [_, second]| {
        fake.next(Fault::Delay(Duration::from_secs(10)));
        assert_eq!((session.try_key(key), last_url(fake)), (CKR_OK, second));
    });
}

#[test]
fn no_call_repeats_a_pin_that_may_be_wrong() {
    with_two_urls(|fake, session, key, _| {
        fake.next(Fault::Close);
        assert_eq!((session.login("guess"), fake.times_sent("guess")), (CKR_OK, 1));
        fake.next(Fault::Close);
        assert_eq!((session.try_key(key), fake.times_sent("guess")), (CKR_DEVICE_ERROR, 2));
    });
}

#[test]
fn a_call_to_a_host_that_has_died_goes_on_to_the_next_url() {
    with_two_urls(|fake, session, key, [_, second]| {
        fake.forget_connections();
        assert_eq!((session.try_key(key), last_url(fake)), (CKR_OK, second));
    });
}

#[test]
fn when_every_url_fails_one_line_names_them_all() {
    with_two_urls(|fake, session, key, [first, second]| {
        fake.set_down(true);
        assert_eq!(session.try_key(key), CKR_DEVICE_ERROR);
        expect_line(&[&first, &second]);
    });
}

#[test]
fn an_order_for_a_key_is_never_sent_twice() {
    with_two_urls(|fake, session, _, _| {
        // The first request has the PIN judged.
        fake.next(Fault::Delay(Duration::ZERO));
        fake.next(Fault::Close);
        assert_eq!(crate::generation::generate(session, "new", &[]), Err(CKR_DEVICE_ERROR));
        expect_line(&["may have been made", "splitpen key list"]);
        let state = fake.state();
        assert_eq!(state.requests.iter().filter(|it| it.body["name"] == "new").count(), 1);
    });
}
