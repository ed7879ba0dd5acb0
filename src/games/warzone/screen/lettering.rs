//! Large capitals in half blocks, for the title and the results.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::ui::{Painter, centred};

/// The rows that letters of the smallest size take.
pub const ROWS: u16 = 4;
/// A letter and the gap after it, in pixels.
const PITCH: u16 = 8;

/// Seven rows of seven pixels, with the leftmost in the highest bit.
fn glyph(letter: u8) -> [u8; 7] {
    match letter {
        b'A' => [0x1c, 0x36, 0x63, 0x63, 0x7f, 0x63, 0x63],
        b'C' => [0x3e, 0x63, 0x60, 0x60, 0x60, 0x63, 0x3e],
        b'D' => [0x7c, 0x66, 0x63, 0x63, 0x63, 0x66, 0x7c],
        b'E' => [0x7f, 0x60, 0x60, 0x7c, 0x60, 0x60, 0x7f],
        b'F' => [0x7f, 0x60, 0x60, 0x7c, 0x60, 0x60, 0x60],
        b'H' => [0x63, 0x63, 0x63, 0x7f, 0x63, 0x63, 0x63],
        b'I' => [0x3f, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x3f],
        b'N' => [0x63, 0x73, 0x7b, 0x6f, 0x67, 0x63, 0x63],
        b'O' => [0x3e, 0x63, 0x63, 0x63, 0x63, 0x63, 0x3e],
        b'R' => [0x7e, 0x63, 0x63, 0x7e, 0x6c, 0x66, 0x63],
        b'T' => [0x3f, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c, 0x0c],
        b'V' => [0x63, 0x63, 0x63, 0x63, 0x36, 0x1c, 0x08],
        b'W' => [0x63, 0x63, 0x6b, 0x6b, 0x7f, 0x77, 0x63],
        b'Y' => [0x33, 0x33, 0x33, 0x1e, 0x0c, 0x0c, 0x0c],
        b'Z' => [0x7f, 0x06, 0x0c, 0x18, 0x30, 0x60, 0x7f],
        _ => [0; 7],
    }
}

/// Writes `word` in the middle of `area`, as large as fits, in `inks` from top to bottom.
pub fn draw(painter: &mut Painter<'_>, area: Rect, word: &str, inks: &[Color]) {
    let columns = PITCH * word.len() as u16 - 1;
    let scale = (area.width / columns).min(area.height / ROWS);
    // ASCII has no half blocks, which only letters of an even scale do without.
    if scale == 0 || painter.theme.ascii && scale % 2 == 1 {
        let spaced = word.chars().map(String::from).collect::<Vec<_>>().join(" ");
        return painter.middle(area, Span::styled(spaced, Style::new().fg(inks[0]).bold()));
    }
    let area = centred(area, scale * columns, scale * ROWS);
    let is_set = |x: u16, y: u16| {
        let rows = glyph(word.as_bytes()[usize::from(x / PITCH)]);
        y.checked_sub(1).is_some_and(|row| rows[usize::from(row)] << (x % PITCH) & 0x40 != 0)
    };
    for at in area.intersection(painter.buffer.area).positions() {
        let (x, y) = (at.x - area.x, at.y - area.y);
        let [upper, lower] =
            [0, 1].map(|half| usize::from(is_set(x / scale, (2 * y + half) / scale)));
        let ink = inks[usize::from(y) * inks.len() / usize::from(area.height)];
        painter.buffer[at].set_char([' ', '▀', '▄', '█'][upper + 2 * lower]).set_fg(ink);
    }
}
