//! `gameboard review`.

use std::io::Write;
use std::path::Path;

use color_eyre::Result;

use crate::output::{CliOutput, Status};
use crate::plugin::{GameEntry, files};
use crate::session::Script;
use crate::text::{FileError, Source};
use crate::{games, review};

/// Prints the review of each game in the file.
pub fn run(file: &Path, out: &mut CliOutput) -> Result<Status> {
    let source = Source::from_argument(file).or_else(|missing| as_moves(file).ok_or(missing))?;
    let mut contents = files::identify(&source, games::ALL)?;
    let (entry, has_several) = (contents.entry, contents.has_several());
    for (script, number) in contents.scripts().zip(1..) {
        out.warn(script.recovery_notice())?;
        if has_several && !out.json {
            writeln!(out, "Game {number}")?;
        }
        match print(entry, script, number, out).map_err(|error| error.downcast::<FileError>()) {
            Ok(()) => {}
            Err(Ok(problem)) => {
                out.refuse(&FileError { file: source.name().to_owned(), ..problem })?
            }
            Err(Err(other)) => return Err(other),
        }
        out.flush()?;
    }
    Ok(out.status())
}

/// The argument itself, if it is a move string rather than the name of a file.
fn as_moves(argument: &Path) -> Option<Source> {
    let moves = argument
        .to_str()
        .filter(|text| text.chars().all(|c| c.is_ascii_alphanumeric() || c == ' '))?;
    let source = Source::new("the moves", moves.as_bytes().to_vec());
    (!argument.exists() && files::identify(&source, games::ALL).is_ok()).then_some(source)
}

fn print(entry: &GameEntry, script: Script, number: usize, out: &mut CliOutput) -> Result<()> {
    let hooks = entry.review_hooks.ok_or_else(|| {
        FileError::new("", None, review::NoReview::NoOpponent(entry.title).to_string())
    })?;
    let mut replay = (entry.replay)(script, out.seed)?;
    replay.play_on()?;
    (hooks.print)(replay.record().clone(), number, out)
}
