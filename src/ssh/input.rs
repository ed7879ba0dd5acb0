//! The bytes from a guest's terminal as keys, clicks and pastes.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Position;
use termina::event::{self as remote, Modifiers, MouseButton, MouseEventKind};

use crate::runtime::{Click, Input, Key, Mouse};

/// Longer than any sequence that stands for a key or a click.
const MAX_SEQUENCE_BYTES: usize = 32;
/// The rest of a longer paste is dropped.
const MAX_PASTE_BYTES: usize = 4096;
const ESCAPE: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// A streaming parser whose memory is bounded, whatever it is fed.
#[derive(Default)]
pub struct InputParser {
    parser: termina::Parser,
    /// The bytes since the last event or escape, or the last few of a paste.
    recent: Vec<u8>,
    paste: Option<Vec<u8>>,
}

impl InputParser {
    /// Takes one byte, and returns the input that it completes.
    pub fn push(&mut self, byte: u8) -> Option<Input> {
        if self.paste.is_some() {
            return self.push_pasted(byte);
        }
        if self.awaits_sequence() && matches!(byte, b']' | b'P') {
            // These would open a terminal's answer, and nothing has been asked.
            *self = Self::default();
            return Some(Input::Key(Key::alt(byte.into())));
        }
        if byte == ESCAPE || self.recent.len() >= MAX_SEQUENCE_BYTES {
            let key = self.flush();
            *self = Self::default();
            if byte == ESCAPE {
                self.recent.push(byte);
                self.parser.parse(&[byte], true);
                return key;
            }
        }
        self.recent.push(byte);
        if self.recent == PASTE_START {
            *self = Self { paste: Some(Vec::new()), ..Self::default() };
            return None;
        }
        self.parser.parse(&[byte], true);
        let event = self.parser.pop()?;
        self.recent.clear();
        translate(&event)
    }

    /// Whether the last byte is either the Esc key or the start of a sequence.
    pub fn awaits_sequence(&self) -> bool {
        self.paste.is_none() && self.recent == [ESCAPE]
    }

    /// Decides that it was the Esc key.
    pub fn flush(&mut self) -> Option<Input> {
        self.awaits_sequence().then(|| {
            *self = Self::default();
            Input::Key(Key::ESC)
        })
    }

    fn push_pasted(&mut self, byte: u8) -> Option<Input> {
        self.recent.push(byte);
        if self.recent == PASTE_END {
            let text = std::mem::take(self).paste?;
            return Some(Input::Paste(String::from_utf8_lossy(&text).into_owned()));
        }
        if self.recent.len() == PASTE_END.len() {
            let oldest = self.recent.remove(0);
            self.paste.as_mut().filter(|text| text.len() < MAX_PASTE_BYTES)?.push(oldest);
        }
        None
    }
}

fn translate(event: &remote::Event) -> Option<Input> {
    match event {
        remote::Event::Key(key) if key.kind != remote::KeyEventKind::Release => {
            let event = KeyEvent::new(key_code(key.code)?, modifiers(key.modifiers));
            Some(Input::Key(event.into()))
        }
        remote::Event::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            Some(Input::Mouse(Mouse { click: click(mouse.kind)?, at }))
        }
        _ => None,
    }
}

fn key_code(code: remote::KeyCode) -> Option<KeyCode> {
    use remote::KeyCode as Remote;

    Some(match code {
        Remote::Char(c) => KeyCode::Char(c),
        Remote::Function(number) => KeyCode::F(number),
        Remote::Enter => KeyCode::Enter,
        Remote::Escape => KeyCode::Esc,
        Remote::Tab => KeyCode::Tab,
        Remote::BackTab => KeyCode::BackTab,
        Remote::Backspace => KeyCode::Backspace,
        Remote::Delete => KeyCode::Delete,
        Remote::Insert => KeyCode::Insert,
        Remote::Left => KeyCode::Left,
        Remote::Right => KeyCode::Right,
        Remote::Up => KeyCode::Up,
        Remote::Down => KeyCode::Down,
        Remote::Home => KeyCode::Home,
        Remote::End => KeyCode::End,
        Remote::PageUp => KeyCode::PageUp,
        Remote::PageDown => KeyCode::PageDown,
        _ => return None,
    })
}

fn modifiers(held: Modifiers) -> KeyModifiers {
    let pairs = [
        (Modifiers::SHIFT, KeyModifiers::SHIFT),
        (Modifiers::CONTROL, KeyModifiers::CONTROL),
        (Modifiers::ALT, KeyModifiers::ALT),
    ];
    pairs.into_iter().filter(|&(theirs, _)| held.contains(theirs)).map(|(_, ours)| ours).collect()
}

fn click(kind: MouseEventKind) -> Option<Click> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Click::Left,
        MouseEventKind::Down(MouseButton::Right) => Click::Right,
        MouseEventKind::Drag(MouseButton::Left) => Click::Drag,
        MouseEventKind::Moved => Click::Hover,
        MouseEventKind::ScrollUp => Click::Wheel(-Click::WHEEL_ROWS),
        MouseEventKind::ScrollDown => Click::Wheel(Click::WHEEL_ROWS),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(bytes: &[u8]) -> Vec<Input> {
        let mut parser = InputParser::default();
        let inputs: Vec<_> = bytes.iter().filter_map(|&byte| parser.push(byte)).collect();
        inputs.into_iter().chain(parser.flush()).collect()
    }

    #[test]
    fn keys_clicks_and_pastes_are_told_apart() {
        let keys = [Key::char('é'), Key::char('Q'), Key::ENTER, Key::UP, Key::function(5)];
        assert_eq!(parse("éQ\r\x1b[A\x1b[15~".as_bytes()), keys.map(Input::Key));
        let keys = [Key::ESC, Key::LEFT, Key::alt(']'), Key::alt('b'), Key::ctrl('c'), Key::ESC];
        assert_eq!(parse(b"\x1b\x1bOD\x1b]\x1bb\x03\x1b"), keys.map(Input::Key));
        let click = Input::Mouse(Mouse { click: Click::Left, at: Position::new(9, 4) });
        assert_eq!(
            parse(b"\x1b[<0;10;5M\x1b[<0;10;5m\x1b[200~a\x1b[Ab\x1b[201~"),
            [click, Input::Paste("a\x1b[Ab".to_owned())]
        );
    }

    #[test]
    fn an_endless_sequence_or_paste_is_cut_and_the_next_key_arrives() {
        let digits = [b'1'; 3 * MAX_PASTE_BYTES];
        let paste = Input::Paste("1".repeat(MAX_PASTE_BYTES));
        let quit = Input::Key(Key::char('q'));
        assert_eq!(parse(&[PASTE_START, &digits, PASTE_END, b"q"].concat()), [paste, quit.clone()]);
        assert_eq!(parse(&[b"\x1b[<", &digits[..], b"q"].concat()).last(), Some(&quit));
    }
}
