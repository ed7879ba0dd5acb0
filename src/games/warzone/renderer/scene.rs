//! What there is to show on a map, in terms that need no game.

use crate::games::warzone::map::TerritoryId;

/// The default is a bare map, coloured by continent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scene<'a> {
    /// One for each territory, or none before the territories are dealt.
    pub holdings: &'a [Holding],
    /// One for each territory, or none where there is no fog.
    pub visibility: &'a [Visibility],
    pub offers: &'a [Offer],
    /// The territories that have just changed hands.
    pub captured: &'a [TerritoryId],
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

/// How much of a territory's [`Holding`] is shown. All but the first are dimmed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Visible,
    /// The owner and the armies, as they were last seen.
    Remembered,
    OwnerOnly,
    Unknown,
}

/// A territory that can be picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub at: TerritoryId,
    /// Its place among the viewer's picks, from 1.
    pub rank: Option<usize>,
}

/// An order that sends armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrow {
    pub from: TerritoryId,
    pub to: TerritoryId,
    /// Written on the arrow where there is room. An arrow without a number is drawn faintly.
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

/// What a territory's land looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// In its continent's bright colour.
    Bare,
    Held(usize),
    Neutral,
    /// Out of sight, with the seat that is known to have held it.
    Fogged(Option<usize>),
    Offered {
        is_ranked: bool,
    },
}

impl Ground {
    pub fn is_dark(self) -> bool {
        matches!(self, Self::Neutral | Self::Fogged(_))
    }
}

impl Scene<'_> {
    pub(super) fn visibility_of(&self, id: TerritoryId) -> Visibility {
        self.visibility.get(id.index()).copied().unwrap_or_default()
    }

    /// `None` on a bare map, and where nothing is known.
    pub(super) fn holding(&self, id: TerritoryId) -> Option<Holding> {
        let holding = self.holdings.get(id.index()).copied();
        holding.filter(|_| self.visibility_of(id) != Visibility::Unknown)
    }

    /// Leaves offers aside.
    pub(super) fn ground(&self, id: TerritoryId) -> Ground {
        let seat = self.holding(id).and_then(|holding| holding.seat);
        match self.visibility_of(id) {
            _ if self.holdings.is_empty() => Ground::Bare,
            Visibility::Visible => seat.map_or(Ground::Neutral, Ground::Held),
            _ => Ground::Fogged(seat),
        }
    }
}
