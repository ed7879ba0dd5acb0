//! What a screen implements, and the services that it may use. It knows no game and no tab.

mod appearance;
mod binding;
mod bound;
mod confirm;
mod console;
mod context;
mod help;
pub mod keys;
mod progress;
mod traits;

pub use appearance::Appearance;
pub use binding::{Binding, Bindings};
pub use bound::BoundScreen;
pub use confirm::Confirmation;
pub use console::{ConsoleScreen, console_bindings};
pub use context::{
    Callback, ChosenGames, Context, DialogResult, ExitMessage, LoadResult, OnAccept, OpenGame,
    Request, Route, StudyPurpose, TablePlan,
};
pub use help::{Help, HelpTable};
pub use progress::draw_progress;
pub use traits::{Attention, Component, GameScreen, Lifecycle, Screen};
