//! All that a person at a table can say to the game.

use super::command::{Command, Query};
use super::vocabulary::{TableVerb, Verb};
use crate::games::warzone::rules::Order;

/// A change to one's own list or seat, or a question. It holds no text, and so no path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatCommand {
    Order(Order),
    Move { from: usize, to: usize },
    Remove(usize),
    Ready,
    Reopen,
    Resign,
    ShowRules,
    Query(Query),
}

impl SeatCommand {
    /// `None` for any command that this type cannot express.
    pub fn of(command: &Command) -> Option<Self> {
        Some(match *command {
            Command::Order(order) => Self::Order(order),
            Command::Move { from, to } => Self::Move { from, to },
            Command::Remove(place) => Self::Remove(place),
            Command::Ready => Self::Ready,
            Command::Reopen => Self::Reopen,
            Command::Resign => Self::Resign,
            Command::Rules(None) => Self::ShowRules,
            Command::Query(query) => Self::Query(query),
            _ => return None,
        })
    }

    /// Whether `verb` starts one of these.
    pub fn has_verb(verb: Verb) -> bool {
        matches!(
            verb,
            Verb::Order(_)
                | Verb::Move
                | Verb::Remove
                | Verb::Table(TableVerb::Ready | TableVerb::Reopen)
                | Verb::Resign
                | Verb::Rules
                | Verb::Query(_)
        )
    }
}

impl From<SeatCommand> for Command {
    fn from(command: SeatCommand) -> Self {
        match command {
            SeatCommand::Order(order) => Self::Order(order),
            SeatCommand::Move { from, to } => Self::Move { from, to },
            SeatCommand::Remove(place) => Self::Remove(place),
            SeatCommand::Ready => Self::Ready,
            SeatCommand::Reopen => Self::Reopen,
            SeatCommand::Resign => Self::Resign,
            SeatCommand::ShowRules => Self::Rules(None),
            SeatCommand::Query(query) => Self::Query(query),
        }
    }
}
