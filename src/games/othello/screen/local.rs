//! A game at this keyboard: moves, the computer's replies, undo and advice.

use std::cmp::Ordering;
use std::time::Duration;

use super::thinker::Task;
use super::{Advice, OthelloScreen, Typed};
use crate::games::othello::game::OthelloGame;
use crate::games::othello::setup::Setup;
use crate::games::othello::{messages, sounds};
use crate::screen::Context;
use crate::session::{Seated, Session};
use crate::text::Tone;

/// From one move to the computer's, so that the player sees each of them.
const REPLY_PAUSE: Duration = Duration::from_millis(650);

impl OthelloScreen {
    pub(super) fn start_local(&mut self, setup: &Setup) {
        self.begin(OthelloGame::session(setup, &[]));
    }

    /// Takes up a game at this keyboard, and says who is playing.
    pub(super) fn begin(&mut self, session: Session<OthelloGame>) {
        self.replace(session);
        let setup = &self.session.game().setup;
        let players = match setup.challenge() {
            Some((color, level)) => format!("You are {color} against level {}.", level.number()),
            None if setup.levels == [None; 2] => "Two players at one keyboard.".to_owned(),
            None => "The computer plays itself.".to_owned(),
        };
        self.console.say(Tone::Heading, players);
        if let Some(title) = setup.details.title() {
            self.console.say(Tone::Plain, title);
        }
        if self.session.record().is_empty() {
            self.console.say(Tone::Muted, "Click a marked square, or type d3.");
            self.console.say(Tone::Muted, "Press n for another level, two players or the network.");
        }
    }

    pub(super) fn play_again(&mut self) {
        let levels = self.session.game().setup.levels;
        if std::mem::replace(&mut self.typed, Typed::Nothing) != Typed::Square {
            self.start_local(&Setup { levels, ..Setup::default() });
        }
    }

    pub(super) fn play_by_hand(&mut self, typed: &str, cx: &mut Context) -> Result<(), String> {
        match self.session.game().computer_to_move() {
            Some(_) => Err(crate::games::othello::game::PlayError::NotYourTurn.to_string()),
            None => self.play_local(typed, cx),
        }
    }

    fn play_local(&mut self, typed: &str, cx: &mut Context) -> Result<(), String> {
        let mut reply = self.session.play_text(typed)?;
        if self.own_result() == Some(Ordering::Less) {
            let cheers = reply.notes.iter_mut().filter(|note| note.tone == Tone::Good);
            cheers.for_each(|note| note.tone = Tone::Warning);
        }
        self.print(reply.notes, cx);
        if self.board().turn().is_none() {
            self.console.say(Tone::Muted, "Press w to review the game.");
        }
        self.show_move(cx);
        sounds::of_move(self.board(), self.own_color()).inspect(|&sound| cx.sound(sound));
        self.not_before = self.session.game().computer_to_move().map(|_| cx.now + REPLY_PAUSE);
        Ok(())
    }

    pub(super) fn can_undo(&self) -> bool {
        let (game, first) = (self.session.game(), self.board().start.turn() as usize);
        let mut plies = game.board.plies.iter().zip(first..);
        self.is_local() && plies.any(|(ply, turn)| ply.is_some() && game.is_human(turn % 2))
    }

    pub(super) fn undo(&mut self) {
        let before = self.board().clone();
        if self.session.undo_turn()
            && let Some(square) = before.moves().nth(self.board().moves().count())
        {
            (self.cursor, self.advice, self.typed) = (square, None, Typed::Nothing);
            let color = self.board().position.turn();
            self.console.say(Tone::Muted, format!("Took back {color}'s {square}."));
        }
    }

    pub(super) fn redo(&mut self, cx: &mut Context) {
        if let Some((_, reply)) = self.session.redo_turn() {
            self.typed = Typed::Nothing;
            self.print(reply.notes, cx);
            self.show_move(cx);
        }
    }

    pub(super) fn greedy_hint(&mut self) -> Result<(), String> {
        self.cursor = self
            .board()
            .greediest_move()
            .ok_or(crate::games::othello::game::PlayError::Over.to_string())?;
        self.console.say(Tone::Good, messages::hint(&self.board().position, self.cursor));
        Ok(())
    }

    pub(super) fn ask_for(&mut self, advice: Advice) -> Result<(), String> {
        self.board().turn().ok_or(crate::games::othello::game::PlayError::Over.to_string())?;
        self.advice = Some(advice).filter(|_| self.awaits_move());
        self.advice
            .map(drop)
            .ok_or_else(|| crate::games::othello::game::PlayError::NotYourTurn.to_string())
    }

    pub(super) fn toggle_analysis(&mut self, cx: &mut Context) {
        self.preferences.analysis = !self.is_analysing();
        self.advice = None;
        self.preferences.save(cx);
    }

    pub(super) fn is_analysing(&self) -> bool {
        self.is_local() && (self.preferences.analysis || self.advice == Some(Advice::Values))
    }

    fn task(&self) -> Option<Task> {
        match self.session.game().computer_to_move() {
            _ if !self.is_local() || self.board().turn().is_none() => None,
            Some(level) => Some(Task::Move(level, self.preferences.move_time())),
            None if self.is_analysing() => Some(Task::Analyse),
            None => (self.advice == Some(Advice::Hint)).then_some(Task::Hint),
        }
    }

    /// Keeps the engine on the present position, and acts on what it has found.
    pub(super) fn think(&mut self, cx: &mut Context) {
        self.not_before.take_if(|moment| *moment <= cx.now);
        self.thinker.attend(&self.session.game().board, self.task(), cx);
        let best = self.thinker.values.first().map(|best| best.square);
        let Some(square) = self.thinker.choice.or(best) else { return };
        if self.advice.take_if(|advice| *advice == Advice::Hint).is_some() {
            self.cursor = square;
            self.console.say(Tone::Good, format!("Hint: {square} is the strongest move."));
        } else if self.session.game().computer_to_move().is_some()
            && self.not_before.is_none()
            && self.play_local(&square.to_string(), cx).is_ok()
        {
            self.thinker.attend(&self.session.game().board, self.task(), cx);
        }
    }
}
