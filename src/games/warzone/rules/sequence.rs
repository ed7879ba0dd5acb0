//! The sequence in which the closed lists run.

use super::chance::Chance;
use super::options::MoveOrder;
use super::order::Order;
use super::player::{MAX_PLAYERS, PlayerId, place_holder};

/// The orders of a turn that have yet to run: first all deploys, then the rest, a place for each
/// player in every round.
#[derive(Clone, Debug, Default)]
pub struct Sequence {
    /// By player. The next to run is last, where it is cheap to take.
    lists: [Vec<Order>; MAX_PLAYERS],
    /// The players, in the order of their places in the first round.
    round: Vec<PlayerId>,
    /// Whether every second round runs backwards.
    alternates: bool,
    /// Whether chance decides the places of each round after the deploys.
    shuffles: bool,
    /// How many rounds have had their places drawn.
    shuffled: usize,
    is_deploying: bool,
    place: usize,
}

impl Sequence {
    /// Starts a turn. Picks always run A B B A.
    pub fn restart(&mut self, turn_order: &[PlayerId], move_order: MoveOrder, turn: u32) {
        self.round.clear();
        self.round.extend(move_order.first_round(turn_order, turn));
        self.alternates = move_order == MoveOrder::Rotating || turn == 0;
        self.shuffles = move_order == MoveOrder::Random && turn > 0;
        self.shuffled = 0;
        self.is_deploying = true;
        self.place = 0;
    }

    /// Takes over a player's list, and leaves an empty one.
    pub fn add(&mut self, player: PlayerId, orders: &mut Vec<Order>) {
        orders.sort_by_key(|order| !order.is_deploy());
        orders.reverse();
        std::mem::swap(&mut self.lists[player.index()], orders);
    }

    /// Takes the order whose place it is. The place stays with its player until [`Self::advance`].
    /// `stream` is for [`Chance::select_stream`], if the places of a round must be drawn.
    pub fn pop<C: Chance>(
        &mut self,
        chance: &mut C,
        stream: Option<u64>,
    ) -> Result<Option<(PlayerId, Order)>, C::Error> {
        let is_next_a_deploy =
            |list: &Vec<Order>| list.last().is_some_and(|order| order.is_deploy());
        if self.is_deploying && !self.lists.iter().any(is_next_a_deploy) {
            self.is_deploying = false;
            self.place = 0;
        }
        while self.len() > 0 {
            if self.needs_shuffle() {
                self.shuffled += 1;
                if let Some(key) = stream {
                    chance.select_stream(key + self.shuffled as u64);
                }
                self.round = chance.shuffle_players(self.round.len())?;
            }
            let player = place_holder(&self.round, self.place, self.alternates);
            match self.lists[player.index()].pop_if(|order| order.is_deploy() == self.is_deploying)
            {
                Some(order) => return Ok(Some((player, order))),
                None => self.advance(),
            }
        }
        Ok(None)
    }

    /// Whether a new round begins in which it matters who is first.
    fn needs_shuffle(&self) -> bool {
        self.shuffles
            && !self.is_deploying
            && self.place == self.shuffled * self.round.len()
            && self.lists.iter().filter(|list| !list.is_empty()).count() > 1
    }

    pub fn advance(&mut self) {
        self.place += 1;
    }

    pub fn len(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    /// A player's orders that have yet to run, the next one first.
    pub fn orders_of(&self, player: PlayerId) -> impl ExactSizeIterator<Item = Order> {
        self.lists[player.index()].iter().rev().copied()
    }

    pub fn drop_orders_of(&mut self, player: PlayerId) {
        self.lists[player.index()].clear();
    }
}

impl MoveOrder {
    /// The players in the order of the first round of a turn. Whoever picks first in turn 0 is
    /// last in turn 1 of a rotating game.
    pub fn first_round(self, turn_order: &[PlayerId], turn: u32) -> impl Iterator<Item = PlayerId> {
        let leader = if self == Self::Rotating { turn as usize % turn_order.len() } else { 0 };
        turn_order[leader..].iter().chain(&turn_order[..leader]).copied()
    }
}
