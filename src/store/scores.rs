//! High scores: a file for each game, a table for each set of options.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use jiff::ZonedDateTime;
use jiff::civil::Date;

use super::{Store, write_store_file};
use crate::text::{FileError, Text, excerpt, words};

const KIND: &str = "scores";
const VERSION: u32 = 1;
const MAX_PLACES: usize = 10;

/// One place in a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: u64,
    pub date: Date,
    table: String,
}

impl Store {
    /// The best scores in one table, highest first.
    pub fn scores(&self, game: &str, table: &str) -> Result<Vec<Score>, FileError> {
        Ok(self.score_tables(game)?.remove(&table_name(table)).unwrap_or_default())
    }

    /// The same for every table, by its name in lower case.
    pub fn score_tables(&self, game: &str) -> Result<BTreeMap<String, Vec<Score>>, FileError> {
        let mut scores = self.read_scores(game)?;
        scores.sort_by_key(|score| Reverse(score.points));
        let mut tables = BTreeMap::<_, Vec<_>>::new();
        for score in scores {
            tables.entry(score.table.clone()).or_default().push(score);
        }
        Ok(tables)
    }

    /// Enters a score, and returns its place from 0 if it made the table.
    pub fn add_score(
        &self,
        game: &str,
        table: &str,
        points: u64,
    ) -> Result<Option<usize>, FileError> {
        let Some(path) = self.scores_path(game) else { return Ok(None) };
        let _lock = self.lock_exclusive()?;
        let table = table_name(table);
        let (mut ranked, others): (Vec<_>, Vec<_>) =
            self.read_scores(game)?.into_iter().partition(|score| score.table == table);
        ranked.sort_by_key(|score| Reverse(score.points));
        let place = ranked.partition_point(|score| score.points >= points);
        if place >= MAX_PLACES {
            return Ok(None);
        }
        ranked.insert(place, Score { points, date: ZonedDateTime::now().date(), table });
        ranked.truncate(MAX_PLACES);

        let mut file = format!("gameboard {KIND} {VERSION}\n");
        for Score { points, date, table } in others.iter().chain(&ranked) {
            let _ = writeln!(file, "{points} {date} {table}");
        }
        write_store_file(&path, &file)?;
        Ok(Some(place))
    }

    fn scores_path(&self, game: &str) -> Option<PathBuf> {
        Some(self.data()?.join("scores").join(format!("{game}.txt")))
    }

    fn read_scores(&self, game: &str) -> Result<Vec<Score>, FileError> {
        let Some(path) = self.scores_path(game).filter(|path| path.exists()) else {
            return Ok(Vec::new());
        };
        let text = Text::read(&path)?;
        let scores = text.after_header(KIND, VERSION)?.map(|line| {
            parse_score(line.text).ok_or_else(|| {
                let cause =
                    format!("found \"{}\"; expected POINTS DATE OPTIONS", excerpt(line.text));
                text.error(Some(line.number), cause)
            })
        });
        scores.collect()
    }
}

fn parse_score(line: &str) -> Option<Score> {
    let (points, rest) = words::split_first(line);
    let (date, table) = words::split_first(rest);
    Some(Score { points: points.parse().ok()?, date: date.parse().ok()?, table: table_name(table) })
}

fn table_name(table: &str) -> String {
    table.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
