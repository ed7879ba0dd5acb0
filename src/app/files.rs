//! Opening and saving the files that a player names.

use std::fs;
use std::path::Path;

use super::{Entry, Kit};
use crate::session::{FileError, Game, Record, Replay, Script, Session, Source, Transcript, words};
use crate::store::write_atomically;

/// Works out from its content which of `games` a file belongs to, and reads the games in it.
pub fn identify<'e>(
    source: &Source,
    games: &'e [Entry],
) -> Result<(&'e Entry, Vec<Script>), FileError> {
    let text = source.text();
    let titles = games.iter().map(|entry| entry.title).collect::<Vec<_>>().join(", ");
    if let Some(text) = text.as_ref().ok().filter(|text| Record::is_in(text)) {
        let record = Record::parse(text)?;
        let entry = games.iter().find(|entry| entry.id == record.game());
        let other =
            || text.error(None, format!("this is a game of {}; expected {titles}", record.game()));
        let entry = entry.ok_or_else(other)?;
        let mut script = Script::recorded(record);
        script.title = text.title().map(str::to_owned);
        return Ok((entry, vec![script]));
    }
    if let Some((entry, scripts)) =
        games.iter().find_map(|entry| Some((entry, (entry.import)(source)?)))
    {
        return match scripts? {
            scripts if scripts.is_empty() => {
                Err(FileError::new(source.name(), None, "the file holds no game"))
            }
            scripts => Ok((entry, scripts)),
        };
    }
    let text = text?;
    let first = text.lines().find(|line| !line.is_comment());
    let found = if first.is_some() { "this does not start a game" } else { "the file is empty" };
    Err(text.error(
        first.map(|line| line.number),
        format!("{found}; expected a saved game or a game file of {titles}"),
    ))
}

/// A file as typed: a path, or else the name of one of the game's bundled samples.
pub fn find<K: Kit>(typed: &str) -> Result<Source, FileError> {
    let path = words::path(typed);
    let sample =
        K::SAMPLES.get_file(&path).or_else(|| K::SAMPLES.get_file(path.with_extension("txt")));
    match sample.filter(|_| !path.exists()) {
        Some(sample) => Ok(Source::new(&sample.path().to_string_lossy(), sample.contents())),
        None => Source::read(&path),
    }
}

/// Plays the first game in a record or a game file to its end, for a `load` command.
pub fn load<K: Kit>(typed: &str, seed: u64) -> Result<(Session<K::Game>, Transcript), FileError> {
    let (_, mut scripts) = identify(&find::<K>(typed)?, &[Entry::of::<K>()])?;
    Ok(Replay::new(scripts.swap_remove(0), seed)?.finish())
}

/// The first game in a file, which must have no illegal move, and how many games the file holds.
pub fn first_game<K: Kit>(source: &Source) -> Result<(Session<K::Game>, usize), FileError> {
    let (_, mut scripts) = identify(source, &[Entry::of::<K>()])?;
    let games = scripts.len();
    let mut replay = Replay::new(scripts.swap_remove(0), 0)?;
    replay.seek(usize::MAX);
    match replay.refusals().first() {
        Some(refusal) => Err(refusal.clone()),
        None => Ok((replay.finish().0, games)),
    }
}

/// Writes a game for a `save` command. It replaces only a game of the same kind.
pub fn save<K: Kit>(typed: &str, content: &str) -> Result<(), FileError> {
    let path = words::path(typed);
    if path.metadata().is_ok_and(|existing| existing.len() > 0)
        && identify(&Source::read(&path)?, &[Entry::of::<K>()]).is_err()
    {
        let cause = format!(
            "this file exists and is no {} game, so it is kept; choose another name",
            K::Game::ID
        );
        return Err(FileError::new(&path.to_string_lossy(), None, cause));
    }
    write_atomically(&path, content)
}

/// The files and folders that a half-typed path could become.
pub fn completions(stem: &str) -> Vec<String> {
    let (folder, name) = stem.split_at(stem.rfind(std::path::is_separator).map_or(0, |at| at + 1));
    let listing =
        fs::read_dir(Path::new(".").join(words::path(folder))).into_iter().flatten().flatten();
    let mut found: Vec<_> = listing
        .filter_map(|file| Some((file.file_name().into_string().ok()?, file.path().is_dir())))
        .filter(|(file, _)| !file.starts_with('.') || name.starts_with('.'))
        .map(|(file, is_folder)| format!("{folder}{file}{}", if is_folder { "/" } else { "" }))
        .collect();
    found.sort();
    found
}
