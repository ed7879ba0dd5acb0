//! Text at the edges: files as people save them, what they type, and lines of output.

mod file;
mod note;
mod quote;
pub mod words;

pub use file::{FileError, Line, LineReader, MAX_TITLE_LINES, Source, Text, check_version};
pub use note::{Note, Tone, Transcript};
pub use quote::{clean, excerpt, looks_like};
