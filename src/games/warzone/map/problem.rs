//! What can be wrong with a map.

use std::fmt;

/// One fault in a map, with the names and the line that it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(super) fault: Fault,
    line: Option<usize>,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NotAMap,
    MissingSection,
    NoContinents,
    NoTerritories,
    BadContinentLine,
    BadTerritoryLine,
    BadBorderLine,
    DuplicateContinent,
    DuplicateTerritory,
    TerritoryInTwoContinents,
    UnknownContinent,
    UnknownNeighbour,
    EmptyContinent,
    ContinentNotConnected,
    MapNotConnected,
}

/// One of the three things that validation checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MapCheck {
    MapConnected,
    ContinentsConnected,
    OneContinentEach,
}

impl MapCheck {
    pub const ALL: [Self; 3] =
        [Self::MapConnected, Self::ContinentsConnected, Self::OneContinentEach];

    pub fn failed_by(problems: &[Problem]) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|&check| problems.iter().any(|it| check.covers(it.fault)))
    }

    fn covers(self, fault: Fault) -> bool {
        match self {
            Self::MapConnected => fault == Fault::MapNotConnected,
            Self::ContinentsConnected => {
                matches!(fault, Fault::ContinentNotConnected | Fault::EmptyContinent)
            }
            Self::OneContinentEach => {
                matches!(fault, Fault::TerritoryInTwoContinents | Fault::UnknownContinent)
            }
        }
    }
}

impl fmt::Display for MapCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MapConnected => "the map is connected",
            Self::ContinentsConnected => "each continent is connected",
            Self::OneContinentEach => "each territory is in exactly one continent",
        })
    }
}

impl Problem {
    pub(super) fn new(fault: Fault, line: Option<usize>, message: String) -> Self {
        Self { fault, line, message }
    }

    pub(super) fn not_a_map(line: Option<usize>, cause: String) -> Self {
        Self::new(Fault::NotAMap, line, cause)
    }

    /// The line of the file, counted from 1, unless the whole map is at fault.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn message(&self) -> &str {
        &self.message
    }

    /// Whether lenient validation makes do with a warning.
    pub fn is_forgivable(&self) -> bool {
        self.remedy().is_some()
    }

    /// The warning that stands for this problem once it is forgiven.
    pub(super) fn forgiven(mut self) -> Self {
        self.message.extend(self.remedy());
        self
    }

    fn remedy(&self) -> Option<&'static str> {
        match self.fault {
            Fault::UnknownNeighbour => Some(" (border dropped)"),
            Fault::EmptyContinent => Some(" (continent dropped)"),
            Fault::ContinentNotConnected => Some(" (played as it is)"),
            _ => None,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
