//! Text input and output: decoding files, parsing typed words and paths, and lines of output.

mod file;
mod note;
mod quote;
pub mod sandbox;
pub mod words;

pub use file::{FileError, Line, LineReader, MAX_TITLE_LINES, Source, Text, check_version};
pub use note::{Note, Tone, Transcript};
pub use quote::{clean, excerpt, looks_like};
