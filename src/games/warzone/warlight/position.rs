//! What a bot knows of its game, put together from the referee's lines.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::answer::Numbering;
use super::message::{Move, NEUTRAL, ProtocolError, RegionId};
use crate::games::warzone::map::{Map, NumberedMap, Region, Strictness, SuperRegion, TerritoryId};
use crate::games::warzone::rules::{
    Amount, Armies, DEFENDER_HITS, Occupant, Order, PlayerId, PlayerView, Rules, Sight,
    StartLayout, TurnLimit, War,
};

/// What the referee says before the first round.
#[derive(Default)]
pub struct Setup {
    pub max_rounds: Option<u32>,
    pub super_regions: Vec<(u32, i32)>,
    pub regions: Vec<(RegionId, u32)>,
    pub neighbors: Vec<(RegionId, Vec<RegionId>)>,
    pub wastelands: Vec<RegionId>,
    pub offers: Vec<RegionId>,
    /// How many each player gets.
    pub starts: usize,
    pub own_picks: Vec<RegionId>,
}

impl Setup {
    pub fn map(&self) -> Result<Map, ProtocolError> {
        let mut neighbors = HashMap::<_, Vec<_>>::default();
        for (region, others) in &self.neighbors {
            neighbors.entry(region).or_default().extend(others);
        }
        let super_regions = self.super_regions.iter().map(|&(id, bonus)| SuperRegion { id, bonus });
        let regions = self.regions.iter().map(|(id, super_region)| Region {
            id: *id,
            super_region: *super_region,
            neighbors: neighbors.remove(id).unwrap_or_default(),
        });
        let map =
            NumberedMap { super_regions: super_regions.collect(), regions: regions.collect() };
        match map.draft(1).validate(Strictness::Lenient) {
            Ok((map, _)) => Ok(map),
            Err(problems) => {
                let first = problems.first().map(|problem| problem.message().to_owned());
                Err(ProtocolError::BadMap(first.unwrap_or_default()))
            }
        }
    }
}

/// The game as far as the bot has been told. The bot is the first player.
pub struct Position {
    war: War,
    pub numbering: Numbering,
    own: PlayerId,
    opponent: PlayerId,
    /// The territories that fell out of sight in the last round, with the armies that they had.
    lost: HashMap<TerritoryId, Armies>,
}

impl Position {
    /// The board in turn 0, with the bot's own picks on it and the offers that are `left`.
    pub fn new(setup: &Setup, left: &[RegionId]) -> Result<Self, ProtocolError> {
        let map = setup.map()?;
        let numbering = Numbering::new(&map, setup.regions.iter().map(|&(id, _)| id));
        let turn_order = Vec::from_iter(PlayerId::all(2));
        let (own, opponent) = (turn_order[0], turn_order[1]);
        let mut offers = numbering.territories(left)?;
        offers.sort_unstable();
        offers.dedup();
        let to_pick = setup.starts.saturating_sub(setup.own_picks.len());
        let layout = StartLayout {
            turn_order,
            starts: to_pick.min(offers.len() / 2).max(1),
            offers,
            wastelands: numbering.territories(&setup.wastelands)?,
        };
        let turn_limit = setup.max_rounds.map_or(TurnLimit::Auto, TurnLimit::After);
        let war = War::laid_out(Arc::new(map), Rules { turn_limit, ..Rules::WARLIGHT }, layout);
        let mut position = Self { war, numbering, own, opponent, lost: HashMap::default() };
        position.give_starts(own, &setup.own_picks)?;
        Ok(position)
    }

    /// The same while the picks go on, when an offer that is gone must be the opponent's.
    pub fn while_picking(setup: &Setup, left: &[RegionId]) -> Result<Self, ProtocolError> {
        let mut position = Self::new(setup, left)?;
        let others: HashSet<_> = left.iter().chain(&setup.own_picks).collect();
        let gone = setup.offers.iter().copied().filter(|offer| !others.contains(offer));
        position.learn_opponent_starts(&Vec::from_iter(gone))?;
        Ok(position)
    }

    pub fn view(&self) -> PlayerView<'_> {
        self.war.view(self.own)
    }

    pub fn learn_opponent_starts(&mut self, regions: &[RegionId]) -> Result<(), ProtocolError> {
        self.give_starts(self.opponent, regions)
    }

    fn give_starts(&mut self, player: PlayerId, regions: &[RegionId]) -> Result<(), ProtocolError> {
        let start = Occupant { owner: Some(player), armies: self.war.rules().start_armies };
        for territory in self.numbering.territories(regions)? {
            self.war.learn_occupant(territory, start);
        }
        Ok(())
    }

    /// Takes in all that is in sight. A territory of the bot's that is not among it has fallen.
    pub fn learn_map(
        &mut self,
        own_name: &str,
        regions: &[(RegionId, String, Armies)],
    ) -> Result<(), ProtocolError> {
        let occupants = regions.iter().map(|&(region, ref name, armies)| {
            let owner = if name.eq_ignore_ascii_case(own_name) { self.own } else { self.opponent };
            let owner = (!name.eq_ignore_ascii_case(NEUTRAL)).then_some(owner);
            Ok((self.numbering.territory(region)?, Occupant { owner, armies }))
        });
        let occupants = occupants.collect::<Result<Vec<_>, ProtocolError>>()?;
        let board = self.war.board();
        self.lost = board.territories_of(self.own).map(|own| (own, board.armies(own))).collect();
        for (territory, occupant) in occupants {
            self.lost.remove(&territory);
            self.war.learn_occupant(territory, occupant);
        }
        for territory in Vec::from_iter(self.lost.keys().copied()) {
            self.give_to_opponent(territory, 1);
        }
        Ok(())
    }

    /// Takes in the opponent's orders, and what they tell of territories that are out of sight.
    pub fn learn_moves(&mut self, moves: &[Move]) -> Result<(), ProtocolError> {
        let orders = moves.iter().map(|given| self.numbering.order(given));
        let orders = orders.collect::<Result<Vec<_>, _>>()?;
        self.war.learn_orders(self.own, self.opponent, &orders);
        for order in orders {
            let Order::Advance { armies: Amount::UpTo(sent), from, to } = order else { continue };
            if self.view().sight(from) == Sight::Hidden && self.war.board().owner(from).is_none() {
                self.give_to_opponent(from, 1);
            }
            if let Some(defenders) = self.lost.remove(&to) {
                let fallen = (defenders as f64 * DEFENDER_HITS).round() as Armies;
                self.give_to_opponent(to, sent.saturating_sub(fallen).max(1));
            }
        }
        Ok(())
    }

    pub fn open_turn(&mut self, pool: Armies) {
        self.war.learn_turn(self.own, pool);
    }

    fn give_to_opponent(&mut self, territory: TerritoryId, armies: Armies) {
        self.war.learn_occupant(territory, Occupant { owner: Some(self.opponent), armies });
    }
}
