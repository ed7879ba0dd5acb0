//! A dealt game with its players round it: whose go it is at the keyboard, and what they may see.

use std::sync::Arc;

use super::forethought::Forethought;
use super::tally::Tallies;
use super::{Act, wording};
use crate::games::warzone::computer::Adviser;
use crate::games::warzone::map::Map;
use crate::games::warzone::notation::Notation;
use crate::games::warzone::players::Players;
use crate::games::warzone::rules::{Order, PlayerId, PlayerView, Standing, War};
use crate::session::{Dice, Errand, Note, Tone};

#[derive(Clone, Debug)]
pub struct DealtGame {
    pub war: War,
    pub seats: Players,
    pub tallies: Tallies,
    /// How each seat stood as each turn opened.
    pub history: Vec<Vec<Standing>>,
    pub(super) forethought: Forethought,
    keyboard: Option<PlayerId>,
    adviser: Adviser,
}

impl DealtGame {
    pub(super) fn deal(
        map: Arc<Map>,
        seats: Players,
        act: &mut Act<'_, '_>,
    ) -> Result<Self, String> {
        let war = War::deal(map, seats.len(), act)?;
        let tallies = Tallies::at_deal(&war);
        let (history, forethought, keyboard, adviser) = Default::default();
        let mut table = Self { war, seats, tallies, history, forethought, keyboard, adviser };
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
    pub fn player_view(&self) -> PlayerView<'_> {
        self.war.view(self.viewer())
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
        let written = self.war.view(viewer).orders.iter().copied();
        written.chain(queued.map(|(_, order)| order)).collect()
    }

    /// How many cards a player is known to hold. A card in a secret order still counts.
    pub fn cards_seen(&self, player: PlayerId) -> usize {
        let view = self.war.view(player);
        let played = view.orders.iter().filter_map(|order| order.card()).count();
        view.hand.len() + if player == self.viewer() { 0 } else { played }
    }

    /// The order that the computer would add to the list of the human at the keyboard.
    pub fn suggestion(&self) -> Option<Order> {
        self.adviser.suggest(&self.war, self.keyboard?)
    }

    /// The planning that a suggestion and the end of the turn would otherwise wait for.
    /// `dice` are those that the end of the turn will meet.
    pub fn errands(&self, dice: &Dice) -> impl Iterator<Item = Errand> {
        let advice = self.keyboard.and_then(|human| self.adviser.errand(&self.war, human));
        advice.into_iter().chain(self.forethought.errand(&self.war, &self.seats, dice))
    }

    fn humans_in(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.humans().filter(|&human| !self.war.board().standing(human).is_out())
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

    pub(super) fn open_turn(&mut self, act: &mut Act<'_, '_>) {
        self.history.push(self.standings());
        (self.keyboard, self.forethought) = Default::default();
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
                let pool = wording::armies(self.war.view(human).pool);
                let text = format!("Your orders, {}: you have {pool} to deploy.", self.name(human));
                act.say(Tone::Player(human.index()), text);
            }
            None => act.say(Tone::Plain, "The computers write their orders."),
        }
    }
}
