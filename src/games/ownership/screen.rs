//! The Ownership tab: a board to point at, and a console.

mod console;
mod panels;

use ratatui::layout::{Rect, Size};

use super::MAX_SIDE;
use super::command::{COMMANDS, Kind, Setup};
use super::game::OwnershipGame;
use super::view::Viewport;
use crate::app::{Binding, ConsoleScreen, Context, Help, Screen, console_bindings, keys};
use crate::runtime::{Click, Input, Key, Mouse};
use crate::screen::{Component, GameScreen, Lifecycle, RecordRef};
use crate::session::{FileError, Notation as _, Record, Session, Tone, Transcript};
use crate::ui::{Answers, Console, Form, Painter};

const RULES: &str = "Two players share a board. Each cell holds a value, and belongs to one of them or to \
    nobody. Writing a value in a free cell claims it; only its owner can then change or free it.\n\n\
    Rows and columns count from 0, row first. A click claims or frees a cell, and a right click changes player.";

const CHANGE_PLAYER: &[Key] = &[Key::char('p')];
const WRITE_VALUE: &[Key] = &[Key::char('e')];

pub struct OwnershipScreen {
    session: Session<OwnershipGame>,
    console: Console,
    viewport: Viewport,
    /// Row and column.
    cursor: (usize, usize),
    /// The seat that the cursor and the mouse act for.
    seat: usize,
}

impl OwnershipScreen {
    fn start(&mut self, setup: Setup) -> Result<(), String> {
        self.replace(Session::from_text(&setup.to_string(), 0)?);
        self.console.say(
            Tone::Good,
            format!("A new board of {}, {}x{}.", setup.kind.name(), setup.rows, setup.columns),
        );
        Ok(())
    }

    fn replace(&mut self, session: Session<OwnershipGame>) {
        self.cursor = session.game().marks.last_cell.unwrap_or_default();
        self.session = session;
    }

    fn ask_for_board(&mut self, cx: &mut Context) {
        let Setup { kind, rows, columns } = self.session.game().setup;
        let sizes = format!("From 1 to {MAX_SIDE}. Use the arrows, or type it.");
        let form = Form::new("New board", "start")
            .choice("Values", [Kind::Characters, Kind::Integers].map(Kind::name), kind as usize)
            .note("The present board stays among your saved games.")
            .number("Rows", rows, 1..=MAX_SIDE)
            .note(&sizes)
            .number("Columns", columns, 1..=MAX_SIDE)
            .note(&sizes);
        cx.ask(form, |screen: &mut Self, answers: &Answers, _| {
            let kind = [Kind::Characters, Kind::Integers][answers.choice("Values")];
            screen.start(Setup::new(
                kind,
                &format!("{} {}", answers.number("Rows"), answers.number("Columns")),
            )?)
        });
    }

    fn move_cursor(&mut self, across: isize, down: isize) {
        let Setup { rows, columns, .. } = self.session.game().setup;
        let (row, column) = self.cursor;
        self.cursor = (
            row.saturating_add_signed(down).min(rows - 1),
            column.saturating_add_signed(across).min(columns - 1),
        );
    }

    fn owner_at_cursor(&self) -> Option<usize> {
        self.session.game().cell(self.cursor.0, self.cursor.1)?.0
    }

    fn owns_cursor(&self) -> bool {
        self.owner_at_cursor() == Some(self.seat)
    }

    /// What a claim by the cursor writes: the player's last value, or a first one.
    fn brush(&self, seat: usize) -> &str {
        let game = self.session.game();
        let first = if game.setup.kind == Kind::Integers { ["1", "2"] } else { ["a", "b"] };
        Some(game.marks.last_values[seat].as_str())
            .filter(|last| !last.is_empty())
            .unwrap_or(first[seat])
    }

    fn player_and_cell(&self) -> String {
        format!("{} {} {}", self.seat + 1, self.cursor.0, self.cursor.1)
    }

