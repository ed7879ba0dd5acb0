//! The tab's first list: remembered collections, the bundled samples and the player's own games.

use include_dir::File;

use super::own_games::{OwnGame, OwnGames};
use super::query::{Column, Query, Scope};
use super::row::Row;
use super::target::{Target, file_name};
use crate::collection::fold;
use crate::plugin::GameEntry;
use crate::screen::Context;
use crate::store::CollectionFile;
use crate::text::{Source, words};

/// One row of the library.
#[derive(Clone, Copy)]
enum Item {
    Heading(&'static str),
    Remark(&'static str),
    Columns,
    Sample(&'static File<'static>),
    /// An index into the collections.
    Collection(usize),
    AllCollections(&'static GameEntry),
    /// An index into the player's games.
    Own(usize),
}

struct Remembered {
    entry: &'static GameEntry,
    file: CollectionFile,
    is_missing: bool,
}

pub struct Library {
    entries: &'static [GameEntry],
    collections: Vec<Remembered>,
    own: OwnGames,
    items: Vec<Item>,
    /// What `items` answer; `None` if they are out of date.
    query: Option<Query>,
}

fn sample_title(file: &'static File<'static>) -> &'static str {
    let first_line = file.contents_utf8().and_then(|text| text.lines().next());
    first_line.and_then(|line| line.strip_prefix("# ")).unwrap_or_default()
}

impl Library {
    pub fn new(entries: &'static [GameEntry], cx: &mut Context) -> Self {
        let own = OwnGames::default();
        let mut library =
            Self { entries, collections: Vec::new(), own, items: Vec::new(), query: None };
        library.refresh(&Query::default(), cx);
        library
    }

    /// Looks at the store again. No collection is opened here.
    pub fn refresh(&mut self, query: &Query, cx: &mut Context) {
        let files = cx.store.collections().unwrap_or_else(|problem| {
            cx.report(&problem);
            Vec::new()
        });
        let remembered = files.into_iter().filter_map(|file| {
            let entry = self.entries.iter().find(|entry| entry.id == file.game)?;
            Some(Remembered { entry, is_missing: !file.path.exists(), file })
        });
        self.collections = remembered.collect();
        self.own.refresh(self.entries, cx);
        self.arrange(query);
    }

    /// Follows the query and the reading of games, and says whether the rows have changed.
    pub fn update(&mut self, query: &Query, cx: &mut Context) -> bool {
        let needs_columns = query.is_filtering() || query.order.column.is_some();
        let has_changed =
            self.own.update(cx) && needs_columns || self.query.as_ref() != Some(query);
        if has_changed {
            self.arrange(query);
        }
        has_changed
    }

    pub fn pause(&mut self) {
        self.own.pause();
    }

    pub fn is_loading(&self) -> bool {
        self.own.is_loading()
    }

    fn arrange(&mut self, query: &Query) {
        let is_wanted = |entry: &GameEntry| query.game.is_none_or(|game| game == entry.id);
        let mut items = Vec::new();
        let mut add_section = |heading, section: Vec<Item>| {
            if !section.is_empty() {
                items.push(Item::Heading(heading));
                items.extend(section);
            }
        };
        if query.scope == Scope::Everything && query.status.is_none() {
            let mut entries: Vec<_> = self.entries.iter().filter(|it| is_wanted(it)).collect();
            entries.sort_by_key(|entry| !entry.samples_first);
            let collections = entries.iter().flat_map(|entry| self.collections_of(entry, query));
            add_section("Your collections", collections.collect());
            for entry in entries {
                let mut samples: Vec<_> = entry.samples.files().collect();
                samples.retain(|file| {
                    let name = file.path().to_string_lossy();
                    query.finds(&[&fold(&format!("{} {name} {}", entry.title, sample_title(file)))])
                });
                samples.sort_by_key(|file| file.path());
                add_section(entry.title, samples.into_iter().map(Item::Sample).collect());
            }
        }
        let (heading, remark) = match query.scope {
            Scope::Deleted => ("Deleted games", "No game has been deleted."),
            _ => ("Your saved games", "Games that you play appear here."),
        };
        let own = self.own_games(query);
        let first = match own.is_empty() {
            true => (!query.is_filtering()).then_some(Item::Remark(remark)),
            false => Some(Item::Columns),
        };
        add_section(heading, first.into_iter().chain(own.into_iter().map(Item::Own)).collect());
        (self.items, self.query) = (items, Some(query.clone()));
    }

    fn collections_of(&self, entry: &'static GameEntry, query: &Query) -> Vec<Item> {
        let all = self.collections.iter().enumerate().filter(|(_, it)| it.entry.id == entry.id);
        let has_several = all.clone().count() > 1 && !query.is_filtering();
        let found = all.filter(|(_, it)| {
            query.finds(&[&fold(entry.title), &fold(file_name(&it.file.path.to_string_lossy()))])
        });
        let together = has_several.then_some(Item::AllCollections(entry));
        together.into_iter().chain(found.map(|(index, _)| Item::Collection(index))).collect()
    }

    fn own_games(&self, query: &Query) -> Vec<usize> {
        let games = &self.own.games;
        let is_shown = |own: &OwnGame| {
            own.is_deleted == (query.scope == Scope::Deleted)
                && query.game.is_none_or(|game| game == own.entry.id)
                && (!query.is_filtering()
                    || own.columns.as_ref().is_some_and(|columns| {
                        query.accepts(&columns.game, &fold(own.name.as_deref().unwrap_or_default()))
                    }))
        };
        let mut shown: Vec<_> = (0..games.len()).filter(|&index| is_shown(&games[index])).collect();
        match query.order.column {
            None => {}
            Some(Column::Date) => shown.reverse(),
            Some(column) => shown.sort_by_cached_key(|&index| {
                let OwnGame { name, columns, .. } = &games[index];
                let name = name.as_deref().filter(|_| column == Column::Players).map(fold);
                (name.is_none(), name, columns.as_ref().map(|columns| column.key(&columns.game)))
            }),
        }
        if query.order.is_reversed {
            shown.reverse();
        }
        shown
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn can_open(&self, index: usize) -> bool {
        !matches!(
            self.items.get(index),
            None | Some(Item::Heading(_) | Item::Remark(_) | Item::Columns)
        )
    }

    pub fn own_game(&self, index: usize) -> Option<&OwnGame> {
        let Item::Own(own) = self.items.get(index)? else { return None };
        self.own.games.get(*own)
    }

    pub fn collection(&self, index: usize) -> Option<&CollectionFile> {
        let Item::Collection(collection) = self.items.get(index)? else { return None };
        Some(&self.collections.get(*collection)?.file)
    }

    fn all_of(&self, entry: &'static GameEntry) -> impl Iterator<Item = &CollectionFile> {
        self.collections.iter().filter(move |it| it.entry.id == entry.id).map(|it| &it.file)
    }

    pub fn row(&self, index: usize) -> Option<Row<'_>> {
        Some(match *self.items.get(index)? {
            Item::Heading(text) => Row::Heading(text),
            Item::Remark(text) => Row::Remark(text),
            Item::Columns => Row::Columns,
            Item::Sample(file) => Row::File {
                name: file.path().to_string_lossy().into_owned(),
                about: sample_title(file).to_owned(),
            },
            Item::Collection(index) => {
                let Remembered { entry, file, is_missing } = &self.collections[index];
                let folder = file.path.parent().unwrap_or(&file.path).display();
                let state =
                    if *is_missing { "missing from" } else { &format!("{}, in", entry.title) };
                let name = file_name(&file.path.to_string_lossy()).to_owned();
                Row::File { name, about: format!("{state} {folder}") }
            }
            Item::AllCollections(entry) => Row::File {
                name: format!("All of {}", entry.title),
                about: words::count(self.all_of(entry).count(), "file", "files") + " as one list",
            },
            Item::Own(index) => Row::Own(&self.own.games[index]),
        })
    }

    pub fn target(&self, index: usize) -> Option<Target> {
        Some(match *self.items.get(index)? {
            Item::Heading(_) | Item::Remark(_) | Item::Columns => return None,
            Item::Sample(file) => {
                Target::Source(Source::new(&file.path().to_string_lossy(), file.contents()))
            }
            Item::Collection(index) => match &self.collections[index] {
                Remembered { file, is_missing: true, .. } => Target::Path(file.path.clone()),
                Remembered { entry, file, .. } => {
                    Target::Collections(entry, vec![file.path.clone()])
                }
            },
            Item::AllCollections(entry) => Target::Collections(
                entry,
                self.all_of(entry).map(|file| file.path.clone()).collect(),
            ),
            Item::Own(index) => Target::Path(self.own.games[index].saved.path()),
        })
    }
}
