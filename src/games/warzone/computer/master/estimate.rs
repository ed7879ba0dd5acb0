//! An estimate of what the fog hides, from the player's view and memory alone.
//!
//! Each opponent's game is played over: whatever income it was not seen to deploy goes into the
//! best continents that it can have reached unseen.

use super::picks;
use super::weights::Weights;
use crate::games::warzone::computer::builder::is_hostile;
use crate::games::warzone::computer::expert::step::float;
use crate::games::warzone::map::{ContinentId, TerritoryId};
use crate::games::warzone::rules::{
    Armies, Board, DEFENDER_HITS, Fog, MAX_PLAYERS, PlayerId, PlayerView, REMEMBERED_TURNS, Sight,
    Start,
};

/// An opponent is taken to have held a territory for so many turns before it was seen there.
const HELD_BEFORE_SEEN: u32 = 2;
/// How much more an opponent wants a continent in which it has been seen.
const SEEN_APPEAL: f32 = 1.5;

pub struct Estimate {
    pub board: Board,
    pub pools: [Armies; MAX_PLAYERS],
}

impl Estimate {
    pub fn of(view: &PlayerView<'_>, weights: &Weights) -> Self {
        let mut estimate = Self { board: view.board.clone(), pools: view.pools };
        if view.rules.fog == Fog::Normal {
            estimate.fill_in(view, weights);
        }
        if view.rules.fog != Fog::None {
            let leftover = if view.turn == 1 { view.rules.start_pool } else { 0 };
            for opponent in view.opponents() {
                estimate.pools[opponent.index()] =
                    estimate.board.standing(opponent).income() + leftover;
            }
        }
        estimate
    }

    fn fill_in(&mut self, view: &PlayerView<'_>, weights: &Weights) {
        let (map, opponents) = (view.board.map(), Vec::from_iter(view.opponents()));
        if view.rules.start == Start::Dealt {
            let unknown = map.territories().filter(|&at| is_unknown(view, at));
            for (at, &owner) in unknown.zip(opponents.iter().cycle()) {
                self.board.occupy(at, Some(owner), view.rules.start_armies);
            }
        } else {
            for &opponent in &opponents {
                self.guess_starts(view, opponent, weights);
            }
            for &opponent in &opponents {
                Expansion::new(view, opponent, &self.board).replay(&mut self.board, weights);
            }
        }
        // An opponent who is not out must be somewhere, most likely where nobody has looked for longest.
        for &opponent in &opponents {
            let hidden = map.territories().filter(|&at| view.sight(at) == Sight::Hidden);
            let free = hidden.filter(|&at| self.board.owner(at).is_none());
            if self.board.standing(opponent).territories == 0
                && let Some(at) = free.min_by_key(|&at| last_seen(view, at))
            {
                self.board.occupy(at, Some(opponent), self.board.standing(opponent).income());
            }
        }
    }

    /// Gives an opponent the starts that have not been found: the picks that the player lost, then
    /// the offers in continents where it has been seen, then the best.
    fn guess_starts(&mut self, view: &PlayerView<'_>, opponent: PlayerId, weights: &Weights) {
        if view.rules.reveals_orders && view.rules.start == Start::Picks {
            return;
        }
        let (map, memory) = (view.board.map(), view.memory);
        let offers = match view.rules.start {
            Start::Picks => memory.offers.clone(),
            // One territory stands for each continent.
            _ => map.continents().map(|id| map.continent(id).territories()[0]).collect(),
        };
        let found = offers.iter().filter(|&&at| view.board.owns(opponent, at)).count();
        let mut likely = Vec::from_iter(offers.into_iter().filter_map(|at| {
            let id = map.territory(at).continent();
            let is_seen = view.board.lacks(opponent, id) < map.continent(id).territories().len();
            let evidence = (memory.lost_picks.contains(&at), is_seen);
            let is_free = is_unknown(view, at) && self.board.owner(at).is_none();
            is_free.then(|| (at, evidence, picks::own_worth(view, at, weights)))
        }));
        likely.sort_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)));
        for &(at, ..) in likely.iter().take(view.starts.saturating_sub(found)) {
            self.board.occupy(at, Some(opponent), view.rules.start_armies);
        }
    }
}

/// The last turn in which the player saw a territory, if any.
fn last_seen(view: &PlayerView<'_>, at: TerritoryId) -> Option<u32> {
    match view.sight(at) {
        Sight::Full => Some(view.turn),
        _ => view.knowledge?.last_seen(at),
    }
}

fn is_unknown(view: &PlayerView<'_>, at: TerritoryId) -> bool {
    last_seen(view, at).is_none() && view.board.owner(at).is_none()
}

/// One opponent's conquests, turn by turn.
struct Expansion<'a> {
    view: &'a PlayerView<'a>,
    player: PlayerId,
    /// For each territory, the turn at whose end the opponent holds it.
    held_since: Vec<u32>,
    /// For each territory, the first turn in which it can have been taken without the player knowing.
    free_since: Vec<u32>,
    /// The armies that have not been spent.
    budget: f32,
}

const NEVER: u32 = u32::MAX;

