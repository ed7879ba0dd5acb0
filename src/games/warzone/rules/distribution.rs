//! Who starts where.

use super::chance::Chance;
use super::options::Start;
use super::player::{PlayerId, place_holder};
use super::setup::{Deal, StartCounts, StartLayout};
use crate::games::warzone::map::{Map, TerritoryId};

/// A layout, and the territories that players get without picking.
pub struct Distribution {
    pub layout: StartLayout,
    pub owners: Vec<(TerritoryId, PlayerId)>,
}

impl Distribution {
    pub fn draw<C: Chance>(
        map: &Map,
        start: Start,
        counts: StartCounts,
        chance: &mut C,
    ) -> Result<Self, C::Error> {
        if start == Start::Dealt {
            let Deal { turn_order, owners } = chance.deal(map.len(), counts.players)?;
            let layout =
                StartLayout { turn_order, starts: 0, offers: Vec::new(), wastelands: Vec::new() };
            return Ok(Self { layout, owners: map.territories().zip(owners).collect() });
        }
        let layout = chance.lay_out(map, counts)?;
        let given = if start == Start::Random { layout.starts * counts.players } else { 0 };
        let takers = (0..given).map(|place| place_holder(&layout.turn_order, place, true));
        let owners = layout.offers.iter().copied().zip(takers).collect();
        Ok(Self { layout, owners })
    }
}
