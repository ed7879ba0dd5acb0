//! What the board at the end of a turn is worth to one player, in armies, kept up to date as
//! its territories change.

use super::step::{Land, NOBODY, SEATS, seat};
use super::worth::{self, Worth};
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::{Outlook, PlayerId};

/// For putting a player out, and for the card that a conquest earns.
const ELIMINATION: f32 = 30.0;
const NEW_CARD: f32 = 2.5;
/// An army just behind the front, relative to one on it, and what each further step leaves of that.
const REAR: f32 = 0.85;
const FURTHER: f32 = 0.85;
/// The loss for an empty territory that an opponent can attack,
const EXPOSED: f32 = 0.25;
/// and what is added for each army of a bonus that depends on it.
const EXPOSED_BONUS: f32 = 0.15;
/// How quickly a garrison makes that loss shrink.
const GARRISON: f32 = 0.7;
/// An opponent's fortunes, relative to one's own, when there is one opponent and when there are more.
const DUEL: f32 = 1.1;
const CROWD: f32 = 1.0;

pub struct Judge<'a> {
    map: &'a Map,
    /// How each seat's fortunes count: 1 for the player, and below 0 for opponents.
    stakes: [f32; SEATS],
    /// For each continent, the worth of each number of its territories.
    holdings: Vec<Vec<f32>>,
    sites: Vec<Site>,
}

/// What is known of a territory before the turn.
struct Site {
    owner: u8,
    continent: usize,
    /// To each seat, the worth of an army here if no opponent is near,
    rear: [f32; SEATS],
    /// and the loss if one is and the territory is empty.
    risk: [f32; SEATS],
}

/// A board, with the counts that let a change be judged without a walk over the map.
#[derive(Clone)]
pub struct Position {
    lands: Vec<Land>,
    /// For each territory, a byte for each seat: from how many places that seat can enter it.
    near: Vec<u64>,
    /// For each continent, the territories of each seat.
    held: Vec<[u32; SEATS]>,
    territories: [u32; SEATS],
    conquests: [u32; SEATS],
}

impl<'a> Judge<'a> {
    pub fn new(outlook: &Outlook<'a>, worth: &Worth) -> Self {
        let (board, map) = (outlook.board, outlook.board.map());
        let mut stakes = [0.0; SEATS];
        stakes[outlook.player.index()] = 1.0;
        let spite = if outlook.opponents().count() > 1 { CROWD } else { DUEL };
        for rival in outlook.opponents() {
            stakes[rival.index()] = -spite * worth::rivalry(outlook, rival);
        }
        // Blockades that wall the opponents off have to be fought like them.
        if outlook.in_reach().all(|target| board.owner(target).is_none()) {
            stakes[usize::from(NOBODY)] = -1.0;
        }
        let mut sites: Vec<_> = map.territories().map(|at| Site::of(outlook, at)).collect();
        for &(from, to) in worth.ways() {
            if outlook.owns(to) && outlook.targets(to).next().is_none() {
                let own = outlook.player.index();
                sites[from.index()].rear[own] = FURTHER * sites[to.index()].rear[own];
            }
        }
        let holdings = map.continents().map(|id| map.continent(id)).map(|continent| {
            let counts = 0..=continent.territories().len();
            counts.map(|held| worth::holding(continent, held)).collect()
        });
        Self { map, stakes, holdings: holdings.collect(), sites }
    }

    /// The board before the turn, without its armies.
    pub fn position(&self) -> Position {
        let mut position = Position {
            lands: vec![Land::new(None, 0); self.map.len()],
            near: vec![0; self.map.len()],
            held: vec![[0; SEATS]; self.holdings.len()],
            territories: [0; SEATS],
            conquests: [0; SEATS],
        };
        for (at, site) in self.map.territories().zip(&self.sites) {
            position.lands[at.index()].owner = site.owner;
            position.held[site.continent][usize::from(site.owner)] += 1;
            position.territories[usize::from(site.owner)] += 1;
            for other in self.map.neighbours(at) {
                let near = &mut position.near[other.index()];
                *near = near.wrapping_add(mark(site.owner));
            }
        }
        position
    }

    /// Changes one territory, and returns what the player gains by that.
    #[inline(always)]
    pub fn change(&self, position: &mut Position, at: TerritoryId, land: Land) -> f32 {
        let (was, near) = (position.lands[at.index()], position.near[at.index()]);
        position.lands[at.index()] = land;
        let mut gain = self.garrison(at, land, is_exposed(land, near))
            - self.garrison(at, was, is_exposed(was, near));
        if land.owner == was.owner {
            return gain;
        }
        for &other in self.map.neighbours(at) {
            let (there, before) = (position.lands[other.index()], position.near[other.index()]);
            let after = before.wrapping_add(mark(land.owner)).wrapping_sub(mark(was.owner));
            position.near[other.index()] = after;
            let exposed = is_exposed(there, after);
            if exposed != is_exposed(there, before) {
                gain +=
                    self.garrison(other, there, exposed) - self.garrison(other, there, !exposed);
            }
        }
        gain + self.count(position, at, land.owner, 1) + self.count(position, at, was.owner, -1)
    }

    #[inline(always)]
    fn garrison(&self, at: TerritoryId, land: Land, exposed: bool) -> f32 {
        let (site, owner) = (&self.sites[at.index()], usize::from(land.owner));
        let on_guard = land.armies - site.risk[owner] / (1.0 + GARRISON * land.armies);
        self.stakes[owner] * if exposed { on_guard } else { site.rear[owner] * land.armies }
    }

    /// Counts a territory as one more or one less of a seat's.
    #[inline(always)]
    fn count(&self, position: &mut Position, at: TerritoryId, owner: u8, change: i32) -> f32 {
        let (site, seat) = (&self.sites[at.index()], usize::from(owner));
        let worth = |position: &Position| {
            self.holdings[site.continent][position.held[site.continent][seat] as usize]
                + ELIMINATION * position.territories[seat].min(1) as f32
                + NEW_CARD * position.conquests[seat].min(1) as f32
        };
        let before = worth(position);
        let add = |count: &mut u32, change| *count = count.wrapping_add_signed(change);
        add(&mut position.held[site.continent][seat], change);
        add(&mut position.territories[seat], change);
        add(&mut position.conquests[seat], if owner == site.owner { 0 } else { change });
        self.stakes[seat] * (worth(position) - before)
    }
}

impl Position {
    pub fn land(&self, at: TerritoryId) -> Land {
        self.lands[at.index()]
    }
}

impl Site {
    fn of(outlook: &Outlook<'_>, at: TerritoryId) -> Self {
        let (board, map) = (outlook.board, outlook.board.map());
        let id = map.territory(at).continent();
        let (continent, mut risk) = (map.continent(id), [0.0; SEATS]);
        for player in PlayerId::all(outlook.turn_order.len()) {
            let share = 1.0 - board.lacks(player, id) as f32 / continent.territories().len() as f32;
            let at_stake = continent.bonus().max(0) as f32 * share * share;
            risk[player.index()] = EXPOSED + EXPOSED_BONUS * at_stake;
        }
        Self { owner: seat(board.owner(at)), continent: id.index(), rear: [REAR; SEATS], risk }
    }
}

fn mark(owner: u8) -> u64 {
    1 << (8 * owner)
}

fn is_exposed(land: Land, near: u64) -> bool {
    near & !(0xff * mark(land.owner)) != 0
}
