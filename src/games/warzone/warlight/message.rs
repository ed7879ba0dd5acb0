//! The lines that a referee sends, read and written.

use std::fmt;
use std::str::{FromStr, SplitWhitespace};

use crate::text::excerpt;

/// The number that the protocol knows a territory by.
pub type RegionId = u32;

pub const NEUTRAL: &str = "neutral";
pub const PLACE: &str = "place_armies";
pub const ATTACK: &str = "attack/transfer";

/// One line from the referee. Times are in milliseconds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    TimeBank(u64),
    TimePerMove(u64),
    MaxRounds(u32),
    YourBot(String),
    OpponentBot(String),
    /// Each continent's number and bonus.
    SuperRegions(Vec<(u32, i32)>),
    /// Each region and its continent.
    Regions(Vec<(RegionId, u32)>),
    Neighbors(Vec<(RegionId, Vec<RegionId>)>),
    Wastelands(Vec<RegionId>),
    StartingRegions(Vec<RegionId>),
    StartingPickAmount(usize),
    Pick {
        time: u64,
        left: Vec<RegionId>,
    },
    OpponentStartingRegions(Vec<RegionId>),
    StartingArmies(u64),
    /// Each region in sight, with its owner's name and its armies.
    UpdateMap(Vec<(RegionId, String, u64)>),
    OpponentMoves(Vec<Move>),
    GoPlace {
        time: u64,
    },
    GoAttack {
        time: u64,
    },
}

/// An order as the protocol has it: a deploy if it has no source, and else an advance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub player: String,
    pub from: Option<RegionId>,
    pub to: RegionId,
    pub armies: u64,
}

/// What is wrong with a line, from either side.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProtocolError {
    #[error("\"{0}\" is not a line of the protocol")]
    UnknownLine(String),
    #[error("{0} is missing")]
    Missing(&'static str),
    #[error("found \"{found}\"; expected {expected}")]
    Unexpected { found: String, expected: String },
    #[error("the map has no region {0}")]
    UnknownRegion(RegionId),
    #[error("the map cannot be played: {0}")]
    BadMap(String),
}

impl ProtocolError {
    pub fn unexpected(found: &str, expected: impl Into<String>) -> Self {
        Self::Unexpected { found: excerpt(found).into_owned(), expected: expected.into() }
    }
}

/// The words of a line that have yet to be read.
pub struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    pub fn of(line: &'a str) -> Self {
        Self(line.split_whitespace())
    }

    pub fn read<T: FromStr>(&mut self, what: &'static str) -> Result<T, ProtocolError> {
        parse(self.0.next().ok_or(ProtocolError::Missing(what))?, what)
    }

    pub fn read_region(&mut self) -> Result<RegionId, ProtocolError> {
        self.read("a region")
    }

    /// A negative number counts as none, as it does in the contest.
    fn read_armies(&mut self) -> Result<u64, ProtocolError> {
        Ok(self.read::<i64>("a number of armies")?.try_into().unwrap_or(0))
    }

    pub fn read_move(&mut self) -> Result<Move, ProtocolError> {
        let player = self.read("a player")?;
        let from = match self.read::<String>("the kind of order")?.to_lowercase().as_str() {
            PLACE => None,
            ATTACK => Some(self.read_region()?),
            other => return Err(ProtocolError::unexpected(other, format!("{PLACE} or {ATTACK}"))),
        };
        Ok(Move { player, from, to: self.read_region()?, armies: self.read_armies()? })
    }

    /// Reads items to the end of the line.
    fn read_all<T>(
        &mut self,
        read: impl Fn(&mut Self) -> Result<T, ProtocolError>,
    ) -> Result<Vec<T>, ProtocolError> {
        std::iter::from_fn(|| self.0.clone().next().map(|_| read(self))).collect()
    }

    pub fn expect_end(mut self) -> Result<(), ProtocolError> {
        self.0.next().map_or(Ok(()), |extra| Err(ProtocolError::unexpected(extra, "no more")))
    }
}

fn parse<T: FromStr>(word: &str, what: &'static str) -> Result<T, ProtocolError> {
    word.parse().map_err(|_| ProtocolError::unexpected(word, what))
}

/// Whether the referee waits for an answer to this line, however faulty the rest of it is.
pub fn is_request(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    ["go", "pick_starting_region"].iter().any(|request| request.eq_ignore_ascii_case(first))
}

impl FromStr for Message {
    type Err = ProtocolError;

