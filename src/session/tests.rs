use rand::RngExt;

use super::*;

/// A running total of dice and written notes: the least game that uses every kind of fact.
#[derive(Debug, PartialEq)]
pub struct Total(u32, Vec<String>);

impl Game for Total {
    const ID: &'static str = "total";

    fn start(setup: &str) -> Result<Self, String> {
        setup
            .trim()
            .parse()
            .map(|start| Self(start, Vec::new()))
            .map_err(|_| "expected a number".into())
    }

    fn play(&mut self, command: &str, facts: &mut Facts<'_>) -> Result<Reply, String> {
        match command {
            "roll" => self.0 += facts.value("die", |dice| dice.random_range(1..=1000))?,
            "read" => {
                self.1 =
                    facts.lines("page", |_| Ok(vec![" [end] ".into(), "".into(), "# x".into()]))?
            }
            "show" => return Ok(Reply::answered([Note::new(Tone::Plain, self.describe())])),
            _ => return facts.value("die", |dice| dice.random::<u8>()).and(Err("unknown".into())),
        }
        Ok(Reply::moved([]))
    }

    fn describe(&self) -> String {
        self.0.to_string()
    }

    fn summary(&self) -> String {
        self.describe()
    }
}

pub fn played(commands: &str) -> Session<Total> {
    let mut session = Session::new("5", 1).unwrap();
    for command in commands.split_whitespace() {
        let _ = session.play(command);
    }
    session
}

fn open(file: &str) -> Result<Session<Total>, FileError> {
    let record = Record::parse(&Source::new("f", file.as_bytes().to_vec()).into_text()?)?;
    Session::resume(record, 99)
}

const FILE: &str = "gameboard record 1\ngame total\n[setup]\n5\n[moves]\nroll\n  = die 3\n[end]\n";

#[test]
fn a_record_replays_whatever_the_seed() {
    let session = played("roll read roll");
    let file = session.record().to_string();
    let again = open(&file).unwrap();
    assert_eq!(again.game(), session.game());
    assert_eq!(again.game().1, ["[end]", "", "# x"]);
    assert_eq!(again.record().to_string(), file);
}

#[test]
fn questions_and_refusals_leave_no_trace() {
    assert_eq!(
        played("roll show oops roll").record().to_string(),
        played("roll roll").record().to_string()
    );
}

#[test]
fn redo_repeats_the_dice_until_another_move_is_made() {
    let mut session = played("roll roll");
    let total = session.game().0;
    assert_eq!(session.undo().as_deref(), Some("roll"));
    assert_eq!(session.game(), played("roll").game());
    session.redo().unwrap();
    assert_eq!(session.game().0, total);
    session.undo();
    session.play("read").unwrap();
    assert!(!session.can_redo());
}

#[test]
fn a_title_and_capitals_change_nothing() {
    let shouted = FILE.to_uppercase().replace("ROLL", "roll");
    assert_eq!(open(&format!("My best game\n\n{shouted}")).unwrap().game().0, 8);
}

#[test]
fn damage_is_named_with_its_line() {
    let cases = [
        ("record 1", "record 2", 1, "newer gameboard"),
        ("game total", "total", 2, "expected \"game NAME\""),
        ("\n5\n", "\nfive\n", 3, "expected a number"),
        ("die 3", "die x", 6, "no possible value"),
        ("  = die 3\n", "", 6, "expected \"= die\""),
        ("die 3", "die 3\n= die 4", 6, "does not belong"),
        ("roll\n", "", 6, "expected a move"),
        ("[end]\n", "", 7, "cut short"),
        ("[end]\n", "[end]\nroll", 9, "nothing after"),
    ];
    for (from, to, line, cause) in cases {
        let error = open(&FILE.replace(from, to)).err().unwrap();
        assert!(error.line == Some(line) && error.cause.contains(cause), "{to:?}: {error}");
    }
}

#[test]
fn a_replay_goes_back_to_the_same_positions() {
    let text = Source::new("f", b"# seed 1\nroll\noops\nroll\nshow").into_text().unwrap();
    let mut replay =
        Replay::<Total>::new(Script::typed(&text, "5".into(), text.lines()), 42).unwrap();
    assert_eq!(replay.play_on(), Err(FileError::new("f", Some(3), "unknown")));
    assert_eq!(replay.play_on(), Ok(()));
    assert_eq!(replay.session().game(), played("roll roll").game());
    replay.seek(2);
    assert_eq!(replay.session().game(), played("roll").game());
    assert_eq!(replay.output().lines().count(), 0);
}
