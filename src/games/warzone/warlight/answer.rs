//! A bot's answers, read and written, and the numbers by which they name territories.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::message::{ATTACK, Move, PLACE, ProtocolError, RegionId, Words};
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::{Amount, Order};

pub const NO_MOVES: &str = "No moves";
/// The contest's engine reads no more of an answer.
const MAX_ORDERS: usize = 51;

/// Which of a round's two requests is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Place,
    Attack,
}

/// The protocol's number for each territory of a map.
pub struct Numbering {
    regions: Vec<RegionId>,
    territories: HashMap<RegionId, TerritoryId>,
}

impl Numbering {
    /// `regions` has a number for each territory, in the order of the map.
    pub fn new(map: &Map, regions: impl IntoIterator<Item = RegionId>) -> Self {
        let regions = Vec::from_iter(regions.into_iter().take(map.len()));
        Self { territories: regions.iter().copied().zip(map.territories()).collect(), regions }
    }

    pub fn region(&self, territory: TerritoryId) -> RegionId {
        self.regions[territory.index()]
    }

    pub fn regions(&self, territories: &[TerritoryId]) -> Vec<RegionId> {
        territories.iter().map(|&territory| self.region(territory)).collect()
    }

    pub fn territory(&self, region: RegionId) -> Result<TerritoryId, ProtocolError> {
        self.territories.get(&region).copied().ok_or(ProtocolError::UnknownRegion(region))
    }

    pub fn territories(&self, regions: &[RegionId]) -> Result<Vec<TerritoryId>, ProtocolError> {
        regions.iter().map(|&region| self.territory(region)).collect()
    }

    pub fn order(&self, given: &Move) -> Result<Order, ProtocolError> {
        let (armies, to) = (Amount::UpTo(given.armies), self.territory(given.to)?);
        Ok(match given.from {
            Some(from) => Order::Advance { armies, from: self.territory(from)?, to },
            None => Order::Deploy { armies, to },
        })
    }

    /// `None` unless it is a deploy or an advance of a stated number.
    pub fn to_move(&self, player: &str, order: Order) -> Option<Move> {
        let (Order::Deploy { armies: Amount::UpTo(armies), to }
        | Order::Advance { armies: Amount::UpTo(armies), to, .. }) = order
        else {
            return None;
        };
        let from = order.origin().map(|from| self.region(from));
        Some(Move { player: player.to_owned(), from, to: self.region(to), armies })
    }

    pub fn read_pick(
        &self,
        line: &str,
        left: &[TerritoryId],
    ) -> Result<TerritoryId, ProtocolError> {
        let pick = line.trim().parse().ok().and_then(|region| self.territory(region).ok());
        pick.filter(|pick| left.contains(pick))
            .ok_or_else(|| ProtocolError::unexpected(line, "one of the regions that are left"))
    }

    /// Each order of an answer, or what is wrong with it. Orders for no armies are left out.
    pub fn read_orders(
        &self,
        line: &str,
        player: &str,
        phase: Phase,
    ) -> Vec<Result<Order, ProtocolError>> {
        if line.trim().eq_ignore_ascii_case(NO_MOVES) {
            return Vec::new();
        }
        let read = |text: &str| {
            let mut words = Words::of(text);
            let given = words.read_move().and_then(|given| words.expect_end().map(|()| given));
            let given = given.ok().filter(|given| {
                given.player.eq_ignore_ascii_case(player)
                    && given.from.is_some() == (phase == Phase::Attack)
            });
            let given = given.ok_or_else(|| {
                let form = match phase {
                    Phase::Place => format!("{PLACE} REGION ARMIES"),
                    Phase::Attack => format!("{ATTACK} FROM TO ARMIES"),
                };
                ProtocolError::unexpected(text, format!("\"{player} {form}\" or \"{NO_MOVES}\""))
            })?;
            self.order(&given).map(|order| (given.armies > 0).then_some(order))
        };
        let texts = line.split(',').map(str::trim).filter(|text| !text.is_empty());
        texts.take(MAX_ORDERS).filter_map(|text| read(text).transpose()).collect()
    }
}

/// Moves between the same regions become one, and the smallest are dropped if there are too many.
pub fn write_moves(moves: impl IntoIterator<Item = Move>) -> String {
    let (mut merged, mut places) = (Vec::<Move>::new(), HashMap::default());
    for given in moves.into_iter().filter(|given| given.armies > 0) {
        let place = *places.entry((given.from, given.to)).or_insert(merged.len());
        match merged.get_mut(place) {
            Some(first) => first.armies += given.armies,
            None => merged.push(given),
        }
    }
    let mut kept = Vec::from_iter(0..merged.len());
    kept.sort_by_key(|&place| Reverse(merged[place].armies));
    kept.truncate(MAX_ORDERS);
    kept.sort_unstable();
    if kept.is_empty() {
        return NO_MOVES.to_owned();
    }
    Vec::from_iter(kept.into_iter().map(|place| merged[place].to_string())).join(",")
}
