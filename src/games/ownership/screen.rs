//! The Ownership tab: a board with a cursor, the players' counts, and a console.

mod commands;
mod cursor;
mod new_board;
mod players;
mod viewport;

use std::cell::Ref;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};

use super::OwnershipPlugin;
use super::notation::{self, file};
use super::rules::{Event, OwnershipGame, Setup, ValueKind};
use crate::plugin::files;
use crate::runtime::{Click, Input, Key, Mouse};
use crate::screen::{
    Binding, Component, ConsoleScreen, Context, DialogResult, GameScreen, Help, Lifecycle, Screen,
    console_bindings, keys,
};
use crate::session::{Notation, Record, Session, SessionHandle, Update};
use crate::text::{FileError, Tone, Transcript};
use crate::ui::{Console, Painter};
use commands::{ConsoleCommand, ConsoleError};
use cursor::Cursor;
use viewport::Viewport;

const RULES: &str = "Two players share a board. Each cell holds a value, and belongs to one of them or to \
    nobody. Writing a value in a free cell claims it; only its owner can then change or free it.\n\n\
    Rows and columns count from 0, row first. A click claims or frees a cell, and a right click changes player.";

const CHANGE_PLAYER: &[Key] = &[Key::char('p')];
const WRITE_VALUE: &[Key] = &[Key::char('e')];
/// From this width the console stands beside the board instead of under it.
const WIDE: u16 = 140;
/// Nothing in the game is left to chance.
const SEED: u64 = 0;

pub struct OwnershipScreen {
    session: SessionHandle<OwnershipGame>,
    cursor: Cursor,
    viewport: Viewport,
    console: Console,
}

impl OwnershipScreen {
    fn setup(&self) -> Setup {
        self.session.view().setup()
    }

    fn start(&mut self, setup: Setup) {
        self.replace(Session::new(setup, SEED));
        let size = format!("{}x{}", setup.rows(), setup.columns());
        self.console.say(Tone::Good, format!("A new board of {}, {size}.", setup.kind().name()));
    }

    fn replace(&mut self, session: Session<OwnershipGame>) {
        self.cursor.cell = session.game().last_cell().unwrap_or_default();
        self.session.replace(session);
    }

    /// Prints what has happened, here or on another screen, and moves the cursor to it.
    fn show_updates(&mut self) {
        for update in self.session.take_updates() {
            match update {
                Update::Moved(events) | Update::Answered(events) => {
                    if let [Event::Changed(_, change)] = events[..] {
                        self.cursor.cell = change.cell().unwrap_or(self.cursor.cell);
                    }
                    self.console.print(self.session.word(&events));
                }
                Update::Replaced => self.cursor.cell = (0, 0),
                Update::Undone => {}
            }
        }
    }

    fn execute(&mut self, line: &str, cx: &mut Context) -> DialogResult {
        match ConsoleCommand::parse(self.setup().kind(), line)? {
            ConsoleCommand::Play(command) => {
                self.session.play_typed(&command, line)?;
                self.show_updates();
            }
            ConsoleCommand::New(Some(setup)) => self.start(setup),
            ConsoleCommand::New(None) => self.new_game(cx),
            ConsoleCommand::Load(path) => self.load(path, cx)?,
            ConsoleCommand::Save(path) => {
                let content = file::write(self.setup(), &self.session.record());
                files::save_from_console(self, path, content, cx)?;
            }
            ConsoleCommand::Undo => {
                let undone = self.session.undo().ok_or(ConsoleError::NothingToUndo)?;
                self.console.say(Tone::Muted, format!("Took back: {undone}"));
            }
            ConsoleCommand::Redo => self.redo()?,
            ConsoleCommand::Help => {
                // The game's own come last, where a short console still shows them.
                for (usage, meaning) in commands::USAGE.into_iter().chain(notation::USAGE) {
                    self.console.say(Tone::Plain, format!("{usage:28}{meaning}"));
                }
            }
        }
        Ok(())
    }

    /// Like undo, it leaves the cursor where it is.
    fn redo(&mut self) -> Result<(), ConsoleError> {
        if !self.session.redo() {
            return Err(ConsoleError::NothingToRedo);
        }
        let cursor = self.cursor;
        self.show_updates();
        self.cursor = cursor;
        Ok(())
    }

    fn load(&mut self, path: &str, cx: &mut Context) -> DialogResult {
        let typed = path.to_owned();
        let work = move |progress: &_| files::load::<OwnershipPlugin>(&typed, SEED, progress);
        cx.load_file(self, path, work, |screen, loaded, _| {
            match loaded {
                Ok((session, output)) => {
                    screen.replace(session);
                    screen.console.print(output);
                }
                Err(problem) => screen.console.say(Tone::Error, problem.to_string()),
            }
            Ok(())
        })
    }

    fn claim_or_free(&mut self, cx: &mut Context) {
        let command = self.cursor.claim_or_free(&self.session.view());
        self.enter(&command.to_string(), cx);
    }

    fn write_value(&mut self) {
        let Cursor { cell: (row, column), player } = self.cursor;
        self.console.start_typing(&format!("uc {player} {row} {column} "));
    }
}

