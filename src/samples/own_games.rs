//! The player's saved and deleted games. Their columns are read in the background.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use super::FRAME_WAIT;
use crate::collection::PackedGame;
use crate::plugin::GameEntry;
use crate::runtime::Task;
use crate::screen::Context;
use crate::session::{GameInfo, LoadProgress, Script};
use crate::store::{GameNames, SavedGame};
use crate::text::FileError;

/// A task reads this many games, so that previews and searches get their turn.
const BATCH: usize = 100;

pub struct OwnGame {
    pub entry: &'static GameEntry,
    pub saved: SavedGame,
    pub is_deleted: bool,
    pub name: Option<String>,
    /// `None` until the file has been read.
    pub columns: Option<Arc<Columns>>,
}

/// What a file held when it had this length and time.
pub struct Columns {
    pub game: PackedGame,
    stamp: Option<(u64, SystemTime)>,
}

/// Newest first, the deleted ones last.
#[derive(Default)]
pub struct OwnGames {
    pub games: Vec<OwnGame>,
    /// How many have been read or checked since the last refresh.
    checked: usize,
    task: Option<Task<Vec<Arc<Columns>>>>,
}

impl OwnGames {
    /// Lists the folders again. No game's file is opened here.
    pub fn refresh(&mut self, entries: &'static [GameEntry], cx: &mut Context) {
        let names = cx.store.game_names().unwrap_or_else(|problem| {
            cx.report(&problem);
            GameNames::default()
        });
        let old = std::mem::take(self).games.into_iter();
        let mut known: HashMap<PathBuf, _> =
            old.filter_map(|own| Some((own.saved.path(), own.columns?))).collect();
        let ids = || entries.iter().map(|entry| entry.id);
        let saved = cx.store.saved_games(ids()).into_iter().map(|saved| (saved, false));
        let deleted = cx.store.deleted_games(ids()).into_iter().map(|saved| (saved, true));
        let games = saved.chain(deleted).filter_map(|(saved, is_deleted)| {
            Some(OwnGame {
                entry: entries.iter().find(|entry| entry.id == saved.game)?,
                name: names.get(&saved).map(str::to_owned),
                columns: if known.is_empty() { None } else { known.remove(&saved.path()) },
                saved,
                is_deleted,
            })
        });
        self.games = games.collect();
    }

    pub fn is_loading(&self) -> bool {
        self.checked < self.games.len()
    }

    /// Reads on, and says whether more columns are known.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let before = self.checked;
        let mut ready = self.task.as_ref().and_then(Task::poll);
        if self.task.is_none() && self.is_loading() {
            let task = self.start(cx);
            let is_only_batch = self.games.len() <= BATCH;
            ready = is_only_batch.then(|| cx.tasks.wait(&task, FRAME_WAIT)).flatten();
            self.task = Some(task);
        }
        if let Some(batch) = ready {
            self.checked += batch.len();
            for (own, columns) in self.games[before..].iter_mut().zip(batch) {
                own.columns = Some(columns);
            }
            self.task = self.is_loading().then(|| self.start(cx));
        }
        self.checked > before
    }

    /// Cancels the reading, which the next update takes up again.
    pub fn pause(&mut self) {
        self.task = None;
    }

    fn start(&self, cx: &Context) -> Task<Vec<Arc<Columns>>> {
        let batch = self.games[self.checked..].iter().take(BATCH);
        let batch: Vec<_> =
            batch.map(|own| (own.entry, own.saved.clone(), own.columns.clone())).collect();
        cx.tasks.spawn(cx.now, move |progress| {
            let batch = batch.into_iter().take_while(|_| progress.check().is_ok());
            let read = batch.map(|(entry, saved, known)| {
                let metadata = saved.path().metadata().ok();
                let stamp = metadata.and_then(|file| Some((file.len(), file.modified().ok()?)));
                known.filter(|known| known.stamp == stamp).unwrap_or_else(|| {
                    let game = match read_info(entry, &saved, progress) {
                        Ok(info) => PackedGame::new(&info, Box::default()),
                        Err(fault) => PackedGame::unreadable(fault),
                    };
                    Arc::new(Columns { game, stamp })
                })
            });
            read.collect()
        })
    }
}

fn read_info(
    entry: &GameEntry,
    saved: &SavedGame,
    progress: &LoadProgress,
) -> Result<GameInfo, FileError> {
    let script = Arc::new(Script::recorded(saved.read()?));
    let mut replay = (entry.load_replay)(Arc::clone(&script), 0, progress)?;
    replay.seek_with(usize::MAX, progress)?;
    let mut info = replay.info();
    if script.study.is_some() {
        info.result = "study".to_owned();
    }
    let parts = [entry.title, &info.event].into_iter().filter(|part| !part.is_empty());
    info.event = parts.collect::<Vec<_>>().join(", ");
    info.date = saved.label();
    Ok(info)
}
