//! The Othello tab.

mod bindings;
mod board_pane;
mod clock;
mod commands;
mod conditions;
mod connection;
mod console;
mod drills;
mod engine;
mod files;
mod help;
mod mode;
mod network;
mod new_game;
mod options;
mod panels;
mod preferences;
mod square_keys;
mod table;

use std::cell::Ref;
use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::game::OthelloGame;
use super::net::OpenError;
use super::setup::{Endpoint, Setup};
use super::sounds;
use super::state::{Event, Ply};
use crate::controller::{Controller, ExportDialog, ImportDialog, Request, TurnEvent, TurnScreen};
use crate::runtime::Input;
use crate::screen::{
    Attention, Binding, Component, ConsoleScreen, Context, GameScreen, Help, Lifecycle, OnAccept,
    Screen,
};
use crate::session::{Record, Session, SessionHandle};
use crate::text::{FileError, Tone};
use crate::ui::{Console, Form, Painter};
use board_pane::BoardPane;
use clock::ClockKeeper;
use mode::Mode;
use network::NetworkGame;
use preferences::Preferences;

pub struct OthelloScreen {
    mode: Mode,
    board: BoardPane,
    clock: ClockKeeper,
    console: Console,
    preferences: Preferences,
}

impl OthelloScreen {
    /// Hosts or joins. If that cannot be done, the present game stays.
    pub fn open_connection(
        &mut self,
        endpoint: &Endpoint,
        resume: bool,
        cx: &mut Context,
    ) -> Result<(), OpenError> {
        if self.is_at_table() {
            return Err(OpenError::AtTable);
        }
        if self.mode.is_network() {
            // The new connection may want this one's port.
            connection::close(self, cx);
        }
        let network = NetworkGame::open(endpoint, resume, &self.mode.record(), cx)?;
        self.mode = Mode::Network(network);
        self.reset_panes();
        Ok(())
    }

    /// Makes the program end when the present connection closes.
    pub fn quit_on_close(&mut self) {
        if let Mode::Network(network) = &mut self.mode {
            network.quits_on_close = true;
        }
    }

    fn with_mode(mode: Mode, preferences: Preferences) -> Self {
        let (board, console) = (BoardPane::new(), Console::default());
        let mut screen = Self { mode, board, clock: ClockKeeper::default(), console, preferences };
        screen.reset_panes();
        screen
    }

    fn start_local(&mut self, setup: &Setup, plies: &[Ply], cx: &mut Context) {
        self.play_locally(OthelloGame::session(setup, plies), cx);
    }

    fn play_locally(&mut self, session: Session<OthelloGame>, cx: &mut Context) {
        if let Mode::Local(controller) = &mut self.mode {
            controller.replace(session, cx);
        } else {
            let settings = self.preferences.search_settings();
            self.mode = Mode::Local(Controller::new(SessionHandle::new(session), settings, cx));
        }
        self.reset_panes();
    }

    /// Carries on with a recorded game. A copy of a network game, or one that no guest joined, is
    /// played at this keyboard.
    fn load_session(&mut self, session: Session<OthelloGame>, is_copy: bool, cx: &mut Context) {
        let OthelloGame { setup, board } = session.game();
        if setup.endpoint.is_none() {
            self.play_locally(session, cx);
        } else if setup.secret.is_some() && !is_copy {
            self.mode = Mode::disconnected(SessionHandle::new(session));
            self.reset_panes();
        } else {
            self.start_local(&Setup::default(), &board.plies, cx);
        }
        if let Mode::Local(controller) = &mut self.mode {
            self.clock = ClockKeeper::load(controller, cx);
        }
        console::print_move(&mut self.console, &self.mode.board().last_events());
        if self.mode.is_adjourned() {
            let advice = "This network game is unfinished. Press Enter to resume it.";
            self.console.say(Tone::Good, advice);
        }
    }

    fn reset_panes(&mut self) {
        self.board.reset(&self.mode.board());
        self.clock = ClockKeeper::default();
        self.console = Console::new(self.mode.is_network());
        if self.is_at_table() {
            console::introduce_table(&mut self.console, self.mode.own_color());
        } else if self.mode.is_local() {
            console::introduce(&mut self.console, &self.mode.game(), self.preferences.markers);
        }
    }
}

impl TurnScreen for OthelloScreen {
    type Game = OthelloGame;

    const IMPORT: ImportDialog<Self> = files::IMPORT;
    const EXPORT: ExportDialog<Self> = files::EXPORT;

    fn controller(&self) -> Option<&Controller<OthelloGame>> {
        if let Mode::Local(controller) = &self.mode { Some(controller) } else { None }
    }

