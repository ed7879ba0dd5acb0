//! How a game starts: the deal, or the offers and wastelands, and whether the rules fit the map.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::options::{Count, LayoutRule, Rules, Start, Teams};
use super::player::PlayerId;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::session::Dice;

/// Each player gets one start for so many territories of an even share of the map.
const TERRITORIES_PER_START: usize = 10;
const MAX_AUTO_STARTS: usize = 4;
const TERRITORIES_PER_WASTELAND: usize = 16;
/// In a dense layout, each start beyond so many is dropped with the chance below.
const SURE_DENSE_STARTS: usize = 3;
const DROP_CHANCE: f64 = 0.25;

/// Why a game cannot be played under some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesMismatch {
    /// The players' starts outnumber the territories.
    #[error(
        "{players} players with {starts} starts each need more than the map's {territories} territories"
    )]
    #[non_exhaustive]
    Starts {
        /// How many play.
        players: usize,
        /// How many territories each was to get.
        starts: usize,
        /// How many the map has.
        territories: usize,
    },
    /// Too few territories are left for the wastelands.
    #[error("there is room for {room} wastelands, not {wanted}")]
    #[non_exhaustive]
    Wastelands {
        /// How many were asked for.
        wanted: usize,
        /// How many territories are neither dealt nor offered.
        room: usize,
    },
    /// The teams do not add up to the players.
    #[error("the teams are for {seats} players, and there are {players}")]
    #[non_exhaustive]
    Teams {
        /// How many the teams hold.
        seats: usize,
        /// How many play.
        players: usize,
    },
}

/// The numbers that some rules come to on one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartCounts {
    pub layout: LayoutRule,
    pub players: usize,
    /// For each player; 0 if everything is dealt.
    pub starts: usize,
    /// How many of those chance may drop.
    pub uncertain_starts: usize,
    pub offers: usize,
    pub wastelands: usize,
    /// Further wastelands are drawn so many times, which may hit the same territory twice.
    pub wasteland_draws: usize,
}

impl StartCounts {
    pub fn new(rules: &Rules, map: &Map, players: usize) -> Result<Self, RulesMismatch> {
        let (territories, seats) = (map.len(), rules.teams.sizes().sum());
        if rules.teams != Teams::NONE && seats != players {
            return Err(RulesMismatch::Teams { seats, players });
        }
        let (layout, continents) = (rules.layout, map.continents().len());
        let is_dense = layout == LayoutRule::Dense;
        let starts = match (rules.start, rules.starts) {
            (Start::Dealt, _) => 0,
            (_, Count::Exactly(starts)) => starts.max(1),
            (_, Count::Auto) if is_dense => (continents / players).max(1),
            (_, Count::Auto) => {
                (territories / players / TERRITORIES_PER_START).clamp(1, MAX_AUTO_STARTS)
            }
        };
        let may_drop = is_dense && rules.starts == Count::Auto;
        let uncertain_starts = if may_drop { starts.saturating_sub(SURE_DENSE_STARTS) } else { 0 };
        let needed = starts.saturating_mul(players);
        if needed > territories {
            return Err(RulesMismatch::Starts { players, starts, territories });
        }
        let offers = match rules.start {
            Start::Picks if is_dense => needed.max(continents),
            Start::Picks => needed.max(bonus_continents(map).count()),
            Start::Dealt | Start::Random => needed,
        };
        let room = if rules.start == Start::Dealt { 0 } else { territories - offers };
        let are_drawn = is_dense && rules.wastelands == Count::Auto;
        let wasteland_draws = if are_drawn { (continents / 2).min(room) } else { 0 };
        let wastelands = match rules.wastelands {
            Count::Auto if is_dense => 0,
            Count::Auto => (territories / TERRITORIES_PER_WASTELAND).min(room),
            Count::Exactly(wanted) if wanted > room => {
                return Err(RulesMismatch::Wastelands { wanted, room });
            }
            Count::Exactly(wanted) => wanted,
        };
        Ok(Self { layout, players, starts, uncertain_starts, offers, wastelands, wasteland_draws })
    }
}

/// The start of a game in which every territory is dealt.
#[derive(Clone, Debug)]
pub struct Deal {
    pub turn_order: Vec<PlayerId>,
    /// The owner of each territory, in the order of the map.
    pub owners: Vec<PlayerId>,
}

impl Deal {
    pub fn random(territories: usize, players: usize, dice: &mut Dice) -> Self {
        let turn_order = shuffled_players(players, dice);
        // Odd territories go to those who move last.
        let mut owners: Vec<_> =
            turn_order.iter().rev().copied().cycle().take(territories).collect();
        owners.shuffle(dice);
        Self { turn_order, owners }
    }

