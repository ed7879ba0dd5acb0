//! The Othello tab.

mod bindings;
mod console;
mod exchange;
mod local;
mod network;
mod new_game;
mod panels;
mod preferences;
mod thinker;

use std::cmp::Ordering;
use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use super::game::OthelloGame;
use super::net::Connection;
use super::setup::Setup;
use super::state::GameState;
use super::view::BoardView;
use super::{Color, Square, messages};
use crate::runtime::{Click, Input, Mouse};
use crate::screen::{
    Binding, Component, ConsoleScreen, Context, GameScreen, Help, Lifecycle, OnAccept, RecordRef,
    Screen,
};
use crate::session::{Record, Seated, Session};
use crate::text::{FileError, Tone};
use crate::ui::{Animation, Answers, Console, Form, Painter};
use console::{COMMANDS, LOCAL_COMMANDS};
use preferences::Preferences;
use thinker::Thinker;

const FLIP_TIME: Duration = Duration::from_millis(420);

const RULES: &str = "Place a disc so that it closes a straight run of the other colour between itself and one of \
    your own. Every run that it closes turns to your colour. Black starts. A player who cannot flip anything \
    passes, and when neither can, the one with more discs wins.\n\n\
    The legal squares are marked, as are the last move, in orange or in brackets, and the discs that a move \
    at the cursor would flip. Click a square, move there \
    and press Enter, or type its name, such as d3. A new game can be against the computer at one of ten levels, \
    between two people at this keyboard, or over the network.\n\n\
    The analysis puts on each legal square the final lead in discs that it should give you. It is an estimate \
    until its panel says exact. Paste a move string, a position, a diagram, PGN, GGF or SGF to open it.";

pub struct OthelloScreen {
    session: Session<OthelloGame>,
    /// The network game, while its sockets are open.
    remote: Option<Remote>,
    console: Console,
    cursor: Square,
    typed: Typed,
    flipping: Option<Animation>,
    view: BoardView,
    preferences: Preferences,
    thinker: Thinker,
    advice: Option<Advice>,
    /// The computer's move waits for this moment.
    not_before: Option<Instant>,
}

/// What the player has asked of the engine on this turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Advice {
    Hint,
    Values,
}

struct Remote {
    table: Box<dyn Connection>,
    handle: crate::session::SessionHandle<OthelloGame>,
    /// The board as the table last reported it.
    board: GameState,
    /// Whether the program was started for this table, and so ends with it.
    is_whole_run: bool,
}

/// How far a square's name has been typed on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Typed {
    Nothing,
    Letter,
    /// The move is made, so an Enter out of habit means nothing more.
    Square,
}

impl OthelloScreen {
    fn board(&self) -> &GameState {
        self.remote.as_ref().map_or(&self.session.game().board, |remote| &remote.board)
    }

    fn is_local(&self) -> bool {
        self.session.game().setup.endpoint.is_none() && self.remote.is_none()
    }

    /// Whether this is an unfinished network game whose table is not open.
    fn is_adjourned(&self) -> bool {
        self.remote.is_none()
            && self.session.game().setup.secret.is_some()
            && self.board().turn().is_some()
    }

    /// Whether the person at this keyboard is to move.
    fn awaits_move(&self) -> bool {
        self.board().turn().is_some_and(|turn| match &self.remote {
            Some(Remote { table, .. }) => table.color() == turn && table.is_connected(),
            None => self.is_local() && self.session.game().awaits_human(),
        })
    }

    fn replace(&mut self, session: Session<OthelloGame>) {
        (self.session, self.remote, self.flipping) = (session, None, None);
        (self.advice, self.not_before, self.typed) = (None, None, Typed::Nothing);
        self.console = Console::new(false);
        self.cursor = self.board().position.legal_moves().next().unwrap_or(self.cursor);
    }

    /// Takes up a game from a record. A copy of a network game, or a table that nobody came to,
    /// is played at this keyboard.
    fn carry_on(&mut self, session: Session<OthelloGame>, is_copy: bool, cx: &Context) {
        let OthelloGame { setup, board } = session.game();
        match (&setup.endpoint, &setup.secret) {
            (None, _) => self.begin(session),
            (_, Some(_)) if !is_copy => self.replace(session),
            _ => self.begin(OthelloGame::session(&Setup::default(), &board.plies)),
        }
        self.print(messages::after_move(self.board(), None), cx);
        if self.is_adjourned() {
            self.console
                .say(Tone::Good, "This network game is unfinished. Press Enter to resume it.");
        }
    }

