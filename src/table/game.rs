//! What a game implements to be played at a table.

use std::cell::Ref;
use std::time::{Duration, Instant};

use clap::{ArgMatches, Args, Command, FromArgMatches};
use color_eyre::Result;

use super::roster::Roster;
use crate::screen::{BoundScreen, Context, GameScreen, TablePlan};
use crate::session::{Game, Notation, Record, Seat, Session, SessionHandle};
use crate::text::{FileError, Note};

type CommandOf<T> = <<T as TableGame>::Game as Game>::Command;
type Opened = Result<Box<dyn AnyGame>, FileError>;

/// A game's part of a table. It runs the computer's seats and the clock, whoever is watching, and
/// makes each person's screen.
pub trait TableGame: Sized + 'static {
    type Game: Notation;
    type Screen: GameScreen;
    /// The setup options of `gameboard serve`. Its doc comment is the help.
    type Args: Args;

    /// How long a move may wait to be saved.
    const SAVE_DELAY: Duration = Duration::ZERO;

    /// A new game in which `guests` people play, and the computer has any other seats.
    fn plan(args: &Self::Args, guests: usize, seed: u64) -> Result<TablePlan>;

    /// `session` may act for any seat, through [`SessionHandle::join`]. Its updates must be taken.
    /// A rematch makes a new value.
    fn new(session: SessionHandle<Self::Game>, roster: Roster, cx: &mut Context) -> Self;

    /// The screen of someone who has the seats of `session`, which may be several or none.
    /// `cx` is that person's.
    fn screen(&self, session: SessionHandle<Self::Game>, cx: &mut Context) -> Self::Screen;

    /// Every seat of the game, in order. Everyone is shown this.
    fn seats(&self) -> Vec<SeatStatus>;

    /// Makes the moves that are due, and returns anything to be announced in the chat.
    fn update(&mut self, cx: &mut Context) -> Vec<Note>;

    /// When [`TableGame::update`] is next needed, if nothing happens first.
    fn deadline(&self) -> Option<Instant>;

    /// The command with which `seat` gives up.
    fn resignation(&self, seat: Seat) -> Option<CommandOf<Self>>;

    /// The command, given from `seat`, that hands it to the computer.
    fn handover(&self, _seat: Seat) -> Option<CommandOf<Self>> {
        None
    }

    /// How many moves to undo so that `seat` can make its last one again.
    fn takeback(&self, _seat: Seat) -> Option<usize> {
        None
    }

    /// The next game, in which everyone has moved down one seat and the first has the last.
    fn rematch(&self, seed: u64) -> Session<Self::Game>;
}

/// A seat as the table shows it.
pub struct SeatStatus {
    /// What the game calls it, such as "Red".
    pub label: String,
    pub state: SeatState,
}

/// Who a seat is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeatState {
    /// The game waits for this person, whose terminal rings when that begins.
    ToMove,
    /// A person with nothing to do now.
    Waiting,
    Computer,
}

/// A [`TableGame`] with its types erased.
#[derive(Clone, Copy)]
pub struct TableHooks {
    pub command: fn() -> Command,
    pub plan: fn(&ArgMatches, usize, u64) -> Result<TablePlan>,
    pub save_delay: Duration,
    pub(super) open: fn(Record, &Roster, &mut Context) -> Opened,
}

impl TableHooks {
    pub const fn of<T: TableGame>() -> Self {
        Self {
            command: || T::Args::augment_args(Command::new(T::Game::ID)),
            plan: |matches, guests, seed| {
                T::plan(&T::Args::from_arg_matches(matches)?, guests, seed)
            },
            save_delay: T::SAVE_DELAY,
            open: |record, roster, cx| {
                let session = Session::resume(record, cx.seed())?;
                Ok(Box::new(Running::<T>::new(session, roster, cx)))
            },
        }
    }
}

/// A command that the table gives for a seat.
#[derive(Clone, Copy)]
pub(super) enum Departure {
    Resignation,
    Handover,
}

/// A game in progress at a table, of any type.
pub(super) trait AnyGame {
    fn record(&self) -> Ref<'_, Record>;
    /// How the game ended, if it has.
    fn result(&self) -> Option<String>;
    fn seats(&self) -> Vec<SeatStatus>;
    fn screen(&self, seats: &[Seat], cx: &mut Context) -> BoundScreen;
    fn update(&mut self, cx: &mut Context) -> Vec<Note>;
    fn deadline(&self) -> Option<Instant>;
    fn can_depart(&self, seat: Seat, how: Departure) -> bool;
    /// Says whether the game took the command.
    fn depart(&mut self, seat: Seat, how: Departure) -> bool;
    fn takeback(&self, seat: Seat) -> Option<usize>;
    fn undo(&mut self, moves: usize);
    fn start_rematch(&mut self, roster: &Roster, cx: &mut Context);
}

struct Running<T: TableGame> {
    game: T,
    session: SessionHandle<T::Game>,
}

impl<T: TableGame> Running<T> {
    fn new(session: Session<T::Game>, roster: &Roster, cx: &mut Context) -> Self {
        let session = SessionHandle::new(session);
        Self { game: T::new(session.share(), roster.clone(), cx), session }
    }

    fn command(&self, seat: Seat, how: Departure) -> Option<CommandOf<T>> {
        match how {
            _ if self.session.is_finished() => None,
            Departure::Resignation => self.game.resignation(seat),
            Departure::Handover => self.game.handover(seat),
        }
    }
}

impl<T: TableGame> AnyGame for Running<T> {
    fn record(&self) -> Ref<'_, Record> {
        self.session.record()
    }

    fn result(&self) -> Option<String> {
        self.session.is_finished().then(|| self.session.summary())
    }

    fn seats(&self) -> Vec<SeatStatus> {
        self.game.seats()
    }

    fn screen(&self, seats: &[Seat], cx: &mut Context) -> BoundScreen {
        BoundScreen::for_game(self.game.screen(self.session.join_all(seats), cx))
    }

    fn update(&mut self, cx: &mut Context) -> Vec<Note> {
        self.session.take_updates();
        self.game.update(cx)
    }

    fn deadline(&self) -> Option<Instant> {
        self.game.deadline()
    }

    fn can_depart(&self, seat: Seat, how: Departure) -> bool {
        self.command(seat, how).is_some()
    }

    fn depart(&mut self, seat: Seat, how: Departure) -> bool {
        self.command(seat, how)
            .is_some_and(|command| self.session.join(seat).play(&command).is_ok())
    }

    fn takeback(&self, seat: Seat) -> Option<usize> {
        self.game.takeback(seat).filter(|_| !self.session.is_finished())
    }

    fn undo(&mut self, moves: usize) {
        for _ in 0..moves {
            self.session.undo();
        }
    }

    fn start_rematch(&mut self, roster: &Roster, cx: &mut Context) {
        *self = Self::new(self.game.rematch(cx.seed()), roster, cx);
    }
}
