//! The widget layer that every screen is drawn with. It knows no game.

mod animation;
mod blocks;
mod chart;
mod colour;
mod console;
mod field;
mod form;
mod glyphs;
mod grid;
mod key_bar;
mod log;
mod painter;
mod pixels;
mod scroll;
mod shapes;
mod theme;

pub use animation::Animation;
pub use blocks::Block;
pub use chart::{Bar, Chart};
pub use colour::ColourDepth;
pub use console::Console;
pub use field::TextField;
pub use form::{Answers, FieldBuilder, FieldId, Form, FormEvent};
pub use grid::Grid;
pub use key_bar::{Hint, KeyBar};
pub use log::Log;
pub use painter::{Painter, centred, fit, width, wrap};
pub use pixels::Pixels;
pub use scroll::{Scroll, cycle};
pub use shapes::{Shape, Shapes};
pub use theme::{Overrides, Theme, ThemeName};
