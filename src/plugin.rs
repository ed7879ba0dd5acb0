//! How a game plugs in, and the game files that any plugin can then open and save.

mod entry;
pub mod files;
pub mod folder;
mod packing;
mod replay;
mod review_hooks;

pub use entry::{GameEntry, GamePlugin, Imported};
pub use packing::Export;
pub use replay::{AnyReplay, DrawPosition};
pub use review_hooks::{LevelHooks, LevelResult, PlayerResult, ReviewHooks};
