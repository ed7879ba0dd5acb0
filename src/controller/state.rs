//! One keyboard's side of a game of turns: its moves, the computer's, and undo and redo.

use std::cell::Ref;
use std::time::{Duration, Instant};

use super::game::{Change, Engine, TurnGame};
use super::search::{BackgroundSearch, Tasks};
use super::stopwatch::Stopwatch;
use crate::screen::Context;
use crate::session::{Record, Seat, Session, SessionHandle, Update};
use crate::table::Roster;
use crate::text;

/// Something for the screen to show.
pub enum TurnEvent<G: TurnGame> {
    /// A move by a person here, by the computer or from another seat, with its events.
    Played(Vec<G::Event>),
    /// A turn was made again. These are the events of its last move.
    Redone(Vec<G::Event>),
    /// A turn was taken back. Its first move is known if that was done at this keyboard.
    Undone(Option<G::Move>),
    /// Another seat has started another game.
    Replaced,
    Hint(G::Move),
}

/// Why a person's move was not made.
#[derive(Debug, thiserror::Error)]
pub enum PlayError<E> {
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error(transparent)]
    Refused(#[from] E),
}

/// What the player can ask of the engine for this turn alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Hint,
    Analysis,
}

/// What the player has asked of the engine for every turn.
#[derive(Clone, Copy)]
pub struct SearchSettings<Limits> {
    pub analysis: bool,
    pub limits: Limits,
}

/// Runs a game of turns for a screen, which learns what has happened from its [`TurnEvent`]s.
pub struct Controller<G: TurnGame> {
    session: SessionHandle<G>,
    search: BackgroundSearch<G>,
    pub settings: SearchSettings<G::Limits>,
    request: Option<Request>,
    /// The computer's move waits for this moment.
    paused_until: Option<Instant>,
    events: Vec<TurnEvent<G>>,
    roster: Option<Roster>,
    /// The time of the present turn. A screen with clocks starts and stops it.
    pub stopwatch: Stopwatch,
}

impl<G: TurnGame> Controller<G> {
    pub fn new(
        session: SessionHandle<G>,
        settings: SearchSettings<G::Limits>,
        cx: &mut Context,
    ) -> Self {
        let search = BackgroundSearch::new(&*session.view::<G>(), cx);
        Self {
            session,
            search,
            settings,
            request: None,
            paused_until: None,
            events: Vec::new(),
            roster: None,
            stopwatch: Stopwatch::default(),
        }
    }

    /// For the seats of `session` at a table, which plays the computer's seats itself.
    pub fn at_table(
        session: SessionHandle<G>,
        settings: SearchSettings<G::Limits>,
        roster: Roster,
        cx: &mut Context,
    ) -> Self {
        let mut controller = Self { roster: Some(roster), ..Self::new(session, settings, cx) };
        controller.search.stop_pondering();
        controller
    }

    /// Who sits where, if the game is at a table.
    pub fn roster(&self) -> Option<&Roster> {
        self.roster.as_ref()
    }

    /// The seat of the one person at this keyboard, at a table.
    pub fn own_seat(&self) -> Option<Seat> {
        let &[seat] = self.session.seats()? else { return None };
        Some(seat)
    }

    pub fn allows_hints(&self) -> bool {
        self.roster.as_ref().is_none_or(Roster::allows_hints)
    }

