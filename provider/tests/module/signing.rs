use crate::fake::CURVES;
use crate::host::*;
use std::collections::BTreeSet;

#[test]
fn openssl_verifies_signatures_on_every_curve() {
    with_signer(|fake, session, _| {
        for (curve, width) in CURVES.into_iter().zip([64, 96, 132, 64]) {
            fake.add_key(curve, curve);
            let key = session.private_key(curve);
            let public = session.attribute(key, CKA_PUBLIC_KEY_INFO).unwrap();
            for digest in [&[9][..], &[7; 20], &[0; 32], &[0xff; 32], &[0xff; 48], &[0xa5; 64]] {
                let signature = session.sign(key, digest).unwrap();
                assert_eq!(signature.len(), width);
                openssl::assert_verifies(&public, digest, &signature);
            }
        }
        assert_eq!(take_lines(), [""; 0]);
    });
}

#[test]
fn a_digest_of_1_to_128_bytes_travels_uncut_and_no_other_travels() {
    with_signer(|fake, session, key| {
        assert!(session.sign(key, &[1; 128]).is_ok());
        for len in [0, 129] {
            assert_eq!(session.sign(key, &vec![1; len]), Err(CKR_DATA_LEN_RANGE));
            expect_line(&[&format!("1 to 128 bytes, not {len}")]);
        }
        assert_eq!(fake.last_request().body["digest"], "01".repeat(128));
    });
}

#[test]
fn asking_for_the_length_keeps_the_operation_and_needs_no_network() {
    with_signer(|fake, session, key| {
        let before = fake.state().requests.len();
        let ((digest, digest_len), mut short, mut len) = (raw(DIGEST), [0xa5; 64], 0);
        assert_eq!(session.sign_init(key), CKR_OK);
        assert_eq!(c!(C_Sign(session.0, digest, digest_len, null_mut(), &mut len)), CKR_OK);
        assert_eq!(len, 64);
        len = 63;
        let code = c!(C_Sign(session.0, digest, digest_len, short.as_mut_ptr(), &mut len));
        assert_eq!((code, len, short), (CKR_BUFFER_TOO_SMALL, 64, [0xa5; 64]));
        assert_eq!(fake.state().requests.len(), before);
        assert!(session.finish_signing(DIGEST).is_ok());
        assert_eq!(session.finish_signing(DIGEST), Err(CKR_OPERATION_NOT_INITIALIZED));
    });
}

#[test]
fn an_error_or_a_cancellation_ends_the_operation() {
    with_signer(|_, session, key| {
        let mut buffer = [0; 64];
        let ((digest, len), out) = (raw(DIGEST), buffer.as_mut_ptr());
        let endings: [(&dyn Fn() -> CK_RV, CK_RV); 6] = [
            (&|| c!(C_Sign(session.0, digest, len, out, null_mut())), CKR_ARGUMENTS_BAD),
            (&|| c!(C_Sign(session.0, null_mut(), len, out, &mut 64)), CKR_ARGUMENTS_BAD),
            (&|| c!(C_Sign(session.0, digest, CK_ULONG::MAX, out, &mut 64)), CKR_ARGUMENTS_BAD),
            (&|| c!(C_SignUpdate(session.0, digest, len)), CKR_FUNCTION_NOT_SUPPORTED),
            (&|| c!(C_SignInit(session.0, null_mut(), 0)), CKR_OK),
            (&|| c!(C_SessionCancel(session.0, CKF_SIGN)), CKR_OK),
        ];
        for (ending, code) in endings {
            assert_eq!(session.sign_init(key), CKR_OK);
            assert_eq!(session.sign_init(key), CKR_OPERATION_ACTIVE);
            assert_eq!(ending(), code);
            assert_eq!(session.finish_signing(DIGEST), Err(CKR_OPERATION_NOT_INITIALIZED));
        }
    });
}

#[test]
fn only_ecdsa_with_a_private_key_starts() {
    with_signer(|_, session, key| {
        let mut with_parameter = CK_MECHANISM { ulParameterLen: 1, ..mechanism(CKM_ECDSA) };
        assert_eq!(
            c!(C_SignInit(session.0, &mut with_parameter, key)),
            CKR_MECHANISM_PARAM_INVALID
        );
        assert_eq!(
            c!(C_SignInit(session.0, &mut mechanism(CKM_RSA_PKCS), key)),
            CKR_MECHANISM_INVALID
        );
        assert_eq!(
            session.sign_init(session.named(CKO_PUBLIC_KEY, "web")[0]),
            CKR_KEY_FUNCTION_NOT_PERMITTED
        );
        for unknown in [0, 99, session.0, CK_ULONG::MAX] {
            assert_eq!(session.sign_init(unknown), CKR_KEY_HANDLE_INVALID);
        }
    });
}

#[test]
fn each_call_has_a_request_id_of_its_own_in_children_too() {
    with_signer(|fake, session, key| {
        for _ in 0..3 {
            in_child(|| {
                assert_eq!(initialize(), CKR_OK);
                assert_eq!(Session::open().try_key(key), CKR_OK);
            });
        }
        assert_eq!(session.try_key(key), CKR_OK);
        let ids: BTreeSet<_> = fake.state().requests.iter().map(|r| r.id.clone()).collect();
        assert_eq!(ids.len(), 5);
        assert!(
            ids.iter().all(|id| id.len() == 16 && hex::encode(hex::decode(id).unwrap()) == *id)
        );
    });
}

#[test]
fn r_and_s_keep_their_leading_zeros() {
    with_role("signer", |_, session, web| {
        let key = session.private_key("web");
        let public = session.attribute(key, CKA_PUBLIC_KEY_INFO).unwrap();
        for start in [0, 32] {
            // The fake's nonces follow from the digest.
            let mut digests = (0u32..).map(u32::to_be_bytes);
            let digest = digests.find(|digest| (web.sign)(digest)[start] == 0).unwrap();
            let signature = session.sign(key, &digest).unwrap();
            assert_eq!((signature.len(), signature[start]), (64, 0));
            openssl::assert_verifies(&public, &digest, &signature);
        }
    });
}

#[test]
fn a_long_digest_counts_by_its_leftmost_bits() {
    with_signer(|_, session, key| {
        let public = session.attribute(key, CKA_PUBLIC_KEY_INFO).unwrap();
        let long: Vec<u8> = (0..128).collect();
        openssl::assert_verifies(&public, &long[..32], &session.sign(key, &long).unwrap());
    });
}
