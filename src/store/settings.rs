//! `settings.toml`: a section for the application and one for each game.

use std::ops::Range;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{Document, DocumentMut, Item, Table, Value};

use super::{Store, write_store_file};
use crate::text::{FileError, Text, check_version};

const VERSION: u32 = 1;

/// The settings as they were at launch, with the changes made since.
pub struct Settings {
    store: Store,
    /// The file as read, which knows its line numbers.
    at_launch: Option<Document<String>>,
    changes: DocumentMut,
    problems: Vec<FileError>,
    /// Why the latest change is not in the file.
    unsaved: Option<FileError>,
}

impl Settings {
    pub fn load(store: &Store) -> Self {
        let mut settings = Self {
            store: store.clone(),
            at_launch: None,
            changes: DocumentMut::new(),
            problems: Vec::new(),
            unsaved: None,
        };
        match settings.read() {
            Ok(document) => settings.at_launch = Some(document),
            Err(problem) => settings.problems.push(problem),
        }
        settings
    }

    /// A section as a flat struct with `#[serde(default)]`. A bad value is reported and skipped.
    pub fn get<T: DeserializeOwned + Default>(&mut self, section: &str) -> T {
        let mut accepted = DocumentMut::new();
        let from_file = self.at_launch.as_ref().and_then(|document| find(document, section));
        let entries = from_file.into_iter().chain(self.changes.get(section));
        for (key, item) in entries.filter_map(Item::as_table_like).flat_map(|table| table.iter()) {
            let key = key.to_lowercase();
            let lower_case = item.as_str().map(|word| toml_edit::value(word.to_lowercase()));
            match check::<T>(&key, item.clone()).or_else(|e| check::<T>(&key, lower_case.ok_or(e)?))
            {
                Ok(item) => accepted[&key] = item,
                Err(error) => {
                    let cause = error.message();
                    let raw = self.at_launch.as_ref().map_or("", Document::raw);
                    self.problems.push(self.error(raw, item.span(), format!("{key}: {cause}")));
                }
            }
        }
        toml_edit::de::from_document(accepted).unwrap_or_default()
    }

    /// Writes the values that differ from what [`Settings::get`] gives, and leaves the rest of the
    /// file, its comments and another copy's changes alone. They hold for this run in any case.
    pub fn set<T: Serialize + DeserializeOwned + Default>(&mut self, section: &str, new: &T) {
        let old: T = self.get(section);
        let [old, new] =
            [&old, new].map(|value| toml_edit::ser::to_document(value).unwrap_or_default());
        let differs =
            |key: &str, item: &Item| old.get(key).map(Item::to_string) != Some(item.to_string());
        let changed: Vec<_> = new.iter().filter(|(key, item)| differs(key, item)).collect();
        if changed.is_empty() {
            return;
        }
        merge(&mut self.changes, section, &changed);
        let Some(path) = self.path() else { return };
        let written = self.store.lock_exclusive().and_then(|_lock| {
            let mut file = self.read()?.into_mut();
            if find(&file, "version").is_none() {
                file["version"] = toml_edit::value(i64::from(VERSION));
            }
            merge(&mut file, section, &changed);
            write_store_file(&path, &file.to_string())
        });
        self.unsaved = written.err();
    }

    /// Why a change could not be written, once.
    pub fn take_unsaved(&mut self) -> Option<FileError> {
        self.unsaved.take()
    }

    /// What went wrong since this was last called.
    pub fn take_problems(&mut self) -> Vec<FileError> {
        std::mem::take(&mut self.problems)
    }

    fn path(&self) -> Option<PathBuf> {
        Some(self.store.0.as_ref()?.config.join("settings.toml"))
    }

    fn read(&self) -> Result<Document<String>, FileError> {
        let raw = match self.path().filter(|path| path.exists()) {
            Some(path) => Text::read(&path)?.as_str().to_owned(),
            None => String::new(),
        };
        let document = Document::parse(raw.clone())
            .map_err(|error| self.error(&raw, error.span(), error.message().to_owned()))?;
        if let Some(version) = find(&document, "version") {
            let number = version.as_integer().and_then(|number| u64::try_from(number).ok());
            let refuse = |cause| self.error(&raw, version.span(), cause);
            let number =
                number.ok_or_else(|| refuse(format!("version: expected the number {VERSION}")))?;
            check_version(number, VERSION).map_err(|error| refuse(error.to_string()))?;
        }
        Ok(document)
    }

    fn error(&self, raw: &str, span: Option<Range<usize>>, cause: String) -> FileError {
        let line =
            span.and_then(|span| raw.get(..span.start)).map(|before| before.split('\n').count());
        FileError::new(
            &self.path().unwrap_or_default().to_string_lossy(),
            line,
            cause.replace('\n', "; "),
        )
    }
}

/// `item`, if `T` accepts it as the value of `key`.
fn check<T: DeserializeOwned>(key: &str, item: Item) -> Result<Item, toml_edit::de::Error> {
    let mut alone = DocumentMut::new();
    alone[key] = item.clone();
    toml_edit::de::from_document::<T>(alone)?;
    Ok(item)
}

fn find<'a>(table: &'a Table, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

/// `key` in the letter case that the table uses for it.
fn spelling(table: &Table, key: &str) -> String {
    let mut keys = table.iter().map(|(found, _)| found);
    keys.find(|found| found.eq_ignore_ascii_case(key)).unwrap_or(key).to_owned()
}

fn merge(document: &mut DocumentMut, section: &str, changed: &[(&str, &Item)]) {
    let section = spelling(document, section);
    let mut table = std::mem::take(&mut document[&section]).into_table().unwrap_or_default();
    for &(key, item) in changed {
        let key = spelling(&table, key);
        let mut item = item.clone();
        let comments = table.get(&key).and_then(Item::as_value).map(Value::decor);
        if let (Some(value), Some(comments)) = (item.as_value_mut(), comments) {
            *value.decor_mut() = comments.clone();
        }
        table[&key] = item;
    }
    document[&section] = Item::Table(table);
}
