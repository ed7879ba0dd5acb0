//! One line of editable text.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input as Editor, InputRequest};
use unicode_width::UnicodeWidthChar;

use super::Painter;
use crate::runtime::{Input, Key};
use crate::text::{self, words};

/// More than anyone types, and little enough to redraw at every key.
const MAX_CHARACTERS: usize = 1 << 16;

/// Text was refused because the field would hold too much.
#[derive(Debug, thiserror::Error)]
#[error("That is too long: a field holds {MAX_CHARACTERS} characters.")]
pub struct FieldFull;

/// A text field with the usual editing keys.
#[derive(Clone, Debug, Default)]
pub struct TextField(Editor);

/// What came of completing a field.
pub(super) enum Completion {
    Extended,
    /// Nothing fits, or the text is whole already.
    Unchanged,
    /// These all fit, and agree no further.
    Ambiguous(Vec<String>),
}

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
    pub fn edit(&mut self, input: &Input) -> Result<(), FieldFull> {
        match input {
            Input::Key(key) => match request_for(*key) {
                Some(InputRequest::InsertChar(c)) => {
                    return self.insert(&text::clean(&c.to_string()));
                }
                Some(request) => {
                    self.0.handle(request);
                }
                None => {}
            },
            Input::Paste(pasted) => {
                let lines = pasted.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
                return self.insert(&lines.map(text::clean).collect::<Vec<_>>().join("\n"));
            }
            Input::Mouse(_) => {}
        }
        Ok(())
    }

    /// Completes the text from byte `start` as far as `candidates` agree. `gap` follows a whole word.
    pub(super) fn complete(
        &mut self,
        start: usize,
        mut candidates: Vec<String>,
        gap: &str,
    ) -> Completion {
        let Some((head, typed)) = self.value().split_at_checked(start) else {
            return Completion::Unchanged;
        };
        let stem = words::plain_stem(typed);
        let wanted = [folded(typed), folded(&stem)];
        candidates.retain(|candidate| {
            let candidate = folded(candidate);
            wanted.iter().any(|wanted| candidate.starts_with(wanted))
        });
        let Some(first) = candidates.first() else { return Completion::Unchanged };
        let agreed = candidates.iter().map(|other| shared_length(first, other)).min().unwrap_or(0);
        if candidates.len() > 1 && agreed <= stem.chars().count() {
            return Completion::Ambiguous(candidates);
        }
        let common: String = first.chars().take(agreed).collect();
        let is_whole = candidates.len() == 1 && !common.ends_with(['/', '\\']);
        let completed = format!("{head}{common}{}", if is_whole { gap } else { "" });
        if completed == self.value() {
            return Completion::Unchanged;
        }
        *self = Self::new(&completed);
        Completion::Extended
    }

    fn insert(&mut self, new: &str) -> Result<(), FieldFull> {
        let added = new.chars().count();
        if self.value().chars().count() + added > MAX_CHARACTERS {
            return Err(FieldFull);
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
        let mut first = self.0.cursor().min(shown.len());
        let mut before_cursor = 0;
        while let Some(columns) = shown[..first].last().map(|c| c.width().unwrap_or(0) as u16)
            && before_cursor + columns < area.width
        {
            first -= 1;
            before_cursor += columns;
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

/// tui-input binds the word keys to Meta, but terminals send Alt. Its Meta-D also deletes backwards.
fn request_for(key: Key) -> Option<InputRequest> {
    match (key.modifiers, key.code) {
        (KeyModifiers::ALT, KeyCode::Char('b' | 'B') | KeyCode::Left) => {
            Some(InputRequest::GoToPrevWord)
        }
        (KeyModifiers::ALT, KeyCode::Char('f' | 'F') | KeyCode::Right) => {
            Some(InputRequest::GoToNextWord)
        }
        (KeyModifiers::ALT, KeyCode::Char('d' | 'D')) => Some(InputRequest::DeleteNextWord),
        (KeyModifiers::CONTROL, KeyCode::Char('d')) => Some(InputRequest::DeleteNextChar),
        _ => to_input_request(&Event::Key(KeyEvent::new(key.code, key.modifiers))),
    }
}

/// Without accents and in lower case, for matching.
fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_lowercase()
}

fn shared_length(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(keys: &[Key]) -> String {
        let mut field = TextField::new("one two three");
        for &key in keys {
            field.edit(&Input::Key(key)).unwrap();
        }
        field.take()
    }

    #[test]
    fn the_emacs_keys_move_by_words_and_delete_forwards() {
        let [back, forward, delete] = ['b', 'f', 'd'].map(Key::alt);
        assert_eq!(after(&[back, Key::char('|')]), "one two |three");
        assert_eq!(after(&[Key::HOME, forward, Key::char('|')]), "one |two three");
        assert_eq!(after(&[back, back, delete]), "one three");
        assert_eq!(after(&[back, Key::ctrl('d')]), "one two hree");
        assert_eq!(after(&[Key::ctrl('d'), delete]), "one two three");
    }
}
