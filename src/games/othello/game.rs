//! Othello in a session: its commands and errors. Forced passes need no command.

use std::time::Duration;

use super::rules::Clocks;
use super::search::Level;
use super::setup::Setup;
use super::state::{Event, GameState, Ply};
use super::{Color, MoveError, Position, Square, messages};
use crate::session::{
    Game, GameInfo, GameStatus, MoveInputs, Notation, Outcome, Reply, Scriptable, Seat, Seated,
    Session, Turns, Viewer,
};
use crate::text::{Note, excerpt, words};

/// What a record's line can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Place(Square),
    /// A move in a game with clocks, and the time that it took.
    Timed(Square, Duration),
    /// The side to move has run out of time.
    Timeout,
    /// This side has ended a network game.
    Quit(Color),
    /// This side gives up any other game.
    Resign(Color),
}

/// Why a command is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    #[error("The game is over.")]
    Over,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("{mover} entered \"{}\". That is not a legal move. Try again.", excerpt(.typed))]
    NoSuchSquare { mover: Color, typed: String },
    #[error("That location is full. Choose another.")]
    Occupied,
    #[error("{0}. Try again.")]
    Illegal(MoveError),
    #[error("Only a network game can be quit, and only once.")]
    CannotQuit,
    #[error("This game has no clocks.")]
    NoClocks,
    #[error("That is more time than {0} had left.")]
    TooLate(Color),
}

impl From<MoveError> for PlayError {
    fn from(error: MoveError) -> Self {
        match error {
            MoveError::Occupied(_) => Self::Occupied,
            _ => Self::Illegal(error),
        }
    }
}

/// Black has the first seat.
pub fn seat_of(color: Color) -> Seat {
    Seat::new(color as usize)
}

/// Reads `d3`, in any case and with or without a space.
pub fn read_square(mover: Color, typed: &str) -> Result<Square, PlayError> {
    let square = typed.replace(' ', "").parse();
    square.map_err(|_| PlayError::NoSuchSquare { mover, typed: typed.to_owned() })
}

/// Reads `d3 4.5s`.
fn read_timed(mover: Color, typed: &str) -> Option<Command> {
    let (square, seconds) = typed.strip_suffix(['s', 'S'])?.rsplit_once(char::is_whitespace)?;
    let milliseconds = seconds.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0)? * 1e3;
    let used = Duration::from_millis(milliseconds.round() as u64);
    Some(Command::Timed(read_square(mover, square.trim()).ok()?, used))
}

/// One game: who plays it, and how far it has got.
#[derive(Clone, Debug, Default)]
pub struct OthelloGame {
    pub setup: Setup,
    pub board: GameState,
}

impl OthelloGame {
    fn can_quit(&self) -> bool {
        self.setup.endpoint.is_some() && self.board.quitter.is_none()
    }

    pub fn resigned(&self) -> Option<Color> {
        self.board.quitter.filter(|_| self.setup.endpoint.is_none())
    }

    /// The level of the computer, if it is to move.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.setup.level(self.board.turn()?)
    }

    /// Whether a move has been made, other than those of a random start.
    pub fn has_begun(&self) -> bool {
        self.board.moves().count() > self.setup.random_moves
    }

    /// What the side to move had left when its turn began. Clocks run from the first move on.
    pub fn running_clock(&self) -> Option<Duration> {
        let turn = self.board.turn().filter(|_| self.has_begun())?;
        Some(self.board.clocks?.remaining(turn))
    }

    /// The side to move, if it has this seat.
    fn mover(&self, seat: Seat) -> Result<Color, PlayError> {
        let mover = self.board.turn().ok_or(PlayError::Over)?;
        if seat == seat_of(mover) { Ok(mover) } else { Err(PlayError::NotYourTurn) }
    }

    /// A session that has made these moves, or as many of them as are legal.
    pub fn session(setup: &Setup, plies: &[Ply]) -> Session<Self> {
        let mut session = Session::<Self>::new(setup.clone(), 0);
        for &square in plies.iter().flatten() {
            if session.play(session.game().acting_seat(), &Command::Place(square)).is_err() {
                break;
            }
        }
        session
    }
}

impl Game for OthelloGame {
    const ID: &'static str = "othello";

    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type Error = PlayError;
    type View<'a> = &'a Self;

    fn start(setup: Setup) -> Self {
        let board = GameState::starting_at(setup.start.unwrap_or(Position::START));
        Self { board: GameState { clocks: setup.clock.map(Clocks::new), ..board }, setup }
    }

    fn acting_seat(&self) -> Seat {
        seat_of(self.board.position.turn())
    }

