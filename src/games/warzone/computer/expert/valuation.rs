//! The value of territories, in armies, and the routes to those that are worth taking.

use super::weights::Weights;
use crate::games::warzone::computer::builder::is_hostile;
use crate::games::warzone::computer::routes::{Route, routes_to};
use crate::games::warzone::map::{ContinentId, TerritoryId};
use crate::games::warzone::rules::{Armies, PlayerId, PlayerView, Sight};

/// A negative bonus must not make a territory's value negative, or the game could never be finished.
const MIN_VALUE: f32 = 0.3;
/// How much a territory counts for the continent as a whole, beyond the step that it is.
const CONTINENT_PULL: f32 = 0.6;
/// The length of one step of a route. Each neutral army in the way adds 1, up to a limit.
pub const STEP_LENGTH: u32 = 6;
const MAX_DETOUR: Armies = 30;

/// How much an opponent's gain or loss counts against one's own: the stronger, the more.
pub fn opponent_share(view: &PlayerView<'_>, opponent: PlayerId) -> f32 {
    let income = |player| view.board.standing(player).income().max(1) as f32;
    income(opponent) / view.opponents().map(income).sum::<f32>()
}

/// Whether no teammate stands in the way of a continent's bonus, as teammates cannot be attacked.
pub fn can_complete(view: &PlayerView<'_>, player: PlayerId, continent: ContinentId) -> bool {
    let size = view.board.map().continent(continent).territories().len();
    let mut team = view.rules.teams.team_of(player).iter();
    team.all(|other| other == player || view.board.lacks(other, continent) == size)
}

/// For one player, the value of taking each foreign territory and of keeping each own one.
pub struct Valuation {
    pub weights: Weights,
    territories: Vec<f32>,
    is_goal: Vec<bool>,
    routes: Vec<Route>,
}

impl Valuation {
    pub fn of(view: &PlayerView<'_>) -> Self {
        Self::with(view, Weights::of(&view.rules))
    }

    pub fn with(view: &PlayerView<'_>, weights: Weights) -> Self {
        let (board, map) = (view.board, view.board.map());
        let is_open: Vec<_> =
            map.continents().map(|continent| can_complete(view, view.player, continent)).collect();
        let at = |territory| {
            let id = map.territory(territory).continent();
            let (continent, size) = (map.continent(id), map.continent(id).territories().len());
            let step = |player| {
                let without =
                    size - board.lacks(player, id) - usize::from(board.owns(player, territory));
                weights.bonus(continent, without + 1) - weights.bonus(continent, without)
            };
            let rivals = view
                .opponents()
                .filter(|&rival| view.owns(territory) || board.owns(rival, territory));
            let denied: f32 = rivals
                .map(|rival| {
                    opponent_share(view, rival) * (weights.land + weights.denial * step(rival))
                })
                .sum();
            let pull = CONTINENT_PULL * continent.bonus() as f32
                / (1 + board.lacks(view.player, id)) as f32;
            let gained = if is_open[id.index()] { step(view.player) + pull } else { 0.0 };
            (weights.land + gained + denied).max(MIN_VALUE)
        };
        let territories: Vec<_> = map.territories().map(at).collect();

        let mut goals = goals(view, &weights, &territories);
        goals.sort_by(|a, b| territories[b.index()].total_cmp(&territories[a.index()]));
        let mut is_goal = vec![false; map.len()];
        for goal in &goals {
            is_goal[goal.index()] = true;
        }
        let cost = |territory| {
            let in_the_way = if view.is_friendly(territory) { 0 } else { board.armies(territory) };
            STEP_LENGTH + in_the_way.min(MAX_DETOUR) as u32
        };
        Self { weights, territories, is_goal, routes: routes_to(map, &goals, STEP_LENGTH, cost) }
    }

    pub fn at(&self, territory: TerritoryId) -> f32 {
        self.territories[territory.index()]
    }

    /// Whether armies should head for a territory.
    pub fn is_goal(&self, territory: TerritoryId) -> bool {
        self.is_goal[territory.index()]
    }

    /// From every territory towards the nearest goal, the shortest first.
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }
}

/// The opponents' territories and the neutrals that are worth their cost. While no opponent has
/// been found, the territories out of sight stand in for theirs.
fn goals(view: &PlayerView<'_>, weights: &Weights, values: &[f32]) -> Vec<TerritoryId> {
    let map = view.board.map();
    let is_searching = !map.territories().any(|territory| is_hostile(view, territory));
    let is_goal = |&territory: &TerritoryId| {
        let cost = view.rules.combat.attackers_needed(view.board.armies(territory)) as f32;
        match view.board.owner(territory) {
            Some(_) => is_hostile(view, territory),
            None if is_searching && view.sight(territory) == Sight::Hidden => true,
            None => values[territory.index()] - weights.land >= weights.worthwhile * cost,
        }
    };
    map.territories().filter(is_goal).collect()
}
