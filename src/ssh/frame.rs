//! Frames as the bytes that bring a guest's terminal from one to the next.
//!
//! crossterm is not used here, because what it writes depends on the host's system and `NO_COLOR`.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};

/// The alternate screen, the mouse and bracketed paste, on and off.
const ENTER: &str = "\x1b[?1049h\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?2004h";
pub const LEAVE: &str =
    "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1049l\x1b[?25h";
/// A terminal that knows these marks shows the frame all at once.
const BEGIN_FRAME: &str = "\x1b[?2026h\x1b[?25l";
const END_FRAME: &str = "\x1b[?2026l";
const CLEAR: &str = "\x1b[0m\x1b[2J";
const SHOW_CURSOR: &str = "\x1b[?25h";

const MODIFIERS: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];
#[rustfmt::skip]
const NAMED_COLOURS: [Color; 16] = [
    Color::Black, Color::Red, Color::Green, Color::Yellow,
    Color::Blue, Color::Magenta, Color::Cyan, Color::Gray,
    Color::DarkGray, Color::LightRed, Color::LightGreen, Color::LightYellow,
    Color::LightBlue, Color::LightMagenta, Color::LightCyan, Color::White,
];

/// Remembers what the terminal shows.
#[derive(Default)]
pub struct FrameEncoder {
    shown: Option<Buffer>,
    cursor: Option<Position>,
    /// The frame before, whose memory the next one uses.
    spare: Buffer,
}

impl FrameEncoder {
    /// Makes the next frame a whole one.
    pub fn invalidate(&mut self) {
        if let Some(shown) = &mut self.shown {
            *shown = Buffer::default();
        }
    }

    /// An empty frame to paint.
    pub fn blank(&mut self, area: Rect) -> Buffer {
        let mut frame = std::mem::take(&mut self.spare);
        frame.reset();
        frame.resize(area);
        frame
    }

    /// What to send. It is empty if the terminal shows this already.
    pub fn encode(&mut self, frame: Buffer, cursor: Option<Position>) -> String {
        let mut changes = String::new();
        let mut shown = self.shown.take().unwrap_or_else(|| {
            changes.push_str(ENTER);
            Buffer::default()
        });
        if shown.area != frame.area {
            changes.push_str(CLEAR);
            shown = Buffer::empty(frame.area);
        }
        write_cells(&mut changes, &shown, &frame);
        self.spare = shown;
        self.shown = Some(frame);
        if std::mem::replace(&mut self.cursor, cursor) == cursor && changes.is_empty() {
            return changes;
        }
        if let Some(cursor) = cursor {
            move_to(&mut changes, cursor);
            changes.push_str(SHOW_CURSOR);
        }
        [BEGIN_FRAME, &changes, END_FRAME].concat()
    }
}

fn write_cells(out: &mut String, shown: &Buffer, frame: &Buffer) {
    let (mut next, mut style) = (None, None);
    for (x, y, cell) in shown.diff(frame) {
        if next.replace((x + 1, y)) != Some((x, y)) {
            move_to(out, Position::new(x, y));
        }
        let wanted = (cell.fg, cell.bg, cell.modifier);
        if style.replace(wanted) != Some(wanted) {
            set_style(out, cell);
        }
        out.push_str(cell.symbol());
    }
}

fn move_to(out: &mut String, to: Position) {
    let _ = write!(out, "\x1b[{};{}H", to.y + 1, to.x + 1);
}

fn set_style(out: &mut String, cell: &Cell) {
    out.push_str("\x1b[0");
    for (_, number) in MODIFIERS.iter().filter(|(modifier, _)| cell.modifier.contains(*modifier)) {
        let _ = write!(out, ";{number}");
    }
    for (layer, colour) in [(30, cell.fg), (40, cell.bg)] {
        let _ = match colour {
            Color::Indexed(index) => write!(out, ";{};5;{index}", layer + 8),
            Color::Rgb(red, green, blue) => write!(out, ";{};2;{red};{green};{blue}", layer + 8),
            _ => match NAMED_COLOURS.iter().position(|&named| named == colour) {
                Some(index) => write!(out, ";{}", layer + index % 8 + index / 8 * 60),
                None => Ok(()),
            },
        };
    }
    out.push('m');
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn a_terminal_shows_each_frame_and_is_sent_nothing_for_the_same_again() {
        let (mut encoder, mut terminal) = (
            FrameEncoder::default(),
            vt100::Parser::new(2.try_into().unwrap(), 6.try_into().unwrap(), 0),
        );
        for rows in [["abcdef", "日本 x"], ["ab d f", "a日本y"]] {
            let mut frame = Buffer::with_lines(rows);
            frame[(1, 0)].set_style(Style::new().bold().fg(Color::Indexed(99)).bg(Color::LightRed));
            let cursor = Some(Position::new(3, 1));
            terminal.process(encoder.encode(frame.clone(), cursor).as_bytes());
            let (screen, cell) = (terminal.screen(), terminal.screen().cell(0, 1).unwrap());
            assert_eq!(Vec::from_iter(screen.rows(0, 6)), rows);
            assert_eq!([cell.fgcolor(), cell.bgcolor()], [99, 9].map(vt100::Color::Idx));
            assert!(cell.bold() && screen.cursor_position() == (1, 3));
            assert_eq!(encoder.encode(frame, cursor), "");
        }
    }
}
