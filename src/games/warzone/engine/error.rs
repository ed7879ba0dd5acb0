//! Why the engine refuses a command.

use std::fmt;

use crate::games::warzone::machine::{State, Trigger};
use crate::games::warzone::map::{MapCheck, Problem};
use crate::games::warzone::notation::{CommandSpec, LENIENT, SyntaxError, Verb};
use crate::games::warzone::players::PlayerError;
use crate::games::warzone::rules::{Armies, Card, Cards, Losses, MAX_ARMIES, RulesMismatch};
use crate::session::InputError;
use crate::text::{FileError, words};

/// A refused command: the cause, and the commands that would move the game on.
#[derive(Debug)]
pub struct Refusal<C = Cause> {
    pub cause: C,
    pub valid: Vec<&'static CommandSpec>,
}

impl<C> Refusal<C> {
    /// Of the `valid` commands, it keeps those that move the game on.
    pub fn new(cause: C, valid: impl Iterator<Item = &'static CommandSpec>) -> Self {
        let moves_on = |spec: &&CommandSpec| {
            !matches!(
                spec.verb,
                Verb::Query(_)
                    | Verb::Runner(_)
                    | Verb::Strategy
                    | Verb::Rules
                    | Verb::Resign
                    | Verb::Draw
            )
        };
        Self { cause, valid: valid.filter(moves_on).collect() }
    }

    /// The line that lists the valid commands, if there are any.
    pub fn advice(&self) -> Option<String> {
        let words: Vec<_> = self.valid.iter().flat_map(|spec| spec.spellings()).collect();
        (!words.is_empty()).then(|| format!("Valid now: {}; \"help\" lists all.", words.join(", ")))
    }
}

impl<C: fmt::Display> fmt::Display for Refusal<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.advice() {
            Some(advice) => write!(f, "{}\n{advice}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}

impl<C: fmt::Display + fmt::Debug> std::error::Error for Refusal<C> {}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error(transparent)]
    Seat(#[from] SeatError),
    /// `word` is the spelling that was used.
    #[error("\"{word}\" is not valid in the state \"{state}\".{}", alternative(*.verb))]
    WrongState { verb: Verb, word: &'static str, state: State },
    #[error("\"{}\" is for when no human is left in the game.", .0.spec().word())]
    HumansRemain(Verb),
    #[error("No map is loaded.")]
    NoMap,
    #[error("No map is validated.")]
    NotValidated,
    #[error("No game has been dealt.")]
    NotDealt,
    #[error("Cannot load {0}")]
    MapFile(#[from] FileError),
    #[error(transparent)]
    InvalidMap(#[from] Box<InvalidMap>),
    #[error("The map has faults; \"validatemap\" lists them.")]
    MapNotViewable,
    #[error(
        "The map has only {}, and each player needs one.",
        words::count(*.territories, "territory", "territories")
    )]
    MapTooSmall { territories: usize },
    #[error("{name} has no {card} card. Cards in hand: {hand}.")]
    NoCard { name: String, card: Card, hand: Cards },
    /// `place` counts from 0.
    #[error(
        "There is no order {}; the list has {}.",
        .place.wrapping_add(1),
        words::count(*.listed, "order", "orders")
    )]
    NoSuchOrder { place: usize, listed: usize },
    #[error("This turn is for picks: rank the offered territories with \"pick TERRITORY\".")]
    PicksOnly,
    #[error("Territories are picked only in turn 0, in a game with start=picks.")]
    NoPicks,
    #[error("{name} is not on offer; expected one of {}.", .offers.join(", "))]
    NotOffered { name: String, offers: Vec<String> },
    #[error("{0} is in your list already; \"move FROM TO\" changes its rank.")]
    AlreadyRanked(String),
    #[error("The rules do not fit: {0}.")]
    RulesMismatch(#[from] RulesMismatch),
    #[error("The rules are fixed once the game is dealt; \"rules\" alone shows them.")]
    RulesFixed,
    #[error(
        "Cards can be drawn at will only in a practice game. Start one with the course rules, \
         or with practice=on after \"new\" or \"rules\"."
    )]
    NotPractice,
    #[error("There is no card left to draw.")]
    EmptyDeck,
    #[error("Expected from 1 to {max} turns.")]
    TurnsOutOfRange { max: u64 },
    #[error("A territory holds at most {MAX_ARMIES} armies.")]
    TooManyArmies,
    /// The session could not read an input back from the record.
    #[error(transparent)]
    Input(#[from] InputError),
    #[error("This is no even deal of {territories} territories to {players} players.")]
    ImpossibleDeal { territories: usize, players: usize },
    #[error("This is no possible start for {players} players on this map.")]
    ImpossibleLayout { players: usize },
    #[error("The recorded places do not name each of {players} players once.")]
    ImpossiblePlaces { players: usize },
    #[error("{attackers} against {defenders} cannot lose {} {}.", .losses.attackers, .losses.defenders)]
    ImpossibleLosses { attackers: Armies, defenders: Armies, losses: Losses },
    #[error("The deck has no {0} card.")]
    ImpossibleCard(Card),
}

/// Why this seat may not give a command that suits the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SeatError {
    #[error("No human is in the game.")]
    NoHuman,
    #[error("Only a human who is still in the game can do that.")]
    NotHuman,
    #[error("Only the player at the keyboard can pass it on.")]
    NotAtKeyboard,
    #[error("Only a player can ask that.")]
    NotSeated,
    #[error("\"{}\" is not for a seat at a table.", .0.spec().word())]
    NotAtTable(Verb),
    #[error("Hints are off at this table.")]
    NoHints,
    #[error("Your list is committed; \"reopen\" opens it again.")]
    Committed,
    #[error("Your list is open.")]
    NotCommitted,
    #[error("Everyone is ready, so the lists are closed.")]
    AllCommitted,
    #[error("At this table a list holds at most {0} orders.")]
    ListFull(usize),
}

/// A map that failed validation.
#[derive(Debug)]
pub struct InvalidMap {
    pub name: String,
    pub problems: Vec<Problem>,
    /// Whether lenient validation would accept it.
    pub is_forgivable: bool,
    /// The map as `new` named it, if that was the command.
    pub new_game: Option<String>,
}

impl fmt::Display for InvalidMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = words::count(self.problems.len(), "problem", "problems");
        write!(f, "{} has {count}:", self.name)?;
        self.problems.iter().try_for_each(|problem| write!(f, "\n  {problem}"))?;
        for check in MapCheck::failed_by(&self.problems) {
            write!(f, "\nFailed check: {check}.")?;
        }
        if self.is_forgivable {
            let retry =
                self.new_game.as_ref().map_or("validatemap".into(), |map| format!("new {map}"));
            write!(f, "\nIt can be played all the same: \"{retry} {LENIENT}\" forgives this.")?;
        }
        Ok(())
    }
}

impl std::error::Error for InvalidMap {}

fn alternative(verb: Verb) -> &'static str {
    match verb {
        Verb::New => " F2 puts this game aside and starts another.",
        Verb::Edge(Trigger::End) => " Ctrl-Q leaves at any time, with the game saved.",
        _ => "",
    }
}
