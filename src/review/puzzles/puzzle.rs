//! One puzzle, and the player's attempt at it.

use crate::review::history::MoveHistory;

const MAX_ANSWERS: usize = 2;

/// A position in which the best result is known.
pub struct Puzzle<G: MoveHistory> {
    pub game: G,
    /// The exact score of every legal move.
    pub scores: Vec<(G::Move, i32)>,
    /// When the player's own game was, if it comes from one.
    pub date: Option<String>,
    /// What was played in that game.
    pub played: G::Move,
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

    /// The moves that keep the best result.
    pub fn answers(&self) -> impl Iterator<Item = G::Move> {
        let result = self.best_score().signum();
        let answers = self.scores.iter().filter(move |(_, score)| score.signum() == result);
        answers.map(|&(answer, _)| answer)
    }

    pub fn is_answer(&self, tried: G::Move) -> bool {
        self.answers().any(|answer| answer == tried)
    }

    /// Whether few moves keep the result, and the game went another way.
    pub fn is_missed_chance(&self) -> bool {
        let answers = self.answers().count();
        answers <= MAX_ANSWERS && 2 * answers < self.scores.len() && !self.is_answer(self.played)
    }
}

/// How far an [`Attempt`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Asking,
    /// Answered at the first try.
    Solved,
    /// Answered after a wrong move.
    SolvedLate,
    /// The player asked for the answer.
    Revealed,
}

/// What the player has done with the puzzle on the board.
pub struct Attempt<M> {
    pub stage: Stage,
    /// An index into [`Puzzle::moves`].
    pub cursor: usize,
    /// The start of a move's name, in lower case.
    typed: String,
    /// The wrong moves tried, and last the right one if it has been found.
    pub tried: Vec<M>,
}

/// What came of a typed character.
pub enum TypedName {
    NoMatch,
    Prefix,
    WholeName,
}

impl<M: Copy + PartialEq> Attempt<M> {
    pub fn new() -> Self {
        Self { stage: Stage::Asking, cursor: 0, typed: String::new(), tried: Vec::new() }
    }

    /// Answers with the move at the cursor.
    pub fn answer(&mut self, puzzle: &Puzzle<impl MoveHistory<Move = M>>) {
        let Some(chosen) = puzzle.moves().nth(self.cursor) else { return };
        self.tried.retain(|&tried| tried != chosen);
        self.tried.push(chosen);
        if puzzle.is_answer(chosen) {
            self.stage = if self.tried.len() == 1 { Stage::Solved } else { Stage::SolvedLate };
        }
    }

    /// Puts the cursor on the first move whose name starts with what has been typed. If none does,
    /// `letter` starts a new name.
    pub fn type_letter(
        &mut self,
        letter: char,
        puzzle: &Puzzle<impl MoveHistory<Move = M>>,
    ) -> TypedName {
        for typed in [format!("{}{letter}", self.typed), letter.to_string()] {
            let names = puzzle.moves().map(|legal| puzzle.game.move_name(legal).to_lowercase());
            if let Some((index, name)) =
                names.enumerate().find(|(_, name)| name.starts_with(&typed))
            {
                self.cursor = index;
                self.typed = typed;
                return if name == self.typed { TypedName::WholeName } else { TypedName::Prefix };
            }
        }
        self.typed.clear();
        TypedName::NoMatch
    }
}
