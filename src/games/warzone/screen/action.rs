//! What the panes ask the screen to do, and the buttons that they draw.

use ratatui::layout::{Position, Rect};

use super::order_entry::EntryError;
use super::pending_order::PendingOrder;
use super::seat_view::SeatView;
use crate::games::warzone::engine::View;
use crate::games::warzone::notation::{Command, TableVerb, Verb};
use crate::games::warzone::rules::Card;

/// A request from a pane. Those that change the game are echoed in the console as commands.
pub enum Action {
    Play(Command),
    Undo,
    Redo,
    /// Adds an order to the list, after the deploy that it needs.
    ListOrder(PendingOrder),
    /// Has the computers play turn after turn, until a key is pressed.
    WatchTurns,
    Refuse(EntryError),
    OpenNewGameDialog,
    OpenPlayersDialog,
}

impl Action {
    /// Passes the keyboard to the next human, or else runs the turn. At a table it commits the
    /// list, or reopens it.
    pub fn finish_orders(view: View<'_>) -> Self {
        if view.is_at_table() {
            let is_open = view.accepts(Verb::Table(TableVerb::Ready));
            return Self::Play(if is_open { Command::Ready } else { Command::Reopen });
        }
        let passes =
            view.accepts(Verb::Done) && SeatView::of(view).is_some_and(SeatView::passes_keyboard);
        Self::Play(if passes { Command::Done } else { Command::EndTurn })
    }
}

/// Something that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    NewGame,
    Rematch,
    /// The next human has taken the keyboard.
    Ready,
    /// Does what Enter does.
    Choose,
    EndTurn,
    FastForward,
    CallGame,
    Players,
    Statistics,
    Card(Card),
    AddArmies(i64),
    ArmySlider,
}

/// Where the last frame put its buttons.
#[derive(Default)]
pub struct Buttons(Vec<(Rect, Button)>);

impl Buttons {
    pub fn add(&mut self, area: Rect, button: Button) {
        self.0.push((area, button));
    }

    /// The topmost button at a position.
    pub fn at(&self, at: Position) -> Option<(Rect, Button)> {
        self.0.iter().rfind(|(area, _)| area.contains(at)).copied()
    }
}