    fn from_str(line: &str) -> Result<Self, ProtocolError> {
        const TIME: &str = "a time in milliseconds";
        let words = &mut Words::of(line);
        let mut keyword = || words.0.next().unwrap_or_default().to_lowercase();
        let first = keyword();
        let has_second = matches!(first.as_str(), "settings" | "setup_map" | "go");
        let second = if has_second { keyword() } else { String::new() };
        let regions = |words: &mut Words<'_>| words.read_all(Words::read_region);
        Ok(match (first.as_str(), second.as_str()) {
            ("settings", "timebank") => Self::TimeBank(words.read(TIME)?),
            ("settings", "time_per_move") => Self::TimePerMove(words.read(TIME)?),
            ("settings", "max_rounds") => Self::MaxRounds(words.read("a number of rounds")?),
            ("settings", "your_bot") => Self::YourBot(words.read("a name")?),
            ("settings", "opponent_bot") => Self::OpponentBot(words.read("a name")?),
            ("settings", "starting_regions") => Self::StartingRegions(regions(words)?),
            ("settings", "starting_pick_amount") => {
                Self::StartingPickAmount(words.read("a number of picks")?)
            }
            ("settings", "starting_armies") => Self::StartingArmies(words.read_armies()?),
            ("setup_map", "super_regions") => Self::SuperRegions(
                words.read_all(|words| Ok((words.read("a continent")?, words.read("a bonus")?)))?,
            ),
            ("setup_map", "regions") => Self::Regions(
                words.read_all(|words| Ok((words.read_region()?, words.read("a continent")?)))?,
            ),
            ("setup_map", "neighbors") => Self::Neighbors(words.read_all(|words| {
                let (region, list): (_, String) = (words.read_region()?, words.read("a list")?);
                let others = list.split_terminator(',').map(|other| parse(other, "a region"));
                Ok((region, others.collect::<Result<_, _>>()?))
            })?),
            ("setup_map", "wastelands") => Self::Wastelands(regions(words)?),
            ("setup_map", "opponent_starting_regions") => {
                Self::OpponentStartingRegions(regions(words)?)
            }
            ("pick_starting_region", _) => {
                Self::Pick { time: words.read(TIME)?, left: regions(words)? }
            }
            ("update_map", _) => Self::UpdateMap(words.read_all(|words| {
                Ok((words.read_region()?, words.read("an owner")?, words.read_armies()?))
            })?),
            ("opponent_moves", _) => Self::OpponentMoves(words.read_all(Words::read_move)?),
            ("go", PLACE) => Self::GoPlace { time: words.read(TIME)? },
            ("go", ATTACK) => Self::GoAttack { time: words.read(TIME)? },
            _ => return Err(ProtocolError::UnknownLine(excerpt(line).into_owned())),
        })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TimeBank(time) => write!(f, "settings timebank {time}"),
            Self::TimePerMove(time) => write!(f, "settings time_per_move {time}"),
            Self::MaxRounds(rounds) => write!(f, "settings max_rounds {rounds}"),
            Self::YourBot(name) => write!(f, "settings your_bot {name}"),
            Self::OpponentBot(name) => write!(f, "settings opponent_bot {name}"),
            Self::SuperRegions(all) => {
                let items = all.iter().map(|(id, bonus)| format!("{id} {bonus}"));
                write_list(f, "setup_map super_regions", items)
            }
            Self::Regions(all) => {
                let items = all.iter().map(|(id, continent)| format!("{id} {continent}"));
                write_list(f, "setup_map regions", items)
            }
            Self::Neighbors(all) => {
                let items = all.iter().map(|(id, others)| {
                    format!("{id} {}", Vec::from_iter(others.iter().map(u32::to_string)).join(","))
                });
                write_list(f, "setup_map neighbors", items)
            }
            Self::Wastelands(ids) => write_list(f, "setup_map wastelands", ids),
            Self::StartingRegions(ids) => write_list(f, "settings starting_regions", ids),
            Self::StartingPickAmount(picks) => write!(f, "settings starting_pick_amount {picks}"),
            Self::Pick { time, left } => {
                write_list(f, &format!("pick_starting_region {time}"), left)
            }
            Self::OpponentStartingRegions(ids) => {
                write_list(f, "setup_map opponent_starting_regions", ids)
            }
            Self::StartingArmies(armies) => write!(f, "settings starting_armies {armies}"),
            Self::UpdateMap(all) => {
                let items = all.iter().map(|(id, owner, armies)| format!("{id} {owner} {armies}"));
                write_list(f, "update_map", items)
            }
            Self::OpponentMoves(moves) => write_list(f, "opponent_moves", moves),
            Self::GoPlace { time } => write!(f, "go {PLACE} {time}"),
            Self::GoAttack { time } => write!(f, "go {ATTACK} {time}"),
        }
    }
}

fn write_list(
    f: &mut fmt::Formatter<'_>,
    head: &str,
    items: impl IntoIterator<Item: fmt::Display>,
) -> fmt::Result {
    f.write_str(head)?;
    items.into_iter().try_for_each(|item| write!(f, " {item}"))
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player, from, to, armies } = self;
        match from {
            Some(from) => write!(f, "{player} {ATTACK} {from} {to} {armies}"),
            None => write!(f, "{player} {PLACE} {to} {armies}"),
        }
    }
}
