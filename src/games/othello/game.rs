//! A game as moves in text: a square, or `quit COLOR`. Forced passes make themselves.

use super::search::Level;
use super::setup::Setup;
use super::{Color, MoveError, Position, Square, Squares, messages};
use crate::session::{LegacyGame, MoveInputs, Outcome, Seated, Session, TextReply as Reply, Turns};
use crate::text::words;

/// A square, or `None` for a pass.
pub type Ply = Option<Square>;

/// What a player sees of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub start: Position,
    pub position: Position,
    /// The sides take these in strict turn.
    pub plies: Vec<Ply>,
    /// The discs that the last move turned over.
    pub flipped: Squares,
    /// Who left the table.
    pub quitter: Option<Color>,
}

impl Default for Board {
    fn default() -> Self {
        Self::starting_at(Position::START)
    }
}

impl Board {
    pub fn starting_at(start: Position) -> Self {
        let mut position = start;
        let plies = position.pass().ok().map(|()| None).into_iter().collect();
        Self { start, position, plies, flipped: Squares::default(), quitter: None }
    }

    pub fn play(&mut self, square: Square) -> Result<(), MoveError> {
        self.flipped = self.position.play(square)?;
        self.plies.push(Some(square));
        if self.position.pass().is_ok() {
            self.plies.push(None);
        }
        Ok(())
    }

    /// The side to move, until the game ends.
    pub fn turn(&self) -> Option<Color> {
        (self.quitter.is_none() && !self.position.is_over()).then(|| self.position.turn())
    }

    /// The squares played, without the passes.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Square> {
        self.plies.iter().flatten().copied()
    }

    /// Who made the last move, and where.
    pub fn last_move(&self) -> Option<(Color, Square)> {
        let square = self.moves().next_back()?;
        Some((self.position.disc(square)?, square))
    }

    /// The side that has just had to pass.
    pub fn passer(&self) -> Option<Color> {
        (self.plies.last() == Some(&None)).then(|| !self.position.turn())
    }

    pub fn count(&self, color: Color) -> usize {
        self.position.discs(color).len()
    }

    pub fn empties(&self) -> usize {
        64 - self.count(Color::Black) - self.count(Color::White)
    }

    /// Black's discs and White's as files give them: after the end, empty squares go to the winner.
    pub fn final_counts(&self) -> [usize; 2] {
        Color::ALL.map(|color| {
            self.count(color)
                + match self.position.leader() {
                    _ if !self.position.is_over() => 0,
                    Some(winner) => usize::from(winner == color) * self.empties(),
                    None => self.empties() / 2,
                }
        })
    }

    /// The legal move that flips most, the first of them in reading order.
    pub fn greediest_move(&self) -> Option<Square> {
        self.position
            .legal_moves()
            .min_by_key(|&square| std::cmp::Reverse(self.position.flips(square).len()))
    }
}

#[derive(Clone, Debug, Default)]
pub struct OthelloGame {
    pub setup: Setup,
    pub board: Board,
}

impl OthelloGame {
    fn new(setup: Setup) -> Self {
        Self { board: Board::starting_at(setup.start.unwrap_or(Position::START)), setup }
    }

    /// The level of the computer, if it is to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.setup.level(self.board.turn()?)
    }

    /// A session that has made these moves, or as many of them as are legal.
    pub fn session(setup: &Setup, plies: &[Ply]) -> Session<Self> {
        let mut session =
            Session::from_text(&setup.to_string(), 0).expect("a setup reads what it writes");
        let _ = plies
            .iter()
            .flatten()
            .try_for_each(|square| session.play_text(&square.to_string()).map(drop));
        session
    }
}

impl LegacyGame for OthelloGame {
    const ID: &'static str = "othello";

    fn start(setup: &str) -> Result<Self, String> {
        setup.parse().map(Self::new)
    }

    fn play(&mut self, command: &str, _: &mut MoveInputs<'_>) -> Result<Reply, String> {
        let (word, rest) = words::split_first(command);
        if let Some(color) = Color::from_name(rest).filter(|_| word.eq_ignore_ascii_case("quit"))
            && self.setup.endpoint.is_some()
            && self.board.quitter.is_none()
        {
            self.board.quitter = Some(color);
            return Ok(Reply::moved([messages::quit(color)]));
        }
        let mover = self.board.turn().ok_or(messages::OVER)?;
        let square = messages::read_square(mover, command)?;
        self.board.play(square).map_err(messages::refusal)?;
        Ok(Reply::moved(messages::after_move(&self.board, None)))
    }

    fn can_undo(&self, _: &str) -> bool {
        self.setup.endpoint.is_none()
    }

    fn is_finished(&self) -> bool {
        self.board.turn().is_none()
    }

    fn practice_setup(&self) -> Option<String> {
        Some(Setup { is_practice: true, ..self.setup.clone() }.to_string())
    }

    fn describe(&self) -> String {
        let title = self.setup.details.title().map(|title| title + "\n").unwrap_or_default();
        format!("{title}{}\n{}", messages::diagram(&self.board.position, false), self.summary())
    }

    fn summary(&self) -> String {
        let score = Color::ALL.map(|color| self.board.count(color));
        match (self.board.turn(), self.board.quitter) {
            (Some(turn), _) => format!("Black {}, White {}; {turn} to move.", score[0], score[1]),
            (_, Some(quitter)) if !self.board.position.is_over() => {
                format!("{quitter} quit at {}-{}.", score[0], score[1])
            }
            _ => messages::result(&self.board),
        }
    }
}

impl Seated for OthelloGame {
    fn position(&self) -> &impl Turns {
        &self.board.position
    }

    fn is_human(&self, seat: usize) -> bool {
        self.setup.levels[seat].is_none()
    }
}

impl Turns for Position {
    type Move = Ply;

    fn to_move(&self) -> usize {
        self.turn() as usize
    }

    fn after(&self, legal: Ply) -> Self {
        let mut next = *self;
        let _ = match legal {
            Some(square) => next.play(square).map(drop),
            None => next.pass(),
        };
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over()
            .then(|| self.leader().map_or(Outcome::Drawn, |winner| Outcome::Won(winner as usize)))
    }
}
