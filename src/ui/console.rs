//! A command line with history, completion and scrollback.

use std::collections::VecDeque;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::field::Completion;
use super::{Log, Painter, TextField};
use crate::runtime::{Click, Input};
use crate::text::{Note, Tone, Transcript};

const MAX_LISTED: usize = 40;
/// How many of the newest lines a console of one line looks through.
const MAX_SUMMARISED: usize = 200;

/// The state of a console. `screen::console_bindings` gives it its keys.
#[derive(Debug, Default)]
pub struct Console {
    pub focused: bool,
    pub transcript: Transcript,
    pub log: Log,
    pub field: TextField,
    /// How many of the newest lines are not to be shown yet.
    pub withheld: usize,
    /// Pasted lines that have not run yet.
    waiting: VecDeque<String>,
    history: Vec<String>,
    /// The place in the history being shown, and what was typed before going there.
    recalled: Option<(usize, String)>,
    area: Rect,
}

impl Console {
    pub fn new(focused: bool) -> Self {
        Self { focused, ..Self::default() }
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.print([Note::new(tone, text)]);
    }

    pub fn print(&mut self, notes: impl IntoIterator<Item = Note>) {
        self.transcript.extend(notes);
        self.log.show_newest();
    }

    /// Wipes the output and the history, so that the next person at the keyboard sees neither.
    pub fn forget(&mut self) {
        self.transcript = Transcript::default();
        self.history.clear();
        self.recalled = None;
        self.log.show_newest();
    }

    /// Empties the input line and returns its command. Of pasted lines, it returns one at a time.
    pub fn next_command(&mut self) -> Option<String> {
        if self.waiting.is_empty() {
            self.recalled = None;
            let typed = self.field.take();
            let lines = typed
                .lines()
                .map(str::trim)
                .filter(|line| !line.is_empty() && !line.starts_with('#'));
            self.waiting = lines.map(str::to_owned).collect();
            if !self.waiting.is_empty() && self.history.last() != Some(&typed) {
                self.history.push(typed);
            }
        }
        self.waiting.pop_front()
    }