    pub fn game(&self) -> Ref<'_, G> {
        self.session.view::<G>()
    }

    pub fn record(&self) -> Ref<'_, Record> {
        self.session.record()
    }

    /// Whether a person at this keyboard is to move.
    pub fn awaits_move(&self) -> bool {
        self.has_turn() && self.game().awaits_human()
    }

    pub(super) fn awaits_computer(&self) -> bool {
        self.has_turn() && !self.game().awaits_human()
    }

    fn has_turn(&self) -> bool {
        let game = self.game();
        !game.is_finished() && self.session.seat() == game.acting_seat()
    }

    /// Carries on with another game.
    pub fn replace(&mut self, session: Session<G>, cx: &mut Context) {
        self.session.replace(session);
        self.events.clear();
        self.position_changed(Change::Replaced, cx);
    }

    /// Makes a person's move.
    pub fn play(&mut self, chosen: G::Move, cx: &mut Context) -> Result<(), PlayError<G::Error>> {
        self.check_turn()?;
        Ok(self.give(&G::command_for(chosen), cx)?)
    }

    /// Gives a command for the side to move, whoever plays it.
    pub fn give(&mut self, command: &G::Command, cx: &mut Context) -> Result<(), G::Error> {
        let timed = self.with_time(command, cx);
        self.session.play(timed.as_ref().unwrap_or(command))?;
        self.read_updates(cx);
        Ok(())
    }

    fn with_time(&self, command: &G::Command, cx: &Context) -> Option<G::Command> {
        self.game().with_time(command, self.stopwatch.elapsed(cx.now))
    }

    /// Makes a person's move that was typed, which the record keeps as it is.
    pub fn play_line(&mut self, line: &str, cx: &mut Context) -> Result<(), PlayError<G::Error>> {
        self.check_turn()?;
        let command = self.session.parse(text::clean(line).trim())?;
        match self.with_time(&command, cx) {
            Some(timed) => self.session.play(&timed)?,
            None => self.session.play_typed(&command, line)?,
        }
        self.read_updates(cx);
        Ok(())
    }

    /// A finished game passes, and is refused by its rules.
    fn check_turn(&self) -> Result<(), PlayError<G::Error>> {
        let may_try = self.awaits_move() || self.game().is_finished();
        if may_try { Ok(()) } else { Err(PlayError::NotYourTurn) }
    }

    pub fn can_undo(&self) -> bool {
        self.session.can_undo() && self.game().has_human_move()
    }

    pub fn can_redo(&self) -> bool {
        self.session.can_redo()
    }

    /// Takes back the last move of a person, and the computer's moves since.
    pub fn undo_turn(&mut self, cx: &mut Context) {
        self.read_updates(cx);
        if !self.can_undo() {
            return;
        }
        let first_move = loop {
            let latest = self.game().latest_move();
            if self.session.undo().is_none() || self.game().awaits_human() {
                break latest;
            }
        };
        // The screen is told of the whole turn instead.
        self.session.take_updates();
        self.position_changed(Change::Undone, cx);
        self.events.push(TurnEvent::Undone(first_move));
    }

    /// Makes undone moves again, up to a person's next turn.
    pub fn redo_turn(&mut self, cx: &mut Context) {
        self.read_updates(cx);
        while self.session.redo() && !self.game().awaits_human() {}
        if let Some(Update::Moved(events)) = self.session.take_updates().pop() {
            self.position_changed(Change::Redone, cx);
            self.events.push(TurnEvent::Redone(events));
        }
    }

    /// Takes the place of any earlier request. A hint arrives as an event.
    pub fn set_request(&mut self, request: Option<Request>) {
        self.request = request;
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.allows_hints() && self.request == Some(Request::Hint)
    }

    /// The hint for this position, for as long as the engine's schedule keeps it.
    pub fn hint(&self) -> Option<G::Move> {
        self.search.hint()
    }

    pub fn is_analysing(&self) -> bool {
        self.allows_hints() && (self.settings.analysis || self.request == Some(Request::Analysis))
    }

    pub fn analysis(&self) -> &G::Analysis {
        self.search.analysis()
    }

    /// Catches up with the other seats and the engine, and makes the computer's move when it is
    /// due. `hold_computer` keeps that move waiting.
    pub fn update(&mut self, hold_computer: bool, cx: &mut Context) {
        self.read_updates(cx);
        self.paused_until.take_if(|moment| *moment <= cx.now);
        self.update_search(cx);
        if self.is_seeking_hint()
            && let Some(hint) = self.hint().or_else(|| G::Engine::best_move(self.analysis()))
        {
            self.request = None;
            self.events.push(TurnEvent::Hint(hint));
            self.update_search(cx);
        } else if !hold_computer
            && self.paused_until.is_none()
            && let Some(chosen) = self.search.computer_move()
            && self.give(&G::command_for(chosen), cx).is_ok()
        {
            self.update_search(cx);
        }
    }

    /// When [`Controller::update`] is next needed, unless the engine reports first.
    pub fn deadline(&self) -> Option<Instant> {
        self.paused_until
    }

    pub fn skip_pause(&mut self) {
        self.paused_until = None;
    }

    /// What has happened since this was last called, oldest first.
    pub fn take_events(&mut self) -> Vec<TurnEvent<G>> {
        std::mem::take(&mut self.events)
    }

    fn update_search(&mut self, cx: &mut Context) {
        let wanted = Tasks {
            computer_move: self.awaits_computer().then_some(self.settings.limits),
            hint: self.is_seeking_hint(),
            analysis: self.is_analysing(),
        };
        self.search.update(&*self.session.view::<G>(), wanted, cx);
    }

    fn read_updates(&mut self, cx: &mut Context) {
        for update in self.session.take_updates() {
            let (change, event) = match update {
                Update::Moved(events) => (Change::Played, TurnEvent::Played(events)),
                Update::Undone => (Change::Undone, TurnEvent::Undone(None)),
                Update::Replaced => (Change::Replaced, TurnEvent::Replaced),
                Update::Answered(_) => continue,
            };
            self.position_changed(change, cx);
            self.events.push(event);
        }
    }

    fn position_changed(&mut self, change: Change, cx: &mut Context) {
        let pause = self.game().pause_after(change).filter(|_| self.awaits_computer());
        self.paused_until = pause.map(|pause| cx.now + pause);
        self.request = None;
        self.stopwatch.set_elapsed(Duration::ZERO, cx.now);
        self.search.set_position(&*self.session.view::<G>(), cx);
    }
}
