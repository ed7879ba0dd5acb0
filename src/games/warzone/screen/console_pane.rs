//! The console under the map, and what it may keep when the keyboard changes hands.

use std::fmt::Display;

use ratatui::layout::Rect;

use super::layout::CONSOLE_PADDING;
use crate::games::warzone::engine::Refusal;
use crate::runtime::Sound;
use crate::screen::Context;
use crate::text::{Note, Tone, Transcript};
use crate::ui::{Console, Painter, TextField, wrap};

const WELCOME: &str = "Everyone writes orders in secret, and then they all run.\n\
    The last player with a territory wins.";
/// The setting that keeps the focus for the next launch.
const FOCUS_SETTING: &str = "warzone-focus";
/// The rows of the frame, the input line and the echo above an answer.
const EXTRA_ROWS: u16 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Map,
    Console,
}

pub struct ConsolePane {
    pub console: Console,
    /// The part of the output that every player may read.
    public: Transcript,
    /// Whether the last command was answered or refused, so that the console grows to show how.
    has_answer: bool,
    saved_focus: Focus,
}

impl ConsolePane {
    pub fn new(cx: &Context) -> Self {
        let mut console = Console::new(true);
        console.say(Tone::Plain, WELCOME);
        let was_on_map = cx.store.recall(FOCUS_SETTING).is_some_and(|focus| focus == "map");
        let saved_focus = if was_on_map { Focus::Map } else { Focus::Console };
        Self { console, public: Transcript::default(), has_answer: false, saved_focus }
    }

    pub fn is_focused(&self) -> bool {
        self.console.focused
    }

    pub fn leave(&mut self) {
        self.console.focused = false;
    }

    /// Whether Enter has no command to run.
    pub fn is_idle(&self) -> bool {
        !self.console.focused || self.console.field.is_empty() && !self.console.has_waiting()
    }

    /// Whether a command is half typed.
    pub fn is_in_command(&self) -> bool {
        self.console.focused && !self.console.field.value().trim_end().is_empty()
    }

    pub fn append_word(&mut self, word: &str) {
        let typed = self.console.field.value().trim_end();
        self.console.field = TextField::new(&format!("{typed} {word} "));
    }

    /// Makes room for what the command being run prints, unless it turns out to be a move.
    pub fn expect_answer(&mut self) {
        self.has_answer = true;
    }

    /// Prints a move. `public` is the part of `notes` that every player may read.
    pub fn print_move(&mut self, notes: Vec<Note>, public: Vec<Note>) {
        self.public.extend(public);
        self.console.print(notes);
        self.has_answer = false;
    }

    pub fn report(&mut self, error: impl Display, cx: &Context) {
        self.console.say(Tone::Error, error.to_string());
        cx.sound(Sound::REFUSED);
    }

    /// Prints the cause, and under it the commands that are valid.
    pub fn refuse(&mut self, refusal: &Refusal<impl Display>, cx: &Context) {
        self.report(&refusal.cause, cx);
        self.console.print(refusal.advice().map(|advice| Note::new(Tone::Muted, advice)));
    }

    /// Starts again with the public output of another game.
    pub fn reset(&mut self, output: impl IntoIterator<Item = Note>) {
        self.public = Transcript::default();
        self.public.extend(output);
        self.has_answer = false;
        self.forget_secrets();
    }

    /// Leaves only the public output, and no history to recall.
    pub fn forget_secrets(&mut self) {
        self.console.forget();
        self.console.transcript = self.public.clone();
    }

    /// Puts the focus where it was when the program last ran.
    pub fn restore_focus(&mut self) {
        self.console.focused = self.saved_focus == Focus::Console;
    }

    pub fn save_focus(&mut self, cx: &mut Context) {
        let (focus, name) =
            if self.console.focused { (Focus::Console, "console") } else { (Focus::Map, "map") };
        if std::mem::replace(&mut self.saved_focus, focus) != focus
            && let Err(problem) = cx.store.remember(FOCUS_SETTING, name)
        {
            cx.report_unsaved(&problem);
        }
    }

    /// The console grows, up to `most` rows, to show a long answer or while it is scrolled back.
    pub fn height(&self, usual: Rect, most: u16) -> u16 {
        let wanted = if self.console.log.is_scrolled_back() {
            most
        } else if self.console.focused && self.has_answer {
            let lines = self.console.transcript.lines().rev();
            let answer = lines.take_while(|note| note.tone != Tone::Echo).take(most.into());
            let columns = usual.width.saturating_sub(CONSOLE_PADDING);
            let rows: usize = answer.map(|note| wrap(&note.text, columns).len()).sum();
            rows.min(most.into()) as u16 + EXTRA_ROWS
        } else {
            0
        };
        wanted.min(most).max(usual.height)
    }

    /// Leaves out the newest `withheld` lines.
    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, withheld: usize) {
        self.console.withheld = withheld;
        if area.height == 1 {
            self.console.draw_line(painter, area);
        } else {
            self.console.draw(painter, area, "Console", "type a command, or help");
        }
    }
}
