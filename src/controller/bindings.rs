//! The keys that every game of turns has. A game places them in its table, and may reword them.

use super::screen::TurnScreen;
use super::state::Controller;
use crate::screen::{Binding, keys};

pub fn undo<S: TurnScreen>() -> Binding<S> {
    Binding::new(keys::UNDO, "undo", |screen: &mut S, cx| {
        screen.control(cx, Controller::undo_turn);
    })
    .when(|screen| screen.controller().is_some_and(Controller::can_undo))
}

pub fn redo<S: TurnScreen>() -> Binding<S> {
    Binding::new(keys::REDO, "redo", |screen: &mut S, cx| {
        screen.control(cx, Controller::redo_turn);
    })
    .when(|screen| screen.controller().is_some_and(Controller::can_redo))
}

pub fn hint<S: TurnScreen>() -> Binding<S> {
    Binding::new(keys::HINT, "hint", S::ask_for_hint)
        .when(|screen| screen.awaits_move() && screen.allows_hints())
}

pub fn analysis<S: TurnScreen>() -> Binding<S> {
    Binding::new(keys::ANALYSIS, "analysis", |screen: &mut S, cx| {
        let is_on = screen.controller().is_some_and(Controller::is_analysing);
        screen.set_analysis(!is_on, cx);
    })
    .when(S::allows_hints)
}

pub fn import<S: TurnScreen>() -> Binding<S> {
    Binding::new(keys::IMPORT, "import", |_, cx| S::IMPORT.show(cx))
        .when(|screen: &S| !screen.is_at_table())
}

pub fn export<S: TurnScreen>() -> Binding<S> {
    Binding::new(keys::EXPORT, "export", |screen: &mut S, cx| S::EXPORT.show(screen, cx))
        .offered(|screen| !screen.is_at_table())
}
