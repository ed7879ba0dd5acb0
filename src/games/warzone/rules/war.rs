//! One game, from its start to the last team: its turns, pools, cards and order lists.

mod reports;

use std::sync::Arc;

use super::board::Board;
use super::card::{Card, Cards};
use super::chance::Chance;
use super::distribution::Distribution;
use super::effect::Executed;
use super::execution::Executor;
use super::fog::{FogOfWar, Knowledge};
use super::options::{Rules, Start};
use super::order::Order;
use super::player::{MAX_PLAYERS, PlayerId, PlayerSet};
use super::player_state::{OrderError, PlayerState};
use super::sequence::Sequence;
use super::setup::{StartCounts, StartLayout};
use super::view::PlayerView;
use super::{Armies, MAX_ARMIES};
use crate::games::warzone::map::{Map, TerritoryId};
use crate::session::Dice;

/// The whole state of a game, every player's secrets included.
#[derive(Clone, Debug)]
pub struct War {
    rules: Rules,
    board: Board,
    fog: FogOfWar,
    players: Vec<PlayerState>,
    deck: Cards,
    /// For each territory, how many of its armies have advanced this turn.
    moved: Vec<Armies>,
    sequence: Sequence,
    /// The offers and wastelands; both are empty if everything was dealt.
    layout: Arc<StartLayout>,
    turn: u32,
}

impl War {
    /// Sets up a game for two to six players, no more than there are territories. It opens turn 0
    /// if there are picks, and else turn 1.
    pub fn start<C: Chance>(
        map: Arc<Map>,
        rules: Rules,
        counts: StartCounts,
        chance: &mut C,
    ) -> Result<Self, C::Error> {
        let Distribution { layout, owners } =
            Distribution::draw(&map, rules.start, counts, chance)?;
        let mut war = Self::laid_out(map, rules, layout);
        for (territory, owner) in owners {
            war.board.occupy(territory, Some(owner), rules.start_armies);
            war.fog.observe_deal(territory, &war.board);
        }
        for player in PlayerId::all(counts.players) {
            for _ in 0..rules.card_rate.starting_cards() {
                war.draw(player, chance)?;
            }
        }
        if rules.start != Start::Picks {
            war.open_turn();
        }
        Ok(war)
    }

    /// A game in turn 0, before anyone has a territory or a card.
    pub fn laid_out(map: Arc<Map>, rules: Rules, layout: StartLayout) -> Self {
        let players = layout.turn_order.len();
        let mut board = Board::neutral(Arc::clone(&map), &rules, players);
        // A random start is secret under fog, so its territories look like any others.
        let offers = if rules.start == Start::Picks { &layout.offers[..] } else { &[] };
        for (territories, armies) in
            [(offers, rules.offer_armies), (&layout.wastelands, rules.wasteland_armies)]
        {
            for &territory in territories {
                board.set_armies(territory, armies);
            }
        }
        let state = |player| {
            let mut state = PlayerState { team: rules.teams.team_of(player), ..Default::default() };
            state.memory.offers = offers.to_vec();
            state
        };
        Self {
            rules,
            fog: FogOfWar::new(&rules, players, &board),
            board,
            players: PlayerId::all(players).map(state).collect(),
            deck: rules.full_deck(players),
            moved: vec![0; map.len()],
            sequence: Sequence::default(),
            layout: Arc::new(layout),
            turn: 0,
        }
    }

    /// A game under the `course` rules, which fit every map.
    #[cfg(test)]
    pub fn deal<C: Chance>(
        map: Arc<Map>,
        players: usize,
        chance: &mut C,
    ) -> Result<Self, C::Error> {
        let counts = StartCounts::new(&Rules::COURSE, &map, players).unwrap();
        Self::start(map, Rules::COURSE, counts, chance)
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The true board, whatever the fog.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn fog(&self) -> &FogOfWar {
        &self.fog
    }

    /// Turn 0 is for picks.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Everyone, those who are out included, as shuffled at the start.
    pub fn turn_order(&self) -> &[PlayerId] {
        &self.layout.turn_order
    }

    /// The territories to pick from, the most promising first. It is empty outside turn 0.
    pub fn offers(&self) -> &[TerritoryId] {
        if self.turn == 0 { &self.layout.offers } else { &[] }
    }

    pub fn wastelands(&self) -> &[TerritoryId] {
        &self.layout.wastelands
    }

    pub fn deck(&self) -> Cards {
        self.deck
    }

    /// The game as one player may see it.
    pub fn view(&self, player: PlayerId) -> PlayerView<'_> {
        let own = &self.players[player.index()];
        let knowledge = self.fog.knowledge(Some(player));
        let board = knowledge.map_or(&self.board, Knowledge::board);
        let mut pools = [0; MAX_PLAYERS];
        for (other, state) in PlayerId::all(self.players.len()).zip(&self.players) {
            let is_known = self.fog.is_clear() || own.team.contains(other);
            pools[other.index()] =
                if is_known { state.pool } else { board.standing(other).income() };
        }
        PlayerView {
            rules: self.rules,
            board,
            knowledge,
            memory: &own.memory,
            turn_order: self.turn_order(),
            offers: self.offers(),
            starts: self.layout.starts,
            pools,
            player,
            team: own.team,
            pool: own.pool,
            hand: own.hand,
            conquests_towards_card: own.conquests_towards_card,
            orders: &own.orders,
            was_attacked: own.was_attacked,
            truces: own.truces,
            turn: self.turn,
        }
    }

