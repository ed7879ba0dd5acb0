//! One line of editable text.

use crossterm::event::{Event, KeyEvent};
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input as Editor, InputRequest};
use unicode_width::UnicodeWidthChar;

use super::Painter;
use crate::runtime::Input;
use crate::session::text;

/// More than anyone types, and little enough to redraw at every key.
const MAX_CHARACTERS: usize = 1 << 16;

/// A text field with the usual editing keys.
#[derive(Clone, Debug, Default)]
pub struct TextField(Editor);

impl TextField {
    pub fn new(value: &str) -> Self {
        Self(Editor::new(value.to_owned()))
    }

    /// The text. A line break that was pasted is kept as `\n`.
    pub fn value(&self) -> &str {
        self.0.value()
    }

    pub fn is_empty(&self) -> bool {
        self.value().is_empty()
    }

    pub fn take(&mut self) -> String {
        self.0.value_and_reset()
    }

    /// Applies an editing key or a paste. A paste that is too long is refused whole.
    pub fn edit(&mut self, input: &Input) -> Result<(), String> {
        match input {
            Input::Key(key) => {
                match to_input_request(&Event::Key(KeyEvent::new(key.code, key.modifiers))) {
                    Some(InputRequest::InsertChar(c)) => {
                        return self.insert(&text::clean(&c.to_string()));
                    }
                    Some(request) => drop(self.0.handle(request)),
                    None => {}
                }
            }
            Input::Paste(pasted) => {
                let lines = pasted.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
                return self.insert(&lines.map(text::clean).collect::<Vec<_>>().join("\n"));
            }
            Input::Mouse(_) => {}
        }
        Ok(())
    }

    fn insert(&mut self, new: &str) -> Result<(), String> {
        let added = new.chars().count();
        if self.value().chars().count() + added > MAX_CHARACTERS {
            return Err(format!("That is too long: a field holds {MAX_CHARACTERS} characters."));
        }
        let cursor = self.0.cursor();
        let mut value = self.take();
        let at = value.char_indices().nth(cursor).map_or(value.len(), |(at, _)| at);
        value.insert_str(at, new);
        self.0 = Editor::new(value).with_cursor(cursor + added);
        Ok(())
    }

    /// Draws the text round the cursor, or `placeholder` while there is none.
    pub fn draw(&self, painter: &mut Painter<'_>, area: Rect, placeholder: &str, focused: bool) {
        let shown: Vec<char> =
            self.value().chars().map(|c| if c == '\n' { '↵' } else { c }).collect();
        let (mut first, mut before_cursor) = (self.0.cursor().min(shown.len()), 0);
        while let Some(columns) = shown[..first].last().map(|c| c.width().unwrap_or(0) as u16)
            && before_cursor + columns < area.width
        {
            (first, before_cursor) = (first - 1, before_cursor + columns);
        }
        if shown.is_empty() {
            painter
                .line(area, Span::styled(super::fit(placeholder, area.width), painter.theme.muted));
        } else {
            painter.line(
                area,
                shown[first..].iter().take(2 * usize::from(area.width)).collect::<String>(),
            );
        }
        if focused && !area.is_empty() {
            painter.cursor = Some(Position::new(area.x + before_cursor, area.y));
        }
    }
}
