//! What a list says of a game.

/// The columns of one game. What is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameInfo {
    /// The first player, and the other or the others.
    pub players: [String; 2],
    /// In a few characters, such as `40-24`.
    pub result: String,
    pub status: GameStatus,
    /// The tournament, the computer's level or the variant.
    pub event: String,
    pub date: String,
}

/// How a game stands at its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum GameStatus {
    /// By the first player.
    Won,
    /// By the first player.
    Lost,
    Drawn,
    /// Over, in a game that has no opponent.
    Ended,
    #[default]
    Unfinished,
    Unreadable,
}

impl GameStatus {
    /// The result of a finished game in which the first player's score compares so with the second's.
    pub fn of_lead(lead: std::cmp::Ordering) -> Self {
        match lead {
            std::cmp::Ordering::Greater => Self::Won,
            std::cmp::Ordering::Less => Self::Lost,
            std::cmp::Ordering::Equal => Self::Drawn,
        }
    }

    /// As tournaments write it.
    pub fn score(self) -> &'static str {
        match self {
            Self::Won => "1-0",
            Self::Lost => "0-1",
            other => other.word(),
        }
    }

    pub fn word(self) -> &'static str {
        ["won", "lost", "drawn", "ended", "unfinished", "unreadable"][self as usize]
    }
}

impl GameInfo {
    /// A game between two sides, of which neither is the person who sees the list.
    pub fn between(players: [String; 2], status: GameStatus, event: String) -> Self {
        let result = status.score().to_owned();
        Self { players, result, status, event, date: String::new() }
    }

    /// A game of one person against the computer, in which `status` is the person's.
    pub fn against_computer(level: String, status: GameStatus) -> Self {
        Self {
            players: ["You", "Computer"].map(str::to_owned),
            result: status.word().to_owned(),
            status,
            event: level,
            date: String::new(),
        }
    }
}
