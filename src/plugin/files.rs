//! Opening and saving the files that a player names.

mod saving;

use std::iter::Peekable;
use std::path::Path;

use crate::plugin::{GameEntry, GamePlugin};
use crate::session::{LoadProgress, Record, Replay, Script, Scripts, Session};
use crate::text::{FileError, Source, Text, Transcript, excerpt, looks_like, words};
pub use saving::{SaveError, export, save_from_console, save_from_script};

/// The games in a file, and the plugin that they belong to.
pub struct Contents<'s, 'e> {
    pub entry: &'e GameEntry,
    pub first: Script,
    pub others: Peekable<Scripts<'s>>,
}

impl<'s> Contents<'s, '_> {
    pub fn has_several(&mut self) -> bool {
        self.others.peek().is_some()
    }

    pub fn scripts(self) -> impl Iterator<Item = Script> + use<'s> {
        [self.first].into_iter().chain(self.others)
    }
}

/// Works out from its content which of `games` a file belongs to, and starts to read it.
pub fn identify<'s, 'e>(
    source: &'s Source,
    games: &'e [GameEntry],
) -> Result<Contents<'s, 'e>, FileError> {
    let titles = || games.iter().map(|entry| entry.title).collect::<Vec<_>>().join(", ");
    let (entry, mut scripts) = match (Record::find_in(source).transpose()?, source.text()) {
        (Some(record), text) => {
            let entry = games.iter().find(|entry| entry.id == record.game()).ok_or_else(|| {
                let cause =
                    format!("this is a game of {}; expected {}", excerpt(record.game()), titles());
                FileError::new(source.name(), None, cause)
            })?;
            let mut script = Script::recorded(record);
            script.title = text.ok().and_then(Text::title).map(str::to_owned);
            (entry, script.alone())
        }
        (None, text) => match import(source, games) {
            Some(imported) => imported?,
            None => return Err(no_game_in(text?, &titles())),
        },
    };
    let first = scripts.next();
    let first =
        first.ok_or_else(|| FileError::new(source.name(), None, "the file holds no game"))?;
    Ok(Contents { entry, first, others: scripts.peekable() })
}

/// The first of `games` that recognises the file. `d1 d2` looks like moves of more than one game,
/// so one that finds a fault at once gives way to a later one that can play the moves.
fn import<'s, 'e>(
    source: &'s Source,
    games: &'e [GameEntry],
) -> Option<Result<(&'e GameEntry, Scripts<'s>), FileError>> {
    let mut readings = games.iter().filter_map(|entry| {
        Some((entry.import)(source)?.map(|scripts| (entry, scripts.peekable())))
    });
    let mut chosen = readings.next()?;
    if let Ok((_, scripts)) = &mut chosen
        && scripts.peek().is_some_and(|first| first.fault.is_some())
    {
        let playable = readings.flatten().find_map(|(entry, mut scripts)| {
            (entry.replay)(scripts.peek()?.clone(), 0).ok()?.play_on().ok()?;
            Some((entry, scripts))
        });
        chosen = playable.map_or(chosen, Ok);
    }
    Some(chosen.map(|(entry, scripts)| (entry, Box::new(scripts) as Scripts<'s>)))
}

fn no_game_in(text: &Text, titles: &str) -> FileError {
    let first = text.content().next();
    let found = match first.map(|line| looks_like(line.text)) {
        Some(Some(form)) => format!("this does not start a game, but looks like {form}"),
        Some(None) => "this does not start a game".to_owned(),
        None => "the file is empty".to_owned(),
    };
    text.error(
        first.map(|line| line.number),
        format!("{found}; expected a saved game or a game file of {titles}"),
    )
}

/// A file as typed: a path, or else the name of one of the game's bundled samples.
pub fn find<P: GamePlugin>(typed: &str) -> Result<Source, FileError> {
    let path = words::path(typed);
    let sample =
        P::SAMPLES.get_file(&path).or_else(|| P::SAMPLES.get_file(path.with_extension("txt")));
    match sample.filter(|_| !path.exists()) {
        Some(sample) => Ok(Source::new(&sample.path().to_string_lossy(), sample.contents())),
        None => Source::read(&path),
    }
}

/// Plays the first game in a record or a game file to its end, for a `load` command.
/// It reports to `progress`, and stops if that is cancelled.
pub fn load<P: GamePlugin>(
    typed: &str,
    seed: u64,
    progress: &LoadProgress,
) -> Result<(Session<P::Game>, Transcript), FileError> {
    let script = identify(&find::<P>(typed)?, &[GameEntry::of::<P>()])?.first;
    let mut replay = Replay::load(script.into(), seed, progress)?;
    replay.seek_with(usize::MAX, progress)?;
    Ok(replay.finish())
}

/// The first game in a file, which must have no illegal move, and whether the file holds more.
pub fn first_game<P: GamePlugin>(source: &Source) -> Result<(Session<P::Game>, bool), FileError> {
    let games = [GameEntry::of::<P>()];
    let mut contents = identify(source, &games)?;
    let has_more = contents.has_several();
    let mut replay = Replay::new(contents.first, 0)?;
    replay.play_on()?;
    Ok((replay.into_imported()?, has_more))
}

/// `stem`, or else `stem-2` and so on: a name that no file has with any of these endings.
pub fn unused_name(stem: &str, endings: &[&str]) -> String {
    let names = [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    let is_taken = |name: &String| {
        endings.iter().any(|ending| Path::new(&format!("{name}.{ending}")).exists())
    };
    names.take(10_000).find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests;
