//! One puzzle, and the player's attempt at it.

use crate::review::history::MoveHistory;

const MAX_ANSWERS: usize = 2;

/// A position in which the best result is known.
pub struct Puzzle<G: MoveHistory> {
    pub game: G,
    /// The exact score of every legal move.
    pub scores: Vec<(G::Move, i32)>,
    /// In how many moves it is won, if it is to be played out.
    pub moves_to_win: Option<usize>,
    /// How it goes on after each answer that does not end it.
    pub continuations: Vec<Continuation<G>>,
    /// The player's own game that it comes from, if it does.
    pub origin: Option<OwnGame<G::Move>>,
}

/// An answer, the longest defence to it, and what is then to be found.
pub struct Continuation<G: MoveHistory> {
    pub answer: G::Move,
    pub reply: G::Move,
    pub puzzle: Puzzle<G>,
}

/// When a game was played, and the move that missed the chance.
pub struct OwnGame<M> {
    pub date: String,
    pub played: M,
}

impl<G: MoveHistory> Puzzle<G> {
    pub fn moves(&self) -> impl Iterator<Item = G::Move> {
        self.scores.iter().map(|&(legal, _)| legal)
    }

    pub fn score_of(&self, wanted: G::Move) -> i32 {
        self.scores.iter().find(|&&(legal, _)| legal == wanted).map_or(0, |&(_, score)| score)
    }

    pub fn best_score(&self) -> i32 {
        self.scores.iter().map(|&(_, score)| score).max().unwrap_or(0)
    }

    /// The moves that win in time, or else those that keep the best result.
    pub fn answers(&self) -> impl Iterator<Item = G::Move> {
        let best = self.best_score();
        let answers = self.scores.iter().filter(move |&&(_, score)| match self.moves_to_win {
            Some(_) => score == best,
            None => score.signum() == best.signum(),
        });
        answers.map(|&(answer, _)| answer)
    }

    pub fn is_answer(&self, tried: G::Move) -> bool {
        self.answers().any(|answer| answer == tried)
    }

    pub fn has_few_answers(&self) -> bool {
        let answers = self.answers().count();
        answers <= MAX_ANSWERS && 2 * answers < self.scores.len()
    }

    pub fn continuation(&self, answer: G::Move) -> Option<&Continuation<G>> {
        self.continuations.iter().find(|continuation| continuation.answer == answer)
    }
}

/// How far an [`Attempt`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Asking,
    /// The player asked for the answer to a puzzle that ends with it.
    Revealed,
    /// The last answer has been given.
    Finished,
}

/// What the player has done with the puzzle on the board.
pub struct Attempt<M> {
    pub stage: Stage,
    /// An index into [`Puzzle::moves`].
    pub cursor: usize,
    /// The answers that the other side has replied to.
    pub answers: Vec<M>,
    /// The wrong moves tried since, and last the right one if it has ended the puzzle.
    pub tried: Vec<M>,
    /// Whether the answers are marked on the board.
    pub shows_answers: bool,
    /// Whether every move so far was right, and found without help.
    pub is_flawless: bool,
}

impl<M: Copy + PartialEq> Attempt<M> {
    pub fn new() -> Self {
        Self {
            stage: Stage::Asking,
            cursor: 0,
            answers: Vec::new(),
            tried: Vec::new(),
            shows_answers: false,
            is_flawless: true,
        }
    }

    /// The latest answer with its reply, if there has been one.
    pub fn progress<'p, G: MoveHistory<Move = M>>(
        &self,
        puzzle: &'p Puzzle<G>,
    ) -> Option<&'p Continuation<G>> {
        self.answers.iter().fold(None, |last: Option<&Continuation<G>>, &answer| {
            last.map_or(puzzle, |last| &last.puzzle).continuation(answer)
        })
    }

    /// The part of `puzzle` that is on the board.
    pub fn current<'p, G: MoveHistory<Move = M>>(&self, puzzle: &'p Puzzle<G>) -> &'p Puzzle<G> {
        self.progress(puzzle).map_or(puzzle, |continuation| &continuation.puzzle)
    }

    /// Answers with the move at the cursor, and says whether that is right.
    pub fn answer(&mut self, puzzle: &Puzzle<impl MoveHistory<Move = M>>) -> bool {
        let current = self.current(puzzle);
        let Some(chosen) = current.moves().nth(self.cursor) else { return false };
        if let Some(next) = current.continuation(chosen) {
            self.answers.push(chosen);
            self.tried.clear();
            self.shows_answers = false;
            self.cursor = next.puzzle.moves().position(|legal| legal == chosen).unwrap_or(0);
            return true;
        }
        self.tried.retain(|&tried| tried != chosen);
        self.tried.push(chosen);
        let is_right = current.is_answer(chosen);
        self.is_flawless &= is_right;
        if is_right {
            self.stage = Stage::Finished;
        }
        is_right
    }

    /// Shows the answer. A puzzle that is played out goes on, so that the win is still seen.
    pub fn reveal(&mut self, puzzle: &Puzzle<impl MoveHistory<Move = M>>) {
        self.is_flawless = false;
        self.shows_answers = true;
        if puzzle.moves_to_win.is_none() {
            self.stage = Stage::Revealed;
        }
    }
}
