use crate::games::snake::SnakePlugin;
use crate::games::snake::game::SnakeGame;
use crate::plugin::files;
use crate::session::{Notation as _, Record, Session};
use crate::text::{FileError, Source};

const FIXTURE: &str = include_str!("../../../../tests/fixtures/snake-1.txt");

pub fn open(record: &str) -> Result<Session<SnakeGame>, FileError> {
    let text = Source::new("saved.txt", record.as_bytes().to_vec()).into_text()?;
    Session::resume(Record::parse(&text)?, 0)
}

#[test]
fn a_record_of_the_first_format_opens() {
    let session = open(FIXTURE).unwrap();
    let board = "...*....\n^....#..\no.....oo\n........\n.......*\n";
    assert_eq!(
        session.game().describe(),
        format!("{board}Score 80, length 4, level 4, after 7 steps")
    );
    assert!(!session.game().ranked);
}

#[test]
fn an_edited_record_is_refused_with_its_fault() {
    let edits = [
        ("size 8x5", "size 0x5", "sides from 2 to 1024"),
        ("size 8x5", "", "gives no size"),
        ("level 4", "level 11", "from 1 to 10"),
        ("wrap on", "warp on", "expected size, level"),
        ("obstacles-at 5,1", "obstacles-at 0,0", "would touch a wall"),
        ("obstacles-at 5,1", "obstacles-at 9,900", "not a free cell"),
        ("food-at 4,2 0,2", "food-at 4,2", "short of food"),
        ("food-at 4,2 0,2", "food-at 4,2 0,2 0,0", "more food"),
        ("= food 7,4", "= food 5,1", "5,1 is not a free cell"),
        ("= food 7,4", "= food 60000,4", "not a free cell"),
        ("= food 7,4", "", "expected \"= food\""),
        ("\nup\n", "\nleft\n", "cannot reverse"),
        ("\nup\n", "\nup 65535\n", "from 1 to 999 steps"),
    ];
    for (old, new, cause) in edits {
        let error = open(&FIXTURE.replace(old, new)).err().unwrap().to_string();
        assert!(error.contains(cause), "{new}: {error}");
    }
}

#[test]
fn steps_join_until_a_turn_or_a_meal() {
    let mut session = Session::<SnakeGame>::new("size 12x6\nfood-at 6,3".parse().unwrap(), 1);
    for step in ["right", "right", "right", "right", "up", "up"] {
        session.play_line(step).unwrap();
    }
    assert_eq!(session.record().moves().collect::<Vec<_>>(), ["right 3", "right", "up 2"]);
    let reopened = open(&session.record().to_string()).unwrap();
    assert_eq!(reopened.game().describe(), session.game().describe());
}

#[test]
fn saving_long_runs_writes_at_most_ten_times_the_record() {
    // The slowest level saves most often for its steps.
    const STEPS_PER_SAVE: usize = 5;
    for direction in ["up", "right"] {
        let setup = "size 30x20\nlevel 1\nwrap on\nfood-at 0,0".parse().unwrap();
        let mut session = Session::<SnakeGame>::new(setup, 1);
        let mut saved = session.record().clone();
        let mut written = saved.to_string().len();
        for _ in 0..3600 {
            for _ in 0..STEPS_PER_SAVE {
                session.play_line(direction).unwrap();
            }
            // As the autosave does it.
            let unchanged = saved.update_from(session.record());
            written += saved.tail_after(unchanged).1.len();
        }
        let size = saved.to_string().len();
        println!("{direction}: {written} bytes written for a record of {size}");
        assert!(written <= 10 * size);
    }
}

#[test]
fn a_record_with_the_longest_runs_opens_and_goes_on() {
    let setup = "size 30x20\nwrap on\nfood-at 0,0";
    let record = format!(
        "gameboard record 1\ngame snake\n[setup]\n{setup}\n[moves]\nup 999\nup 500\n[end]\n"
    );
    let mut session = open(&record).unwrap();
    session.play_line("up").unwrap();
    assert_eq!(session.game().steps, 1500);
    assert_eq!(session.record().moves().collect::<Vec<_>>(), ["up 999", "up 500", "up"]);
}

#[test]
fn the_samples_play_to_their_ends() {
    let summary =
        |name| files::load::<SnakePlugin>(name, 0, &Default::default()).unwrap().0.game().summary();
    assert!(summary("full-board").starts_with("Filled the board"));
    assert!(summary("obstacles").starts_with("Ran into itself"));
}
