//! A potential field that draws armies to where they will be of use in later turns.
//!
//! Its sources are the opponents' territories and the continents that are worth taking, and it
//! weakens with each step. It runs from 0 to 1.

use std::collections::BinaryHeap;

use super::{Evaluator, SIDES};
use crate::games::warzone::computer::expert::step::float;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::PlayerView;

/// The worth of the continents at stake that gives a border half of what it can gain by that.
const HALF_STAKE: f32 = 12.0;
/// The worth for each army of its cost that gives a continent half of the greatest attraction,
const HALF_RETURN: f32 = 0.3;
/// where the cost is counted as so many armies more.
const BASE_COST: f32 = 2.0;
/// How much each neutral army in the way weakens the field, and the most that they do.
const OBSTRUCTION: f32 = 0.02;
const MAX_OBSTRUCTION: f32 = 0.5;
/// A side that is far from every source has its field raised to this at its best territory, so
/// that it sets out.
const LEAST_BEST: f32 = 0.5;
/// Nothing that can be attacked has less.
const FAINTEST: f32 = 1e-20;

/// For each territory, by side.
pub struct Attraction(Vec<[Pull; 2]>);

#[derive(Clone, Copy)]
pub struct Pull {
    /// On the armies next to it, while it is neutral and while an opponent holds it.
    pub neutral: f32,
    pub hostile: f32,
    /// On the armies in it, from all that lies two or more steps away.
    pub onward: f32,
    /// On a large army in it, from the opponents' territories as the turn begins. If captures
    /// could lower this, such an army would not finish an opponent off.
    pub stack: f32,
}

impl Attraction {
    pub fn even(map: &Map) -> Self {
        Self(vec![[Pull { neutral: 1.0, hostile: 1.0, onward: 1.0, stack: 1.0 }; 2]; map.len()])
    }

    pub fn new(view: &PlayerView<'_>, evaluator: &Evaluator<'_>) -> Self {
        let mut attraction = Self::even(evaluator.map);
        for side in SIDES {
            attraction.fill(view, evaluator, side);
        }
        attraction
    }

    #[inline(always)]
    pub fn at(&self, territory: TerritoryId, side: usize) -> Pull {
        self.0[territory.index()][side]
    }

    fn fill(&mut self, view: &PlayerView<'_>, evaluator: &Evaluator<'_>, side: usize) {
        let (board, map, tuned) = (view.board, evaluator.map, &evaluator.weights);
        let side_at = |at| board.owner(at).map(|owner| usize::from(!view.team.contains(owner)));
        let hostile =
            Vec::from_iter(map.territories().map(|at| hostile_source(evaluator, at, side)));
        let passage = |at| {
            let in_the_way = if side_at(at).is_none() { float(board.armies(at)) } else { 0.0 };
            (1.0 - tuned.step_loss) * (1.0 - (OBSTRUCTION * in_the_way).min(MAX_OBSTRUCTION))
        };
        let field_with = |neutral: &dyn Fn(TerritoryId) -> f32| {
            let sources = map.territories().map(|at| match side_at(at) {
                None => neutral(at),
                Some(holder) if holder == side => 0.0,
                Some(_) => hostile[at.index()],
            });
            let field = spread(map, sources.collect(), passage);
            let held = map.territories().filter(|&at| side_at(at) == Some(side));
            let best = held.map(|at| ahead(map, &field, at)).fold(FAINTEST, f32::max);
            let scale = (LEAST_BEST / best).max(1.0);
            Vec::from_iter(field.iter().map(|pull| (scale * pull).clamp(FAINTEST, 1.0)))
        };
        let field = field_with(&|at| neutral_source(evaluator, at, side));
        let to_opponents = field_with(&|_| 0.0);

        let beyond = |to: TerritoryId| {
            let is_own = side_at(to) == Some(side);
            field[to.index()] * if is_own { 1.0 } else { 1.0 - tuned.step_loss }
        };
        for at in map.territories() {
            self.0[at.index()][side] = Pull {
                neutral: field[at.index()],
                hostile: hostile[at.index()].max(field[at.index()]),
                onward: map.neighbours(at).iter().map(|&to| beyond(to)).fold(0.0, f32::max),
                stack: ahead(map, &to_opponents, at).max(to_opponents[at.index()]),
            };
        }
    }
}

/// The strongest `field` among a territory's neighbours.
fn ahead(map: &Map, field: &[f32], at: TerritoryId) -> f32 {
    map.neighbours(at).iter().map(|to| field[to.index()]).fold(0.0, f32::max)
}

/// The attraction of a territory if an opponent holds it: more, the more the opponent has at
/// stake there, or can threaten from there.
fn hostile_source(evaluator: &Evaluator<'_>, at: TerritoryId, side: usize) -> f32 {
    let home = evaluator.map.territory(at).continent();
    let stakes = evaluator.touches[at.index()].iter().flat_map(|&id| {
        let claims = evaluator.continents[id.index()].claims.iter();
        claims.filter(move |claim| id == home || claim.player.side == side)
    });
    let stake: f32 = stakes.map(|claim| claim.worth).sum();
    1.0 - evaluator.weights.barren * HALF_STAKE / (stake + HALF_STAKE)
}

fn neutral_source(evaluator: &Evaluator<'_>, at: TerritoryId, side: usize) -> f32 {
    let claims = &evaluator.continents[evaluator.map.territory(at).continent().index()].claims;
    let own = claims.iter().filter(|claim| claim.player.side == side);
    let best = own.map(|claim| claim.worth / (claim.cost + BASE_COST)).fold(0.0, f32::max);
    (1.0 - evaluator.weights.peaceful) * best / (best + HALF_RETURN)
}

/// Raises each territory's `field` to the share of its best neighbour's that `passage` lets through.
fn spread(map: &Map, mut field: Vec<f32>, passage: impl Fn(TerritoryId) -> f32) -> Vec<f32> {
    // The bits of floats that are not negative are in the same order as the floats.
    let mut queue =
        BinaryHeap::from_iter(map.territories().map(|at| (field[at.index()].to_bits(), at)));
    while let Some((bits, to)) = queue.pop() {
        if bits != field[to.index()].to_bits() {
            continue;
        }
        for &from in map.approaches(to) {
            let pull = field[to.index()] * passage(from);
            if pull > field[from.index()] {
                field[from.index()] = pull;
                queue.push((pull.to_bits(), from));
            }
        }
    }
    field
}