    /// Whether everyone plays once a round, and the territories are all shared out evenly.
    pub fn is_fair(&self, territories: usize, players: usize) -> bool {
        let even = territories / players..=territories.div_ceil(players);
        let share = |player| self.owners.iter().filter(|&&owner| owner == player).count();
        is_turn_order(&self.turn_order, players)
            && self.owners.len() == territories
            && PlayerId::all(players).all(|player| even.contains(&share(player)))
    }
}

/// The start of a game among neutrals. A record holds it, so the numbers above may be tuned.
#[derive(Clone, Debug)]
pub struct StartLayout {
    pub turn_order: Vec<PlayerId>,
    /// The starting territories of each player.
    pub starts: usize,
    /// The most promising first.
    pub offers: Vec<TerritoryId>,
    pub wastelands: Vec<TerritoryId>,
}

impl StartLayout {
    pub fn random(map: &Map, counts: StartCounts, dice: &mut Dice) -> Self {
        let turn_order = shuffled_players(counts.players, dice);
        let (mut offers, mut wastelands) = match counts.layout {
            LayoutRule::Sparse => {
                let offers = bonus_continents(map).filter_map(|members| members.choose(dice));
                (offers.copied().collect(), Vec::new())
            }
            LayoutRule::Dense => dense_offers_and_wastelands(map, counts.wasteland_draws, dice),
        };
        offers.shuffle(dice);
        offers.truncate(counts.offers);

        let mut is_used = vec![false; map.len()];
        for used in offers.iter().chain(&wastelands) {
            is_used[used.index()] = true;
        }
        let mut others: Vec<_> =
            map.territories().filter(|other| !is_used[other.index()]).collect();
        others.shuffle(dice);
        let mut others = others.into_iter();
        offers.extend(others.by_ref().take(counts.offers - offers.len()));
        offers.sort_by(|&a, &b| promise(map, b).total_cmp(&promise(map, a)));
        wastelands.extend(others.take(counts.wastelands));
        let dropped = (0..counts.uncertain_starts).filter(|_| dice.random_bool(DROP_CHANCE));
        Self { turn_order, starts: counts.starts - dropped.count(), offers, wastelands }
    }

    /// Whether everyone plays once a round and can get their starts, no territory is named twice,
    /// and the numbers are those that the rules state. Those that they leave to `auto` may be any.
    pub fn is_possible(&self, rules: &Rules, players: usize) -> bool {
        let obeys = |stated: Count, found| stated == Count::Auto || stated == Count::Exactly(found);
        let mut named = [&self.offers[..], &self.wastelands].concat();
        named.sort_unstable();
        is_turn_order(&self.turn_order, players)
            && obeys(rules.starts, self.starts)
            && obeys(rules.wastelands, self.wastelands.len())
            && (1..=self.offers.len() / players).contains(&self.starts)
            && named.windows(2).all(|pair| pair[0] != pair[1])
    }
}

/// Draws the wastelands, and then offers one other territory of each continent.
fn dense_offers_and_wastelands(
    map: &Map,
    draws: usize,
    dice: &mut Dice,
) -> (Vec<TerritoryId>, Vec<TerritoryId>) {
    let mut is_drawn = vec![false; map.len()];
    for _ in 0..draws {
        is_drawn[dice.random_range(0..map.len())] = true;
    }
    let mut offers = Vec::new();
    for members in map.continents().map(|id| map.continent(id).territories()) {
        let free = Vec::from_iter(members.iter().copied().filter(|id| !is_drawn[id.index()]));
        // A continent that was drawn whole gives up a wasteland for its offer.
        if let Some(&offer) = free.choose(dice).or_else(|| members.choose(dice)) {
            is_drawn[offer.index()] = false;
            offers.push(offer);
        }
    }
    (offers, map.territories().filter(|id| is_drawn[id.index()]).collect())
}

/// The bonus that each conquest brings nearer in the continent of `territory`. Small continents
/// count for more, as they pay sooner.
fn promise(map: &Map, territory: TerritoryId) -> f32 {
    let continent = map.continent(map.territory(territory).continent());
    continent.bonus() as f32 / (continent.territories().len() as f32).powf(1.5)
}

/// The territories of each continent that has a bonus.
fn bonus_continents(map: &Map) -> impl Iterator<Item = &[TerritoryId]> {
    let continents = map.continents().map(|id| map.continent(id));
    continents.filter(|continent| continent.bonus() > 0).map(|continent| continent.territories())
}

pub(super) fn shuffled_players(players: usize, dice: &mut Dice) -> Vec<PlayerId> {
    let mut order: Vec<_> = PlayerId::all(players).collect();
    order.shuffle(dice);
    order
}

pub fn is_turn_order(order: &[PlayerId], players: usize) -> bool {
    order.len() == players && PlayerId::all(players).all(|player| order.contains(&player))
}
