//! The second half of a turn: the lists are closed, the orders run, and someone may win.

use super::{Act, DealtGame, Event, wording};
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::notation::Notation;
use crate::games::warzone::players::Control;
use crate::games::warzone::rules::{Amount, Order, PlayerId};
use crate::session::{Note, Tone, words};

impl DealtGame {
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
            let ready = self.forethought.orders(player, dice);
            let orders = ready.unwrap_or_else(|| strategy.plan(&self.war.view(player), dice));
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
        let (view, map) = (self.war.view(player), self.war.board().map());
        let forecast = view.forecast();
        let Some(front) = view.strongest_front(&forecast).filter(|_| forecast.pool > 0) else {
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
            let text = match self.keyboard() == Some(player) && !self.is_hot_seat() {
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
            let had_humans = self.keyboard().is_some();
            self.keep_keyboard_human();
            if had_humans && self.keyboard().is_none() && !self.war.is_decided() {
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
}
