//! Which games a list shows, and in what order.

use crate::collection::{Field, PackedGame, fold};
use crate::session::GameStatus;

/// A column of a list of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Players,
    Result,
    Event,
    Date,
}

impl Column {
    pub const ALL: [Self; 4] = [Self::Players, Self::Result, Self::Event, Self::Date];

    pub fn name(self) -> &'static str {
        ["Players", "Result", "Event", "Date"][self as usize]
    }

    /// What `game` sorts by.
    pub fn key(self, game: &PackedGame) -> (Option<(GameStatus, u32)>, &str) {
        match self {
            Self::Players => (None, game.folded()),
            Self::Result => {
                let mut numbers = game.get(Field::Result).split(|c: char| !c.is_ascii_digit());
                let score = numbers.find_map(|number| number.parse().ok()).unwrap_or(0);
                (Some((game.status, u32::MAX - score)), "")
            }
            Self::Event => (None, game.folded_from(Field::Event)),
            Self::Date => (None, game.folded_from(Field::Date)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    /// `None` leaves the games as they come.
    pub column: Option<Column>,
    pub is_reversed: bool,
}

impl Order {
    /// The order after a click on a heading: by that column, then reversed, then as they come.
    pub fn after_click(self, column: Column) -> Self {
        match (self.column == Some(column), self.is_reversed) {
            (true, true) => Self::default(),
            (is_reversed, _) => Self { column: Some(column), is_reversed },
        }
    }
}

/// Which parts of the library show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    Everything,
    Saved,
    Deleted,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Folded. A game must have them all.
    words: Vec<String>,
    pub status: Option<GameStatus>,
    /// The id of a game.
    pub game: Option<&'static str>,
    pub scope: Scope,
    pub order: Order,
}

impl Query {
    pub fn search_for(&mut self, typed: &str) {
        self.words = fold(typed).split_whitespace().map(str::to_owned).collect();
        self.words.sort_unstable();
        self.words.dedup();
    }

    /// Whether it leaves games out by what is in them.
    pub fn is_filtering(&self) -> bool {
        !self.words.is_empty() || self.status.is_some()
    }

    /// Whether each word is in one of these folded texts.
    pub fn finds(&self, texts: &[&str]) -> bool {
        self.words.iter().all(|word| texts.iter().any(|text| text.contains(word.as_str())))
    }

    /// `name` is folded.
    pub fn accepts(&self, game: &PackedGame, name: &str) -> bool {
        self.status.is_none_or(|status| status == game.status) && self.finds(&[game.folded(), name])
    }
}
