//! Games with a known deal, for the tests of every part.

mod endings;
mod fog;
mod library;
mod machine;
mod option_text;
mod options;
mod orders;
mod records;
mod samples;
mod seats;
mod strategies;
mod tab;
mod teaching;
mod tournaments;
mod warlight;

use super::engine::{DealtGame, Engine, View};
use super::rules::{Armies, PlayerId};
use super::runner::CommandRunner;
use crate::session::{Record, Session};
use crate::text::{FileError, Source};

/// Four territories in a row, of which A and B are worth 9 together.
const ROW: &str = "[Continents]\nWest=9\nEast=-7\n[Territories]\n\
    A,0,0,West,B\nB,1,0,West,A,C\nC,2,0,East,B,D\nD,3,0,East,C";

/// The start of a game between the humans Ann, Bob and Cy, who move in that order.
#[derive(Clone, Copy)]
pub struct Opening {
    pub map: &'static str,
    /// The seat, from 1, that gets each territory.
    pub owners: &'static str,
    /// Two for each player.
    pub cards: &'static [&'static str],
}

pub const DUEL: Opening =
    Opening { map: ROW, owners: "1212", cards: &["bomb", "airlift", "diplomacy", "blockade"] };

pub struct Play(pub CommandRunner);

pub fn fresh(seed: u64) -> Play {
    Play(CommandRunner::new(seed, None))
}

/// A game in `issue orders`, with Ann at the keyboard.
pub fn dealt(opening: Opening) -> Play {
    resumed(&opening.record("")).unwrap()
}

/// The same under the `course` rules with some options changed.
pub fn dealt_under(opening: Opening, options: &str) -> Play {
    resumed(&opening.record("").replace("= deal", &format!("= rules {options}\n= deal"))).unwrap()
}

/// A game begun by `new` with these arguments.
pub fn started(arguments: &str) -> Play {
    let mut play = fresh(1);
    play.all(&[&format!("new {arguments}")]);
    play
}

pub fn resumed(record: &str) -> Result<Play, FileError> {
    let record = Record::parse(&Source::new("test", record.as_bytes().to_vec()).into_text()?)?;
    let mut play = fresh(1);
    play.0.session = Session::resume(record, 1)?;
    Ok(play)
}

impl Opening {
    pub fn record(self, moves: &str) -> String {
        let players = self.cards.len() / 2;
        let map: String = self.map.lines().map(|line| format!("| {line}\n")).collect();
        let seat = |name| format!("addplayer {name}\n= player {name} human\n");
        let seats: String = ["Ann", "Bob", "Cy"][..players].iter().map(seat).collect();
        let cards: String = self.cards.iter().map(|card| format!("= card {card}\n")).collect();
        format!(
            "gameboard record 1\ngame warzone\n[setup]\n[moves]\nloadmap row\n= map\n{map}validatemap\n\
             {seats}gamestart\n= deal\n| {}\n| {}\n{cards}issueorder\n{moves}\n[end]\n",
            &"123"[..players],
            self.owners,
        )
    }
}

impl Play {
    pub fn engine(&self) -> &Engine {
        self.0.engine()
    }

    pub fn view(&self) -> View<'_> {
        self.engine().acting_view()
    }

    /// Runs a command, and says whether it changed the record.
    pub fn changes(&mut self, command: &str) -> bool {
        let before = self.0.session.record().revision();
        self.0.run(command).is_ok() && self.0.session.record().revision() != before
    }

    pub fn dealt_game(&self) -> &DealtGame {
        self.engine().dealt_game().unwrap()
    }

    pub fn try_run(&mut self, command: &str) -> Result<String, String> {
        let notes = self.0.run(command).map_err(|error| error.to_string())?;
        Ok(notes.into_iter().map(|note| note.text + "\n").collect())
    }

    /// Runs commands that must all be accepted, and returns their output.
    #[track_caller]
    pub fn all(&mut self, commands: &[&str]) -> String {
        let run =
            |command: &&str| self.try_run(command).unwrap_or_else(|e| panic!("{command}: {e}"));
        commands.iter().map(run).collect()
    }

    /// Runs a command that must be refused and change nothing, and returns the refusal.
    #[track_caller]
    pub fn refusal(&mut self, command: &str) -> String {
        let before = self.fingerprint();
        let refusal = self.try_run(command).expect_err(command);
        assert!(before == self.fingerprint(), "{command} changed the game");
        refusal
    }

    /// Everything that there is to know of the game.
    pub fn fingerprint(&self) -> String {
        let (engine, record) = (self.engine(), self.0.session.record());
        let secrets = engine.dealt_game().map(|table| {
            let seen = |player| {
                let view = table.war.view(player);
                format!("{:?}", (view.hand, view.orders, view.pool))
            };
            let seats: String = table.seats.ids().map(seen).collect();
            (seats, table.keyboard(), table.war.deck(), table.war.sequence())
        });
        format!("{}{secrets:?}{record}", crate::session::Notation::describe(engine))
    }

    /// The owner and the armies of a territory.
    pub fn at(&self, territory: &str) -> (&str, Armies) {
        let (table, board) = (self.dealt_game(), self.dealt_game().war.board());
        let territory = board.map().find(territory).unwrap();
        (
            board.owner(territory).map_or("nobody", |owner| &table.seats[owner].name),
            board.armies(territory),
        )
    }

    /// The name of an offered territory, by its place among the offers.
    pub fn offer(&self, place: usize) -> String {
        let war = &self.dealt_game().war;
        war.board().map().territory(war.offers()[place]).name().to_owned()
    }

    pub fn record(&self) -> String {
        self.0.session.record().to_string()
    }

    pub fn player(&self, name: &str) -> PlayerId {
        self.dealt_game().seats.find(name).unwrap()
    }
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
}