    /// For a seat that changes hands, so that a neutral strategy starts out passive.
    pub fn forget_attacks_on(&mut self, player: PlayerId) {
        self.players[player.index()].was_attacked = false;
    }

    /// Those who are still in, in turn order.
    pub fn survivors(&self) -> impl DoubleEndedIterator<Item = PlayerId> {
        self.turn_order().iter().copied().filter(|&player| !self.board.standing(player).is_out())
    }

    /// A player and any teammates.
    pub fn team_of(&self, player: PlayerId) -> PlayerSet {
        self.players[player.index()].team
    }

    /// Whether only one team is left.
    pub fn is_decided(&self) -> bool {
        let mut teams = self.survivors().map(|player| self.team_of(player));
        let first = teams.next();
        teams.all(|team| Some(team) == first)
    }

    pub fn turn_limit(&self) -> Option<u32> {
        self.rules.turn_limit.on_map_of(self.board.map().len())
    }

    /// Whether the game is a draw if it ends now.
    pub fn is_drawn(&self) -> bool {
        self.rules.draws_at_limit && self.is_last_turn() && !self.is_decided()
    }

    /// Whether the game is to be called once this turn's orders have run.
    pub fn is_last_turn(&self) -> bool {
        self.turn_limit().is_some_and(|limit| self.turn >= limit)
    }

    /// The strongest player of the strongest team: by territories, then armies, then turn order.
    pub fn leader(&self) -> PlayerId {
        let strength = |players: PlayerSet| {
            let standings = players.iter().map(|player| self.board.standing(player));
            standings.fold((0, 0), |(territories, armies), standing| {
                (territories + standing.territories, armies + standing.armies)
            })
        };
        let rank = |&player: &PlayerId| {
            (strength(self.team_of(player)), strength(PlayerSet::only(player)))
        };
        self.survivors().rev().max_by_key(rank).unwrap_or(self.turn_order()[0])
    }

    /// For the end of the game: every view shows the true board from now on.
    pub fn lift_fog(&mut self) {
        self.fog = FogOfWar::default();
    }

    /// Adds an order to a player's list. Its card, if it needs one, goes back to the deck.
    pub fn issue(&mut self, player: PlayerId, order: Order) -> Result<(), OrderError> {
        match order {
            Order::Pick(_) if self.turn > 0 => Err(OrderError::NoPicks),
            Order::Pick(territory) if !self.offers().contains(&territory) => {
                Err(OrderError::NotOffered(territory))
            }
            _ if self.turn == 0 && !matches!(order, Order::Pick(_)) => Err(OrderError::PicksOnly),
            _ => self.players[player.index()].issue(order, &mut self.deck),
        }
    }

    /// Takes an order off a player's list, and gives its card back.
    pub fn withdraw(&mut self, player: PlayerId, place: usize) -> Result<Order, OrderError> {
        self.players[player.index()].withdraw(place, &mut self.deck)
    }

    /// Moves an order to another place in its list.
    pub fn reorder(&mut self, player: PlayerId, from: usize, to: usize) -> Result<(), OrderError> {
        self.players[player.index()].reorder(from, to)
    }

    /// How long a ranking must be to give a player every start, whatever the others pick.
    pub fn picks_needed(&self) -> usize {
        if self.turn == 0 { self.layout.starts * self.players.len() } else { 0 }
    }

    /// Queues every list. A ranking that could run out is first filled up from the offers.
    pub fn close_orders(&mut self) {
        self.sequence.restart(&self.layout.turn_order, self.rules.move_order, self.turn);
        self.fog.set_seen_orders(&[]);
        let needed = self.picks_needed();
        for (id, player) in PlayerId::all(self.players.len()).zip(&mut self.players) {
            if self.board.standing(id).is_out() {
                continue;
            }
            player.complete_ranking(&self.layout.offers[..needed]);
            self.sequence.add(id, &mut player.orders);
        }
    }

