//! What there is to show on a map, in terms that need no game.

use crate::games::warzone::map::TerritoryId;

/// The default is a bare map, coloured by continent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene<'a> {
    /// One for each territory, or none before the territories are dealt.
    pub holdings: &'a [Holding],
    /// It is highlighted, and so are its neighbours and the lanes to them.
    pub selected: Option<TerritoryId>,
    /// Where an order from `selected` would go.
    pub target: Option<TerritoryId>,
    pub arrows: &'a [Arrow],
    pub flash: Option<Flash>,
    /// Colours the land as on a bare map, leaving the marks to tell the owners.
    pub by_continent: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Holding {
    /// The owner's seat, if there is an owner.
    pub seat: Option<usize>,
    pub armies: u64,
}

/// An order that sends armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub from: TerritoryId,
    pub to: TerritoryId,
    /// Written on the arrow where there is room.
    pub armies: Option<u64>,
    /// The seat that attacks; `None` for a move within one's own land.
    pub attacker: Option<usize>,
}

/// A battle being fought.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    pub at: TerritoryId,
    /// From 0 to 1.
    pub progress: f32,
}
