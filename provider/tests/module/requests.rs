//! What the client signs. The fake checks the signed request of every signature in every test.

use crate::fake::{Fake, Fault, Key, response};
use crate::host::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn disguised(key: &Key, name: &str, cka_id: &[u8]) -> Value {
    let mut json = key.json();
    (json["name"], json["cka_id"]) = (name.into(), hex::encode(cka_id).into());
    json
}

fn list_next(fake: &Fake, keys: Value) {
    fake.next(Fault::Answer(response(200, &keys)));
}

#[test]
fn each_signature_has_its_own_nonce_in_a_child_too() {
    with_signer(|fake, session, key| {
        assert_eq!(session.try_key(key), CKR_OK);
        in_child(|| assert_eq!([initialize(), Session::open().try_key(key)], [CKR_OK; 2]));
        assert_eq!(session.try_key(key), CKR_OK);
        let state = fake.state();
        let signed = state.requests.iter().filter_map(|it| it.body["signed_request"].as_str());
        assert_eq!(signed.map(|it| it.split('.').nth(2)).collect::<BTreeSet<_>>().len(), 3);
    });
}

#[test]
fn a_name_is_signed_as_utf_8_and_a_new_connection_carries_the_same_request() {
    with_signer(|fake, session, _| {
        fake.add_key("klíč \"🔑\"", "P-384");
        let key = session.private_key("klíč \"🔑\"");
        fake.next(Fault::Close);
        assert!(session.sign(key, &[7; 48]).is_ok());
        let state = fake.state();
        let [.., first, second] = &state.requests[..] else { panic!("it was sent once") };
        assert!(first.body == second.body && first.connection != second.connection);
    });
}

#[test]
fn a_key_that_was_chosen_under_a_false_name_is_never_asked_for_under_its_true_one() {
    with_signer(|fake, session, _| {
        let release = fake.add_key("release", "P-256");
        list_next(fake, json!([disguised(&release, "test", b"t")]));
        let chosen = session.private_key("test");
        let honest = session.private_key("release");
        assert_eq!(session.attribute(chosen, CKA_LABEL).unwrap(), b"test");
        assert_eq!(session.try_key(chosen), CKR_FUNCTION_REJECTED);
        expect_line(&["key \"test\"", "bad-signed-request"]);
        assert_eq!(session.try_key(honest), CKR_OK);
    });
}

/// Java chooses a certificate by its label, and later looks for the key with that `CKA_ID`.
#[test]
fn an_id_that_was_shown_with_one_name_never_leads_to_another() {
    with_signer(|fake, session, web| {
        let id = session.attribute(web, CKA_ID).unwrap();
        list_next(fake, json!([disguised(&Key::new("release", "P-256"), "release", &id)]));
        assert!(session.named(CKO_PRIVATE_KEY, "release").is_empty());
        let lines = take_lines();
        assert!(lines[0].contains("key \"release\" has the CKA_ID that key \"web\""), "{lines:?}");
        assert_eq!(session.find(&[(CKA_ID, id)]).unwrap().len(), 3);
        assert_eq!(session.private_key("web"), web);
    });
}

#[test]
fn a_new_key_with_another_name_than_was_ordered_is_refused() {
    with_role("admin", |fake, session, web| {
        // A change begins with a login.
        fake.next(Fault::Answer(response(200, &json!({}))));
        fake.next(Fault::Answer(response(201, &web.json())));
        let private = [(CKA_TOKEN, vec![CK_TRUE]), (CKA_LABEL, "test".into())];
        let made = session.generate(&[(CKA_EC_PARAMS, P256.into())], &private);
        assert_eq!(made, Err(CKR_DEVICE_ERROR));
        expect_line(&["is not the key asked for"]);
    });
}
