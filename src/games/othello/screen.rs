//! The Othello tab.

mod bindings;
mod exchange;
mod local;
mod network;
mod new_game;
mod panels;
mod preferences;
mod thinker;

use std::time::{Duration, Instant};

use ratatui::layout::{Rect, Size};

use super::game::{Board, OthelloGame};
use super::net::Table;
use super::setup::Setup;
use super::view::BoardView;
use super::{Color, Square, messages};
use crate::app::{Binding, ConsoleScreen, Context, Help, Screen};
use crate::runtime::{Click, Input, Mouse, Sound};
use crate::session::{FileError, Note, Record, Seated, Session, Tone, words};
use crate::ui::{Animation, Answers, Console, Form, Painter};
use preferences::Preferences;
use thinker::Thinker;

const ROOM_FOR_SCORES: u16 = 120;
const FLIP_TIME: Duration = Duration::from_millis(420);

const RULES: &str = "Place a disc so that it closes a straight run of the other colour between itself and one of \
    your own. Every run that it closes turns to your colour. Black starts. A player who cannot flip anything \
    passes, and when neither can, the one with more discs wins.\n\n\
    Dots show the legal squares, and the discs that a move at the cursor would flip are marked. Click a square, move there \
    and press Enter, or type its name, such as d3. A new game can be against the computer at one of ten levels, \
    between two people at this keyboard, or over the network.\n\n\
    The analysis puts on each legal square the final lead in discs that it should give you. It is an estimate \
    until its panel says exact. Paste a move string, a position, PGN or GGF to open it.";

const LOCAL_COMMANDS: [(&str, &str); 2] = [
    ("/best", "the value of every legal move, for this turn"),
    ("/hint", "the move that flips most"),
];

const COMMANDS: [(&str, &str); 5] = [
    ("/hint", "the move that flips most"),
    ("/trash", "send a taunt"),
    ("/rematch", "play again, once both have typed it"),
    ("/kick", "as the host, send away a guest who has not moved"),
    ("/quit", "end the game for both"),
];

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
    table: Box<dyn Table>,
    /// The board as the table last reported it.
    board: Board,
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
    fn board(&self) -> &Board {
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
        (self.advice, self.not_before) = (None, None);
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

    /// In a narrow window a score gets a line of its own, rather than being broken in the middle.
    fn print(&mut self, notes: impl IntoIterator<Item = Note>, cx: &Context) {
        self.console.print(notes.into_iter().map(|note| match note.tone {
            Tone::Plain if cx.room.width < ROOM_FOR_SCORES => {
                Note::new(note.tone, note.text.replace("  Score:", "\n  Score:"))
            }
            _ => note,
        }));
    }

    fn show_move(&mut self, cx: &Context) {
        self.flipping = Some(Animation::new(cx.now, FLIP_TIME));
        self.advice = None;
    }

    fn name_of(&self, color: Color) -> String {
        let setup = &self.session.game().setup;
        match (&self.remote, setup.level(color)) {
            (Some(remote), _) if remote.table.color() == color => "you".to_owned(),
            (Some(remote), _) if !remote.table.is_connected() => "not here".to_owned(),
            (_, Some(level)) => format!("level {}", level.number()),
            _ if setup.challenge().is_some() => "you".to_owned(),
            _ => String::new(),
        }
    }
}

impl ConsoleScreen for OthelloScreen {
    fn console(&self) -> &Console {
        &self.console
    }

    fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    /// Every line gets an answer that says what it was, so none is echoed.
    fn enter(&mut self, command: &str, cx: &mut Context) {
        self.run(command, cx);
    }

    fn run(&mut self, command: &str, cx: &mut Context) {
        if let Some(remote) = &mut self.remote {
            remote.table.enter(command, &mut self.session, cx.now);
            return self.hear_table(cx);
        }
        let outcome = match command.to_lowercase().as_str() {
            _ if self.is_adjourned() => {
                Err("This network game is adjourned. Enter on the board resumes it.".to_owned())
            }
            _ if !self.is_local() => Err(messages::OVER.to_owned()),
            "/hint" => self.greedy_hint(),
            "/best" => self.ask_for(Advice::Values),
            word if word.starts_with('/') => Err(format!(
                "That is for network games.{}",
                words::did_you_mean(word, LOCAL_COMMANDS.map(|(name, _)| name))
            )),
            _ => self.play_by_hand(command, cx),
        };
        if let Err(why) = outcome {
            self.console.say(Tone::Error, why);
            cx.sound(Sound::REFUSED);
        }
    }

    fn completions(&self, _: &str) -> (usize, Vec<String>) {
        let squares = self.board().position.legal_moves().map(|square| square.to_string());
        let commands = if self.is_local() { &LOCAL_COMMANDS[..] } else { &COMMANDS };
        (0, squares.chain(commands.iter().map(|&(name, _)| name.to_owned())).collect())
    }
}

impl Screen for OthelloScreen {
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

    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        Help::new(RULES).table("At this keyboard", LOCAL_COMMANDS).table(
            "In a network game",
            COMMANDS.into_iter().chain([("/ANYTHING ELSE", "table talk, at any time")]),
        )
    }

    fn minimum_size(&self) -> Size {
        Size::new(64, 18)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        panels::draw(self, painter, area);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        if let (Input::Paste(text), false, None) = (input, self.console.focused, &self.remote) {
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

    fn record(&self) -> Option<&Record> {
        Some(self.session.record())
    }

    fn take_up(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        let is_copy = record.origin().is_empty();
        self.carry_on(Session::resume(record, 0, |_, _| ())?, is_copy, cx);
        Ok(())
    }

    fn options(&self, form: Form, _: &mut Context) -> Form {
        self.option_fields(form)
    }

    fn set_options(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        self.take_options(answers, cx);
        Ok(())
    }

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

    fn skip_animation(&mut self) {
        (self.flipping, self.not_before) = (None, None);
    }
}

#[cfg(test)]
mod tests;