    /// Takes the focus, with `start` already typed.
    pub fn start_typing(&mut self, start: &str) {
        self.field = TextField::new(start);
        self.focused = true;
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Shows an earlier (negative) or later line of the history.
    pub fn recall(&mut self, step: isize) {
        let (place, draft) =
            self.recalled.take().unwrap_or((self.history.len(), self.field.take()));
        let place = place.saturating_add_signed(step).min(self.history.len());
        self.field = TextField::new(self.history.get(place).unwrap_or(&draft));
        self.recalled = (place < self.history.len()).then_some((place, draft));
    }

    /// Completes the text from byte `start` as far as `candidates` agree, and else lists them.
    pub fn complete(&mut self, start: usize, candidates: Vec<String>) {
        if let Completion::Ambiguous(mut candidates) = self.field.complete(start, candidates, " ") {
            let rest = if candidates.len() > MAX_LISTED { "  …" } else { "" };
            candidates.truncate(MAX_LISTED);
            self.say(Tone::Muted, candidates.join("  ") + rest);
        }
    }

    /// Takes text while focused, a paste at any time, and the mouse over the console.
    /// Says whether the input was for the console.
    pub fn input(&mut self, input: &Input) -> bool {
        match input {
            Input::Mouse(mouse) if !self.area.contains(mouse.at) => return false,
            Input::Mouse(mouse) => match mouse.click {
                Click::Wheel(rows) => self.log.scroll(rows),
                Click::Left => self.focused = true,
                _ => {}
            },
            Input::Key(_) if !self.focused => return false,
            Input::Key(_) | Input::Paste(_) => {
                self.focused = true;
                if let Err(refusal) = self.field.edit(input) {
                    self.say(Tone::Error, refusal.to_string());
                }
            }
        }
        true
    }

    /// The console as one line: the last command, and the main line of what it printed.
    pub fn draw_line(&mut self, painter: &mut Painter<'_>, area: Rect) {
        self.area = area;
        let theme = painter.theme;
        let newest = || self.transcript.lines().rev().skip(self.withheld).take(MAX_SUMMARISED);
        let output = || newest().take_while(|note| note.tone != Tone::Echo);
        let gist = (output().filter(|note| note.tone == Tone::Error).last())
            .or_else(|| output().find(|note| note.tone != Tone::Muted));
        let echo = newest().find(|note| note.tone == Tone::Echo);

        let hint = Span::styled(": type", theme.muted);
        let columns = [Constraint::Fill(1), Constraint::Length(hint.width() as u16)];
        let [text, corner] =
            Layout::horizontal(columns).horizontal_margin(1).spacing(1).areas(area);
        let command =
            echo.map(|echo| Span::styled(format!("{}  ", echo.text), theme.tone(Tone::Echo)));
        let result = gist.map(|gist| Span::styled(&gist.text, theme.tone(gist.tone)));
        let needed: usize = command.iter().chain(&result).map(Span::width).sum();
        // A player's own line only repeats the command. Any other is news.
        let is_news = gist.is_some_and(|gist| !matches!(gist.tone, Tone::Player(_)));
        let (command, result) = match (needed + 2 <= text.width.into(), is_news) {
            (true, _) => (command, result),
            (false, true) => (None, result),
            (false, false) => (command.or(result), None),
        };
        let spans = [Span::styled("› ", theme.muted)].into_iter().chain(command).chain(result);
        let line = Line::from_iter(spans);
        if line.width() <= text.width.into() {
            painter.line(corner, hint);
        }
        painter.line(text.union(corner), line);
    }

    /// `placeholder` shows in the empty input line while it has the focus.
    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, title: &str, placeholder: &str) {
        self.area = area;
        let inside = painter.text_panel(area, title, self.focused);
        let [output, input] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(inside);
        let [prompt, field] =
            Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(input);
        self.log.draw(painter, output, self.transcript.lines().rev().skip(self.withheld));
        if self.focused && self.log.is_cut() {
            let more = Span::styled(" PgUp for more ", painter.theme.muted);
            let edge = Rect { y: inside.bottom(), height: 1, ..inside }.intersection(area);
            painter.line(edge, more.into_right_aligned_line());
        }
        let (style, placeholder) = match self.focused {
            true => (painter.theme.heading, placeholder),
            false => (painter.theme.muted, "press : to type"),
        };
        painter.line(prompt, Span::styled("›", style));
        self.field.draw(painter, field, placeholder, self.focused);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn completed(typed: &str, start: usize) -> Console {
        let mut console = Console { field: TextField::new(typed), ..Console::new(true) };
        console.complete(start, ["endturn", "endissueorders", "Québec"].map(String::from).into());
        console
    }

    #[test]
    fn completion_goes_as_far_as_is_certain_and_then_lists() {
        assert_eq!(completed("show que", 5).field.value(), "show Québec ");
        assert_eq!(completed("E", 0).field.value(), "end");
        assert_eq!(completed("x", 0).field.value(), "x");
        let listed = completed("end", 0);
        assert_eq!(listed.transcript.lines().next().unwrap().text, "endturn  endissueorders");
    }

    #[test]
    fn history_comes_back_to_the_unfinished_line() {
        let mut console = Console::new(true);
        for line in ["one", "two", "two"] {
            console.input(&Input::Paste(line.into()));
            console.next_command();
        }
        console.input(&Input::Paste("draft".into()));
        let seen = [-1, -1, -1, 1, 1, 1].map(|step| {
            console.recall(step);
            console.field.value().to_owned()
        });
        assert_eq!(seen, ["two", "one", "one", "two", "draft", "draft"]);
    }

    #[test]
    fn pasted_lines_wait_for_enter() {
        let mut console = Console::new(false);
        console.input(&Input::Paste("one\r\n# note\rtwo\x1b\n".into()));
        assert_eq!(
            std::iter::from_fn(|| console.next_command()).collect::<Vec<_>>(),
            ["one", "two\u{fffd}"]
        );
    }
}
