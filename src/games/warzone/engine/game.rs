//! A game from the deal onwards: the rules, the players, and who has the keyboard.

use std::sync::Arc;

use super::context::CommandContext;
use super::error::{Cause, SeatError};
use super::event::{Answer, Event};
use super::precomputed::PrecomputedOrders;
use super::tally::Tallies;
use crate::games::warzone::computer::{Adviser, Strategy};
use crate::games::warzone::map::Map;
use crate::games::warzone::notation::{OrderNotation, SyntaxError};
use crate::games::warzone::players::{Control, Players};
use crate::games::warzone::rules::{
    Amount, Chance, Order, OrderError, PlayerId, Rules, Standing, StartCounts, War,
};
use crate::session::Seat;

type Context<'a, 'c, 'f> = &'a mut CommandContext<'c, 'f>;

#[derive(Clone, Debug)]
pub struct DealtGame {
    pub war: War,
    pub seats: Players,
    pub tallies: Tallies,
    /// How each seat stood as each turn opened.
    pub history: Vec<Vec<Standing>>,
    pub(super) precomputed: PrecomputedOrders,
    pub(super) adviser: Adviser,
    keyboard: Option<PlayerId>,
}

impl DealtGame {
    pub(super) fn deal(
        map: Arc<Map>,
        seats: Players,
        rules: Rules,
        counts: StartCounts,
        cx: Context,
    ) -> Result<Self, Cause> {
        let war = War::start(map, rules, counts, cx)?;
        cx.emit(Event::Dealt { turn_order: war.turn_order().to_vec() });
        let mut game = Self {
            tallies: Tallies::at_deal(&war),
            war,
            seats,
            history: Vec::new(),
            precomputed: PrecomputedOrders::default(),
            adviser: Adviser::default(),
            keyboard: None,
        };
        game.open_turn(cx);
        Ok(game)
    }

