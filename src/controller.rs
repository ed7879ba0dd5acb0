//! What the tabs of games of turns have in common: the computer's moves and their pacing, hints,
//! analysis, undo and redo of a whole turn, import and export, and the keys for these.
//!
//! It names no game. A game supplies [`TurnGame`] and an [`Engine`]. Its screen holds a
//! [`Controller`] and implements [`TurnScreen`] to show what happens.

pub mod bindings;
mod export;
mod game;
mod import;
mod screen;
mod search;
mod state;
mod stopwatch;
mod table;

pub use export::{ExportDialog, ExportFormat};
pub use game::{Change, Engine, Schedule, SearchContext, TurnGame};
pub use import::{ImportDialog, ImportedGame, load_first_game};
pub use screen::TurnScreen;
pub use state::{Controller, PlayError, Request, SearchSettings, TurnEvent};
pub use table::{TableScreen, TurnTable, table_plan};
