//! Saving in place, cut files, two copies and a clock that goes back.

use proptest::prelude::*;

use super::*;
use crate::session::{Replay, Script};
use crate::text::Source;

fn open(bytes: Vec<u8>) -> Option<Session<Total>> {
    let record = Record::find_in(&Source::new("f", bytes))?.ok()?;
    let replay = Replay::<Total>::new(Script::recorded(record.clone()), 1).unwrap();
    let session = Session::resume(record, 1).unwrap();
    assert_eq!(replay.finish().0.game(), session.game());
    Some(session)
}

#[test]
fn a_record_cut_anywhere_opens_up_to_its_last_whole_move() {
    let commands = ["roll", "read", "roll", "read"];
    let stages = [0, 1, 2, 3, 4].map(|n| played(&commands[..n].join(" ")).record().to_string());
    let file = &stages[4];
    for (length, zeros) in (0..file.len() - 1).flat_map(|length| [(length, 0), (length, 40)]) {
        // A list is known to be whole only once the next line has begun.
        let is_whole = |&moves: &usize| {
            let ends_in_list = moves > 0 && commands[moves - 1] == "read";
            stages[moves].len() - Record::END.len() + usize::from(ends_in_list) <= length
        };
        let expected = (0..stages.len()).rfind(is_whole).map(|moves| stages[moves].clone());
        let session = open([&file.as_bytes()[..length], &vec![0; zeros]].concat());
        let record = session.as_ref().map(Session::record);
        assert_eq!(record.map(Record::to_string), expected, "{:?}", &file[..length]);
        assert!(record.is_none_or(|record| record.recovery_notice().is_some()));
    }
    assert_eq!(open(format!("{file}\0\0").into()).unwrap().record().to_string(), *file);
    assert!(open(format!("{file}roll").into()).is_none());
}

#[test]
fn a_recovered_game_goes_on_in_a_copy() {
    let (_home, store) = store();
    launch(&store).0.save(played("roll roll").record());
    let cut = files(&store)[0].replace("nd]\n", "");
    fs::write(store.saved_games([Total::ID])[0].path(), &cut).unwrap();
    let (mut autosave, session) = launch(&store);
    let mut session = session.unwrap().unwrap();
    session.play_line("read").unwrap();
    autosave.save(session.record());
    assert_eq!(files(&store), [played("roll roll read").record().to_string(), cut]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn the_bytes_written_grow_with_the_game() {
    let written = || -> usize {
        let counters = fs::read_to_string("/proc/thread-self/io").unwrap();
        counters.lines().find_map(|line| line.strip_prefix("wchar: ")).unwrap().parse().unwrap()
    };
    let (_home, store) = store();
    let before = written();
    launch(&store).0.save(played("roll").record());
    for _ in 0..50 {
        let (mut autosave, session) = launch(&store);
        let mut session = session.unwrap().unwrap();
        for _ in 0..10 {
            session.play_line("roll").unwrap();
            autosave.save(session.record());
        }
        session.undo();
        autosave.save(session.record());
    }
    let (written, size) = (written() - before, files(&store)[0].len());
    assert!((size..2 * size).contains(&written), "{written} bytes for {size}");
}

proptest! {
    #![proptest_config(crate::testing::seeded(24))]

    #[test]
    fn the_file_follows_moves_undo_and_redo(steps in prop::collection::vec((0..5, any::<bool>()), 150)) {
        let (_home, store) = store();
        let (mut autosave, mut session) = (launch(&store).0, played("roll"));
        for (step, flush) in steps {
            match step {
                0 => _ = session.undo(),
                1 => _ = session.redo(),
                2 => _ = session.play_line("read"),
                _ => _ = session.play_line("roll"),
            }
            autosave.track(session.record());
            if flush {
                autosave.save(session.record());
                prop_assert_eq!(files(&store), [session.record().to_string()]);
            }
        }
    }
}

#[test]
fn a_file_that_was_edited_or_removed_is_written_whole() {
    let (_home, store) = store();
    launch(&store).0.save(played("roll").record());
    let path = store.saved_games([Total::ID])[0].path();
    fs::write(&path, files(&store)[0].replace('\n', "\r\n")).unwrap();
    let (mut autosave, session) = launch(&store);
    let mut session = session.unwrap().unwrap();
    for _ in 0..2 {
        session.play_line("roll").unwrap();
        autosave.save(session.record());
        assert_eq!(files(&store), [session.record().to_string()]);
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn the_next_launch_resumes_the_copy_that_moved_last() {
    let (_home, store) = store();
    let (mut first, mut second) = (launch(&store).0, launch(&store).0);
    let (mut early, late) = (played("roll"), played("read"));
    first.save(early.record());
    second.save(late.record());
    early.play_line("roll").unwrap();
    first.save(early.record());
    second.close(late.record()).unwrap();
    assert_eq!(launch(&store).1.unwrap().unwrap().game(), early.game());
    assert_eq!(store.recent_games(Total::ID)[0].read().unwrap().moves().len(), 2);
}

#[test]
fn games_keep_their_order_and_dates_when_the_clock_goes_back() {
    let (home, store) = store();
    let games = ["read read", "read", "roll"].map(played);
    let future = home.path().join("games/total/2999-01-01-120000-999999.txt");
    write_store_file(&future, &games[2].record().to_string()).unwrap();
    let mut autosave = launch(&store).0;
    autosave.save(games[1].record());
    autosave.save(games[0].record());
    assert_eq!(files(&store), games.map(|game| game.record().to_string()));
    let labels: Vec<_> = store.saved_games([Total::ID]).iter().map(SavedGame::label).collect();
    assert!(labels[0].contains(':') && !labels[0].contains("2999"), "{labels:?}");
    assert_eq!(labels[2], "1 Jan 2999 12:00");
}
