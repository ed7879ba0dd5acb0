//! Commands and orders as text, in both directions.

mod command;
mod orders;
mod syntax;
mod vocabulary;

pub use command::{Command, LENIENT, NewGame, Query};
pub use orders::OrderNotation;
pub use syntax::{SyntaxError, check_presence, split};
pub use vocabulary::{COMMANDS, CommandSpec, OrderKind, QueryKind, RunnerVerb, Verb, order_words};
