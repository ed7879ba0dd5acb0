//! The drills that have been begun: a file for each game, a line for each drill.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use super::{Store, write_store_file};
use crate::text::{FileError, Text, excerpt, words};

const KIND: &str = "drills";
const VERSION: u32 = 1;

/// For the name of each drill, in lower case, how often in a row it has been got right.
pub type Streaks = BTreeMap<String, u8>;

impl Store {
    pub fn drill_streaks(&self, game: &str) -> Result<Streaks, FileError> {
        let Some(path) = self.drills_path(game).filter(|path| path.exists()) else {
            return Ok(Streaks::new());
        };
        let text = Text::read(&path)?;
        let lines = text.after_header(KIND, VERSION)?.filter(|line| !line.is_comment());
        let streaks = lines.map(|line| {
            parse_streak(line.text).ok_or_else(|| {
                let cause = format!("found \"{}\"; expected STREAK DRILL", excerpt(line.text));
                text.error(Some(line.number), cause)
            })
        });
        streaks.collect()
    }

    /// `None` forgets the drill.
    pub fn set_drill_streak(
        &self,
        game: &str,
        drill: &str,
        streak: Option<u8>,
    ) -> Result<(), FileError> {
        let Some(path) = self.drills_path(game) else { return Ok(()) };
        let _lock = self.lock_exclusive()?;
        let mut streaks = self.drill_streaks(game)?;
        streaks.remove(drill);
        streaks.extend(streak.map(|streak| (drill.to_owned(), streak)));
        let mut file = format!("gameboard {KIND} {VERSION}\n");
        for (drill, streak) in streaks {
            let _ = writeln!(file, "{streak} {drill}");
        }
        write_store_file(&path, &file)
    }

    fn drills_path(&self, game: &str) -> Option<PathBuf> {
        Some(self.data()?.join(KIND).join(format!("{game}.txt")))
    }
}

fn parse_streak(line: &str) -> Option<(String, u8)> {
    let (streak, drill) = words::split_first(line);
    let drill = Vec::from_iter(drill.split_whitespace()).join(" ").to_lowercase();
    Some((drill, streak.parse().ok()?)).filter(|(drill, _)| !drill.is_empty())
}
