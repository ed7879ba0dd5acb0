//! Writing a file that a player names, without losing what is already there.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::plugin::GamePlugin;
use crate::screen::{Confirmation, ConsoleScreen, Context, Screen};
use crate::session::{Game, Record, Replay, Script};
use crate::store::write_atomically;
use crate::text::{FileError, Note, Text, Tone, clean, words};

/// Why a file was not written.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("Expected the name of a file.")]
    NoName,
    #[error("Cannot save {0}")]
    File(#[from] FileError),
}

/// Writes a file for an export dialog. One that exists is replaced only if the player agrees.
pub fn export<S: Screen>(
    screen: &mut S,
    path: PathBuf,
    content: String,
    cx: &mut Context,
) -> Result<(), SaveError> {
    write_or_ask(screen, path, content, cx, "Wrote", |_, note, cx| cx.notify(note.tone, note.text))
}

/// Runs a console's `save`. A file that exists is replaced only if the player agrees.
pub fn save_from_console<S: Screen + ConsoleScreen>(
    screen: &mut S,
    typed: &str,
    content: String,
    cx: &mut Context,
) -> Result<(), SaveError> {
    write_or_ask(screen, words::path(typed), content, cx, "Saved", |screen, note, _| {
        screen.console_mut().print([note]);
    })
}

/// Runs a script's `save`. With nobody to ask, it replaces only an empty file or a saved game of
/// the same kind, and so never a script.
pub fn save_from_script<P: GamePlugin>(typed: &str, content: &str) -> Result<(), SaveError> {
    let path = words::path(typed);
    let exists = check_target(&path)?;
    if !(exists && is_saved_game::<P>(&path)) {
        if exists && !path.metadata().is_ok_and(|file| file.len() == 0) {
            let cause = format!(
                "this file exists and is not one whole saved game of {}, so it is kept; choose another name",
                P::TITLE
            );
            return Err(refusal(&path, cause));
        }
        let target = fs::canonicalize(&path).unwrap_or_else(|_| path.clone());
        if target.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            let cause = "a script may not write a hidden file; choose a name that does not start with a dot";
            return Err(refusal(&path, cause));
        }
    }
    Ok(write_atomically(&path, content)?)
}

fn is_saved_game<P: GamePlugin>(path: &Path) -> bool {
    let Ok(text) = Text::read(path) else { return false };
    let Ok(record) = Record::parse(&text) else { return false };
    // The reader passes over a title, which would be lost.
    let has_only_the_record = text.content().count()
        == record.to_string().lines().filter(|line| !line.trim().is_empty()).count();
    has_only_the_record
        && record.study().is_none()
        && record.game() == P::Game::ID
        && Replay::<P::Game>::new(Script::recorded(record), 0).is_ok()
}

fn write_or_ask<S: Screen>(
    screen: &mut S,
    path: PathBuf,
    content: String,
    cx: &mut Context,
    verb: &'static str,
    report: fn(&mut S, Note, &mut Context),
) -> Result<(), SaveError> {
    let name = clean(&path.to_string_lossy()).into_owned();
    let written = Note::new(Tone::Good, format!("{verb} {name}."));
    if !check_target(&path)? {
        write_atomically(&path, &content)?;
        report(screen, written, cx);
        return Ok(());
    }
    let size = words::count(path.metadata().map_or(0, |file| file.len()), "byte", "bytes");
    let question =
        format!("{name}\nThis file exists and holds {size}. Replacing it cannot be undone.");
    let answered = move |screen: &mut S, agreed: bool, cx: &mut Context| {
        let note = if agreed {
            // The file may have changed while the question was open.
            let outcome = check_target(&path).and_then(|_| Ok(write_atomically(&path, &content)?));
            outcome.map_or_else(|error| Note::new(Tone::Error, error.to_string()), |()| written)
        } else {
            Note::new(Tone::Warning, format!("Nothing was saved; {name} is as it was."))
        };
        report(screen, note, cx);
    };
    cx.confirm(Confirmation::new("Replace the file?", question, ["replace", "keep it"]), answered);
    Ok(())
}

/// Whether something is at `path`. It is an error if that may not be replaced at all.
fn check_target(path: &Path) -> Result<bool, SaveError> {
    if path.as_os_str().is_empty() {
        return Err(SaveError::NoName);
    }
    let failed = |error: io::Error| SaveError::from(FileError::io(path, &error));
    let file = match path.metadata() {
        Ok(file) => file,
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(path.is_symlink()),
        Err(error) => return Err(failed(error)),
    };
    if file.is_dir() {
        return Err(failed(io::ErrorKind::IsADirectory.into()));
    }
    if !file.is_file() {
        return Err(refusal(path, "this is not an ordinary file"));
    }
    // A rename ignores the permissions of the file that it replaces, and root may open any file.
    if file.permissions().readonly() {
        return Err(refusal(path, "the file is read-only, so it is kept"));
    }
    File::options().append(true).open(path).map_err(failed)?;
    Ok(true)
}

fn refusal(path: &Path, cause: impl Into<String>) -> SaveError {
    FileError::new(&path.to_string_lossy(), None, cause).into()
}
