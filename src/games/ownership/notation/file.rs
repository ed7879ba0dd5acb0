//! Command files: a kind of value, a size, and a command a line.

use super::setup::SetupError;
use crate::games::ownership::rules::{Setup, ValueKind};
use crate::session::{Record, Script};
use crate::text::{FileError, Line, MAX_TITLE_LINES, Note, Text, Tone};

/// The last line of every transcript.
pub const CLOSING: &str = "Deallocating memory and ending program...";

/// The line that names the kind of value. Whatever stands above it is a title.
fn find_kind(text: &Text) -> Option<(usize, ValueKind)> {
    text.content()
        .take(MAX_TITLE_LINES + 1)
        .find_map(|line| Some((line.number, ValueKind::from_word(line.text)?)))
}

/// Whether either line of the header is there, so that a fault in the other can be named.
pub fn is_command_file(text: &Text) -> bool {
    find_kind(text).is_some()
        || text
            .content()
            .take(2)
            .any(|line| Setup::parse_size(ValueKind::Characters, line.text).is_ok())
}

/// Whether enough lines have arrived for [`parse`] to read the header, or to refuse it.
pub fn has_whole_header(text: &Text) -> bool {
    match find_kind(text) {
        Some((kind_line, _)) => text.content().any(|line| line.number > kind_line),
        None => text.content().nth(MAX_TITLE_LINES).is_some(),
    }
}

/// The header, and the lines after it.
pub fn parse(text: &Text) -> Result<(Setup, impl Iterator<Item = Line<'_>>), FileError> {
    let (kind_line, kind) = find_kind(text).ok_or_else(|| match text.content().next() {
        Some(line) => {
            text.error(Some(line.number), SetupError::NotAKind(line.text.to_owned()).to_string())
        }
        None => text.error(None, "the file is empty; expected i or c, and then ROWS COLUMNS"),
    })?;
    let size = text.content().find(|line| line.number > kind_line);
    let size = size
        .ok_or_else(|| text.error(Some(kind_line), "the file ends here; expected ROWS COLUMNS"))?;
    let setup = Setup::parse_size(kind, size.text)
        .map_err(|cause| text.error(Some(size.number), cause.to_string()))?;
    Ok((setup, text.lines().skip_while(move |line| line.number <= size.number)))
}

/// The file as steps that a session can replay.
pub fn script(text: &Text) -> Result<Script, FileError> {
    let (setup, lines) = parse(text)?;
    let mut script = Script::typed(text, setup.to_string(), lines);
    script.closing = Some(Note::new(Tone::Muted, CLOSING));
    Ok(script)
}

/// A command file that makes the moves of `record` and shows the board.
pub fn write(setup: Setup, record: &Record) -> String {
    let mut file = format!("{}\n{} {}\n", setup.kind().letter(), setup.rows(), setup.columns());
    file.extend(record.moves().chain(["d"]).flat_map(|command| [command, "\n"]));
    file
}
