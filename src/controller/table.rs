//! A game of turns at a table.

use std::time::{Duration, Instant};

use color_eyre::Result;

use super::game::TurnGame;
use super::screen::TurnScreen;
use super::state::{Controller, SearchSettings};
use crate::review::MoveHistory;
use crate::screen::{Context, TablePlan};
use crate::session::{Game, Seat, Seated, Session, SessionHandle};
use crate::table::{Roster, SeatState, SeatStatus, TableGame};
use crate::text::Note;

/// The computer waits this long after a move, while the screens show it.
const COMPUTER_PAUSE: Duration = Duration::from_millis(500);

type SetupOf<S> = <<S as TurnScreen>::Game as Game>::Setup;

/// What the screen of a game of turns adds for [`TurnTable`].
pub trait TableScreen: TurnScreen {
    /// The setup options of `gameboard serve`.
    type Args: clap::Args;

    /// A game in which `guests` people play, and the computer has any other seats.
    fn served_setup(args: &Self::Args, guests: usize) -> Result<SetupOf<Self>>;

    /// The screen of one person at a table.
    fn at_table(session: SessionHandle<Self::Game>, roster: Roster, cx: &mut Context) -> Self;

    /// The host's choices for the computer's moves.
    fn limits(cx: &mut Context) -> <Self::Game as TurnGame>::Limits;

    /// What each seat is called, in order.
    fn seat_labels(game: &Self::Game) -> Vec<String>;

    fn resignation(game: &Self::Game, seat: Seat) -> <Self::Game as Game>::Command;

    /// The same game, in which whoever had the second seat starts.
    fn rematch_setup(game: &Self::Game) -> SetupOf<Self>;
}

/// A table for a new game, with a friend in each person's seat for which `is_friend` holds.
pub fn table_plan<S: TableScreen>(
    setup: SetupOf<S>,
    is_friend: impl Fn(Seat) -> bool,
) -> TablePlan {
    let session = Session::<S::Game>::new(setup, 0);
    let seats = (0..S::seat_labels(session.game()).len()).map(Seat::new);
    let people = seats.filter(|seat| session.game().is_human(seat.index()));
    let (guest_seats, host_seats) = people.partition(|&seat| is_friend(seat));
    TablePlan { record: session.record().clone(), host_seats, guest_seats }
}

/// Plays the computer's seats for the screens `S`.
pub struct TurnTable<S: TableScreen> {
    controller: Controller<S::Game>,
    roster: Roster,
    paused_until: Option<Instant>,
}

impl<S: TableScreen> TableGame for TurnTable<S> {
    type Game = S::Game;
    type Screen = S;
    type Args = S::Args;

    fn plan(args: &S::Args, guests: usize, _: u64) -> Result<TablePlan> {
        Ok(table_plan::<S>(S::served_setup(args, guests)?, |_| true))
    }

    fn new(session: SessionHandle<S::Game>, roster: Roster, cx: &mut Context) -> Self {
        let settings = SearchSettings { analysis: false, limits: S::limits(cx) };
        Self { controller: Controller::new(session, settings, cx), roster, paused_until: None }
    }

    fn screen(&self, session: SessionHandle<S::Game>, cx: &mut Context) -> S {
        S::at_table(session, self.roster.clone(), cx)
    }

    fn seats(&self) -> Vec<SeatStatus> {
        let game = self.controller.game();
        let state = |seat: usize| match game.is_human(seat) {
            false => SeatState::Computer,
            true if !game.is_finished() && game.acting_seat().index() == seat => SeatState::ToMove,
            true => SeatState::Waiting,
        };
        let labels = S::seat_labels(&game).into_iter().enumerate();
        labels.map(|(seat, label)| SeatStatus { label, state: state(seat) }).collect()
    }

    fn update(&mut self, cx: &mut Context) -> Vec<Note> {
        self.paused_until.take_if(|moment| *moment <= cx.now);
        self.controller.update(self.paused_until.is_some(), cx);
        if !self.controller.take_events().is_empty() && self.controller.awaits_computer() {
            self.paused_until = Some(cx.now + COMPUTER_PAUSE);
        }
        Vec::new()
    }

    fn deadline(&self) -> Option<Instant> {
        self.paused_until.into_iter().chain(self.controller.deadline()).min()
    }

    fn resignation(&self, seat: Seat) -> Option<<S::Game as Game>::Command> {
        Some(S::resignation(&self.controller.game(), seat))
    }

    fn takeback(&self, seat: Seat) -> Option<usize> {
        let (setup, moves) = self.controller.game().history();
        let mut replay = Session::<S::Game>::new(setup, 0);
        let mut to_undo = None;
        for (index, &played) in moves.iter().enumerate() {
            let mover = replay.game().acting_seat();
            replay.play(mover, &S::Game::command_for(played)).ok()?;
            to_undo = if mover == seat { Some(moves.len() - index) } else { to_undo };
        }
        to_undo
    }

    fn rematch(&self, seed: u64) -> Session<S::Game> {
        Session::new(S::rematch_setup(&self.controller.game()), seed)
    }
}
