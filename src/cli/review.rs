//! `gameboard review`.

use std::io::Write;
use std::path::Path;

use color_eyre::Result;

use super::{Shell, Status};
use crate::app::{Entry, files};
use crate::session::{FileError, Script, Source};
use crate::{games, review};

/// Prints the review of each game in the file.
pub fn run(file: &Path, shell: &mut Shell) -> Result<Status> {
    let source = Source::from_argument(file).or_else(|missing| as_moves(file).ok_or(missing))?;
    let mut contents = files::identify(&source, games::ALL)?;
    let (entry, has_several) = (contents.entry, contents.has_several());
    for (script, number) in contents.scripts().zip(1..) {
        shell.warn(script.recovery_notice())?;
        if has_several && !shell.json {
            writeln!(shell, "Game {number}")?;
        }
        match print(entry, script, number, shell).map_err(|error| error.downcast::<FileError>()) {
            Ok(()) => {}
            Err(Ok(problem)) => {
                shell.refuse(&FileError { file: source.name().to_owned(), ..problem })?
            }
            Err(Err(other)) => return Err(other),
        }
        shell.flush()?;
    }
    Ok(shell.status())
}

/// The argument itself, if it is a move string rather than the name of a file.
fn as_moves(argument: &Path) -> Option<Source> {
    let moves = argument
        .to_str()
        .filter(|text| text.chars().all(|c| c.is_ascii_alphanumeric() || c == ' '))?;
    let source = Source::new("the moves", moves.as_bytes().to_vec());
    (!argument.exists() && files::identify(&source, games::ALL).is_ok()).then_some(source)
}

fn print(entry: &Entry, script: Script, number: usize, shell: &mut Shell) -> Result<()> {
    let lessons = entry.lessons.ok_or_else(|| FileError::new("", None, review::has_none(entry)))?;
    let mut replay = (entry.replay)(script, shell.seed)?;
    replay.play_on()?;
    (lessons.print)(replay.record().clone(), number, shell)
}
