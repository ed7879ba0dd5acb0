//! Connect in a session: its command, events and errors.

use super::rules::{Board, GridSize, MoveError, column_named};
use super::setup::{Colour, Player, Setup};
use crate::session::{
    Game, GameInfo, GameStatus, MoveInputs, Notation, Outcome, Reply, Scriptable, Seat, Seated,
    Turns, Viewer,
};
use crate::text::{Note, Tone, excerpt, words};

/// What a record's line can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Drop a disc in this column, counted from 0.
    Drop(usize),
    /// It ends the game. With two players the other wins, and with three nobody does.
    Resign(Colour),
}

/// Something that a move made happen. Columns and rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Dropped { colour: Colour, column: usize, row: usize },
    Resigned(Colour),
    Won(Colour),
    Drawn,
}

/// Why a move is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    #[error("\"{}\" is no column; expected 1 to {}", excerpt(.0), .1)]
    NoSuchColumn(String, usize),
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the game is over")]
    Over,
    #[error(transparent)]
    Illegal(#[from] MoveError),
}

/// One game: who plays it, and how far it has got.
#[derive(Clone)]
pub struct ConnectGame {
    pub setup: Setup,
    pub board: Board,
    /// The columns played so far.
    pub moves: Vec<usize>,
    pub resigned: Option<Colour>,
}

impl Default for ConnectGame {
    fn default() -> Self {
        Self::start(Setup::BETWEEN_PEOPLE)
    }
}

impl ConnectGame {
    pub fn size(&self) -> GridSize {
        self.setup.rules.size()
    }

    pub fn colour_to_move(&self) -> Colour {
        self.setup.colour(self.board.to_move())
    }

    pub fn player_to_move(&self) -> Player {
        self.setup.player(self.colour_to_move())
    }

    pub fn winner(&self) -> Option<Colour> {
        if let Some(loser) = self.resigned {
            let is_duel = self.setup.rules.players() == 2;
            return self.setup.colours().find(|&colour| is_duel && colour != loser);
        }
        match self.board.outcome()? {
            Outcome::Won(seat) => Some(self.setup.colour(seat)),
            Outcome::Drawn => None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.board.outcome().is_some() || self.resigned.is_some()
    }

    /// The column and row of the last disc.
    pub fn last_cell(&self) -> Option<(usize, usize)> {
        self.moves.last().map(|&column| (column, self.height(column) - 1))
    }

    pub fn height(&self, column: usize) -> usize {
        self.moves.iter().filter(|&&played| played == column).count()
    }

    pub fn move_string(&self) -> String {
        let numbers = self.moves.iter().map(|column| (column + 1).to_string());
        Vec::from_iter(numbers).join(if self.size().is_wide() { " " } else { "" })
    }

    fn drop_disc(&mut self, seat: Seat, column: usize) -> Result<Vec<Event>, PlayError> {
        if seat != self.acting_seat() && !self.is_over() {
            return Err(PlayError::NotYourTurn);
        }
        let colour = self.colour_to_move();
        self.board.play(column)?;
        let mut events = vec![Event::Dropped { colour, column, row: self.height(column) }];
        self.moves.push(column);
        events.extend(self.board.outcome().map(|outcome| match outcome {
            Outcome::Won(_) => Event::Won(colour),
            Outcome::Drawn => Event::Drawn,
        }));
        Ok(events)
    }

    fn resign(&mut self, seat: Seat, loser: Colour) -> Result<Vec<Event>, PlayError> {
        if self.is_over() {
            return Err(PlayError::Over);
        }
        if seat.index() >= self.setup.rules.players() || self.setup.colour(seat.index()) != loser {
            return Err(PlayError::NotYourTurn);
        }
        self.resigned = Some(loser);
        Ok([Event::Resigned(loser)].into_iter().chain(self.winner().map(Event::Won)).collect())
    }

    fn status(&self) -> String {
        if let Some(loser) = self.resigned {
            return format!("{loser} resigned");
        }
        match self.winner() {
            Some(winner) => format!("{winner} wins"),
            None if self.is_over() => "a draw".to_owned(),
            None => format!("{} to move", self.colour_to_move()),
        }
    }
}

impl Game for ConnectGame {
    const ID: &'static str = "connect";

    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type Error = PlayError;
    type View<'a> = &'a Self;

    fn start(setup: Setup) -> Self {
        Self { setup, board: Board::new(setup.rules), moves: Vec::new(), resigned: None }
    }

    fn acting_seat(&self) -> Seat {
        Seat::new(self.board.to_move())
    }

    fn play(
        &mut self,
        seat: Seat,
        command: &Command,
        _: &mut MoveInputs<'_>,
    ) -> Result<Reply<Event>, PlayError> {
        match *command {
            _ if self.resigned.is_some() => Err(PlayError::Over),
            Command::Drop(column) => self.drop_disc(seat, column).map(Reply::moved),
            Command::Resign(loser) => self.resign(seat, loser).map(Reply::moved),
        }
    }

