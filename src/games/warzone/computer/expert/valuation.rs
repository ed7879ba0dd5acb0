//! The value of territories and continents, in armies.

use std::collections::VecDeque;

use crate::games::warzone::map::{Continent, TerritoryId};
use crate::games::warzone::rules::{PlayerId, PlayerView};

/// Any territory, for the income that it brings over the turns that it is likely to be held.
const LAND: f32 = 1.0;
/// For how many turns the bonus of a whole continent is counted.
const BONUS_TURNS: f32 = 3.9;
/// The part of that which a continent is worth with one territory missing,
const NEARLY_WHOLE: f32 = 0.3;
/// and what each further missing one leaves of it.
const MISSING_DECAY: f32 = 0.35;
/// Beyond this many missing, the share is as good as zero.
const MAX_MISSING: usize = 64;
/// A negative bonus must not make a territory's value negative, or the game could never be finished.
const MIN_VALUE: f32 = 0.3;

/// The worth of holding so many territories of a continent.
pub fn holding(continent: &Continent, held: usize) -> f32 {
    let share = match continent.territories().len() - held {
        _ if held == 0 => 0.0,
        0 => 1.0,
        lacking => NEARLY_WHOLE * MISSING_DECAY.powi(lacking.min(MAX_MISSING) as i32 - 1),
    };
    let bonus = (BONUS_TURNS * continent.bonus() as f32).max(-LAND);
    LAND * held as f32 + share * bonus
}

/// How much an opponent's gain or loss counts against one's own: the stronger, the more.
pub fn opponent_share(view: &PlayerView<'_>, opponent: PlayerId) -> f32 {
    let income = |player| view.board.standing(player).income() as f32;
    income(opponent) / view.opponents().map(income).sum::<f32>()
}

/// For one player, the value of taking each foreign territory and of keeping each own one.
pub struct Valuation {
    territories: Vec<f32>,
    ways: Vec<(TerritoryId, TerritoryId)>,
}

/// How much a territory counts for the continent as a whole, beyond the step that it is.
const CONTINENT_PULL: f32 = 0.6;

impl Valuation {
    pub fn of(view: &PlayerView<'_>) -> Self {
        let (board, map) = (view.board, view.board.map());
        let at = |territory| {
            let id = map.territory(territory).continent();
            let (continent, size) = (map.continent(id), map.continent(id).territories().len());
            let step = |player| {
                let without =
                    size - board.lacks(player, id) - usize::from(board.owns(player, territory));
                holding(continent, without + 1) - holding(continent, without)
            };
            let rivals = view
                .opponents()
                .filter(|&rival| view.owns(territory) || board.owns(rival, territory));
            let denied: f32 = rivals.map(|rival| opponent_share(view, rival) * step(rival)).sum();
            let pull = CONTINENT_PULL * continent.bonus() as f32
                / (1 + board.lacks(view.player, id)) as f32;
            (step(view.player) + denied + pull).max(MIN_VALUE)
        };
        let territories: Vec<_> = map.territories().map(at).collect();
        let mut targets: Vec<_> = view.in_reach().collect();
        targets.sort_by(|a, b| territories[b.index()].total_cmp(&territories[a.index()]));
        Self { territories, ways: ways_to(view, targets) }
    }

    pub fn at(&self, territory: TerritoryId) -> f32 {
        self.territories[territory.index()]
    }

    /// Each own territory with its first step on a shortest way to a target, the nearest first.
    pub fn ways(&self) -> &[(TerritoryId, TerritoryId)] {
        &self.ways
    }
}

/// Searches backwards from the targets, of which the earlier are preferred.
fn ways_to(view: &PlayerView<'_>, targets: Vec<TerritoryId>) -> Vec<(TerritoryId, TerritoryId)> {
    let map = view.board.map();
    let mut reached: Vec<_> = map.territories().map(|territory| !view.owns(territory)).collect();
    let (mut queue, mut ways) = (VecDeque::from(targets), Vec::new());
    while let Some(to) = queue.pop_front() {
        for &from in map.approaches(to) {
            if !std::mem::replace(&mut reached[from.index()], true) {
                queue.push_back(from);
                ways.push((from, to));
            }
        }
    }
    ways
}
