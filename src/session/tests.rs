use rand::RngExt;

use super::*;
use crate::text::{FileError, Note, Source, Tone};

/// A running total of dice and written notes: the least game that uses every kind of input.
/// Anyone may roll, and only the roller is told the die.
#[derive(Debug, PartialEq)]
pub struct Total(u32, Vec<String>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TotalEvent {
    Rolled(Seat),
    Die(Seat, u32),
    Shown(u32),
}

#[derive(Debug, thiserror::Error)]
pub enum TotalError {
    #[error("unknown")]
    Unknown,
    #[error(transparent)]
    Input(#[from] InputError),
}

impl Game for Total {
    const ID: &'static str = "total";
    type Setup = u32;
    type Command = String;
    type Event = TotalEvent;
    type Error = TotalError;
    type View<'a> = &'a Self;

    fn start(start: u32) -> Self {
        Self(start, Vec::new())
    }

    fn acting_seat(&self) -> Seat {
        Seat::FIRST
    }

    fn play(
        &mut self,
        seat: Seat,
        command: &String,
        inputs: &mut MoveInputs<'_>,
    ) -> Result<Reply<TotalEvent>, TotalError> {
        match command.as_str() {
            "roll" => {
                let die = inputs.value("die", |dice| dice.random_range(1..=1000))?;
                self.0 += die;
                Ok(Reply::moved([TotalEvent::Rolled(seat), TotalEvent::Die(seat, die)]))
            }
            "read" => {
                let page = vec![" [end] ".into(), "".into(), "# x".into()];
                self.1 = inputs.lines::<InputError>("page", |_| Ok(page))?;
                Ok(Reply::moved([]))
            }
            "show" => Ok(Reply::answered([TotalEvent::Shown(self.0)])),
            _ => {
                inputs.value("die", |dice| dice.random::<u8>())?;
                Err(TotalError::Unknown)
            }
        }
    }

    fn view(&self, _: Viewer) -> &Self {
        self
    }

    fn audience(event: &TotalEvent) -> Audience {
        match *event {
            TotalEvent::Die(seat, _) => Audience::only(seat),
            _ => Audience::EVERYONE,
        }
    }
}

impl Notation for Total {
    fn parse(&self, _: Seat, line: &str) -> Result<String, TotalError> {
        Ok(line.to_owned())
    }

    fn spell(&self, command: &String) -> String {
        command.clone()
    }

    fn word(&self, event: &TotalEvent) -> Vec<Note> {
        let TotalEvent::Shown(total) = event else { return Vec::new() };
        vec![Note::new(Tone::Plain, total.to_string())]
    }

    fn describe(&self) -> String {
        self.0.to_string()
    }

    fn summary(&self) -> String {
        self.describe()
    }
}

impl Scriptable for Total {}

pub fn played(commands: &str) -> Session<Total> {
    let mut session = Session::new(5, 1);
    for command in commands.split_whitespace() {
        let _ = session.play_line(command);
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
    session.play_line("read").unwrap();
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
        ("record 1", "record 3", 1, "newer gameboard"),
        ("game total", "total", 2, "expected \"game NAME\""),
        ("\n5\n", "\nfive\n", 3, "invalid digit"),
        ("die 3", "die x", 6, "no possible value"),
        ("  = die 3", "  = seat 0\n  = die 3", 6, "no possible value for seat"),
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

#[test]
fn each_handle_gets_every_move_but_only_its_own_secrets_and_answers() {
    let (first, second) = (Seat::FIRST, Seat::new(1));
    let mut keyboard = SessionHandle::new(played(""));
    let mut guest = keyboard.join(second);
    guest.play(&"roll".to_owned()).unwrap();
    guest.play(&"show".to_owned()).unwrap();
    let total = keyboard.view().0;
    assert_eq!(keyboard.take_updates(), [Update::Moved(vec![TotalEvent::Rolled(second)])]);
    let told = vec![TotalEvent::Rolled(second), TotalEvent::Die(second, total - 5)];
    assert_eq!(
        guest.take_updates(),
        [Update::Moved(told), Update::Answered(vec![TotalEvent::Shown(total)])]
    );

    keyboard.play(&"roll".to_owned()).unwrap();
    assert!(guest.undo().is_none() && keyboard.undo().is_some());
    assert_eq!(
        guest.take_updates(),
        [Update::Moved(vec![TotalEvent::Rolled(first)]), Update::Undone]
    );
}

#[test]
fn a_record_names_the_seat_of_a_move_only_if_it_was_not_the_one_to_act() {
    let mut session = played("roll");
    session.play(Seat::new(2), &"roll".to_owned()).unwrap();
    let file = session.record().to_string();
    assert_eq!(file.matches("= seat").count(), 1);
    assert!(file.contains("roll\n  = seat 3\n"), "{file}");
    let mut rollers = Vec::new();
    Session::<Total>::resume_watching(session.record().clone(), 0, |_, events| {
        rollers.push(events[0])
    })
    .unwrap();
    assert_eq!(rollers, [0, 2].map(|index| TotalEvent::Rolled(Seat::new(index))));
}