    fn play_cursor(&mut self, cx: &mut Context) {
        if std::mem::replace(&mut self.typed, Typed::Nothing) != Typed::Square {
            self.run(&self.cursor.to_string(), cx);
        }
    }

    fn show_move(&mut self, cx: &Context) {
        self.flipping = Some(Animation::new(cx.now, FLIP_TIME));
        self.advice = None;
    }

    /// The side of the one person at this keyboard.
    fn own_color(&self) -> Option<Color> {
        let challenger = || self.session.game().setup.challenge().map(|(color, _)| color);
        self.remote.as_ref().map(|remote| remote.table.color()).or_else(challenger)
    }

    /// `Greater` if that person has won.
    fn own_result(&self) -> Option<Ordering> {
        let (board, color) = (self.board(), self.own_color()?);
        board.position.is_over().then(|| board.count(color).cmp(&board.count(!color)))
    }

    fn name_of(&self, color: Color) -> String {
        let setup = &self.session.game().setup;
        match (&self.remote, setup.level(color)) {
            (Some(remote), _) if remote.table.color() == color => "you".to_owned(),
            (Some(remote), _) if !remote.table.is_connected() => "not here".to_owned(),
            (_, Some(level)) => format!("level {}", level.number()),
            _ if setup.challenge().is_some() => "you".to_owned(),
            _ => setup.details.real_name(color).unwrap_or_default().to_owned(),
        }
    }
}

impl OthelloScreen {
    fn set_options(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        self.take_options(answers, cx);
        Ok(())
    }

    fn legacy_options(&self, form: Form) -> Form {
        self.option_fields(form)
    }
}

impl GameScreen for OthelloScreen {
    fn new(cx: &mut Context) -> Self {
        let mut screen = Self {
            session: OthelloGame::session(&Setup::default(), &[]),
            remote: None,
            console: Console::default(),
            cursor: Square::A1,
            typed: Typed::Nothing,
            flipping: None,
            view: BoardView::default(),
            preferences: Preferences::load(cx),
            thinker: Thinker::new(),
            advice: None,
            not_before: None,
        };
        screen.start_local(&screen.preferences.against_computer());
        screen
    }

    fn new_game(&mut self, cx: &mut Context) {
        self.ask_for_game(cx);
    }

    fn record(&self) -> RecordRef<'_> {
        Box::new(self.session.record())
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        let is_copy = record.origin().is_empty();
        self.carry_on(Session::resume(record, 0)?, is_copy, cx);
        Ok(())
    }
}

impl Screen for OthelloScreen {
    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        Help::new(RULES).table("At this keyboard", LOCAL_COMMANDS).table(
            "In a network game",
            COMMANDS.into_iter().chain([("/ANYTHING ELSE", "table talk, at any time")]),
        )
    }

    fn options(&self, form: &mut Form) -> Option<OnAccept> {
        form.update(|form| self.legacy_options(form));
        Some(OnAccept::new(|screen: &mut Self, answers, cx| Ok(screen.set_options(answers, cx)?)))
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
        if let (Input::Paste(text), None) = (input, &self.remote)
            && (!self.console.focused || self.console.field.is_empty() && exchange::is_game(text))
        {
            self.open(text, cx).unwrap_or_else(|why| cx.notify(Tone::Error, why));
        } else if !self.console.input(input)
            && let Input::Mouse(Mouse { click: click @ (Click::Left | Click::Hover), at }) = *input
            && let Some(square) = self.view.square_at(at)
        {
            (self.cursor, self.typed) = (square, Typed::Nothing);
            if click == Click::Left {
                self.play_cursor(cx);
            }
        }
    }

    fn is_typing(&self) -> bool {
        self.console.focused
    }
}

impl Lifecycle for OthelloScreen {
    fn update(&mut self, cx: &mut Context) {
        self.flipping.take_if(|flipping| flipping.is_over(cx.now));
        self.hear_table(cx);
        self.think(cx);
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let table = self.remote.as_ref().and_then(|remote| remote.table.deadline());
        self.flipping
            .map(|flipping| flipping.next_frame(now))
            .into_iter()
            .chain(table)
            .chain(self.not_before)
            .min()
    }

    fn pause(&mut self, _: &mut Context) {
        self.typed = Typed::Nothing;
    }

    fn skip_animation(&mut self) {
        (self.flipping, self.not_before) = (None, None);
    }
}

#[cfg(test)]
mod tests;
