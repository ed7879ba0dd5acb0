//! Commands and orders as text, in both directions.

mod command;
mod new_game;
mod option_table;
mod options;
mod orders;
mod seat_command;
mod syntax;
mod vocabulary;

pub use command::{Command, MapFile, Query};
pub use new_game::{NewGame, NewPlayer};
pub use option_table::{OPTIONS, OptionSpec};
pub use options::{ParseRulesError, RULE_SETS, RULES_FLAG, is_option};
pub use orders::OrderNotation;
pub use seat_command::SeatCommand;
pub use syntax::LENIENT;
pub use syntax::{SyntaxError, check_presence, split};
pub use vocabulary::{
    COMMANDS, CommandSpec, OrderKind, QueryKind, RunnerVerb, TableVerb, Verb, order_words,
};
