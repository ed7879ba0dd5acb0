//! A game as the session sees it: a setup, and a column's number for each move.

use super::board::{Board, MoveError, column_named};
use super::setup::{Colour, Player, Setup};
use crate::session::{LegacyGame, MoveInputs, Outcome, Seated, TextReply as Reply, Turns};
use crate::text::{Note, Tone, excerpt, words};

#[derive(Clone)]
pub struct ConnectGame {
    pub setup: Setup,
    pub board: Board,
    /// The columns played so far.
    pub moves: Vec<usize>,
}

impl Default for ConnectGame {
    fn default() -> Self {
        Self::new(Setup::BETWEEN_PEOPLE)
    }
}

impl ConnectGame {
    fn new(setup: Setup) -> Self {
        Self { setup, board: Board::new(setup.rules), moves: Vec::new() }
    }

    pub fn colour_to_move(&self) -> Colour {
        self.setup.colour(self.board.to_move())
    }

    pub fn player_to_move(&self) -> Player {
        self.setup.player(self.colour_to_move())
    }

    pub fn winner(&self) -> Option<Colour> {
        match self.board.outcome()? {
            Outcome::Won(seat) => Some(self.setup.colour(seat)),
            Outcome::Drawn => None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.board.outcome().is_some()
    }

    /// The column and row of the last disc.
    pub fn last_cell(&self) -> Option<(usize, usize)> {
        self.moves.last().map(|&column| (column, self.height(column) - 1))
    }

    pub fn height(&self, column: usize) -> usize {
        self.moves.iter().filter(|&&played| played == column).count()
    }

    pub fn move_string(&self) -> String {
        self.moves.iter().map(|column| (column + 1).to_string()).collect()
    }

    fn standing(&self) -> String {
        match self.winner() {
            Some(winner) => format!("{winner} wins"),
            None if self.is_over() => "a draw".to_owned(),
            None => format!("{} to move", self.colour_to_move()),
        }
    }
}

impl LegacyGame for ConnectGame {
    const ID: &'static str = "connect";

    fn start(setup: &str) -> Result<Self, String> {
        setup.parse().map(Self::new)
    }

    fn play(&mut self, command: &str, _: &mut MoveInputs<'_>) -> Result<Reply, String> {
        let column = command.parse().map_or(Err(MoveError::NoSuchColumn), column_named);
        let column = column
            .map_err(|_| format!("\"{}\" is no column; expected 1 to 7", excerpt(command)))?;
        let colour = self.colour_to_move();
        self.board.play(column).map_err(|error| error.to_string())?;
        self.moves.push(column);

        let mut notes = vec![Note::new(Tone::Plain, format!("{colour} plays {command}."))];
        notes.extend(self.board.outcome().map(|outcome| match outcome {
            Outcome::Won(_) => Note::new(Tone::Good, format!("{colour} wins.")),
            Outcome::Drawn => Note::new(Tone::Heading, "The grid is full: a draw."),
        }));
        Ok(Reply::moved(notes))
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    fn practice_setup(&self) -> Option<String> {
        Some(Setup { is_practice: true, ..self.setup }.to_string())
    }

    fn describe(&self) -> String {
        let marks = ["X", "O", "+"].into_iter().zip(0..self.setup.rules.players());
        let key: Vec<_> =
            marks.map(|(mark, seat)| format!("{mark} {}", self.setup.colour(seat))).collect();
        format!("{}1 2 3 4 5 6 7\n{}\nMoves: {}", self.board, key.join(", "), self.move_string())
    }

    fn summary(&self) -> String {
        let moves = words::count(self.moves.len(), "move", "moves");
        format!("Connect {}, {moves}, {}", self.setup.rules.length(), self.standing())
    }
}

impl Seated for ConnectGame {
    fn position(&self) -> &impl Turns {
        &self.board
    }

    fn is_human(&self, seat: usize) -> bool {
        self.setup.player(self.setup.colour(seat)) == Player::Human
    }
}
