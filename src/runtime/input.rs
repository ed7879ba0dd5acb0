//! Keys, clicks and pastes, made the same across terminals.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

/// Something that the player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Mouse(Mouse),
    Paste(String),
}

/// A key with its modifiers. A capital letter carries no Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    pub modifiers: KeyModifiers,
}

impl Key {
    pub const ENTER: Self = Self::plain(KeyCode::Enter);
    pub const ESC: Self = Self::plain(KeyCode::Esc);
    pub const TAB: Self = Self::plain(KeyCode::Tab);
    pub const BACK_TAB: Self = Self::plain(KeyCode::BackTab);
    pub const BACKSPACE: Self = Self::plain(KeyCode::Backspace);
    pub const DELETE: Self = Self::plain(KeyCode::Delete);
    pub const UP: Self = Self::plain(KeyCode::Up);
    pub const DOWN: Self = Self::plain(KeyCode::Down);
    pub const LEFT: Self = Self::plain(KeyCode::Left);
    pub const RIGHT: Self = Self::plain(KeyCode::Right);
    pub const HOME: Self = Self::plain(KeyCode::Home);
    pub const END: Self = Self::plain(KeyCode::End);
    pub const PAGE_UP: Self = Self::plain(KeyCode::PageUp);
    pub const PAGE_DOWN: Self = Self::plain(KeyCode::PageDown);
    pub const SPACE: Self = Self::char(' ');

    pub const fn plain(code: KeyCode) -> Self {
        Self { code, modifiers: KeyModifiers::NONE }
    }

    pub const fn char(c: char) -> Self {
        Self::plain(KeyCode::Char(c))
    }

    pub const fn function(number: u8) -> Self {
        Self::plain(KeyCode::F(number))
    }

    pub const fn ctrl(c: char) -> Self {
        Self { code: KeyCode::Char(c), modifiers: KeyModifiers::CONTROL }
    }

    pub const fn shift(code: KeyCode) -> Self {
        Self { code, modifiers: KeyModifiers::SHIFT }
    }

    pub const fn alt(c: char) -> Self {
        Self { code: KeyCode::Char(c), modifiers: KeyModifiers::ALT }
    }

    /// The character that this key would put in a text field.
    pub fn typed(self) -> Option<char> {
        self.code.as_char().filter(|_| self.modifiers.is_empty())
    }

    /// The key as if Caps Lock were off.
    pub fn lower_case(self) -> Self {
        self.typed().map_or(self, |c| Self::char(c.to_ascii_lowercase()))
    }
}

impl From<KeyEvent> for Key {
    fn from(KeyEvent { code, mut modifiers, .. }: KeyEvent) -> Self {
        if matches!(code, KeyCode::Char(_) | KeyCode::BackTab) {
            modifiers.remove(KeyModifiers::SHIFT);
            // AltGr arrives as Ctrl and Alt.
            if modifiers == KeyModifiers::CONTROL | KeyModifiers::ALT {
                modifiers = KeyModifiers::NONE;
            }
        }
        match (Self { code, modifiers }) {
            // What a line feed and some terminals' Backspace look like in raw mode.
            key if key == Self::ctrl('j') => Self::ENTER,
            key if key == Self::ctrl('h') => Self::BACKSPACE,
            key => key,
        }
    }
}

impl Input {
    /// Whether the mouse has only moved, which is no reason to skip or dismiss anything.
    pub fn is_hover(&self) -> bool {
        matches!(self, Self::Mouse(Mouse { click: Click::Hover, .. }))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefixes = [
            (KeyModifiers::CONTROL, "Ctrl-"),
            (KeyModifiers::ALT, "Alt-"),
            (KeyModifiers::SHIFT, "Shift-"),
        ];
        for (_, prefix) in prefixes.iter().filter(|(held, _)| self.modifiers.contains(*held)) {
            f.write_str(prefix)?;
        }
        match self.code {
            KeyCode::Char(c) if self.modifiers.contains(KeyModifiers::CONTROL) => {
                write!(f, "{}", c.to_ascii_uppercase())
            }
            KeyCode::Up => f.write_str("↑"),
            KeyCode::Down => f.write_str("↓"),
            KeyCode::Left => f.write_str("←"),
            KeyCode::Right => f.write_str("→"),
            KeyCode::Enter => f.write_str("Enter"),
            KeyCode::BackTab => f.write_str("Shift-Tab"),
            KeyCode::PageUp => f.write_str("PgUp"),
            KeyCode::PageDown => f.write_str("PgDn"),
            code => write!(f, "{code}"),
        }
    }
}

/// What the mouse did, and over which cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub click: Click,
    pub at: Position,
}

/// The mouse actions that the screens tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Left,
    Right,
    /// Moved with the left button held.
    Drag,
    Hover,
    /// Lines scrolled; up is negative.
    Wheel(isize),
}

impl Click {
    /// The lines that one notch of the wheel scrolls.
    pub const WHEEL_ROWS: isize = 3;
}

impl Mouse {
    pub(super) fn from_event(event: MouseEvent) -> Option<Self> {
        let click = match event.kind {
            MouseEventKind::Down(MouseButton::Left) => Click::Left,
            MouseEventKind::Down(MouseButton::Right) => Click::Right,
            MouseEventKind::Drag(MouseButton::Left) => Click::Drag,
            MouseEventKind::Moved => Click::Hover,
            MouseEventKind::ScrollUp => Click::Wheel(-Click::WHEEL_ROWS),
            MouseEventKind::ScrollDown => Click::Wheel(Click::WHEEL_ROWS),
            _ => return None,
        };
        Some(Self { click, at: Position::new(event.column, event.row) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_gr_types() {
        let at = KeyEvent::new(KeyCode::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(Key::from(at).typed(), Some('@'));
    }
}
