//! The last pass over a frame, which makes four promises hold whatever a screen drew: no control
//! characters, no colour that the terminal lacks, none when monochrome, and nothing but ASCII when
//! asked.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::Color;

use super::Theme;

pub fn enforce(buffer: &mut Buffer, theme: &Theme) {
    for cell in &mut buffer.content {
        if !matches!(cell.symbol().as_bytes(), [b' '..=b'~']) {
            if cell.symbol().contains(char::is_control) {
                cell.set_char('?');
            } else if theme.ascii {
                make_ascii(cell, theme);
            }
        }
        if theme.is_mono() {
            cell.fg = Color::Reset;
            cell.bg = Color::Reset;
        } else {
            cell.fg = theme.depth.adapt(cell.fg);
            cell.bg = theme.depth.adapt(cell.bg);
        }
    }
}

fn make_ascii(cell: &mut Cell, theme: &Theme) {
    let glyph = cell.symbol().chars().next().unwrap_or(' ');
    let plain = match glyph {
        '█' | '▀' | '▄' if !theme.is_mono() && cell.fg != Color::Reset => {
            cell.bg = cell.fg;
            ' '
        }
        '─' | '━' | '╌' | '┄' | '–' | '—' => '-',
        '═' => '=',
        '│' | '┃' | '║' | '╎' | '┆' => '|',
        '\u{2500}'..='\u{257f}' | '✚' | '✓' => '+',
        '░' | '·' | '…' => '.',
        '\u{2580}'..='\u{259f}' | '■' => '#',
        '←' | '◀' | '◂' | '‹' | '↵' => '<',
        '→' | '▶' | '▸' | '›' => '>',
        '↑' | '▲' | '▴' => '^',
        '↓' | '▼' | '▾' => 'v',
        '●' | '○' => 'o',
        '•' | '★' | '◆' => '*',
        _ => deunicode::deunicode_char(glyph)
            .and_then(|spelling| spelling.chars().find(char::is_ascii_graphic))
            .unwrap_or('?'),
    };
    cell.set_char(plain);
}