impl<'a> Expansion<'a> {
    /// `board` has the guesses that were made so far.
    fn new(view: &'a PlayerView<'a>, player: PlayerId, board: &Board) -> Self {
        let map = board.map();
        let (mut held_since, mut free_since) = (vec![NEVER; map.len()], vec![NEVER; map.len()]);
        for at in map.territories() {
            if board.owns(player, at) {
                let seen = last_seen(view, at).unwrap_or(0);
                held_since[at.index()] = seen.saturating_sub(HELD_BEFORE_SEEN);
                free_since[at.index()] = 0;
            } else if board.owner(at).is_none() && view.sight(at) == Sight::Hidden {
                free_since[at.index()] = last_seen(view, at).map_or(0, |turn| turn + 1);
            }
        }
        for &offer in view.memory.offers.iter().filter(|&&offer| board.owns(player, offer)) {
            held_since[offer.index()] = 0;
        }
        let spare = view.rules.start_armies.saturating_sub(view.rules.combat.garrison() + 1);
        let budget = float(spare) * view.starts as f32 / 2.0 + float(view.rules.start_pool);
        Self { view, player, held_since, free_since, budget }
    }

    fn replay(mut self, board: &mut Board, weights: &Weights) {
        let (view, map) = (self.view, self.view.board.map());
        // In a long game the turns between the remembered ones and the last are left out.
        let late = (view.turn > REMEMBERED_TURNS + 1).then(|| view.turn - 1);
        for turn in (1..view.turn.min(REMEMBERED_TURNS + 1)).chain(late) {
            let unseen = self.income(turn).saturating_sub(view.memory.deployed(self.player, turn));
            // What cannot be spent is taken to have marched to the front, and to have been seen there.
            self.budget = self.budget.min(float(self.income(turn)))
                + weights.hidden_expansion * float(unseen);
            self.expand(turn);
        }
        self.explain_deploys();
        let staying = view.rules.combat.garrison().max(1);
        for at in map.territories().filter(|&at| self.held_since[at.index()] != NEVER) {
            let was_just_seen =
                last_seen(view, at).is_some_and(|turn| turn > 0 && turn + 1 >= view.turn);
            if view.turn > 1 && !(was_just_seen && is_hostile(view, at)) {
                board.occupy(at, Some(self.player), staying + 1);
            }
        }
    }

    fn members(&self, id: ContinentId) -> impl Iterator<Item = TerritoryId> + use<'a> {
        self.view.board.map().continent(id).territories().iter().copied()
    }

    fn holds(&self, at: TerritoryId, turn: u32) -> bool {
        self.held_since[at.index()] < turn
    }

    fn income(&self, turn: u32) -> Armies {
        let map = self.view.board.map();
        let whole = map.continents().filter(|&id| self.members(id).all(|at| self.holds(at, turn)));
        let bonus = whole.map(|id| i64::from(map.continent(id).bonus())).sum();
        self.view
            .rules
            .income
            .of(map.territories().filter(|&at| self.holds(at, turn)).count(), bonus)
    }

    fn cost(&self, at: TerritoryId) -> f32 {
        let (board, rules) = (self.view.board, &self.view.rules);
        let defenders =
            if board.owner(at).is_some() { rules.neutral_armies } else { board.armies(at) };
        (DEFENDER_HITS as f32 * float(defenders)).round() + float(rules.combat.garrison())
    }

    fn can_enter(&self, at: TerritoryId, turn: u32) -> bool {
        !self.holds(at, turn)
            && self.free_since[at.index()] <= turn
            && self.view.board.map().approaches(at).iter().any(|&from| self.holds(from, turn))
    }

    /// The unfinished continents that the opponent can enter in a turn, the most appealing first.
    fn prospects(&self, turn: u32) -> Vec<ContinentId> {
        let (board, map) = (self.view.board, self.view.board.map());
        let open =
            map.continents().filter(|&id| self.members(id).any(|at| self.can_enter(at, turn)));
        let mut rated = Vec::from_iter(open.filter(|&id| self.is_possible(id)).map(|id| {
            let missing = self.members(id).filter(|&at| !self.holds(at, turn));
            let cost = 1.0 + missing.map(|at| self.cost(at)).sum::<f32>();
            let is_seen = self.members(id).any(|at| board.owns(self.player, at));
            (id, map.continent(id).bonus() as f32 / cost * if is_seen { SEEN_APPEAL } else { 1.0 })
        }));
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        rated.into_iter().filter(|&(_, appeal)| appeal > 0.0).map(|(id, _)| id).collect()
    }

    /// Whether all that the player knows allows the opponent to hold a continent.
    fn is_possible(&self, id: ContinentId) -> bool {
        self.members(id).all(|at| self.free_since[at.index()] < self.view.turn)
    }

    fn expand(&mut self, turn: u32) {
        for id in self.prospects(turn) {
            for at in self.members(id) {
                if self.can_enter(at, turn) {
                    if self.budget < self.cost(at) {
                        return;
                    }
                    self.budget -= self.cost(at);
                    self.held_since[at.index()] = turn;
                }
            }
        }
    }

    /// Adds continents until the income covers what the opponent was seen to deploy last turn.
    fn explain_deploys(&mut self) {
        let (view, map) = (self.view, self.view.board.map());
        let deploys = view.memory.deploys_before(self.player, view.turn);
        let seen: Armies = deploys.map(|(_, armies)| armies).sum();
        // A continent that the player has only just entered may have paid for them.
        let is_broken = |&id: &ContinentId| {
            let lost = self.members(id).filter(|&at| !self.holds(at, view.turn));
            let lost = Vec::from_iter(lost);
            (1..=2).contains(&lost.len()) && lost.iter().all(|&at| view.is_friendly(at))
        };
        let broken = map.continents().filter(is_broken).map(|id| map.continent(id).bonus()).max();
        let explained = Armies::try_from(broken.unwrap_or(0)).unwrap_or(0);
        for id in self.prospects(view.turn) {
            if self.income(view.turn) + explained >= seen {
                break;
            }
            for at in self.members(id) {
                self.held_since[at.index()] = 0;
            }
        }
    }
}
