//! The games of one or more collections, searched and sorted in the background.

use std::path::PathBuf;
use std::sync::Arc;

use super::FRAME_WAIT;
use super::query::{Order, Query};
use super::row::Row;
use super::target::{Target, file_name};
use crate::collection::{self, Collection, GameId, PackedGame};
use crate::plugin::GameEntry;
use crate::runtime::Task;
use crate::screen::Context;
use crate::session::LoadProgress;
use crate::text::words;

/// Where a list's games come from.
pub enum Origin {
    /// Whole collections, by their paths, which may still be loading.
    Files(Vec<Option<PathBuf>>),
    Chosen(Vec<Collection>, Arc<[GameId]>),
}

/// The answer to a query.
#[derive(Clone, Default)]
struct Matches {
    collections: Vec<Collection>,
    /// All the games in `order`, kept so that a search need not sort them again.
    sorted: Arc<[GameId]>,
    order: Order,
    rows: Arc<[GameId]>,
}

pub struct GameList {
    entry: &'static GameEntry,
    name: String,
    origin: Origin,
    shown: Matches,
    /// The revision of the collections that `shown` has.
    revision: Option<u64>,
    /// The query and the revision that were last given to a task.
    asked: Option<(Query, u64)>,
    task: Option<Task<Matches>>,
}

impl GameList {
    pub fn new(entry: &'static GameEntry, name: String, origin: Origin) -> Self {
        let shown = Matches::default();
        Self { entry, name, origin, shown, revision: None, asked: None, task: None }
    }

    pub fn len(&self) -> usize {
        self.shown.rows.len()
    }

    pub fn id(&self, index: usize) -> Option<GameId> {
        self.shown.rows.get(index).copied()
    }

    pub fn position_of(&self, id: GameId) -> Option<usize> {
        self.shown.rows.iter().position(|&row| row == id)
    }

    pub fn is_loading(&self) -> bool {
        self.task.is_some() || self.shown.collections.iter().any(|collection| collection.is_loading)
    }

    pub fn title(&self) -> String {
        let Matches { collections, sorted, rows, .. } = &self.shown;
        let mut games = words::count(sorted.len(), "game", "games");
        if rows.len() < sorted.len() {
            games = format!("{} of {games}", rows.len());
        }
        if collections.iter().any(|collection| collection.is_loading) {
            games += " so far";
        }
        match (collections.iter().map(Collection::unreadable).sum(), &self.origin) {
            (0_usize, _) | (_, Origin::Chosen(..)) => format!("{}: {games}", self.name),
            (bad, _) => format!("{}: {games}, {bad} unreadable", self.name),
        }
    }

    fn find(&self, index: usize) -> Option<(GameId, &Collection, &PackedGame)> {
        let id = self.id(index)?;
        id.find(&self.shown.collections).map(|(collection, game)| (id, collection, game))
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        let (id, collection, game) = self.find(index)?;
        Some(Row::Collected { game, file: file_name(&collection.file), number: id.number() })
    }

    pub fn target(&self, index: usize) -> Option<Target> {
        let (_, collection, game) = self.find(index)?;
        let mut script =
            game.script.as_deref().cloned().unwrap_or_else(|| (self.entry.unpack)(game));
        script.file.clone_from(&collection.file);
        Some(Target::Script(self.entry, Arc::new(script)))
    }

    /// Follows the query and the collections, and says whether the rows have changed.
    pub fn update(&mut self, query: &Query, cx: &mut Context) -> bool {
        let is_new_query = self.asked.as_ref().is_none_or(|(asked, _)| asked != query);
        let ready = self.task.as_ref().and_then(Task::poll);
        let mut has_changed = self.show(ready);
        let revision =
            if let Origin::Files(_) = self.origin { cx.collections.revision() } else { 0 };
        if is_new_query || self.task.is_none() && self.revision != Some(revision) {
            let task = self.start(query.clone(), revision, cx);
            let ready = is_new_query.then(|| cx.tasks.wait(&task, FRAME_WAIT)).flatten();
            self.task = Some(task);
            has_changed |= self.show(ready);
        }
        has_changed
    }

    fn show(&mut self, ready: Option<Matches>) -> bool {
        let Some(matches) = ready else { return false };
        (self.shown, self.task) = (matches, None);
        self.revision = self.asked.as_ref().map(|&(_, revision)| revision);
        true
    }

    fn start(&mut self, query: Query, revision: u64, cx: &mut Context) -> Task<Matches> {
        self.asked = Some((query.clone(), revision));
        let (collections, chosen) = match &self.origin {
            Origin::Files(paths) => {
                let loaded = paths.iter().filter_map(|path| cx.collections.get(path.as_deref()));
                (loaded.cloned().collect(), None)
            }
            Origin::Chosen(collections, games) => (collections.clone(), Some(Arc::clone(games))),
        };
        for problem in collections.iter().filter_map(|it: &Collection| it.problem.as_ref()) {
            cx.report(problem);
        }
        let is_sorted = self.revision == Some(revision) && self.shown.order == query.order;
        let sorted = is_sorted.then(|| Arc::clone(&self.shown.sorted));
        cx.tasks.spawn(cx.now, move |progress| {
            let sorted = sorted.unwrap_or_else(|| sort(&collections, chosen, query.order));
            let rows = filter(&collections, &sorted, &query, progress);
            Matches { collections, sorted, order: query.order, rows }
        })
    }
}

fn sort(collections: &[Collection], chosen: Option<Arc<[GameId]>>, order: Order) -> Arc<[GameId]> {
    let all = || collection::games(collections).map(|(id, _)| id).collect();
    let mut ids: Vec<_> = chosen.map_or_else(all, |chosen| chosen.to_vec());
    if let Some(column) = order.column {
        ids.sort_by_cached_key(|id| id.find(collections).map(|(_, game)| column.key(game)));
    }
    if order.is_reversed {
        ids.reverse();
    }
    ids.into()
}

fn filter(
    collections: &[Collection],
    sorted: &Arc<[GameId]>,
    query: &Query,
    progress: &LoadProgress,
) -> Arc<[GameId]> {
    if !query.is_filtering() {
        return Arc::clone(sorted);
    }
    let ids = sorted.iter().copied().take_while(|_| progress.check().is_ok());
    ids.filter(|id| id.find(collections).is_some_and(|(_, game)| query.accepts(game, ""))).collect()
}