    fn controller_mut(&mut self) -> Option<&mut Controller<OthelloGame>> {
        if let Mode::Local(controller) = &mut self.mode { Some(controller) } else { None }
    }

    fn show_event(&mut self, event: TurnEvent<OthelloGame>, cx: &mut Context) {
        match event {
            TurnEvent::Played(events) if matches!(events[..], [Event::Resigned(_)]) => {
                console::print_move(&mut self.console, &events);
            }
            TurnEvent::Played(events) => {
                console::print_move(&mut self.console, &events);
                if self.mode.is_over() {
                    self.console.say(Tone::Muted, "Press w to review the game.");
                }
                if self.mode.board().flagged().is_none() {
                    self.board.start_flipping(cx.now);
                }
                if let Some(sound) = sounds::of_move(&self.mode.board(), self.mode.own_color()) {
                    cx.sound(sound);
                }
            }
            TurnEvent::Redone(events) => {
                console::print_move(&mut self.console, &events);
                self.board.forget_typing();
                self.board.start_flipping(cx.now);
            }
            TurnEvent::Undone(Some(square)) => {
                self.board.point_at(square);
                let color = self.mode.board().position.turn();
                self.console.say(Tone::Muted, format!("Took back {color}'s {square}."));
            }
            TurnEvent::Undone(None) => self.board.reset(&self.mode.board()),
            TurnEvent::Replaced => self.reset_panes(),
            TurnEvent::Hint(square) => {
                self.board.cursor = square;
                self.console.say(Tone::Good, format!("Hint: {square} is the strongest move."));
            }
        }
    }

    fn set_analysis(&mut self, on: bool, cx: &mut Context) {
        self.preferences.analysis = on;
        self.preferences.save(cx);
        if let Some(controller) = self.controller_mut() {
            controller.settings.analysis = on;
            controller.set_request(None);
        }
    }

    fn awaits_move(&self) -> bool {
        self.mode.awaits_move()
    }

    fn ask_for_hint(&mut self, cx: &mut Context) {
        match self.controller_mut() {
            Some(controller) => controller.set_request(Some(Request::Hint)),
            None => self.run("/hint", cx),
        }
    }
}

impl GameScreen for OthelloScreen {
    fn new(cx: &mut Context) -> Self {
        let preferences = Preferences::load(cx);
        let session = SessionHandle::new(Session::new(preferences.against_computer(), 0));
        let mode = Mode::Local(Controller::new(session, preferences.search_settings(), cx));
        Self::with_mode(mode, preferences)
    }

    fn new_game(&mut self, cx: &mut Context) {
        new_game::ask_for_game(self, cx);
    }

    fn record(&self) -> Ref<'_, Record> {
        self.mode.record()
    }

    fn attention(&self) -> Attention {
        let Mode::Network(network) = &self.mode else { return Attention::default() };
        Attention { is_your_turn: self.mode.awaits_move(), messages: network.remarks }
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        let is_copy = record.origin().is_empty();
        self.load_session(Session::resume(record, 0)?, is_copy, cx);
        Ok(())
    }
}

impl Screen for OthelloScreen {
    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        let mut help = help::page();
        // Their commands are for other kinds of game.
        help.tables.retain(|_| !self.is_at_table());
        help
    }

    fn options(&self, form: &mut Form) -> Option<OnAccept> {
        Some(options::add(self, form))
    }
}

impl Component for OthelloScreen {
    fn minimum_size(&self) -> Size {
        Size::new(64, 18)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        panels::draw(self, painter, area);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        if let Input::Paste(text) = input
            && !self.mode.is_network()
            && !self.is_at_table()
            && (!self.console.focused || self.console.field.is_empty() && files::is_game(text))
        {
            Self::IMPORT.paste(self, text, cx);
        } else if !self.console.input(input)
            && let Input::Mouse(mouse) = *input
            && let Some(square) = self.board.mouse(mouse)
        {
            self.run(&square.to_string(), cx);
        }
    }

    fn is_typing(&self) -> bool {
        self.console.focused
    }
}

impl Lifecycle for OthelloScreen {
    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx.now);
        connection::poll(self, cx);
        let clock = self.clock;
        self.control(cx, |controller, cx| clock.update(controller, cx));
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let tick = self.controller().and_then(|controller| clock::next_tick(controller, now));
        [self.board.next_frame(now), self.mode.deadline(), tick].into_iter().flatten().min()
    }

    fn pause(&mut self, cx: &mut Context) {
        self.board.forget_typing();
        self.control(cx, clock::pause);
    }

    fn skip_animation(&mut self) {
        self.board.skip_animation();
        self.clock.player_is_back();
        if let Some(controller) = self.controller_mut() {
            controller.skip_pause();
        }
    }
}

#[cfg(test)]
mod tests;
