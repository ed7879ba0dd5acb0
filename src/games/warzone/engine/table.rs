//! A dealt game with its players round it: whose go it is at the keyboard, and the phases of a turn.

use std::sync::Arc;

use super::tally::Tallies;
use super::{Act, Event, wording};
use crate::games::warzone::command::{self, Verb};
use crate::games::warzone::map::Map;
use crate::games::warzone::notation::Notation;
use crate::games::warzone::rules::{
    Amount, Invalid, Order, OrderError, Outlook, PlayerId, Standing, War,
};
use crate::games::warzone::seats::{Control, Seats};
use crate::games::warzone::strategy::{Adviser, Strategy};
use crate::session::{Note, Tone, words};

#[derive(Clone, Debug)]
pub struct Table {
    pub war: War,
    pub seats: Seats,
    pub tallies: Tallies,
    /// How each seat stood as each turn opened.
    pub census: Vec<Vec<Standing>>,
    keyboard: Option<PlayerId>,
    adviser: Adviser,
}

impl Table {
    pub(super) fn deal(map: Arc<Map>, seats: Seats, act: &mut Act<'_, '_>) -> Result<Self, String> {
        let war = War::deal(map, seats.len(), act)?;
        let (tallies, adviser) = (Tallies::at_deal(&war), Adviser::default());
        let mut table = Self { war, seats, tallies, census: Vec::new(), keyboard: None, adviser };
        let order: Vec<_> = table.war.survivors().map(|player| table.name(player)).collect();
        act.say(
            Tone::Plain,
            format!("The territories are dealt. Turn order: {}.", order.join(", ")),
        );
        table.open_turn(act);
        Ok(table)
    }

    pub fn name(&self, player: PlayerId) -> &str {
        &self.seats[player].name
    }

