//! The engine as the tab uses it: from the seat at the keyboard.

use std::fmt::Display;
use std::sync::Arc;

use super::error::Cause;
use super::view::{GameView, View};
use super::{DealtGame, Engine, Event, answers, wording};
use crate::games::warzone::machine::State;
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::notation::Verb;
use crate::games::warzone::players::Players;
use crate::games::warzone::rules::{Executed, Invalid, Order, PlayerId, PlayerView};
use crate::prefetch::PrefetchTask;
use crate::session::Dice;
use crate::text::{Note, Tone};

impl Engine {
    pub fn acting_view(&self) -> View<'_> {
        self.view(self.acting_seat().into())
    }

    pub fn dealt_game(&self) -> Option<&DealtGame> {
        self.position.game()
    }

    pub fn state(&self) -> State {
        self.acting_view().state()
    }

    pub fn map_name(&self) -> &str {
        self.acting_view().map_name()
    }

    pub fn map(&self) -> Option<&Map> {
        self.acting_view().map()
    }

    pub fn viewable_map(&self) -> Result<Arc<Map>, Cause> {
        self.acting_view().viewable_map()
    }

    pub fn territory_count(&self) -> usize {
        self.acting_view().territory_count()
    }

    pub fn seats(&self) -> Option<&Players> {
        self.map().map(|_| self.acting_view().players())
    }

    pub fn players_in_order(&self) -> Vec<PlayerId> {
        self.acting_view().players_in_order()
    }

    pub fn events(&self) -> &[Event] {
        self.acting_view().last_move()
    }

    pub fn is_taking_orders(&self) -> bool {
        self.acting_view().is_taking_orders()
    }

    pub fn winner(&self) -> Option<PlayerId> {
        self.acting_view().winner()
    }

    pub fn accepts(&self, verb: Verb) -> bool {
        self.acting_view().accepts(verb)
    }

    pub fn admit<'l>(&self, line: &'l str) -> Result<(Verb, &'l str), Cause> {
        self.position.admit(self.acting_seat(), line)
    }

    pub fn next_steps(&self) -> Vec<(String, &'static str)> {
        answers::next_steps(self.acting_view())
    }

    pub fn with_valid_commands(&self, cause: &impl Display) -> String {
        self.refuse(self.acting_seat(), cause).to_string()
    }

    /// Whether `note` is the wording of [`Event::EdgeTaken`].
    pub fn names_an_edge(note: &Note) -> bool {
        note.tone == Tone::Muted && note.text.starts_with('[') && note.text.ends_with(']')
    }
}

impl DealtGame {
    pub fn acting_view(&self) -> GameView<'_> {
        GameView::new(self, Some(self.acting_player()))
    }

    pub fn viewer(&self) -> PlayerId {
        self.acting_player()
    }

    pub fn player_view(&self) -> PlayerView<'_> {
        self.war.view(self.acting_player())
    }

    pub fn name(&self, player: PlayerId) -> &str {
        self.acting_view().name(player)
    }

    pub fn place(&self, territory: TerritoryId) -> &str {
        self.acting_view().place(territory)
    }

    pub fn owner_name(&self, owner: Option<PlayerId>) -> &str {
        self.acting_view().owner_name(owner)
    }

    pub fn listed(&self) -> Vec<Order> {
        self.acting_view().listed()
    }

    pub fn cards_seen(&self, player: PlayerId) -> usize {
        self.acting_view().cards_seen(player)
    }

    pub fn suggestion(&self) -> Option<Order> {
        self.acting_view().suggestion()
    }

    pub fn prefetch_tasks(&self, dice: &Dice) -> impl Iterator<Item = PrefetchTask> {
        self.acting_view().prefetch_tasks(dice)
    }

    pub fn word_outcome(&self, executed: &Executed) -> String {
        wording::outcome(self.acting_view(), executed)
    }

    pub fn word_invalid(&self, player: PlayerId, invalid: Invalid) -> String {
        wording::invalid(self.acting_view(), player, invalid)
    }
}
