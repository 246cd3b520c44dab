use crate::fake::{Certificate, Fake, Fault, frozen_profile, problem};
use crate::host::*;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

/// The module is initialised only in children, so each is a program that starts afresh.
fn with_programs(test: impl FnOnce(&Fake)) {
    alone(|| {
        let fake = Fake::start(None);
        fake.add_key("web", "P-256");
        use_profile(&fake.profile);
        test(&fake);
    });
}

#[track_caller]
fn a_program_finds(objects: Result<usize, CK_RV>) {
    in_child(|| {
        assert_eq!(initialize(), CKR_OK);
        assert_eq!(Session::open().find(&[]).map(|found| found.len()), objects);
    });
}

fn files() -> Vec<PathBuf> {
    fs::read_dir(scratch("cache/splitpen")).unwrap().map(|file| file.unwrap().path()).collect()
}

fn the_file() -> PathBuf {
    let [file] = files().try_into().unwrap();
    file
}

#[test]
fn a_program_that_starts_during_an_outage_lists_and_signs_after_it() {
    with_programs(|fake| {
        let web = fake.state().keys[0].clone();
        let chain =
            [Certificate::of(&web, "www", "CA").der, Certificate::authority("CA", "CA").der];
        web.stored().chain = chain.to_vec();
        fake.add_key("going", "P-256").stored().deleted = true;
        a_program_finds(Ok(4));

        fake.set_down(true);
        assert_eq!(initialize(), CKR_OK);
        let session = Session::open();
        let key = session.private_key("web");
        expect_line(&["using the keys listed earlier"]);
        assert_eq!(session.certificates(&[]), chain.into());
        fake.set_down(false);
        assert_eq!(session.try_key(key), CKR_OK);
    });
}

#[test]
fn the_file_is_private_and_is_replaced_whole_when_there_is_news() {
    with_programs(|fake| {
        a_program_finds(Ok(3));
        let (path, before) = (the_file(), fs::read(the_file()).unwrap());
        let modes =
            [&*path, path.parent().unwrap()].map(|it| it.metadata().unwrap().mode() & 0o777);
        assert_eq!(modes, [0o600, 0o700]);
        let mut reader = File::open(&path).unwrap();
        a_program_finds(Ok(3));
        assert_eq!(path.metadata().unwrap().ino(), reader.metadata().unwrap().ino());

        fake.add_key("new", "P-256");
        a_program_finds(Ok(6));
        let mut read = Vec::new();
        reader.read_to_end(&mut read).unwrap();
        assert_eq!((read, files()), (before, vec![path]));
        fake.set_down(true);
        a_program_finds(Ok(6));
    });
}

#[test]
fn a_planted_or_damaged_file_is_not_believed_and_is_replaced() {
    with_programs(|fake| {
        let other = Fake::start(None);
        other.add_key("web", "P-256");
        use_profile(&other.profile);
        a_program_finds(Ok(3));
        fs::rename(the_file(), "another client's").unwrap();
        use_profile(&fake.profile);
        a_program_finds(Ok(3));
        let (path, ours) = (the_file(), fs::read_to_string(the_file()).unwrap());
        write_private("target", "precious");

        let plantings: [&dyn Fn(&Path); 6] = [
            &|path| fs::rename("another client's", path).unwrap(),
            &|path| fs::write(path, ours.replace("\"web\"", "\"wab\"")).unwrap(),
            &|path| fs::write(path, &ours[..ours.len() / 2]).unwrap(),
            &|path| fs::write(path, ours.replace("cache 1", "cache 2")).unwrap(),
            &|path| symlink(scratch("target"), path).unwrap(),
            &|path| drop(run("mkfifo", &[path.to_str().unwrap()])),
        ];
        for plant in plantings {
            fs::remove_file(&path).unwrap();
            plant(&path);
            fake.set_down(true);
            a_program_finds(Err(CKR_DEVICE_ERROR));
            fake.set_down(false);
            a_program_finds(Ok(3));
            assert_eq!(fs::read_to_string(the_file()).unwrap(), ours);
        }
        assert_eq!(fs::read("target").unwrap(), b"precious");
    });
}

#[test]
fn with_nowhere_to_write_everything_else_works_in_silence() {
    with_programs(|_| {
        let signs = || {
            assert_eq!(initialize(), CKR_OK);
            let session = Session::open();
            assert_eq!(session.try_key(session.private_key("web")), CKR_OK);
        };
        in_child(|| {
            let none = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
            assert_eq!(unsafe { libc::setrlimit(libc::RLIMIT_FSIZE, &none) }, 0);
            signs();
        });
        assert_eq!(files().len(), 0);
        // Unlike a mode, this stops root too.
        set_variable("XDG_CACHE_HOME", write_private("not a folder", ""));
        in_child(signs);
        assert_eq!(take_lines(), [""; 0]);
    });
}

#[test]
fn a_revoked_client_loses_its_file() {
    with_programs(|fake| {
        a_program_finds(Ok(3));
        fake.next(Fault::Answer(problem(401, "not-enrolled", "north")));
        a_program_finds(Err(CKR_FUNCTION_FAILED));
        assert_eq!(files().len(), 0);
    });
}

#[test]
fn a_file_of_format_one_still_opens() {
    with_programs(|fake| {
        let mut profile = frozen_profile();
        profile["party"]["urls"] = vec![fake.url()].into();
        use_profile(&profile);
        fake.set_down(true);
        write_private(
            "cache/splitpen/b07ea7e0b3ba527d70fd695584d55b42.keys",
            include_bytes!("../fixtures/format-1/b07ea7e0b3ba527d70fd695584d55b42.keys"),
        );
        assert_eq!(initialize(), CKR_OK);
        let session = Session::open();
        let label = |object| String::from_utf8(session.attribute(object, CKA_LABEL).unwrap());
        let labels: Vec<_> = session.find(&[]).unwrap().into_iter().flat_map(label).collect();
        assert_eq!(labels, ["klíč", "klíč", "Issuer (70413da2)"]);
    });
}

#[test]
fn an_imported_key_says_so_from_the_coordinator_and_from_the_file() {
    with_programs(|fake| {
        fake.add_key("old", "P-256").stored().imported = true;
        let check = || {
            assert_eq!(initialize(), CKR_OK);
            let session = Session::open();
            for (name, flag, mechanism) in [
                ("old", CK_FALSE, CK_UNAVAILABLE_INFORMATION),
                ("web", CK_TRUE, CKM_EC_KEY_PAIR_GEN),
            ] {
                let made = [(CKA_LOCAL, vec![flag]), number(CKA_KEY_GEN_MECHANISM, mechanism)];
                let both = session.find(&[&made[..], &[(CKA_LABEL, name.into())]].concat());
                assert_eq!(both.unwrap().len(), 2);
                let read = |kind| session.attribute(session.private_key(name), kind).unwrap()[0];
                let kinds = [CKA_ALWAYS_SENSITIVE, CKA_NEVER_EXTRACTABLE, CKA_SENSITIVE];
                assert_eq!(kinds.map(read), [flag, flag, CK_TRUE]);
            }
        };
        in_child(check);
        fake.set_down(true);
        in_child(check);
    });
}
