//! The rules of one order, stripped down to what it does to its two territories.

use std::hint::select_unpredictable;

use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::rules::{
    ATTACKER_HITS, Armies, DEFENDER_HITS, MAX_ARMIES, MAX_PLAYERS, Order, PlayerId,
};

/// The seat that holds a blockaded territory.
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

#[derive(Clone, Copy)]
pub struct Step {
    kind: Kind,
    pub seat: u8,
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
    pub fn of(player: PlayerId, order: Order) -> Option<Self> {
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
        Some(Self { kind, seat: seat(Some(player)), armies: float(armies), ends })
    }

    /// What becomes of its two ends.
    #[inline(always)]
    pub fn run(self, [from, to]: [SimTerritory; 2], luck: Rolls) -> [SimTerritory; 2] {
        let (holds, is_own) = (from.owner == self.seat, to.owner == self.seat);
        let armies = least(self.armies, from.fresh) * one_if(holds);
        match self.kind {
            // A move is a battle without defenders. So there is no branch for the processor to guess.
            Kind::Advance => {
                let defenders = to.armies * one_if(!is_own);
                let killed = least(hits(armies, ATTACKER_HITS as f32, luck[0]), defenders);
                let left = armies - least(hits(defenders, DEFENDER_HITS as f32, luck[1]), armies);
                let enters = (killed == defenders) & (left > 0.0);
                let (entered, owner) =
                    (left * one_if(enters), select_unpredictable(enters, self.seat, to.owner));
                let to = SimTerritory { owner, ..to.without(killed) };
                [from.without(armies).with_moved(left - entered), to.with_moved(entered)]
            }
            Kind::Airlift if holds && is_own => {
                let flown = least(self.armies, from.armies);
                [from.without(flown), to.with(armies).with_moved(flown - armies)]
            }
            Kind::Bomb if !is_own => [to.without(rounded(to.armies / 2.0 + 0.25)); 2],
            Kind::Blockade if is_own => [SimTerritory::new(None, 0).with_moved(2.0 * to.armies); 2],
            Kind::Airlift | Kind::Bomb | Kind::Blockade => [from, to],
        }
    }
}

/// The normal approximation, which is within a few points of the true odds even for one shot.
fn hits(shots: f32, hit: f32, luck: f32) -> f32 {
    let hits = rounded(shots * hit + luck * (shots * hit * (1.0 - hit)).sqrt());
    least(if hits > 0.0 { hits } else { 0.0 }, shots)
}

fn one_if(condition: bool) -> f32 {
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
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[cfg(test)]
mod tests;
