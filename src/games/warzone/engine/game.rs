//! A game from the deal onwards: the rules, the players, and who has the keyboard.

use std::sync::Arc;

use super::context::CommandContext;
use super::error::{Cause, SeatError};
use super::event::{Answer, Event};
use super::journal::Journal;
use super::precomputed::PrecomputedOrders;
use super::tally::Tallies;
use crate::games::warzone::computer::{Adviser, Hint};
use crate::games::warzone::map::Map;
use crate::games::warzone::notation::OrderNotation;
use crate::games::warzone::players::{Control, Players};
use crate::games::warzone::rules::{
    Executed, MAX_PLAYERS, PlayerId, PlayerSet, Rules, Sighting, StartCounts, War,
};
use crate::session::{Audience, Seat};

type Context<'a, 'c, 'f> = &'a mut CommandContext<'c, 'f>;

#[derive(Clone, Debug)]
pub struct DealtGame {
    pub war: War,
    pub seats: Players,
    pub tallies: Tallies,
    pub(super) journal: Journal,
    pub(super) precomputed: PrecomputedOrders,
    /// One for each seat, so that a seat's hints do not depend on who else has asked.
    pub(super) advisers: [Adviser; MAX_PLAYERS],
    keyboard: Option<PlayerId>,
    /// Those who have committed their lists for this turn.
    pub(super) ready: PlayerSet,
    /// The time that a table allows for a turn; 0 if there is no limit.
    pub(super) turn_seconds: u64,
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
            journal: Journal::new(&war),
            war,
            seats,
            precomputed: PrecomputedOrders::default(),
            advisers: Default::default(),
            keyboard: None,
            ready: PlayerSet::EMPTY,
            turn_seconds: 0,
        };
        game.open_turn(cx);
        Ok(game)
    }

    /// Every turn as it happened, whatever the fog.
    #[cfg(test)]
    pub fn true_turns(&self) -> &[Arc<super::journal::TurnLog>] {
        &self.journal.truth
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

    /// Who may know what a player does off the board: under fog, only their team.
    pub(super) fn audience_of(&self, player: PlayerId) -> Audience {
        if self.war.fog().is_clear() {
            Audience::EVERYONE
        } else {
            audience(self.war.team_of(player))
        }
    }

    /// The order that the computer would add to the list of the human in `seat`.
    pub(super) fn suggest(&self, seat: Seat) -> Option<Hint> {
        let player = self.human_in(seat).ok()?;
        self.advisers[player.index()].suggest(&self.war.view(player))
    }

    /// The humans in the game who have not committed their lists.
    pub(super) fn writing(&self) -> impl Iterator<Item = PlayerId> {
        self.humans_left().filter(|&human| !self.ready.contains(human))
    }

    pub(super) fn set_ready(&mut self, seat: Seat, is_ready: bool) -> Result<(), Cause> {
        let player = self.human_in(seat)?;
        let others = self.ready.iter().filter(|&other| other != player);
        self.ready = others.chain(is_ready.then_some(player)).collect();
        Ok(())
    }

    pub(super) fn rename(&mut self, seat: Seat, name: &str) -> Result<(), Cause> {
        let player = self.seats.in_seat(seat).ok_or(SeatError::NotSeated)?;
        Ok(self.seats.rename(player, name)?)
    }

    pub(super) fn humans_left(&self) -> impl Iterator<Item = PlayerId> {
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
        let before = self.war.board().clone();
        self.war.resign(player);
        self.journal.add_resignation(player, &before, &self.war);
        self.precomputed = PrecomputedOrders::default();
        self.advisers = Default::default();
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
        self.advisers[player.index()] = Adviser::default();
        cx.emit(Event::PracticeDraw { player, card });
        Ok(())
    }

    /// Gives the game to the leader.
    pub(super) fn end(&mut self, cx: Context) {
        self.war.lift_fog();
        cx.emit(Event::Won(self.war.leader()));
    }

    fn open_turn(&mut self, cx: Context) {
        self.journal.open_turn(&self.war);
        self.precomputed = PrecomputedOrders::default();
        self.ready = PlayerSet::EMPTY;
        self.keyboard = None;
        self.keep_keyboard_human();
        let income = |player| (player, self.war.board().standing(player).income());
        let is_public = self.war.fog().is_clear();
        let incomes = self.war.survivors().filter(|_| is_public).map(income).collect();
        cx.emit(Event::TurnOpened { turn: self.war.turn(), incomes });
    }

    pub(super) fn invite_orders(&self, cx: Context) {
        if self.war.is_decided() {
            return;
        }
        let Some(first) = self.keyboard else { return cx.emit(Event::ComputersInvited) };
        let invitation = |player, audience| Event::OrdersInvited {
            player,
            pool: self.war.view(player).pool,
            audience,
        };
        if self.war.fog().is_clear() || self.war.turn() == 0 {
            return cx.emit(invitation(first, Audience::EVERYONE));
        }
        for human in self.humans_left() {
            cx.emit(invitation(human, Audience::only(human.seat())));
        }
    }

    /// Under fog it goes on to an order that `seat` sees, so that the others cannot be counted.
    pub(super) fn run_one(&mut self, seat: Seat, cx: Context) -> Result<(), Cause> {
        self.journal.begin_move();
        let earlier = cx.events.len();
        while self.run_next(cx)? {
            if cx.events[earlier..].iter().any(|event| event.audience().includes(seat.into())) {
                return Ok(());
            }
        }
        cx.answer(seat, Answer::NoOrderLeft);
        cx.is_move = !self.war.fog().is_clear();
        Ok(())
    }

    /// Runs the remaining orders and, unless the game ends with them, opens the next turn.
    pub(super) fn finish_turn(&mut self, cx: Context) -> Result<(), Cause> {
        self.journal.begin_move();
        while self.run_next(cx)? {}
        if self.war.is_decided() || self.war.is_last_turn() {
            return Ok(());
        }
        let mut drawn = Vec::new();
        self.war.next_turn(cx, |player, card| drawn.push((player, card)))?;
        for (player, card) in drawn {
            // A card is earned by a conquest, which the fog may hide.
            if self.war.fog().is_clear() {
                cx.emit(Event::Drew(player));
            }
            cx.emit(Event::CardReceived { player, card });
        }
        self.open_turn(cx);
        Ok(())
    }

    /// Returns whether there was an order to run.
    fn run_next(&mut self, cx: Context) -> Result<bool, Cause> {
        let Some(executed) = self.war.execute_next(cx)? else { return Ok(false) };
        self.report(executed, cx);
        self.journal.add_order(&executed, &self.war);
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

    /// Tells each team what it saw of the order that has just run.
    fn report(&self, executed: Executed, cx: Context) {
        if self.war.fog().is_clear() {
            return cx.emit(Event::Ran(executed));
        }
        if executed.outcome.is_err() {
            return cx
                .emit(Event::Failed { executed, audience: self.audience_of(executed.player) });
        }
        let elimination = executed.eliminated.map(Sighting::Elimination);
        for known in self.war.fog().all() {
            for &sighting in known.sightings().iter().filter(|&&it| Some(it) != elimination) {
                cx.emit(Event::Saw { sighting, audience: audience(known.team()) });
            }
        }
        if let Some(sighting) = elimination {
            cx.emit(Event::Saw { sighting, audience: Audience::EVERYONE });
        }
    }
}

fn audience(players: PlayerSet) -> Audience {
    players.iter().map(PlayerId::seat).collect()
}
