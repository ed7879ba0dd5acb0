//! The course of a game in the tab: starting it, dropping discs, and taking them back.

use std::time::Duration;

use super::super::bits::COLUMNS;
use super::super::game::ConnectGame;
use super::super::rules::{Board, MovesError, Rules, symbols};
use super::super::setup::Setup;
use super::ConnectScreen;
use super::fall::Fall;
use super::tally::Tally;
use crate::runtime::Sound;
use crate::screen::Context;
use crate::session::{Seated, Session};

/// Between the moves of a game that nobody plays in, so that it can be followed.
const SPECTATORS_PAUSE: Duration = Duration::from_millis(500);

pub fn new_session(setup: Setup) -> Session<ConnectGame> {
    Session::from_text(&setup.to_string(), 0).expect("a setup reads what it writes")
}

impl ConnectScreen {
    /// Follows the command line. A game in progress is carried on, unless other rules are named.
    pub fn launch(&mut self, rules: Option<Rules>, cx: &mut Context) {
        let game = self.game();
        let in_progress = !game.moves.is_empty() && !game.is_over();
        let keep = match rules {
            Some(rules) => in_progress && rules == game.setup.rules,
            None => in_progress || game.setup.rules == Rules::CLASSIC,
        };
        if !keep {
            self.start(self.preferences.against_computers(rules.unwrap_or(Rules::CLASSIC)), cx);
        }
    }

    pub(super) fn start(&mut self, setup: Setup, cx: &mut Context) {
        self.cursor = COLUMNS / 2;
        self.replace(new_session(setup), cx);
    }

    /// Starts a game from the position after `moves`. If one is illegal, nothing changes.
    pub(super) fn start_from(
        &mut self,
        setup: Setup,
        moves: &str,
        cx: &mut Context,
    ) -> Result<(), MovesError> {
        Board::from_moves(setup.rules, moves)?;
        let mut session = new_session(Setup { is_practice: !moves.is_empty(), ..setup });
        symbols(moves).for_each(|symbol| drop(session.play_text(&symbol.to_string())));
        self.replace(session, cx);
        Ok(())
    }

    pub(super) fn replace(&mut self, session: Session<ConnectGame>, cx: &mut Context) {
        self.session = session;
        self.tally = Tally::load(self.game(), cx);
        self.position_changed(cx);
    }

    pub(super) fn play_again(&mut self, cx: &mut Context) {
        let mut setup = Setup { is_practice: false, ..self.game().setup };
        if self.preferences.take_turns() {
            setup.first = setup.colour(1);
        }
        self.start(setup, cx);
    }

    fn position_changed(&mut self, cx: &mut Context) {
        (self.fall, self.refusal) = (None, None);
        let watching = self.game().setup.humans() == 0 && !self.game().is_over();
        self.not_before = watching.then(|| cx.now + SPECTATORS_PAUSE);
        self.thinker.turn_to(self.session.game(), self.preferences.analysis, cx);
    }

    pub(super) fn drop_by_hand(&mut self, column: usize, cx: &mut Context) {
        self.cursor = column;
        if self.awaits_human() || self.game().is_over() {
            self.drop_disc(column, cx);
        } else {
            self.refusal = Some("wait for your turn".to_owned());
        }
    }

    pub(super) fn drop_disc(&mut self, column: usize, cx: &mut Context) {
        match self.session.play_text(&(column + 1).to_string()) {
            Ok(_) => self.disc_dropped(cx),
            Err(reason) => {
                self.refusal = Some(reason);
                cx.sound(Sound::REFUSED);
            }
        }
    }

    fn disc_dropped(&mut self, cx: &mut Context) {
        self.position_changed(cx);
        self.fall = Fall::of_last_disc(self.game(), cx);
        self.tally.count(self.session.game(), cx);
    }

    pub(super) fn undo(&mut self, cx: &mut Context) {
        if self.session.undo_turn() {
            self.position_changed(cx);
        }
    }

    pub(super) fn can_undo(&self) -> bool {
        let game = self.game();
        (0..game.moves.len()).any(|seat| game.is_human(seat))
    }

    pub(super) fn redo(&mut self, cx: &mut Context) {
        if self.session.redo_turn().is_some() {
            self.disc_dropped(cx);
        }
    }
}
