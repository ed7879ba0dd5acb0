//! A table is a game that people at several terminals share: who sits where, the chat, takebacks
//! and rematches. It names no game; a game offers itself through [`TableGame`].

mod dialog;
mod game;
mod member;
mod roster;
mod saved;
mod state;
mod strip;

pub use dialog::{Action, Hosting, Invitations, TableDialog, name_form};
pub use game::{SeatState, SeatStatus, TableGame, TableHooks};
pub use member::Member;
pub use roster::{Person, Roster};
pub use saved::{Address, DEFAULT_PORT, SavedTable};
pub use state::{Proposal, Table, Version};
pub use strip::Strip;