    fn play(
        &mut self,
        seat: Seat,
        command: &Command,
        _: &mut MoveInputs<'_>,
    ) -> Result<Reply<Event>, PlayError> {
        match *command {
            Command::Place(square) => {
                self.mover(seat)?;
                self.board.play(square)?;
                Ok(Reply::moved(self.board.last_events()))
            }
            Command::Timed(square, used) => {
                let mover = self.mover(seat)?;
                let clocks = self.board.clocks.ok_or(PlayError::NoClocks)?;
                let clocks = clocks.after_move(mover, used).ok_or(PlayError::TooLate(mover))?;
                self.board.play(square)?;
                self.board.clocks = Some(clocks);
                Ok(Reply::moved(self.board.last_events()))
            }
            Command::Timeout => {
                let mover = self.mover(seat)?;
                self.board.clocks.as_mut().ok_or(PlayError::NoClocks)?.run_out(mover);
                Ok(Reply::moved([Event::TimedOut(mover)]))
            }
            Command::Quit(_) if !self.can_quit() => Err(PlayError::CannotQuit),
            // A record names no seat for it, so it is replayed from the acting one.
            Command::Quit(quitter) if seat == seat_of(quitter) || seat == self.acting_seat() => {
                self.board.quitter = Some(quitter);
                Ok(Reply::moved([Event::Quit(quitter)]))
            }
            Command::Resign(_) if self.is_finished() => Err(PlayError::Over),
            Command::Resign(loser) if seat == seat_of(loser) && self.setup.endpoint.is_none() => {
                self.board.quitter = Some(loser);
                Ok(Reply::moved([Event::Resigned(loser)]))
            }
            Command::Quit(_) | Command::Resign(_) => Err(PlayError::NotYourTurn),
        }
    }

    fn view(&self, _: Viewer) -> &Self {
        self
    }

    fn can_undo(&self) -> bool {
        self.setup.endpoint.is_none() && self.setup.clock.is_none() && self.has_begun()
    }

    fn is_finished(&self) -> bool {
        self.board.turn().is_none()
    }

    fn practice_setup(&self) -> Option<Setup> {
        Some(Setup { is_practice: true, ..self.setup.clone() })
    }
}

impl Scriptable for OthelloGame {}

impl Notation for OthelloGame {
    fn parse(&self, _: Seat, line: &str) -> Result<Command, PlayError> {
        let (word, rest) = words::split_first(line);
        if let Some(loser) = Color::from_name(rest).filter(|_| word.eq_ignore_ascii_case("resign"))
        {
            return Ok(Command::Resign(loser));
        }
        if word.eq_ignore_ascii_case("quit")
            && self.can_quit()
            && let Some(quitter) = Color::from_name(rest)
        {
            return Ok(Command::Quit(quitter));
        }
        let mover = self.board.turn().ok_or(PlayError::Over)?;
        if self.setup.clock.is_some() {
            if line.eq_ignore_ascii_case("timeout") {
                return Ok(Command::Timeout);
            } else if let Some(timed) = read_timed(mover, line) {
                return Ok(timed);
            }
        }
        read_square(mover, line).map(Command::Place)
    }

    fn spell(&self, command: &Command) -> String {
        match command {
            Command::Place(square) => square.to_string(),
            Command::Timed(square, used) => format!("{square} {}s", used.as_millis() as f64 / 1e3),
            Command::Timeout => "timeout".to_owned(),
            Command::Quit(quitter) => format!("quit {quitter}"),
            Command::Resign(loser) => format!("resign {loser}"),
        }
    }

    fn word(&self, event: &Event) -> Vec<Note> {
        vec![messages::event(*event)]
    }

    fn title(&self) -> Option<String> {
        self.setup.details.title()
    }

    fn info(&self) -> GameInfo {
        let (challenge, details) = (self.setup.challenge(), &self.setup.details);
        let first = challenge.map_or(Color::Black, |(color, _)| color);
        let counts = self.board.counts();
        let [own, other] = [first, !first].map(|color| counts[color as usize]);
        let is_over = self.board.position.is_over() && self.board.flagged().is_none();
        let status = match self.board.flagged().or(self.board.quitter) {
            _ if is_over => GameStatus::of_lead(own.cmp(&other)),
            Some(loser) if loser == first => GameStatus::Lost,
            Some(_) => GameStatus::Won,
            None => GameStatus::Unfinished,
        };
        let mut info = match challenge {
            Some((_, level)) => {
                GameInfo::against_computer(format!("level {}", level.number()), status)
            }
            None => {
                let named = self.setup.exported_details();
                let players = Color::ALL.map(|color| named.player(color).to_owned());
                let event = details.event_and_date().unwrap_or_default();
                GameInfo::between(players, status, event)
            }
        };
        if is_over {
            let word = if challenge.is_some() { status.word() } else { "" };
            info.result = format!("{word} {own}-{other}").trim().to_owned();
        }
        info
    }

    fn describe(&self) -> String {
        format!("{}\n{}", messages::diagram(&self.board.position, false), self.summary())
    }

    fn summary(&self) -> String {
        let score = self.board.counts();
        match (self.board.turn(), self.board.quitter) {
            (Some(turn), _) => format!("Black {}, White {}; {turn} to move.", score[0], score[1]),
            (_, Some(quitter)) if !self.board.position.is_over() => {
                let verb = if self.resigned().is_some() { "resigned" } else { "quit" };
                format!("{quitter} {verb} at {}-{}.", score[0], score[1])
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
        // A refused ply would leave the position as it is.
        match legal {
            Some(square) => _ = next.play(square),
            None => _ = next.pass(),
        }
        next
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over()
            .then(|| self.leader().map_or(Outcome::Drawn, |winner| Outcome::Won(winner as usize)))
    }
}

#[cfg(test)]
mod tests;
