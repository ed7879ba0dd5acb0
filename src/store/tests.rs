mod durability;

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::*;
use crate::session::tests::{Total, played};
use crate::session::{Game, Record, Session};

fn store() -> (TempDir, Store) {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    (home, store)
}

fn launch(store: &Store) -> (Autosave, Result<Option<Session<Total>>, FileError>) {
    let mut autosave = Autosave::new(store, Total::ID);
    let session = autosave.resume(|record| Session::resume(record, 1));
    (autosave, session)
}

impl Autosave {
    #[track_caller]
    fn save(&mut self, record: &Record) {
        self.track(record);
        assert_eq!(self.flush(Instant::now()), SaveStatus::Saved);
    }
}

fn files(store: &Store) -> Vec<String> {
    store
        .saved_games([Total::ID])
        .iter()
        .map(|saved| fs::read_to_string(saved.path()).unwrap())
        .collect()
}

#[test]
fn a_resumed_game_stays_in_its_file_and_a_new_one_gets_another() {
    let (_home, store) = store();
    launch(&store).0.save(played("roll").record());
    let (mut autosave, session) = launch(&store);
    let mut session = session.unwrap().unwrap();
    session.play_line("read").unwrap();
    autosave.save(session.record());
    assert_eq!(files(&store), [session.record().to_string()]);

    let (unplayed, next) = (played(""), played("read"));
    autosave.save(unplayed.record());
    autosave.save(next.record());
    assert_eq!(files(&store), [next.record().to_string(), session.record().to_string()]);
}

#[test]
fn two_copies_of_one_game_keep_both_continuations() {
    let (_home, store) = store();
    launch(&store).0.save(played("roll").record());
    let copies = [("roll", launch(&store)), ("read", launch(&store))];
    let mut expected = Vec::new();
    for (command, (mut autosave, session)) in copies {
        let mut session = session.unwrap().unwrap();
        session.play_line(command).unwrap();
        autosave.save(session.record());
        expected.insert(0, session.record().to_string());
    }
    assert_eq!(files(&store), expected);
}

#[test]
fn a_damaged_game_is_reported_and_left_alone() {
    let (_home, store) = store();
    launch(&store).0.save(played("roll").record());
    let damaged = files(&store)[0].replace("die", "dye");
    fs::write(store.saved_games([Total::ID])[0].path(), &damaged).unwrap();
    let (mut autosave, session) = launch(&store);
    assert_eq!(session.err().unwrap().line, Some(6));
    autosave.save(played("read").record());
    assert_eq!(files(&store)[1], damaged);
}

#[test]
fn scores_from_racing_copies_all_count() {
    let (_home, store) = store();
    std::thread::scope(|scope| {
        for points in 1..=12 {
            let store = &store;
            scope.spawn(move || store.add_score("g", "level 1", points).unwrap());
        }
    });
    assert_eq!(store.add_score("g", "level 2", 1), Ok(Some(0)));
    assert_eq!(store.add_score("g", "level 1", 3), Ok(None));
    let points: Vec<_> = store.scores("g", "Level  1").unwrap().iter().map(|s| s.points).collect();
    assert_eq!(points, [12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
}

#[test]
fn unreadable_scores_are_left_alone() {
    let (home, store) = store();
    let path = home.path().join("scores/g.txt");
    for content in ["gameboard scores 2\n", "gameboard scores 1\nmany 2026-01-01 x\n"] {
        write_store_file(&path, content).unwrap();
        assert!(store.add_score("g", "x", 5).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Options {
    level: u8,
    wrap: bool,
}

#[test]
fn settings_keep_comments_and_another_copys_changes() {
    let (home, store) = store();
    let path = home.path().join("settings.toml");
    fs::write(&path, "# mine\n[G]\nLevel = 2 # slow\nlater = 1\n").unwrap();
    let (mut first, mut second) = (Settings::load(&store), Settings::load(&store));
    first.set("g", &Options { level: 3, wrap: false });
    second.set("g", &Options { level: 2, wrap: true });
    assert_eq!(Settings::load(&store).get::<Options>("g"), Options { level: 3, wrap: true });
    let expected = "version = 1\n# mine\n[G]\nLevel = 3 # slow\nlater = 1\nwrap = true\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);
}

#[test]
fn one_bad_setting_is_named_and_the_rest_apply() {
    let (home, store) = store();
    fs::write(home.path().join("settings.toml"), "[g]\nwrap = true\nlevel = \"high\"\n").unwrap();
    let mut settings = Settings::load(&store);
    assert_eq!(settings.get::<Options>("g"), Options { level: 0, wrap: true });
    assert_eq!(settings.take_problems()[0].line, Some(3));
}

#[test]
fn unreadable_settings_are_left_alone_and_changes_last_for_the_run() {
    let (home, store) = store();
    let path = home.path().join("settings.toml");
    for content in ["version = 2\n", "[g\n"] {
        fs::write(&path, content).unwrap();
        let mut settings = Settings::load(&store);
        assert_eq!(settings.take_problems()[0].line, Some(1));
        settings.set("g", &Options { level: 4, wrap: false });
        assert_eq!(settings.get::<Options>("g").level, 4);
        assert_eq!(fs::read_to_string(&path).unwrap(), content);
    }
}
