//! One game, from the deal to the last player: its turns, pools, cards and order lists.

use std::collections::VecDeque;
use std::sync::Arc;

use super::execution::{Executed, Executor};
use super::player_state::PlayerState;
use super::{Armies, Board, Card, Cards, Chance, MAX_ARMIES, Order, PlayerId, PlayerView};
use crate::games::warzone::map::Map;
use crate::session::Dice;

const STARTING_POOL: Armies = 50;
const STARTING_CARDS: usize = 2;

/// Why an order list cannot be changed as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrderError {
    NoCard(Card),
    /// There is no order at this place, counted from 0.
    NoSuchOrder(usize),
}

/// The whole state of a game, every player's secrets included.
#[derive(Clone, Debug)]
pub struct War {
    board: Board,
    players: Vec<PlayerState>,
    deck: Cards,
    /// For each territory, how many of its armies have advanced this turn.
    moved: Vec<Armies>,
    queue: VecDeque<(PlayerId, Order)>,
    turn_order: Vec<PlayerId>,
    turn: u32,
}

impl War {
    /// Deals a game for two to six players, no more than there are territories, and opens turn 1.
    pub fn deal<C: Chance>(
        map: Arc<Map>,
        players: usize,
        chance: &mut C,
    ) -> Result<Self, C::Error> {
        let deal = chance.deal(map.len(), players)?;
        let mut war = Self {
            players: vec![PlayerState { pool: STARTING_POOL, ..PlayerState::default() }; players],
            deck: Cards::deck(players),
            moved: vec![0; map.len()],
            queue: VecDeque::new(),
            board: Board::new(map, &deal.owners),
            turn_order: deal.turn_order,
            turn: 0,
        };
        for player in PlayerId::all(players) {
            for _ in 0..STARTING_CARDS {
                war.draw(player, chance)?;
            }
        }
        war.open_turn();
        Ok(war)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Counted from 1.
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Everyone, those who are out included.
    pub fn turn_order(&self) -> &[PlayerId] {
        &self.turn_order
    }

    pub fn deck(&self) -> Cards {
        self.deck
    }

    /// The game as one player may see it.
    pub fn view(&self, player: PlayerId) -> PlayerView<'_> {
        let own = &self.players[player.index()];
        PlayerView {
            board: &self.board,
            turn_order: &self.turn_order,
            pools: std::array::from_fn(|seat| self.players.get(seat).map_or(0, |other| other.pool)),
            player,
            pool: own.pool,
            hand: own.hand,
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
        self.turn_order.iter().copied().filter(|&player| !self.board.standing(player).is_out())
    }

    pub fn is_decided(&self) -> bool {
        self.survivors().count() < 2
    }

    /// Who has most territories, then most armies, then moves first.
    pub fn leader(&self) -> PlayerId {
        let strength = |&player: &PlayerId| {
            let standing = self.board.standing(player);
            (standing.territories, standing.armies)
        };
        self.survivors().rev().max_by_key(strength).unwrap_or(self.turn_order[0])
    }

    /// Adds an order to a player's list. Its card, if it needs one, goes back to the deck.
    pub fn issue(&mut self, player: PlayerId, order: Order) -> Result<(), OrderError> {
        let player = &mut self.players[player.index()];
        if let Some(card) = order.card()
            && !player.hand.pass(card, &mut self.deck)
        {
            return Err(OrderError::NoCard(card));
        }
        player.orders.push(order);
        Ok(())
    }

    /// Takes an order off a player's list, and gives its card back.
    pub fn withdraw(&mut self, player: PlayerId, place: usize) -> Result<Order, OrderError> {
        let player = &mut self.players[player.index()];
        if place >= player.orders.len() {
            return Err(OrderError::NoSuchOrder(place));
        }
        let order = player.orders.remove(place);
        if let Some(card) = order.card() {
            // Nobody draws while orders are written, so the card is still in the deck.
            self.deck.pass(card, &mut player.hand);
        }
        Ok(order)
    }

    /// Moves an order to another place in its list.
    pub fn reorder(&mut self, player: PlayerId, from: usize, to: usize) -> Result<(), OrderError> {
        let orders = &mut self.players[player.index()].orders;
        if let Some(beyond) = [from, to].into_iter().find(|&place| place >= orders.len()) {
            return Err(OrderError::NoSuchOrder(beyond));
        }
        let order = orders.remove(from);
        orders.insert(to, order);
        Ok(())
    }

    /// Merges the lists into the sequence in which they run: a deploy from each player in turn
    /// until there are none, and then the other orders likewise.
    pub fn close_orders(&mut self) {
        for player in &mut self.players {
            player.orders.sort_by_key(|order| !order.is_deploy());
            // The next to run goes last, where it is cheap to take.
            player.orders.reverse();
        }
        for deploys in [true, false] {
            loop {
                let before = self.queue.len();
                for &player in &self.turn_order {
                    let orders = &mut self.players[player.index()].orders;
                    let next = orders.pop_if(|order| order.is_deploy() == deploys);
                    self.queue.extend(next.map(|order| (player, order)));
                }
                if self.queue.len() == before {
                    break;
                }
            }
        }
    }

    /// Runs the next order, if one is left and the game is not decided.
    pub fn execute_next<C: Chance>(
        &mut self,
        chance: &mut C,
    ) -> Result<Option<Executed>, C::Error> {
        let Some((player, order)) = self.queue.pop_front() else { return Ok(None) };
        let Self { board, players, moved, .. } = self;
        let executed = Executor { board, players, moved }.execute(player, order, chance)?;
        if let Some(loser) = executed.eliminated {
            self.eliminate(loser);
        }
        Ok(Some(executed))
    }

    fn eliminate(&mut self, loser: PlayerId) {
        let PlayerState { mut hand, .. } = std::mem::take(&mut self.players[loser.index()]);
        for card in hand.iter() {
            hand.pass(card, &mut self.deck);
        }
        let decided = self.is_decided();
        self.queue.retain(|&(player, _)| !decided && player != loser);
    }

    /// Has `plan` write the list of everyone who is in, and runs them all. An order without its
    /// card is dropped.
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

    /// The orders that have yet to run, the next one first.
    pub fn queue(&self) -> impl ExactSizeIterator<Item = (PlayerId, Order)> {
        self.queue.iter().copied()
    }

    /// Gives each conqueror a card, telling `drew` of it, and opens the next turn.
    pub fn next_turn<C: Chance>(
        &mut self,
        chance: &mut C,
        mut drew: impl FnMut(PlayerId, Card),
    ) -> Result<(), C::Error> {
        for place in 0..self.turn_order.len() {
            let player = self.turn_order[place];
            if self.players[player.index()].has_conquered
                && let Some(card) = self.draw(player, chance)?
            {
                drew(player, card);
            }
        }
        self.open_turn();
        Ok(())
    }

    fn draw<C: Chance>(
        &mut self,
        player: PlayerId,
        chance: &mut C,
    ) -> Result<Option<Card>, C::Error> {
        if self.deck.is_empty() {
            return Ok(None);
        }
        let card = chance.draw(self.deck)?;
        Ok(self.deck.pass(card, &mut self.players[player.index()].hand).then_some(card))
    }

    fn open_turn(&mut self) {
        self.turn = self.turn.saturating_add(1);
        self.moved.fill(0);
        for (id, player) in PlayerId::all(self.players.len()).zip(&mut self.players) {
            player.pool = (player.pool + self.board.standing(id).income()).min(MAX_ARMIES);
            player.has_conquered = false;
            player.truces.fill(false);
        }
    }
}