    fn claim_or_free(&mut self, cx: &mut Context) {
        let command = match self.owns_cursor() {
            true => format!("unc {}", self.player_and_cell()),
            false => format!("uc {} {}", self.player_and_cell(), self.brush(self.seat)),
        };
        self.enter(&command, cx);
    }

    fn change_player(&mut self) {
        self.seat = 1 - self.seat;
    }

    fn write_value(&mut self) {
        self.console.start_typing(&format!("uc {} ", self.player_and_cell()));
    }
}

impl GameScreen for OwnershipScreen {
    fn new(_: &mut Context) -> Self {
        let session = Session::from_text(&Setup::default().to_string(), 0)
            .expect("the default board is valid");
        let mut console = Console::new(true);
        console.say(Tone::Muted, "Click a cell to claim it, or press Esc and use the arrows.");
        console
            .say(Tone::Muted, "Or type: \"uc 1 2 3 x\" has player 1 write x in row 2, column 3.");
        Self { session, console, viewport: Viewport::default(), cursor: (0, 0), seat: 0 }
    }

    fn new_game(&mut self, cx: &mut Context) {
        self.ask_for_board(cx);
    }

    fn record(&self) -> RecordRef<'_> {
        Box::new(self.session.record())
    }

    fn load_record(&mut self, record: Record, _: &mut Context) -> Result<(), FileError> {
        let mut output = Transcript::default();
        self.replace(Session::resume_text(record, 0, |_, reply| output.extend(reply.notes))?);
        self.console.transcript = output;
        self.console.say(Tone::Muted, format!("Carrying on: {}.", self.session.game().summary()));
        Ok(())
    }
}

impl Screen for OwnershipScreen {
    fn bindings() -> Vec<Binding<Self>> {
        let on_board: fn(&Self) -> bool = |screen| !screen.console.focused;
        let mut bindings = vec![
            Binding::simple_keyed(keys::MOVE, "move", |screen: &mut Self, key| {
                let (across, down) = keys::direction(key);
                screen.move_cursor(across, down);
            })
            .when(on_board)
            .named("←↑↓→")
            .explained("move the cursor; hjkl do too"),
            Binding::new(keys::CONFIRM, "free", Self::claim_or_free)
                .when(|screen| !screen.console.focused && screen.owns_cursor())
                .explained("free a cell of your own"),
            Binding::new(keys::CONFIRM, "claim", Self::claim_or_free)
                .when(on_board)
                .offered(|screen| screen.owner_at_cursor().is_none())
                .explained("claim a cell with the value that you wrote last"),
            Binding::simple(CHANGE_PLAYER, "player", Self::change_player)
                .explained("act for the other player"),
        ];
        bindings.extend(console_bindings("board"));
        bindings.extend([
            Binding::new(keys::UNDO, "undo", |screen: &mut Self, cx| screen.enter("undo", cx))
                .when(|screen| screen.session.can_undo()),
            Binding::new(keys::REDO, "redo", |screen: &mut Self, cx| screen.enter("redo", cx))
                .when(|screen| screen.session.can_redo()),
            Binding::new(keys::NEW, "new", Self::ask_for_board).explained("new board"),
            Binding::simple(WRITE_VALUE, "value", Self::write_value)
                .explained("type a value for this cell"),
        ]);
        bindings
    }

    fn help(&self) -> Help {
        Help::new(RULES).table("Commands", COMMANDS.into_iter().chain(console::COMMANDS))
    }
}

impl Component for OwnershipScreen {
    fn minimum_size(&self) -> Size {
        Size::new(50, 14)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        panels::draw(self, painter, area);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        if !self.console.input(input)
            && let Input::Mouse(Mouse { click, at }) = *input
        {
            match (click, self.viewport.cell_at(at)) {
                (Click::Left, Some(cell)) => {
                    (self.cursor, self.console.focused) = (cell, false);
                    self.claim_or_free(cx);
                }
                (Click::Right, _) => self.change_player(),
                (Click::Wheel(rows), _) => self.move_cursor(0, rows),
                _ => {}
            }
        }
    }

    fn is_typing(&self) -> bool {
        self.console.focused
    }
}

impl Lifecycle for OwnershipScreen {}