impl GameScreen for OwnershipScreen {
    fn new(_: &mut Context) -> Self {
        let mut console = Console::new(true);
        console.say(Tone::Muted, "Click a cell to claim it, or press Esc and use the arrows.");
        console
            .say(Tone::Muted, "Or type: \"uc 1 2 3 x\" has player 1 write x in row 2, column 3.");
        Self {
            session: SessionHandle::new(Session::new(Setup::default(), SEED)),
            cursor: Cursor::default(),
            viewport: Viewport::default(),
            console,
        }
    }

    fn new_game(&mut self, cx: &mut Context) {
        let (form, read_setup) = new_board::form(self.setup());
        cx.open_form(form, move |screen: &mut Self, answers, _| {
            screen.start(read_setup(answers)?);
            Ok(())
        });
    }

    fn record(&self) -> Ref<'_, Record> {
        self.session.record()
    }

    fn load_record(&mut self, record: Record, _: &mut Context) -> Result<(), FileError> {
        let mut output = Transcript::default();
        self.replace(Session::resume_watching(record, SEED, |game: &OwnershipGame, events| {
            output.extend(game.word_all(&events));
        })?);
        self.console.transcript = output;
        self.console.say(Tone::Muted, format!("Carrying on: {}.", self.session.view().summary()));
        Ok(())
    }
}

impl Screen for OwnershipScreen {
    fn bindings() -> Vec<Binding<Self>> {
        let on_board: fn(&Self) -> bool = |screen| !screen.console.focused;
        let mut bindings = vec![
            Binding::simple_keyed(keys::MOVE, "move", |screen: &mut Self, key| {
                screen.cursor.move_by(keys::direction(key), screen.setup());
            })
            .when(on_board)
            .named("←↑↓→")
            .explained("move the cursor; hjkl do too"),
            Binding::new(keys::CONFIRM, "free", Self::claim_or_free)
                .when(|screen| {
                    !screen.console.focused && screen.cursor.is_on_own_cell(&screen.session.view())
                })
                .explained("free a cell of your own"),
            Binding::new(keys::CONFIRM, "claim", Self::claim_or_free)
                .when(on_board)
                .offered(|screen| screen.cursor.owner(&screen.session.view()).is_none())
                .explained("claim a cell with the value that you wrote last"),
            Binding::simple(CHANGE_PLAYER, "player", |screen: &mut Self| {
                screen.cursor.change_player();
            })
            .explained("act for the other player"),
        ];
        bindings.extend(console_bindings("board"));
        bindings.extend([
            Binding::new(keys::UNDO, "undo", |screen: &mut Self, cx| screen.enter("undo", cx))
                .when(|screen| screen.session.can_undo()),
            Binding::new(keys::REDO, "redo", |screen: &mut Self, cx| screen.enter("redo", cx))
                .when(|screen| screen.session.can_redo()),
            Binding::new(keys::NEW, "new", Self::new_game).explained("new board"),
            Binding::simple(WRITE_VALUE, "value", Self::write_value)
                .explained("type a value for this cell"),
        ]);
        bindings
    }

    fn help(&self) -> Help {
        Help::new(RULES).table("Commands", notation::USAGE.into_iter().chain(commands::USAGE))
    }
}

impl ConsoleScreen for OwnershipScreen {
    fn console(&self) -> &Console {
        &self.console
    }

    fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    fn run(&mut self, command: &str, cx: &mut Context) {
        if let Err(cause) = self.execute(command, cx) {
            self.console.say(Tone::Error, cause.to_string());
        }
    }

    fn completions(&self, line: &str) -> (usize, Vec<String>) {
        commands::completions(line)
    }
}

impl Component for OwnershipScreen {
    fn minimum_size(&self) -> Size {
        Size::new(50, 14)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let [board, players, console] = layout(area);
        let game = self.session.view();
        let on_board = !self.console.focused;
        let inside = painter.panel(board, &game.setup().title(), on_board);
        self.viewport.draw(painter, inside, &game, self.cursor.cell, on_board);
        players::draw(painter, players, &game, self.cursor);
        let example = match game.setup().kind() {
            ValueKind::Characters => "uc 1 0 0 x, or help",
            ValueKind::Integers => "uc 1 0 0 42, or help",
        };
        self.console.draw(painter, console, "Console", example);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        if !self.console.input(input)
            && let Input::Mouse(Mouse { click, at }) = *input
        {
            match (click, self.viewport.cell_at(at)) {
                (Click::Left, Some(cell)) => {
                    self.cursor.cell = cell;
                    self.console.focused = false;
                    self.claim_or_free(cx);
                }
                (Click::Right, _) => self.cursor.change_player(),
                (Click::Wheel(rows), _) => self.cursor.move_by((0, rows), self.setup()),
                _ => {}
            }
        }
    }

    fn is_typing(&self) -> bool {
        self.console.focused
    }
}

impl Lifecycle for OwnershipScreen {
    fn update(&mut self, _: &mut Context) {
        self.show_updates();
    }
}

/// The places of the board, the players and the console.
fn layout(area: Rect) -> [Rect; 3] {
    if area.width >= WIDE {
        let [board, side] = Layout::horizontal([Fill(1), Length(68)]).areas(area);
        let [players, console] = Layout::vertical([Length(12), Fill(1)]).areas(side);
        [board, players, console]
    } else {
        let [top, console] = Layout::vertical([Fill(3), Fill(2)]).areas(area);
        let [board, players] = Layout::horizontal([Fill(1), Length(26)]).areas(top);
        [board, players, console]
    }
}