    fn view(&self, _: Viewer) -> &Self {
        self
    }

    fn is_finished(&self) -> bool {
        self.is_over()
    }

    fn practice_setup(&self) -> Option<Setup> {
        Some(Setup { is_practice: true, ..self.setup })
    }
}

impl Scriptable for ConnectGame {}

impl Notation for ConnectGame {
    fn parse(&self, _: Seat, line: &str) -> Result<Command, PlayError> {
        let (word, rest) = words::split_first(line);
        if let Some(loser) = Colour::named(rest).filter(|_| word.eq_ignore_ascii_case("resign")) {
            return Ok(Command::Resign(loser));
        }
        let refusal = |_| PlayError::NoSuchColumn(line.to_owned(), self.size().columns());
        column_named(line, self.size()).map(Command::Drop).map_err(refusal)
    }

    fn spell(&self, command: &Command) -> String {
        match command {
            Command::Drop(column) => column.saturating_add(1).to_string(),
            Command::Resign(loser) => format!("resign {}", loser.name().to_lowercase()),
        }
    }

    fn word(&self, event: &Event) -> Vec<Note> {
        vec![match event {
            Event::Dropped { colour, column, .. } => {
                Note::new(Tone::Plain, format!("{colour} plays {}.", column + 1))
            }
            Event::Resigned(colour) => Note::new(Tone::Warning, format!("{colour} resigns.")),
            Event::Won(colour) => Note::new(Tone::Good, format!("{colour} wins.")),
            Event::Drawn => Note::new(Tone::Heading, "The grid is full: a draw."),
        }]
    }

    fn describe(&self) -> String {
        let marks = ["X", "O", "+"].into_iter().zip(0..self.setup.rules.players());
        let key: Vec<_> =
            marks.map(|(mark, seat)| format!("{mark} {}", self.setup.colour(seat))).collect();
        let digits = (1..=self.size().columns()).map(|number| (number % 10).to_string());
        let foot = Vec::from_iter(digits).join(" ");
        format!("{}{foot}\n{}\nMoves: {}", self.board, key.join(", "), self.move_string())
    }

    fn info(&self) -> GameInfo {
        let mut colours: Vec<_> = self.setup.colours().collect();
        colours.sort_by_key(|&it| (self.setup.player(it) != Player::Human, it != self.setup.first));
        let status = match self.winner() {
            Some(winner) if winner == colours[0] => GameStatus::Won,
            Some(_) => GameStatus::Lost,
            None if self.resigned.is_some() => GameStatus::Ended,
            None if self.is_over() => GameStatus::Drawn,
            None => GameStatus::Unfinished,
        };
        let others = |name: fn(&Setup, Colour) -> &'static str| {
            colours[1..].iter().map(|&it| name(&self.setup, it)).collect::<Vec<_>>().join(", ")
        };
        if self.setup.humans() == 1 {
            return GameInfo::against_computer(others(|setup, it| setup.player(it).name()), status);
        }
        let players = [colours[0].name().to_owned(), others(|_, it| it.name())];
        let mut info = GameInfo::between(players, status, String::new());
        if let Some(winner) = self.winner() {
            info.result = format!("{} won", winner.name());
        }
        info
    }

    fn summary(&self) -> String {
        let moves = words::count(self.moves.len(), "move", "moves");
        let grid = self.setup.other_size().map(|size| format!(" on {size}")).unwrap_or_default();
        format!("Connect {}{grid}, {moves}, {}", self.setup.rules.length(), self.status())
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Session;

    #[test]
    fn only_the_seat_to_move_may_drop_a_disc() {
        let setup = Setup { first: Colour::Yellow, ..Setup::BETWEEN_PEOPLE };
        let mut session = Session::<ConnectGame>::new(setup, 0);
        session.play(Seat::FIRST, &Command::Drop(3)).unwrap();
        assert_eq!(session.play(Seat::FIRST, &Command::Drop(3)), Err(PlayError::NotYourTurn));
        let reply = session.play(Seat::new(1), &Command::Drop(3)).unwrap();
        assert_eq!(reply.events, [Event::Dropped { colour: Colour::Red, column: 3, row: 1 }]);
        assert_eq!(session.record().moves().collect::<Vec<_>>(), ["4", "4"]);
    }

    #[test]
    fn a_resignation_out_of_turn_ends_the_game_and_is_replayed() {
        let mut session = Session::<ConnectGame>::new(Setup::BETWEEN_PEOPLE, 0);
        let resign = Command::Resign(Colour::Yellow);
        assert_eq!(session.play(Seat::FIRST, &resign), Err(PlayError::NotYourTurn));
        session.play(Seat::new(1), &resign).unwrap();
        let mut session = Session::<ConnectGame>::resume(session.record().clone(), 0).unwrap();
        assert_eq!(session.game().winner(), Some(Colour::Red));
        assert_eq!(session.play(Seat::FIRST, &Command::Drop(3)), Err(PlayError::Over));
    }
}
