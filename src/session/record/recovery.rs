//! Reading a record whose end was lost, as after a power cut.

use std::path::Path;

use super::{Record, split_entry};
use crate::session::inputs::{INPUT_MARK, LINE_MARK};
use crate::text::{FileError, Source, words};

impl Record {
    /// Reads the record in a file, as far as it is whole.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let source = Source::read(path)?;
        Self::find_in(&source).unwrap_or_else(|| Self::parse(source.text()?))
    }

    /// The record in `source`, as far as it is whole. `None` if it is another kind of file.
    pub fn find_in(source: &Source) -> Option<Result<Self, FileError>> {
        match source.text() {
            Ok(text) if Self::is_in(text) => {
                Some(Self::parse(text).or_else(|problem| recover(source).ok_or(problem)))
            }
            Ok(_) => None,
            Err(_) => recover(source).map(Ok),
        }
    }

    /// What to tell the player, if the end of the file was lost.
    pub fn recovery_notice(&self) -> Option<String> {
        let file = self.origin.recovered_from.as_ref()?;
        Some(format!(
            "{file} is cut short. This is a copy, up to its last whole move; the file is left as it is."
        ))
    }

    /// Makes this record give the same notice as the one that it is replayed from.
    pub(in crate::session) fn inherit_notice(&mut self, source: &Self) {
        self.origin.recovered_from.clone_from(&source.origin.recovered_from);
    }
}

/// The last move may still lack an input, which only its game can tell.
fn recover(source: &Source) -> Option<Record> {
    let written = source.bytes().split(|&byte| byte == 0).next()?;
    let (lines, partial) = written.split_at(written.iter().rposition(|&byte| byte == b'\n')? + 1);
    let parse = |ending: &str| {
        let mended = Source::new(source.name(), [lines, ending.as_bytes()].concat());
        Record::parse(mended.text().ok()?).ok()
    };
    let mut record = match parse(Record::END) {
        Some(mut record) => {
            let is_cut = match partial.first() {
                Some(&byte) => matches!(char::from(byte), ' ' | '\t' | INPUT_MARK | LINE_MARK),
                None => record.entries().next_back().is_some_and(ends_in_list),
            };
            if is_cut {
                record.pop();
            }
            record
        }
        // The zeros may have come after a whole record.
        None => parse("").filter(|_| partial.is_empty())?,
    };
    record.origin.recovered_from = Some(source.name().to_owned());
    Some(record)
}

/// Nothing marks the last line of a list, so one that ends the file may have lost some.
fn ends_in_list(entry: &str) -> bool {
    split_entry(entry).1.lines().next_back().is_some_and(|line| {
        line.trim_start()
            .strip_prefix(INPUT_MARK)
            .is_none_or(|input| words::split_first(input).1.is_empty())
    })
}