    /// Runs the next order, if one is left and the game is not decided.
    pub fn execute_next<C: Chance>(
        &mut self,
        chance: &mut C,
    ) -> Result<Option<Executed>, C::Error> {
        let stream = (!self.fog.is_clear()).then(|| u64::from(self.turn) << 32 | 1 << 30);
        let Some((player, order)) = self.sequence.pop(chance, stream)? else { return Ok(None) };
        self.select_stream(player, self.sequence.orders_of(player).len() + 1, chance);
        let Self { rules, board, players, moved, .. } = self;
        let executed = Executor { rules, board, players, moved }.execute(player, order, chance)?;
        if executed.moves_armies() || self.rules.idle_orders_take_a_place {
            self.sequence.advance();
        }
        if self.turn == 0 && self.board.standing(player).territories >= self.layout.starts {
            self.sequence.drop_orders_of(player);
        }
        self.fog.observe_order(&executed, &self.board, self.turn);
        for (id, state) in PlayerId::all(self.players.len()).zip(&mut self.players) {
            if id == executed.player || self.fog.showed_whole_order(id) {
                state.memory.observe(id, self.turn, &executed);
            }
        }
        if let Some(loser) = executed.eliminated {
            self.eliminate(loser);
        }
        Ok(Some(executed))
    }

    /// Takes a player out, whose territories become neutral.
    pub fn resign(&mut self, player: PlayerId) {
        let territories = Vec::from_iter(self.board.territories_of(player));
        self.board.eliminate(player);
        self.fog.observe_resignation(player, &territories, &self.board, self.turn);
        self.eliminate(player);
    }

    fn eliminate(&mut self, loser: PlayerId) {
        self.board.eliminate(loser);
        self.players[loser.index()].go_out(&mut self.deck);
        self.sequence.drop_orders_of(loser);
        if self.is_decided() {
            self.sequence = Sequence::default();
        }
    }

    /// Has `plan` write the list of everyone who is in, and runs them all. An order that is
    /// refused is dropped.
    pub fn play_orders(
        &mut self,
        dice: &mut Dice,
        mut plan: impl FnMut(&PlayerView<'_>, &mut Dice) -> Vec<Order>,
    ) {
        for player in PlayerId::all(self.players.len()) {
            if !self.board.standing(player).is_out() {
                for order in plan(&self.view(player), dice) {
                    let _ = self.issue(player, order);
                }
            }
        }
        self.close_orders();
        while let Ok(Some(_)) = self.execute_next(dice) {}
    }

    /// The closed lists, as far as they have yet to run.
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    /// Gives out the cards that were earned, telling `drew` of each, and opens the next turn.
    pub fn next_turn<C: Chance>(
        &mut self,
        chance: &mut C,
        mut drew: impl FnMut(PlayerId, Card),
    ) -> Result<(), C::Error> {
        let price = self.rules.card_rate.conquests_per_card();
        for place in 0..self.players.len() {
            let player = self.turn_order()[place];
            let state = &mut self.players[player.index()];
            let Some(price) = price.filter(|_| state.has_conquered) else { continue };
            state.conquests_towards_card = (state.conquests_towards_card + 1) % price;
            if state.conquests_towards_card == 0
                && let Some(card) = self.draw(player, chance)?
            {
                drew(player, card);
            }
        }
        self.open_turn();
        Ok(())
    }

    /// Gives a player a card, if the deck has one that is in nobody's list.
    pub fn draw<C: Chance>(
        &mut self,
        player: PlayerId,
        chance: &mut C,
    ) -> Result<Option<Card>, C::Error> {
        let available = self.drawable();
        if available.is_empty() {
            return Ok(None);
        }
        let held = self.players[player.index()].hand.len();
        self.select_stream(player, usize::from(u16::MAX) - held, chance);
        let card = chance.draw(available)?;
        Ok(self.deck.pass(card, &mut self.players[player.index()].hand).then_some(card))
    }

    /// The deck without the cards that open lists have put back, and may take out again.
    pub fn drawable(&self) -> Cards {
        let listed = self.players.iter().flat_map(|player| &player.orders);
        listed.filter_map(|order| order.card()).fold(self.deck, Cards::without)
    }

    /// The key of the stream that plans a player's list, if it needs one of its own.
    pub fn planning_stream(&self, player: PlayerId) -> Option<u64> {
        let needs_own = !self.fog.is_clear() || self.turn == 0;
        needs_own.then(|| u64::from(self.turn) << 32 | 1 << 31 | player.index() as u64)
    }

    /// `decision` tells one of a player's random decisions in a turn from the others.
    fn select_stream(&self, player: PlayerId, decision: usize, chance: &mut impl Chance) {
        if !self.fog.is_clear() {
            chance.select_stream(
                u64::from(self.turn) << 32 | (decision as u64) << 4 | player.index() as u64,
            );
        }
    }

    fn open_turn(&mut self) {
        let extra = if self.turn == 0 { self.rules.start_pool } else { 0 };
        self.turn = self.turn.saturating_add(1);
        self.moved.fill(0);
        for (id, player) in PlayerId::all(self.players.len()).zip(&mut self.players) {
            let standing = self.board.standing(id);
            if !standing.is_out() {
                let kept = if self.rules.loses_leftovers { 0 } else { player.pool };
                player.pool = (kept + extra + standing.income()).min(MAX_ARMIES);
            }
            player.advances.clear();
            player.has_conquered = false;
            player.truces.fill(false);
        }
    }
}
