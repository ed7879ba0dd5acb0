//! What a screen implements to be driven by a [`Controller`].

use super::export::ExportDialog;
use super::game::TurnGame;
use super::import::ImportDialog;
use super::state::{Controller, Request, TurnEvent};
use crate::screen::{Context, GameScreen};

/// The tab of a game of turns.
pub trait TurnScreen: GameScreen + Sized {
    type Game: TurnGame;

    const IMPORT: ImportDialog<Self>;
    const EXPORT: ExportDialog<Self>;

    /// `None` while the game is run elsewhere, as over a network.
    fn controller(&self) -> Option<&Controller<Self::Game>>;

    fn controller_mut(&mut self) -> Option<&mut Controller<Self::Game>>;

    fn show_event(&mut self, event: TurnEvent<Self::Game>, cx: &mut Context);

    /// Switches the analysis on or off, and saves that choice.
    fn set_analysis(&mut self, on: bool, cx: &mut Context);

    /// Whether a person at this keyboard is to move.
    fn awaits_move(&self) -> bool {
        self.controller().is_some_and(Controller::awaits_move)
    }

    fn is_at_table(&self) -> bool {
        self.controller().is_some_and(|controller| controller.roster().is_some())
    }

    fn allows_hints(&self) -> bool {
        self.controller().is_none_or(Controller::allows_hints)
    }

    fn ask_for_hint(&mut self, cx: &mut Context) {
        self.control(cx, |controller, _| controller.set_request(Some(Request::Hint)));
    }

    /// Runs `action` on the controller, if there is one, and shows what came of it.
    fn control<T>(
        &mut self,
        cx: &mut Context,
        action: impl FnOnce(&mut Controller<Self::Game>, &mut Context) -> T,
    ) -> Option<T> {
        let controller = self.controller_mut()?;
        let result = action(controller, cx);
        for event in controller.take_events() {
            self.show_event(event, cx);
        }
        Some(result)
    }
}
