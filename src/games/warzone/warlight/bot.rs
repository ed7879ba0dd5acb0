//! A computer player that is spoken to in the protocol.

use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use super::answer::{NO_MOVES, write_moves};
use super::message::{Message, ProtocolError, RegionId, is_request};
use super::position::{Position, Setup};
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::rules::{Amount, Armies, Order, PlayerView};
use crate::session::Dice;
use crate::text::clean;

/// With less in the bank, the strongest level does not start its search.
const MIN_SEARCH_TIME: Duration = Duration::from_secs(1);
/// Who plans in its place then, and when the search has used half of the bank.
const STAND_IN: Strategy = Strategy::Expert;

pub struct Bot {
    strategy: Strategy,
    dice: Dice,
    name: String,
    setup: Setup,
    /// `None` until the picks are over.
    position: Option<Position>,
    pool: Armies,
    /// A round is planned whole, so this waits for its second request.
    advances: Option<String>,
}

/// What a bot makes of one line.
pub struct Response {
    /// Every request has one, even if the line is faulty.
    pub answer: Option<String>,
    pub error: Option<ProtocolError>,
}

impl Bot {
    pub const STRONGEST: Strategy = Strategy::LEVELS[Strategy::LEVELS.len() - 1];

    pub fn new(strategy: Strategy, seed: u64) -> Self {
        Self {
            strategy,
            dice: Dice::seed_from_u64(seed),
            name: "player1".to_owned(),
            setup: Setup::default(),
            position: None,
            pool: 0,
            advances: None,
        }
    }

    pub fn respond(&mut self, line: &str) -> Response {
        match line.parse().and_then(|message| self.take(message)) {
            Ok(answer) => Response { answer, error: None },
            Err(error) => Response {
                answer: is_request(line).then(|| NO_MOVES.to_owned()),
                error: Some(error),
            },
        }
    }

    #[cfg(test)]
    pub(super) fn view(&self) -> Option<PlayerView<'_>> {
        self.position.as_ref().map(Position::view)
    }

    fn take(&mut self, message: Message) -> Result<Option<String>, ProtocolError> {
        match message {
            // Each request says how much time there is, and any other name is the opponent's.
            Message::TimeBank(_) | Message::TimePerMove(_) | Message::OpponentBot(_) => {}
            Message::MaxRounds(rounds) => self.setup.max_rounds = Some(rounds),
            Message::YourBot(name) => self.name = clean(&name).into_owned(),
            Message::SuperRegions(all) => {
                self.position = None;
                self.setup.own_picks.clear();
                self.setup.super_regions = all;
            }
            Message::Regions(all) => self.setup.regions = all,
            Message::Neighbors(all) => self.setup.neighbors = all,
            Message::Wastelands(all) => self.setup.wastelands = all,
            Message::StartingRegions(all) => self.setup.offers = all,
            Message::StartingPickAmount(starts) => self.setup.starts = starts,
            Message::Pick { time, left } => return Ok(Some(self.pick(time, &left)?.to_string())),
            Message::OpponentStartingRegions(all) => {
                self.position()?.learn_opponent_starts(&all)?
            }
            Message::StartingArmies(pool) => self.pool = pool,
            Message::UpdateMap(all) => {
                let name = self.name.clone();
                self.position()?.learn_map(&name, &all)?;
            }
            Message::OpponentMoves(moves) => self.position()?.learn_moves(&moves)?,
            Message::GoPlace { time } => return self.plan_round(time).map(Some),
            Message::GoAttack { .. } => {
                return Ok(Some(self.advances.take().unwrap_or_else(|| NO_MOVES.to_owned())));
            }
        }
        Ok(None)
    }

    fn position(&mut self) -> Result<&mut Position, ProtocolError> {
        let at_start = || Position::new(&self.setup, &self.setup.offers);
        let position = self.position.take().map_or_else(at_start, Ok)?;
        Ok(self.position.insert(position))
    }

    fn pick(&mut self, time: u64, left: &[RegionId]) -> Result<RegionId, ProtocolError> {
        let &first = left.first().ok_or(ProtocolError::Missing("a region"))?;
        let position = Position::while_picking(&self.setup, left)?;
        let view = position.view();
        let has_choice = view.offers().len() > 1;
        let ranking = has_choice.then(|| plan(self.strategy, &view, self.dice.random(), time));
        let best = ranking.and_then(|ranking| ranking.first()?.place());
        let pick = best.map_or(first, |best| position.numbering.region(best));
        self.setup.own_picks.push(pick);
        Ok(pick)
    }

    /// Returns the deploys, and keeps the advances.
    fn plan_round(&mut self, time: u64) -> Result<String, ProtocolError> {
        let (strategy, seed, pool) = (self.strategy, self.dice.random(), self.pool);
        let name = self.name.clone();
        let position = self.position()?;
        position.open_turn(pool);
        let view = position.view();
        let is_in = view.board().standing(view.player()).territories > 0;
        let orders = if is_in { plan(strategy, &view, seed, time) } else { Vec::new() };
        let moves = with_numbers(&view, orders).into_iter();
        let (deploys, advances): (Vec<_>, Vec<_>) = moves
            .filter_map(|order| position.numbering.to_move(&name, order))
            .partition(|given| given.from.is_none());
        self.advances = Some(write_moves(advances));
        Ok(write_moves(deploys))
    }
}

/// The strategy's orders, unless it would take too much of `time` milliseconds.
fn plan(strategy: Strategy, view: &PlayerView<'_>, seed: u64, time: u64) -> Vec<Order> {
    let plan_as = move |strategy: Strategy, view: &PlayerView<'_>| {
        strategy.plan(view, &mut Dice::seed_from_u64(seed))
    };
    if strategy != Bot::STRONGEST {
        return plan_as(strategy, view);
    }
    let (time, (sender, receiver)) = (Duration::from_millis(time), mpsc::channel());
    if time >= MIN_SEARCH_TIME {
        // Without a thread the sender is dropped, and the stand-in plans at once.
        let search = view.detach(move |view| sender.send(plan_as(strategy, view)));
        let _ = thread::Builder::new().spawn(search);
        if let Ok(orders) = receiver.recv_timeout(time / 2) {
            return orders;
        }
    }
    plan_as(STAND_IN, view)
}

/// The protocol has no word for all armies, so each order gets the number that it could move.
fn with_numbers(view: &PlayerView<'_>, mut orders: Vec<Order>) -> Vec<Order> {
    orders.retain(|&order| view.check(order).is_ok());
    orders.sort_by_key(|order| !order.is_deploy());
    let mut forecast = view.forecast();
    for order in &mut orders {
        let available = order.origin().map_or(forecast.pool(), |from| forecast.movable(from));
        if let Order::Deploy { armies, .. } | Order::Advance { armies, .. } = order {
            *armies = Amount::UpTo(armies.of(available));
        }
        forecast.expect(view, *order);
    }
    orders
}