    pub fn notation(&self) -> OrderNotation<'_> {
        OrderNotation { map: self.war.board().map(), players: &self.seats }
    }

    /// Whose turn it is at a shared keyboard; `None` when no human is in the game.
    pub fn keyboard(&self) -> Option<PlayerId> {
        self.keyboard
    }

    /// The human at the keyboard or, where only computers play, the first of them.
    pub(super) fn acting_player(&self) -> PlayerId {
        self.keyboard.or_else(|| self.war.survivors().next()).unwrap_or_else(|| self.war.leader())
    }

    pub fn is_hot_seat(&self) -> bool {
        self.humans_left().count() > 1
    }

    /// Who would have the keyboard after `done`.
    pub fn next_human(&self) -> Option<PlayerId> {
        self.humans_left().find(|&human| Some(human) > self.keyboard)
    }

    /// The player in `seat`, who must be a human and still in the game.
    pub(super) fn human_in(&self, seat: Seat) -> Result<PlayerId, SeatError> {
        let error = if self.keyboard.is_some() { SeatError::NotHuman } else { SeatError::NoHuman };
        self.humans_left().find(|human| human.seat() == seat).ok_or(error)
    }

    /// How each seat stands now.
    pub(super) fn standings(&self) -> Vec<Standing> {
        self.seats.ids().map(|player| self.war.board().standing(player)).collect()
    }

    /// The order that the computer would add to the list of the human in `seat`.
    pub(super) fn suggest(&self, seat: Seat) -> Option<Order> {
        self.adviser.suggest(&self.war.view(self.human_in(seat).ok()?))
    }

    fn humans_left(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.humans().filter(|&human| !self.war.board().standing(human).is_out())
    }

    fn keep_keyboard_human(&mut self) {
        if !self.humans_left().any(|human| Some(human) == self.keyboard) {
            let first = self.humans_left().next();
            self.keyboard = self.next_human().or(first);
        }
    }

    pub(super) fn pass_keyboard(&mut self, seat: Seat, cx: Context) {
        let Some(next) = self.next_human() else { return cx.answer(seat, Answer::NoNextHuman) };
        self.keyboard = Some(next);
        cx.emit(Event::KeyboardPassed(next));
    }

    pub(super) fn set_control(&mut self, player: PlayerId, control: Control) {
        self.seats.set_control(player, control);
        self.war.forget_attacks_on(player);
        self.precomputed = PrecomputedOrders::default();
        self.keep_keyboard_human();
    }

    pub(super) fn resign(&mut self, seat: Seat, cx: Context) -> Result<(), Cause> {
        let player = self.human_in(seat)?;
        self.tallies.resign(player, &self.war);
        self.war.resign(player);
        self.precomputed = PrecomputedOrders::default();
        self.adviser = Adviser::default();
        cx.emit(Event::Resigned(player));
        let had_keyboard = self.keyboard == Some(player);
        self.keep_keyboard_human();
        if had_keyboard && !self.war.is_decided() {
            cx.emit(self.keyboard.map_or(Event::NoHumanLeft, Event::KeyboardPassed));
        }
        Ok(())
    }

    pub(super) fn draw_for_practice(&mut self, seat: Seat, cx: Context) -> Result<(), Cause> {
        let player = self.human_in(seat)?;
        let card = self.war.draw(player, cx)?.ok_or(Cause::EmptyDeck)?;
        self.adviser = Adviser::default();
        cx.emit(Event::PracticeDraw { player, card });
        Ok(())
    }

    /// Gives the game to the leader.
    pub(super) fn end(&mut self, cx: Context) {
        self.war.lift_fog();
        cx.emit(Event::Won(self.war.leader()));
    }

    fn open_turn(&mut self, cx: Context) {
        self.history.push(self.standings());
        self.precomputed = PrecomputedOrders::default();
        self.keyboard = None;
        self.keep_keyboard_human();
        let income = |player| (player, self.war.board().standing(player).income());
        let incomes = self.war.survivors().map(income).collect();
        cx.emit(Event::TurnOpened { turn: self.war.turn(), incomes });
    }

    pub(super) fn invite_orders(&self, cx: Context) {
        if self.war.is_decided() {
            return;
        }
        cx.emit(match self.keyboard {
            Some(player) => Event::OrdersInvited { player, pool: self.war.view(player).pool },
            None => Event::ComputersInvited,
        });
    }

    pub(super) fn list_order(
        &mut self,
        seat: Seat,
        order: Order,
        cx: Context,
    ) -> Result<(), Cause> {
        let player = self.human_in(seat)?;
        if let Order::Seize(_) = order {
            return Err(SyntaxError::UnknownOrder("seize".to_owned()).into());
        }
        let view = self.war.view(player);
        let (place, doubt) = (view.orders.len(), view.doubt(order));
        self.war.issue(player, order).map_err(|error| self.cause(player, error))?;
        cx.emit(Event::OrderListed { player, place, order, doubt });
        Ok(())
    }

    pub(super) fn list_suggestion(&mut self, seat: Seat, cx: Context) -> Result<(), Cause> {
        let text = cx.value("order", |_| {
            self.suggest(seat).map(|order| self.notation().spell(order)).unwrap_or_default()
        })?;
        if text.is_empty() {
            cx.answer(seat, Answer::Hint(None));
            return Ok(());
        }
        self.human_in(seat)?;
        self.list_order(seat, self.notation().parse(&text)?, cx)
    }

    pub(super) fn move_order(
        &mut self,
        seat: Seat,
        from: usize,
        to: usize,
        cx: Context,
    ) -> Result<(), Cause> {
        let player = self.human_in(seat)?;
        self.war.reorder(player, from, to).map_err(|error| self.cause(player, error))?;
        cx.emit(Event::OrderMoved { player, from, to, order: self.war.view(player).orders[to] });
        Ok(())
    }

    pub(super) fn remove_order(
        &mut self,
        seat: Seat,
        place: usize,
        cx: Context,
    ) -> Result<(), Cause> {
        let player = self.human_in(seat)?;
        let order = self.war.withdraw(player, place).map_err(|error| self.cause(player, error))?;
        cx.emit(Event::OrderRemoved { player, place, order });
        Ok(())
    }

    fn cause(&self, player: PlayerId, error: OrderError) -> Cause {
        let view = self.war.view(player);
        let name = |territory| view.board.map().territory(territory).name().to_owned();
        match error {
            OrderError::PicksOnly => Cause::PicksOnly,
            OrderError::NoPicks => Cause::NoPicks,
            OrderError::NotOffered(territory) => Cause::NotOffered {
                name: name(territory),
                offers: view.offers.iter().copied().map(name).collect(),
            },
            OrderError::AlreadyRanked(territory) => Cause::AlreadyRanked(name(territory)),
            OrderError::NoCard(card) => {
                Cause::NoCard { name: self.seats[player].name.clone(), card, hand: view.hand }
            }
            OrderError::NoSuchOrder(place) => {
                Cause::NoSuchOrder { place, listed: view.orders.len() }
            }
        }
    }

    /// Has the computers write their lists, deploys what humans left, and queues everything.
    pub(super) fn close_orders(&mut self, cx: Context) -> Result<(), Cause> {
        if self.war.is_decided() {
            return Ok(());
        }
        for player in self.war.survivors().collect::<Vec<_>>() {
            let orders = match self.seats[player].control {
                Control::Computer(strategy) => self.computer_orders(player, strategy, cx)?,
                Control::Human if self.war.turn() == 0 => self.missing_picks(player, cx)?,
                Control::Human => Vec::from_iter(self.leftover_deploy(player, cx)?),
            };
            for order in orders {
                self.war.issue(player, order).map_err(|error| self.cause(player, error))?;
            }
        }
        self.war.close_orders();
        cx.emit(Event::OrdersClosed { orders: self.war.sequence().len() });
        Ok(())
    }

    fn computer_orders(
        &self,
        player: PlayerId,
        strategy: Strategy,
        cx: Context,
    ) -> Result<Vec<Order>, Cause> {
        let notation = self.notation();
        if let Some(key) = self.war.planning_stream(player) {
            cx.select_stream(key);
        }
        let lines = cx.lines("orders", |dice| {
            let ready = self.precomputed.orders(player, dice);
            let orders = ready.unwrap_or_else(|| strategy.plan(&self.war.view(player), dice));
            Ok(orders.into_iter().map(|order| notation.spell(order)).collect())
        })?;
        let parse = match strategy {
            Strategy::Cheater => OrderNotation::parse_with_cheats,
            _ => OrderNotation::parse,
        };
        lines.iter().map(|line| Ok(parse(notation, line)?)).collect()
    }

    /// The computer's ranking for a human whose own is too short.
    fn missing_picks(&self, player: PlayerId, cx: Context) -> Result<Vec<Order>, Cause> {
        if self.war.view(player).orders.len() >= self.war.picks_needed() {
            return Ok(Vec::new());
        }
        let orders = self.computer_orders(player, Strategy::OPPONENT, cx)?;
        let picks = orders.iter().filter_map(|order| order.place()).collect();
        cx.emit(Event::PicksCompleted { player, picks });
        Ok(orders)
    }

    fn leftover_deploy(&self, player: PlayerId, cx: Context) -> Result<Option<Order>, Cause> {
        let (view, map) = (self.war.view(player), self.war.board().map());
        let forecast = view.forecast();
        // A player who is surrounded by teammates has no front.
        let front = view.strongest_front(&forecast).or(view.board.territories_of(player).next());
        let Some(front) = front.filter(|_| forecast.pool > 0) else {
            return Ok(None);
        };
        let name = cx.value("leftover", |_| map.territory(front).name().to_owned())?;
        let to = self.notation().territory(&name)?;
        cx.emit(Event::LeftoverDeployed { player, armies: forecast.pool, to });
        Ok(Some(Order::Deploy { armies: Amount::UpTo(forecast.pool), to }))
    }

    pub(super) fn run_one(&mut self, seat: Seat, cx: Context) -> Result<(), Cause> {
        if !self.run_next(cx)? {
            cx.answer(seat, Answer::NoOrderLeft);
        }
        Ok(())
    }

    /// Runs the remaining orders and, unless the game ends with them, opens the next turn.
    pub(super) fn finish_turn(&mut self, cx: Context) -> Result<(), Cause> {
        while self.run_next(cx)? {}
        if self.war.is_decided() || self.war.is_last_turn() {
            return Ok(());
        }
        let mut drawn = Vec::new();
        self.war.next_turn(cx, |player, card| drawn.push((player, card)))?;
        for (player, card) in drawn {
            cx.emit(Event::Drew(player));
            cx.emit(Event::CardReceived { player, card });
        }
        self.open_turn(cx);
        Ok(())
    }

    /// Returns whether there was an order to run.
    fn run_next(&mut self, cx: Context) -> Result<bool, Cause> {
        let Some(executed) = self.war.execute_next(cx)? else { return Ok(false) };
        cx.emit(Event::Ran(executed));
        self.tallies.count(&executed, &self.war);
        if executed.eliminated.is_some() {
            let had_humans = self.keyboard.is_some();
            self.keep_keyboard_human();
            if had_humans && self.keyboard.is_none() && !self.war.is_decided() {
                cx.emit(Event::NoHumanLeft);
            }
        }
        Ok(true)
    }
}
