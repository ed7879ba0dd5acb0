//! Writing and editing the list of the human at the keyboard.

use super::{Act, DealtGame, wording};
use crate::games::warzone::command::{self, Verb};
use crate::games::warzone::rules::{Invalid, Order, OrderError, PlayerId};
use crate::session::{Note, Tone, words};

/// Going through a longer list for each new order would make a huge script take quadratic time.
const MAX_FORECAST: usize = 1000;

impl DealtGame {
    fn typist(&self) -> Result<PlayerId, String> {
        self.keyboard().ok_or_else(|| "No human is in the game.".to_owned())
    }

    pub(super) fn issue_typed(&mut self, text: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let (player, order) = (self.typist()?, self.notation().parse(text)?);
        let (doubt, place) = (self.doubt(player, order), self.war.view(player).orders.len() + 1);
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
        let view = self.war.view(player);
        if view.orders.len() > MAX_FORECAST {
            return self.war.check(player, order).err();
        }
        let forecast = view.forecast();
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
        let order = self.notation().spell(self.war.view(player).orders[index(to)]);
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

    pub(super) fn explain(&self, player: PlayerId, error: OrderError) -> String {
        let (name, view) = (self.name(player), self.war.view(player));
        match error {
            OrderError::NoCard(card) => {
                format!("{name} has no {card} card. Cards in hand: {}.", wording::hand(view.hand))
            }
            OrderError::NoSuchOrder(place) => {
                let orders = words::count(view.orders.len(), "order", "orders");
                format!("There is no order {}; the list has {orders}.", place.wrapping_add(1))
            }
        }
    }
}

/// A place as typed, from 1, as a place from 0. Zero wraps round to one that no list has.
fn index(place: u64) -> usize {
    usize::try_from(place).unwrap_or(usize::MAX).wrapping_sub(1)
}
