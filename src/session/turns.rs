//! What games have in common when players take turns and see everything.

use super::legacy::TextReply;
use super::{Notation, Session};

/// How a game of turns ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The player in this seat won. Seats count from 0, in order of play.
    Won(usize),
    /// Nobody won.
    Drawn,
}

/// A position under turn-based rules.
pub trait Turns: Sized {
    type Move: Copy;

    /// The seat whose turn it is, counted from 0.
    fn to_move(&self) -> usize;

    /// The position after one of the legal moves.
    fn after(&self, legal: Self::Move) -> Self;

    fn outcome(&self) -> Option<Outcome>;
}

/// A recorded game of turns, in which each seat is taken by a person or by the computer.
pub trait Seated: Notation {
    fn position(&self) -> &impl Turns;

    fn is_human(&self, seat: usize) -> bool;

    fn awaits_human(&self) -> bool {
        self.position().outcome().is_none() && self.is_human(self.position().to_move())
    }
}

impl<G: Seated> Session<G> {
    /// Takes back the last move of a person, and the computer's moves since.
    /// If no person has moved, nothing changes and the answer is false.
    pub fn undo_turn(&mut self) -> bool {
        let finished = self.game().is_finished().then(|| self.record().clone());
        let mut undone = 0;
        while self.undo().is_some() {
            if self.game().awaits_human() {
                return true;
            }
            undone += 1;
        }
        for _ in 0..undone {
            self.redo();
        }
        // The first undo went on in a copy, which is not needed after all.
        if let Some(original) = finished.and_then(|record| Self::resume(record, 0).ok()) {
            *self = original;
        }
        false
    }

    /// Makes undone moves again up to a person's next turn, and returns the last with its reply.
    pub fn redo_turn(&mut self) -> Option<(String, TextReply)> {
        let mut last = self.redo_text()?;
        while !self.game().awaits_human()
            && let Some(next) = self.redo_text()
        {
            last = next;
        }
        Some(last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::{LegacyGame, MoveInputs};

    /// Players add 1 or 2 to a total, and whoever reaches 6 wins. The computer starts.
    struct Race {
        total: u32,
        turn: usize,
    }

    impl Turns for Race {
        type Move = u32;

        fn to_move(&self) -> usize {
            self.turn % 2
        }

        fn after(&self, step: u32) -> Self {
            Self { total: self.total + step, turn: self.turn + 1 }
        }

        fn outcome(&self) -> Option<Outcome> {
            (self.total == 6).then(|| Outcome::Won(1 - self.to_move()))
        }
    }

    impl LegacyGame for Race {
        const ID: &'static str = "race";

        fn start(_: &str) -> Result<Self, String> {
            Ok(Self { total: 0, turn: 0 })
        }

        fn play(&mut self, command: &str, _: &mut MoveInputs<'_>) -> Result<TextReply, String> {
            *self = self.after(command.parse().unwrap());
            Ok(TextReply::moved([]))
        }

        fn describe(&self) -> String {
            LegacyGame::summary(self)
        }

        fn summary(&self) -> String {
            self.total.to_string()
        }
    }

    impl Seated for Race {
        fn position(&self) -> &impl Turns {
            self
        }

        fn is_human(&self, seat: usize) -> bool {
            seat == 1
        }
    }

    #[test]
    fn undo_and_redo_stop_at_a_persons_turn() {
        let mut session = Session::<Race>::from_text("", 0).unwrap();
        for step in ["1", "1", "2", "1", "1"] {
            session.play_text(step).unwrap();
        }
        let undone = [(); 3].map(|()| (session.undo_turn(), session.game().total));
        assert_eq!(undone, [(true, 4), (true, 1), (false, 1)]);
        let redone = [(); 3].map(|()| (session.redo_turn().is_some(), session.game().total));
        assert_eq!(redone, [(true, 4), (true, 6), (false, 6)]);
    }
}