    pub fn notation(&self) -> Notation<'_> {
        Notation { map: self.war.board().map(), seats: &self.seats }
    }

    /// The human whose orders are being typed; `None` when no human is in the game.
    pub fn keyboard(&self) -> Option<PlayerId> {
        self.keyboard
    }

    /// Whose secrets may be shown. Where only computers play, those of the first.
    pub fn viewer(&self) -> PlayerId {
        self.keyboard.or(self.war.survivors().next()).unwrap_or(self.war.leader())
    }

    /// The game as the viewer may see it.
    pub fn outlook(&self) -> Outlook<'_> {
        self.war.outlook(self.viewer())
    }

    pub fn is_hot_seat(&self) -> bool {
        self.humans_in().count() > 1
    }

    /// Who would have the keyboard after `done`.
    pub fn next_human(&self) -> Option<PlayerId> {
        self.humans_in().find(|&human| Some(human) > self.keyboard)
    }

    /// The viewer's orders that have yet to run.
    pub fn listed(&self) -> Vec<Order> {
        let viewer = self.viewer();
        let queued = self.war.queue().filter(|&(player, _)| player == viewer);
        let written = self.war.outlook(viewer).orders.iter().copied();
        written.chain(queued.map(|(_, order)| order)).collect()
    }

    /// How many cards a player is known to hold. A card in a secret order still counts.
    pub fn cards_seen(&self, player: PlayerId) -> usize {
        let outlook = self.war.outlook(player);
        let played = outlook.orders.iter().filter_map(|order| order.card()).count();
        outlook.hand.len() + if player == self.viewer() { 0 } else { played }
    }

    /// The order that the computer would add to the list of the human at the keyboard.
    pub fn suggestion(&self) -> Option<Order> {
        self.adviser.suggest(&self.war.outlook(self.keyboard?), self.war.turn())
    }

    fn humans_in(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.humans().filter(|&human| !self.war.board().standing(human).is_out())
    }

    fn typist(&self) -> Result<PlayerId, String> {
        self.keyboard.ok_or_else(|| "No human is in the game.".to_owned())
    }

    pub(super) fn keep_keyboard_human(&mut self) {
        if !self.humans_in().any(|human| Some(human) == self.keyboard) {
            let first = self.humans_in().next();
            self.keyboard = self.next_human().or(first);
        }
    }

    pub(super) fn pass_keyboard(&mut self, act: &mut Act<'_, '_>) {
        let Some(next) = self.next_human() else {
            let text = "Nobody else has orders to give. \"endturn\" runs them all.";
            return act.answer([Note::new(Tone::Plain, text)]);
        };
        self.keyboard = Some(next);
        act.say(Tone::Player(next.index()), format!("The keyboard passes to {}.", self.name(next)));
    }

    /// How each seat stands now.
    pub fn standings(&self) -> Vec<Standing> {
        PlayerId::all(self.seats.len()).map(|player| self.war.board().standing(player)).collect()
    }

    fn open_turn(&mut self, act: &mut Act<'_, '_>) {
        self.census.push(self.standings());
        self.keyboard = None;
        self.keep_keyboard_human();
        let gains = self.war.survivors().map(|player| {
            format!("{} +{}", self.name(player), self.war.board().standing(player).income())
        });
        let gains = gains.collect::<Vec<_>>().join(", ");
        act.say(Tone::Heading, format!("Turn {}. Reinforcements: {gains}.", self.war.turn()));
    }

    pub(super) fn invite_orders(&self, act: &mut Act<'_, '_>) {
        match self.keyboard {
            Some(human) => {
                let pool = wording::armies(self.war.outlook(human).pool);
                let text = format!("Your orders, {}: you have {pool} to deploy.", self.name(human));
                act.say(Tone::Player(human.index()), text);
            }
            None => act.say(Tone::Plain, "The computers write their orders."),
        }
    }

    pub(super) fn issue_typed(&mut self, text: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let (player, order) = (self.typist()?, self.notation().parse(text)?);
        let (doubt, place) = (self.doubt(player, order), self.war.outlook(player).orders.len() + 1);
        self.war.issue(player, order).map_err(|error| self.explain(player, error))?;
        act.edited_orders = true;
        let (name, order) = (self.name(player), self.notation().spell(order));
        act.say(Tone::Player(player.index()), format!("{name}'s order {place}: {order}"));
        if let Some(invalid) = doubt {
            let cause = self.word_invalid(player, invalid);
            act.say(Tone::Warning, format!("Warning: it looks invalid, as {cause}."));
        }
        Ok(())
    }

    pub(super) fn issue_suggested(&mut self, act: &mut Act<'_, '_>) -> Result<(), String> {
        let text = act.facts.value("order", |_| {
            self.suggestion().map(|order| self.notation().spell(order)).unwrap_or_default()
        })?;
        if text.is_empty() {
            act.answer([Note::new(Tone::Plain, wording::NO_SUGGESTION)]);
            return Ok(());
        }
        self.issue_typed(&text, act)
    }

    /// Why an order would fail if nothing but the player's earlier orders came before it.
    fn doubt(&self, player: PlayerId, order: Order) -> Option<Invalid> {
        let forecast = self.war.outlook(player).forecast();
        self.war.check(player, order).err().or(match order {
            Order::Deploy { .. } if forecast.pool == 0 => Some(Invalid::EmptyPool),
            Order::Advance { from, .. } | Order::Airlift { from, .. }
                if forecast.armies(from) == 0 =>
            {
                Some(Invalid::NoArmies(from))
            }
            _ => None,
        })
    }

    pub(super) fn move_order(&mut self, places: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let (player, [from, to]) = (self.typist()?, command::numbers(Verb::Move, places)?);
        let moved = self.war.reorder(player, index(from), index(to));
        moved.map_err(|error| self.explain(player, error))?;
        act.edited_orders = true;
        let order = self.notation().spell(self.war.outlook(player).orders[index(to)]);
        act.say(Tone::Player(player.index()), format!("Order {from} is now order {to}: {order}"));
        Ok(())
    }

    pub(super) fn remove_order(
        &mut self,
        place: &str,
        act: &mut Act<'_, '_>,
    ) -> Result<(), String> {
        let (player, [place]) = (self.typist()?, command::numbers(Verb::Remove, place)?);
        let removed = self.war.withdraw(player, index(place));
        let order = removed.map_err(|error| self.explain(player, error))?;
        act.edited_orders = true;
        let tone = Tone::Player(player.index());
        act.say(tone, format!("Removed order {place}: {}", self.notation().spell(order)));
        if let Some(card) = order.card() {
            act.say(tone, format!("The {card} card is back in your hand."));
        }
        Ok(())
    }

    /// Has the computers write their lists, deploys what humans left, and queues everything.
    pub(super) fn close_orders(&mut self, act: &mut Act<'_, '_>) -> Result<(), String> {
        for player in self.war.survivors().collect::<Vec<_>>() {
            let orders = match self.seats[player].control {
                Control::Computer(strategy) => self.computer_orders(player, strategy, act)?,
                Control::Human => Vec::from_iter(self.leftover_deploy(player, act)?),
            };
            for order in orders {
                self.war.issue(player, order).map_err(|error| self.explain(player, error))?;
            }
        }
        self.war.close_orders();
        let orders = words::count(self.war.queue().len(), "order", "orders");
        act.say(Tone::Plain, format!("The lists are closed, with {orders} to run."));
        Ok(())
    }

    fn computer_orders(
        &self,
        player: PlayerId,
        strategy: Strategy,
        act: &mut Act<'_, '_>,
    ) -> Result<Vec<Order>, String> {
        let notation = self.notation();
        let lines = act.facts.lines("orders", |dice| {
            let orders = strategy.plan(&self.war.outlook(player), dice);
            Ok(orders.into_iter().map(|order| notation.spell(order)).collect())
        })?;
        let parse = match strategy {
            Strategy::Cheater => Notation::parse_with_cheats,
            _ => Notation::parse,
        };
        lines.iter().map(|line| parse(notation, line)).collect()
    }

    fn leftover_deploy(
        &self,
        player: PlayerId,
        act: &mut Act<'_, '_>,
    ) -> Result<Option<Order>, String> {
        let (outlook, map) = (self.war.outlook(player), self.war.board().map());
        let forecast = outlook.forecast();
        let Some(front) = outlook.strongest_front(&forecast).filter(|_| forecast.pool > 0) else {
            return Ok(None);
        };
        let name = act.facts.value("leftover", |_| map.territory(front).name().to_owned())?;
        let to = self.notation().territory(&name)?;
        let (who, armies) = (self.name(player), wording::armies(forecast.pool));
        act.say(Tone::Warning, format!("{who} left {armies} in the pool, to be placed on {name}."));
        Ok(Some(Order::Deploy { armies: Amount::UpTo(forecast.pool), to }))
    }

    pub(super) fn run_one(&mut self, act: &mut Act<'_, '_>) -> Result<(), String> {
        if !self.run_next(act)? {
            let text = "No order is left. \"endexecorders\" begins the next turn.";
            act.answer([Note::new(Tone::Plain, text)]);
        }
        Ok(())
    }

    /// Runs the remaining orders and, unless they decide the game, opens the next turn.
    pub(super) fn finish_turn(&mut self, act: &mut Act<'_, '_>) -> Result<(), String> {
        while self.run_next(act)? {}
        if self.war.is_decided() {
            return Ok(());
        }
        let mut drawn = Vec::new();
        self.war.next_turn(act, |player, card| drawn.push((player, card)))?;
        for (player, card) in drawn {
            let text = match self.keyboard == Some(player) && !self.is_hot_seat() {
                true => format!("{} draws a card: {card}.", self.name(player)),
                false => format!("{} draws a card.", self.name(player)),
            };
            act.say(Tone::Player(player.index()), text);
            act.events.push(Event::Drew(player));
        }
        self.open_turn(act);
        Ok(())
    }

    fn run_next(&mut self, act: &mut Act<'_, '_>) -> Result<bool, String> {
        let Some(executed) = self.war.execute_next(act)? else { return Ok(false) };
        act.notes.push(self.word_executed(&executed));
        act.events.push(Event::Ran(executed));
        self.tallies.count(&executed, &self.war);
        if let Some(loser) = executed.eliminated {
            act.say(
                Tone::Heading,
                format!("{} has no territory left and is out.", self.name(loser)),
            );
            let had_humans = self.keyboard.is_some();
            self.keep_keyboard_human();
            if had_humans && self.keyboard.is_none() && !self.war.is_decided() {
                act.say(Tone::Warning, wording::NO_HUMAN_LEFT);
            }
        }
        Ok(true)
    }

    pub(super) fn proclaim_winner(&self, act: &mut Act<'_, '_>) {
        let winner = self.war.leader();
        let (name, turn) = (self.name(winner), self.war.turn());
        let standing = self.war.board().standing(winner);
        let territories = words::count(standing.territories, "territory", "territories");
        let holding = format!("{territories} and {}", wording::armies(standing.armies));
        let text = match self.war.is_decided() {
            true => format!("{name} wins in turn {turn}, with {holding}."),
            false => format!("The game is called in turn {turn}: {name} wins, with {holding}."),
        };
        act.say(Tone::Good, text);
        act.events.push(Event::Won(winner));
    }

    fn explain(&self, player: PlayerId, error: OrderError) -> String {
        let (name, outlook) = (self.name(player), self.war.outlook(player));
        match error {
            OrderError::NoCard(card) => {
                format!(
                    "{name} has no {card} card. Cards in hand: {}.",
                    wording::hand(outlook.hand)
                )
            }
            OrderError::NoSuchOrder(place) => {
                let orders = words::count(outlook.orders.len(), "order", "orders");
                format!("There is no order {}; the list has {orders}.", place.wrapping_add(1))
            }
        }
    }
}

/// A place as typed, from 1, as a place from 0. Zero wraps round to one that no list has.
fn index(place: u64) -> usize {
    usize::try_from(place).unwrap_or(usize::MAX).wrapping_sub(1)
}
