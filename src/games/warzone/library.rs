//! The library's way to play a game: the rules and the strategies, with no text and no record.

use std::sync::Arc;

use rand::SeedableRng;

use super::computer::Strategy;
use super::map::Map;
use super::rules::{
    Card, MAX_PLAYERS, Order, OrderError, PlayerId, PlayerView, Rules, RulesMismatch, StartCounts,
    War,
};
use crate::session::Dice;

/// A game of Warzone. The same seed and the same calls give the same game.
///
/// ```
/// use gameboard::games::warzone::{Draft, Match, Strategy, Strictness};
///
/// let file = "[Continents]\nIsles=2\n\
///             [Territories]\nSkye,10,10,Isles,Mull\nMull,10,40,Isles,Skye";
/// let (map, _) = file.parse::<Draft>()?.validate(Strictness::Strict).expect("the map is sound");
/// let mut game = Match::new(map, 2, 7)?;
///
/// // The second player gives no orders, and so has no armies to defend with.
/// let first = game.players().next().expect("there are two");
/// for order in game.plan(first, Strategy::Aggressive) {
///     game.issue(first, order)?;
/// }
/// game.end_turn();
/// assert_eq!(game.winner(), Some(first));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    war: War,
    dice: Dice,
    is_over: bool,
}

/// Why a [`Match`] cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// There are fewer than two players, or more than [`MAX_PLAYERS`].
    #[error("a game has from 2 to {MAX_PLAYERS} players")]
    PlayerCount,
    /// There are more players than territories.
    #[error("the map has fewer territories than there are players")]
    MapTooSmall,
    /// The rules do not fit the map or the number of players.
    #[error(transparent)]
    Rules(#[from] RulesMismatch),
}

/// Why an order cannot be listed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IssueError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The player is out, or belongs to another game.
    #[error("the player is not in the game")]
    NotInGame,
    /// The order names a territory or a player that this game does not have.
    #[error("the order names a territory or a player of another game")]
    UnknownId,
    /// The order costs a card that the player does not hold.
    #[error("the player has no {0} card")]
    NoCard(Card),
    /// Turn 0 takes only picks, and no other turn takes any.
    #[error("picks are the orders of turn 0, and of no other turn")]
    WrongTurn,
    /// The pick is not on offer, or is in the player's list already.
    #[error("the territory is not on offer, or is ranked already")]
    NotOffered,
}

impl Match {
    /// Deals the territories and the cards under [`Rules::COURSE`], and opens turn 1.
    ///
    /// # Errors
    ///
    /// If `players` is not from 2 to [`MAX_PLAYERS`], or exceeds the number of territories.
    pub fn new(map: impl Into<Arc<Map>>, players: usize, seed: u64) -> Result<Self, DealError> {
        Self::with_rules(map, players, Rules::COURSE, seed)
    }

    /// Starts a game under `rules`. It opens turn 0 if they have picks, and else turn 1.
    ///
    /// # Errors
    ///
    /// As for [`Self::new`], and if the rules do not fit the map or the number of players.
    pub fn with_rules(
        map: impl Into<Arc<Map>>,
        players: usize,
        rules: Rules,
        seed: u64,
    ) -> Result<Self, DealError> {
        let map = map.into();
        if !(2..=MAX_PLAYERS).contains(&players) {
            return Err(DealError::PlayerCount);
        }
        if players > map.len() {
            return Err(DealError::MapTooSmall);
        }
        let mut dice = Dice::seed_from_u64(seed);
        let counts = StartCounts::new(&rules, &map, players)?;
        let Ok(war) = War::start(map, rules, counts, &mut dice);
        Ok(Self { war, dice, is_over: false })
    }

    /// The present turn, counted from 1. Turn 0 is for picks.
    pub fn turn(&self) -> u32 {
        self.war.turn()
    }

    /// The players who are still in, by their numbers.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        let mut players = Vec::from_iter(self.war.survivors());
        players.sort_unstable();
        players.into_iter()
    }

    /// The last player left, or the leader once the turn limit is reached. With teams, it is the
    /// strongest player of the team that won.
    pub fn winner(&self) -> Option<PlayerId> {
        (self.is_over && !self.war.is_drawn()).then(|| self.war.leader())
    }

    /// Whether the game has a winner or, under rules with `limit=draw`, is drawn.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// What `player` knows of the game.
    ///
    /// # Panics
    ///
    /// If `player` comes from a game with more players.
    pub fn view(&self, player: PlayerId) -> PlayerView<'_> {
        self.war.view(player)
    }

    /// The orders with which `strategy` would complete a player's list. It lists none of them.
    /// There are none for a player who is not in the game.
    pub fn plan(&mut self, player: PlayerId, strategy: Strategy) -> Vec<Order> {
        if self.check_can_order(player).is_err() {
            return Vec::new();
        }
        strategy.plan(&self.war.view(player), &mut self.dice)
    }

    /// Adds an order to a player's list. One that is not valid when it runs does nothing.
    ///
    /// # Errors
    ///
    /// If the game is over, the player is out or lacks the order's card, the order names
    /// something that this game does not have, or it is a pick that cannot be made now.
    pub fn issue(&mut self, player: PlayerId, order: Order) -> Result<(), IssueError> {
        self.check_can_order(player)?;
        let mut territories = order.origin().into_iter().chain(order.place());
        if territories.any(|id| id.index() >= self.war.board().map().len())
            || matches!(order, Order::Negotiate(other) if !self.war.turn_order().contains(&other))
        {
            return Err(IssueError::UnknownId);
        }
        self.war.issue(player, order).map_err(|error| match error {
            OrderError::NoCard(card) => IssueError::NoCard(card),
            OrderError::PicksOnly | OrderError::NoPicks => IssueError::WrongTurn,
            OrderError::NotOffered(_) | OrderError::AlreadyRanked(_) => IssueError::NotOffered,
            OrderError::NoSuchOrder(_) => IssueError::UnknownId,
        })
    }

    /// Runs everyone's orders and, unless the game ends with them, opens the next turn.
    /// Armies that were not deployed stay in their pool unless the rules say `leftover=lost`, and a ranking that is too short is filled
    /// up from the offers.
    pub fn end_turn(&mut self) {
        if self.is_over {
            return;
        }
        self.war.close_orders();
        while let Ok(Some(_)) = self.war.execute_next(&mut self.dice) {}
        if self.war.is_decided() || self.war.is_last_turn() {
            self.war.lift_fog();
            self.is_over = true;
        } else {
            let Ok(()) = self.war.next_turn(&mut self.dice, |_, _| ());
        }
    }

    fn check_can_order(&self, player: PlayerId) -> Result<(), IssueError> {
        if self.is_over {
            Err(IssueError::GameOver)
        } else if self.war.board().standing(player).is_out() {
            Err(IssueError::NotInGame)
        } else {
            Ok(())
        }
    }
}
