//! A stage: a maze with a speed and a number of meals that clears it, and the file that holds it.

mod campaign;
mod maze;

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::options::{Level, OptionError, Pieces, UpTo, Variant, parse_switch};
use super::rules::Snake;
use crate::text::{FileError, Line, Source, Text, excerpt, words};
pub use campaign::Campaign;
use maze::{MAX_SIDE, Maze, MazeError, MazeFault};

/// In the order of their names.
static BUNDLED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/maps/snake");
const KIND: &str = "stage";
const VERSION: u32 = 1;
const MAX_NAME_CHARACTERS: usize = 24;
/// A record has no sections within its own, so there each row of the map follows this word.
const ROW: &str = "row";

/// Why some lines are not a stage, and the number of the one at fault.
#[derive(Debug, thiserror::Error)]
#[error("{fault}")]
pub struct StageError {
    line: Option<usize>,
    fault: StageFault,
}

#[derive(Debug, thiserror::Error)]
enum StageFault {
    #[error("found \"{0}\"; expected name, level, goal, food, wrap or [map]")]
    UnknownKey(String),
    #[error("found \"{0}\"; {1}")]
    Value(String, OptionError),
    #[error("a name has from 1 to {MAX_NAME_CHARACTERS} characters")]
    Name,
    #[error("there is no map; expected [map] and its rows")]
    NoMap,
    #[error("a goal of {goal} needs {} cells outside dead ends, and the map has {room}", 2 * goal)]
    Goal { goal: usize, room: usize },
    #[error(transparent)]
    Maze(MazeFault),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    settings: Settings,
    pub maze: Maze,
}

/// The lines above the map.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Settings {
    name: String,
    level: Level,
    goal: UpTo<200>,
    food: Pieces,
    wrap: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "Own stage".to_owned(),
            level: UpTo::fixed(3),
            goal: UpTo::fixed(10),
            food: UpTo::fixed(2),
            wrap: false,
        }
    }
}

impl Settings {
    fn read(&mut self, line: &str) -> Result<(), StageFault> {
        let (key, value) = words::split_first(line);
        let refuse = |cause| StageFault::Value(excerpt(line).into_owned(), cause);
        match key.to_lowercase().as_str() {
            "name" => {
                self.name = Vec::from_iter(value.split_whitespace()).join(" ");
                if !(1..=MAX_NAME_CHARACTERS).contains(&self.name.chars().count()) {
                    return Err(StageFault::Name);
                }
            }
            "level" => self.level = value.parse().map_err(refuse)?,
            "goal" => self.goal = value.parse().map_err(refuse)?,
            "food" => self.food = value.parse().map_err(refuse)?,
            "wrap" => self.wrap = parse_switch(value).map_err(refuse)?,
            _ => return Err(StageFault::UnknownKey(excerpt(line).into_owned())),
        }
        Ok(())
    }
}

impl Stage {
    pub fn bundled_count() -> usize {
        BUNDLED.files().count()
    }

    /// The bundled stage `number`, counted from 1.
    pub fn bundled(number: usize) -> Option<Self> {
        let file = BUNDLED.files().nth(number.checked_sub(1)?)?;
        let source = Source::new(&file.path().to_string_lossy(), file.contents());
        Self::from_text(source.text().ok()?).ok()
    }

    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::from_text(&Text::read(path)?)
    }

    pub fn from_text(text: &Text) -> Result<Self, FileError> {
        Self::parse(text.after_header(KIND, VERSION)?)
            .map_err(|error| text.error(error.line, error.to_string()))
    }

    /// Reads what [`Stage::lines`] wrote.
    pub fn from_lines(lines: &[String]) -> Result<Self, StageError> {
        Self::parse(lines.iter().zip(1..).map(|(text, number)| Line { number, text }))
    }

    /// The stage as a record holds it.
    pub fn lines(&self) -> Vec<String> {
        let Settings { name, level, goal, food, wrap } = &self.settings;
        let settings = [
            format!("name {name}"),
            format!("level {}", level.get()),
            format!("goal {}", goal.get()),
            format!("food {}", food.get()),
        ];
        let wrap = wrap.then(|| "wrap on".to_owned());
        let rows = self.maze.rows().map(|row| format!("{ROW} {row}"));
        settings.into_iter().chain(wrap).chain(rows).collect()
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    /// How many meals clear it.
    pub fn goal(&self) -> usize {
        self.settings.goal.get()
    }

    pub fn variant(&self) -> Variant {
        Variant {
            rules: self.maze.rules().with_food(self.settings.food.get()),
            level: self.settings.level,
            obstacles: false,
            bonus: true,
            speed_up: false,
        }
    }

    /// The snake at its start, without food.
    pub fn snake(&self) -> Snake {
        self.maze.snake(self.settings.food.get())
    }

    fn parse<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Self, StageError> {
        let mut settings = Settings::default();
        let mut rows = Vec::new();
        let mut is_in_map = false;
        for line in lines {
            match words::split_first(line.text) {
                _ if rows.len() > MAX_SIDE => break,
                // A row may begin with a wall, so the map has no comments.
                _ if is_in_map => rows.push(line),
                _ if line.is_comment() => {}
                _ if line.opens_section("map") => is_in_map = true,
                (key, text) if key.eq_ignore_ascii_case(ROW) => rows.push(Line { text, ..line }),
                _ => settings
                    .read(line.text)
                    .map_err(|fault| StageError { line: Some(line.number), fault })?,
            }
        }
        let Some(first) = rows.first() else {
            return Err(StageError { line: None, fault: StageFault::NoMap });
        };
        let picture = Vec::from_iter(rows.iter().map(|row| row.text));
        let maze = Maze::parse(&picture, settings.wrap).map_err(|MazeError(row, fault)| {
            StageError { line: Some(rows[row].number), fault: StageFault::Maze(fault) }
        })?;
        let (goal, room) = (settings.goal.get(), maze.room());
        if 2 * goal > room {
            let fault = StageFault::Goal { goal, room };
            return Err(StageError { line: Some(first.number), fault });
        }
        Ok(Self { settings, maze })
    }
}
