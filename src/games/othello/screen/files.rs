//! Opening the games of other programs, and exporting to them.

use super::OthelloScreen;
use crate::controller::{ExportDialog, ExportFormat, ImportDialog, ImportedGame, load_first_game};
use crate::games::othello::Othello;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::notation::{self, Format};
use crate::plugin::{GamePlugin, files};
use crate::screen::{Context, DialogResult};
use crate::session::Record;
use crate::text::{FileError, Source, Tone, looks_like, words};

pub const IMPORT: ImportDialog<OthelloScreen> = ImportDialog {
    title: "Open a game",
    label: "Game",
    placeholder: "f5d6c3, a position, or a file",
    note: "It reads PGN, GGF, SGF, WTHOR and diagrams. The present game stays saved.",
    open,
};

pub const EXPORT: ExportDialog<OthelloScreen> = ExportDialog {
    title: "Export the game",
    stem: "othello",
    move_string: |screen| {
        notation::write(Format::Moves, &screen.mode.board(), &Default::default()).trim().to_owned()
    },
    plain: ExportFormat {
        name: "move string",
        extension: "txt",
        write: |screen| write(screen, Format::Moves),
    },
    others: &[
        ExportFormat { name: "PGN", extension: "pgn", write: |screen| write(screen, Format::Pgn) },
        ExportFormat { name: "GGF", extension: "ggf", write: |screen| write(screen, Format::Ggf) },
    ],
};

#[derive(Debug, thiserror::Error)]
enum ImportError {
    #[error("That looks like a game of {0}.")]
    OtherGame(&'static str),
    #[error("Expected moves, a position or a file. {0}.")]
    File(FileError),
    #[error("In {0}.")]
    Content(FileError),
}

fn write(screen: &OthelloScreen, format: Format) -> String {
    notation::write(format, &screen.mode.board(), &screen.mode.game().setup.exported_details())
}

/// Whether text pasted in the console is a game to open, and not a command on each line.
pub(super) fn is_game(text: &str) -> bool {
    let is_command = |line: &str| line.replace(' ', "").len() <= 2 || line.starts_with(['/', '#']);
    !text.split(['\n', '\r']).map(str::trim).all(is_command)
        && notation::read(&Source::new("", text.as_bytes().to_vec())).is_some()
}

/// Whether text that is no game was more likely meant as the name of a file.
fn is_file_name(typed: &str) -> bool {
    if typed.contains(['\n', '\r']) || looks_like(typed).is_some() {
        return false;
    }
    let path = words::path(typed);
    let is_word = |text: &str| text.chars().all(char::is_alphabetic);
    path.is_absolute()
        || path.exists()
        || path
            .extension()
            .is_some_and(|ending| !ending.is_empty() && is_word(&ending.to_string_lossy()))
        || !typed.contains([' ', ',']) && !typed.starts_with(|c: char| c.is_ascii_digit())
}

/// Opens a file by its name, or else the text itself.
fn open(screen: &mut OthelloScreen, typed: &str, cx: &mut Context) -> DialogResult {
    let source = find_source(typed.trim(), cx)?;
    load_first_game::<Othello>(screen, source, warning, show_imported, cx)
}

fn find_source(typed: &str, cx: &Context) -> Result<Source, ImportError> {
    let pasted = Source::new("the text", typed.as_bytes().to_vec());
    match files::find::<Othello>(typed) {
        Ok(file) => Ok(file),
        Err(_) if notation::read(&pasted).is_some() => Ok(pasted),
        Err(problem) if is_file_name(typed) => Err(ImportError::File(problem)),
        Err(_) => match (cx.game_title_of)(&pasted) {
            Some(title) if title != Othello::TITLE => Err(ImportError::OtherGame(title)),
            _ => Ok(pasted),
        },
    }
}

/// What was left out of another program's game, such as its variations.
fn warning(source: &Source) -> Option<String> {
    if Record::find_in(source).is_some() {
        return None;
    }
    notation::read(source)?.next()?.warning(source, 1)
}

fn show_imported(
    screen: &mut OthelloScreen,
    imported: Result<ImportedGame<OthelloGame>, FileError>,
    cx: &mut Context,
) -> DialogResult {
    let ImportedGame { session, has_more, warning } = imported.map_err(ImportError::Content)?;
    screen.load_session(session, true, cx);
    if !screen.mode.is_over() && screen.mode.game().setup.levels == [None; 2] {
        screen.console.say(Tone::Muted, "Press o to give a side to the computer.");
    }
    if let Some(warning) = warning {
        screen.console.say(Tone::Warning, format!("In {warning}."));
    }
    if has_more {
        let advice = "This is the first game in the file. The Samples tab opens any of them.";
        screen.console.say(Tone::Warning, advice);
    }
    Ok(())
}
