//! The rules of one order, stripped down to what it does to its two territories.

use std::hint::select_unpredictable;

use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{
    ATTACKER_HITS, Armies, Combat, DEFENDER_HITS, MAX_ARMIES, MAX_PLAYERS, Order, PlayerId,
    PlayerSet,
};

/// The seat that holds the neutral territories.
pub const NOBODY: u8 = MAX_PLAYERS as u8;
pub const SEATS: usize = MAX_PLAYERS + 1;

pub fn seat(owner: Option<PlayerId>) -> u8 {
    owner.map_or(NOBODY, |player| player.index() as u8)
}

/// A territory in a simulated turn. Armies are floats, which is exact enough and cannot overflow.
#[derive(Clone, Copy, Debug, Default)]
pub struct SimTerritory {
    pub owner: u8,
    pub armies: f32,
    /// Those of the armies that may still advance.
    fresh: f32,
}

impl SimTerritory {
    pub fn new(owner: Option<PlayerId>, armies: Armies) -> Self {
        Self { owner: seat(owner), armies: 0.0, fresh: 0.0 }.with(float(armies))
    }

    /// With so many more fresh armies.
    pub fn with(self, armies: f32) -> Self {
        Self { armies: self.armies + armies, fresh: self.fresh + armies, ..self }
    }

    pub fn differs_from(self, other: Self) -> bool {
        (self.owner != other.owner) | (self.armies != other.armies) | (self.fresh != other.fresh)
    }

    fn with_moved(self, armies: f32) -> Self {
        Self { armies: self.armies + armies, ..self }
    }

    fn without(self, armies: f32) -> Self {
        Self { armies: self.armies - armies, fresh: self.fresh - least(armies, self.fresh), ..self }
    }
}

/// How far the hits of attackers and of defenders are from their means, in standard deviations.
pub type Rolls = [f32; 2];

/// [`Combat`] in floats.
#[derive(Clone, Copy)]
pub struct SimCombat {
    luck: f32,
    garrison: f32,
}

impl From<Combat> for SimCombat {
    fn from(combat: Combat) -> Self {
        Self { luck: f32::from(combat.luck) / 100.0, garrison: float(combat.garrison()) }
    }
}

impl SimCombat {
    fn kills(self, shots: f32, hit: f64, roll: f32) -> f32 {
        /// Makes halves round up. True values are whole thousandths.
        const NUDGE: f32 = 0.0005;
        let (expected, rolled) = (shots * hit as f32, hits(shots, hit as f32, roll));
        // The branch is the same all game, and spares the dealt game the arithmetic.
        if self.luck == 1.0 {
            return rolled;
        }
        rounded(expected + self.luck * (rolled - expected) + NUDGE)
    }

    fn movable(self, land: SimTerritory) -> f32 {
        land.armies - least(land.armies, self.garrison)
    }
}

#[derive(Clone, Copy)]
pub struct Step {
    kind: Kind,
    pub seat: u8,
    /// A bit for each seat of its team.
    team: u8,
    armies: f32,
    /// From and to; the same twice for a card that has one territory.
    pub ends: [TerritoryId; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Advance,
    Airlift,
    Bomb,
    Blockade,
}

impl Step {
    /// Nothing for a deploy or a truce.
    pub fn of(player: PlayerId, team: PlayerSet, order: Order) -> Option<Self> {
        let (kind, armies, ends) = match order {
            Order::Advance { armies, from, to } => {
                (Kind::Advance, armies.of(MAX_ARMIES), [from, to])
            }
            Order::Airlift { armies, from, to } => {
                (Kind::Airlift, armies.of(MAX_ARMIES), [from, to])
            }
            Order::Bomb(target) => (Kind::Bomb, 0, [target; 2]),
            Order::Blockade(territory) => (Kind::Blockade, 0, [territory; 2]),
            _ => return None,
        };
        let team = team.iter().map(|member| 1 << member.index()).sum();
        Some(Self { kind, seat: seat(Some(player)), team, armies: float(armies), ends })
    }

    /// Whether it would move an army, and so take a place in the sequence.
    pub fn moves_armies(self, [from, to]: [SimTerritory; 2], combat: SimCombat) -> bool {
        let can_leave = from.owner == self.seat && combat.movable(from) > 0.0;
        match self.kind {
            Kind::Advance => can_leave && from.fresh > 0.0,
            Kind::Airlift => can_leave && self.is_friendly(to),
            Kind::Bomb | Kind::Blockade => false,
        }
    }

    /// What becomes of its two ends.
    #[inline(always)]
    pub fn run(
        self,
        [from, to]: [SimTerritory; 2],
        combat: SimCombat,
        luck: Rolls,
    ) -> [SimTerritory; 2] {
        let (holds, is_friendly) = (from.owner == self.seat, self.is_friendly(to));
        let leaving = least(self.armies, combat.movable(from)) * one_if(holds);
        let armies = least(leaving, from.fresh);
        match self.kind {
            // A move is a battle without defenders. So there is no branch for the processor to guess.
            Kind::Advance => {
                let defenders = to.armies * one_if(!is_friendly);
                let killed = least(combat.kills(armies, ATTACKER_HITS, luck[0]), defenders);
                let left = armies - least(combat.kills(defenders, DEFENDER_HITS, luck[1]), armies);
                let enters = (killed == defenders) & (left > 0.0);
                let spared =
                    least(killed, combat.garrison) * one_if((killed == defenders) & !enters);
                let entered = left * one_if(enters);
                let owner = select_unpredictable(enters & !is_friendly, self.seat, to.owner);
                let to = SimTerritory { owner, ..to.without(killed - spared) };
                [from.without(armies).with_moved(left - entered), to.with_moved(entered)]
            }
            Kind::Airlift if is_friendly => {
                [from.without(leaving), to.with(armies).with_moved(leaving - armies)]
            }
            Kind::Bomb if !is_friendly => [to.without(rounded(to.armies / 2.0 + 0.25)); 2],
            Kind::Blockade if holds => [SimTerritory::new(None, 0).with_moved(2.0 * to.armies); 2],
            Kind::Airlift | Kind::Bomb | Kind::Blockade => [from, to],
        }
    }

    fn is_friendly(self, land: SimTerritory) -> bool {
        self.team >> land.owner & 1 != 0
    }
}

/// The normal approximation, which is within a few points of the true odds even for one shot.
fn hits(shots: f32, hit: f32, luck: f32) -> f32 {
    let hits = rounded(shots * hit + luck * (shots * hit * (1.0 - hit)).sqrt());
    least(if hits > 0.0 { hits } else { 0.0 }, shots)
}

pub fn one_if(condition: bool) -> f32 {
    f32::from_bits(u32::from(condition) * 1.0_f32.to_bits())
}

pub fn float(armies: Armies) -> f32 {
    armies.cast_signed() as f32
}

/// A float this large has no fractions. `f32::round` is a library call on many processors.
fn rounded(number: f32) -> f32 {
    const LARGE: f32 = (3 << 22) as f32;
    number + LARGE - LARGE
}

/// One instruction, which `f32::min` is not.
pub fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// For each pair of seats, the entry of the player's list that makes their truce.
#[derive(Default)]
pub struct Truces(pub [[Option<u32>; SEATS]; SEATS]);

impl Truces {
    /// The entry that forbids a step against `target` once it has run.
    pub fn entry(&self, step: Step, target: SimTerritory) -> Option<usize> {
        self.0[usize::from(step.seat)][usize::from(target.owner)].map(|entry| entry as usize)
    }
}

#[cfg(test)]
mod tests;
