//! A frame being drawn, with the theme and the drawing helpers that every screen uses.

use std::borrow::Cow;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Flex, Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{Theme, glyphs};

/// Draws on a frame. Whatever falls outside the frame is clipped.
pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub now: Instant,
    /// Where the terminal's own cursor shows.
    pub cursor: Option<Position>,
}

impl<'a> Painter<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme, now: Instant) -> Self {
        buffer.set_style(buffer.area, theme.text);
        Self { buffer, theme, now, cursor: None }
    }

    /// Ends the frame and says where the cursor is.
    pub fn finish(self) -> Option<Position> {
        glyphs::enforce(self.buffer, &self.theme);
        self.cursor.filter(|&cursor| self.buffer.area.contains(cursor))
    }

    pub fn render(&mut self, area: Rect, widget: impl Widget) {
        let area = area.intersection(self.buffer.area);
        if !area.is_empty() {
            widget.render(area, self.buffer);
        }
    }

    /// Blanks `area` in `style`.
    pub fn fill(&mut self, area: Rect, style: Style) {
        self.render(area, Clear);
        self.buffer.set_style(area, self.theme.text.patch(style));
    }

    /// Writes a line, with its own alignment, on the top row of `area`.
    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        self.render(area, line.into());
    }

    /// Writes lines down `area` while there is room.
    pub fn lines<'l>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'l>>) {
        area.rows().zip(lines).for_each(|(row, line)| self.line(row, line));
    }

    /// Writes a line in the very middle of `area`.
    pub fn middle<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        let line = line.into();
        let wanted = u16::try_from(line.width()).unwrap_or(u16::MAX);
        self.line(centred(area, wanted, 1), line);
    }

    /// Wraps `text` into `area`, and returns the number of rows that it needs.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let rows = wrap(text, area.width);
        self.lines(area, rows.iter().map(|row| Line::from(Span::styled(row.as_ref(), style))));
        u16::try_from(rows.len()).unwrap_or(u16::MAX)
    }

    /// Writes paragraphs down `area`, with a blank row between them.
    pub fn paragraphs(&mut self, mut area: Rect, texts: impl IntoIterator<Item = (String, Style)>) {
        for (text, style) in texts {
            let used = self.paragraph(area, &text, style).saturating_add(1).min(area.height);
            area = Rect { y: area.y + used, height: area.height - used, ..area };
        }
    }

    /// A bar across `area` of which `part` in `whole` is lit.
    pub fn gauge(&mut self, area: Rect, part: usize, whole: usize, style: impl Into<Style>) {
        let lit = (usize::from(area.width) * part.min(whole)).div_ceil(whole.max(1));
        let bar = Span::styled(if self.theme.ascii { "=" } else { "━" }.repeat(lit), style);
        self.line(area, vec![bar, Span::styled("─".repeat(area.width.into()), self.theme.border)]);
    }

    /// Draws a titled frame, lit if it has the focus, and returns the room inside.
    pub fn panel(&mut self, area: Rect, title: &str, focused: bool) -> Rect {
        let (border, title_style) = match focused {
            true => (self.theme.accent, self.theme.heading),
            false => (self.theme.border, self.theme.text.bold().not_dim()),
        };
        let mut block = Block::bordered().border_type(BorderType::Rounded).border_style(border);
        if !title.is_empty() {
            let title = format!(" {} ", fit(title, area.width.saturating_sub(5)));
            block = block.title(Line::from(vec![
                Span::styled("─", border),
                Span::styled(title, title_style),
            ]));
        }
        self.render(area, block);
        area.inner(Margin::new(1, 1))
    }

    /// A [`Painter::panel`] for text, which keeps a space from each side.
    pub fn text_panel(&mut self, area: Rect, title: &str, focused: bool) -> Rect {
        self.panel(area, title, focused).inner(Margin::new(1, 0))
    }

    /// Covers the middle of `area` with a box, and returns `width` by `height` inside it.
    pub fn dialog(&mut self, area: Rect, title: &str, width: u16, height: u16) -> Rect {
        let outer = centred(area, width.saturating_add(4), height.saturating_add(2));
        self.cursor = None;
        self.fill(outer, Style::new());
        self.text_panel(outer, title, true)
    }

    /// Draws a dialog's two buttons on the lower edge of its frame, and returns their places.
    pub fn buttons(&mut self, inside: Rect, labels: [String; 2]) -> [Rect; 2] {
        let edge = Rect { y: inside.bottom(), height: 1, ..inside };
        let widths = labels.each_ref().map(|label| width(label));
        let places = Layout::horizontal(widths).flex(Flex::End).spacing(1).areas(edge);
        let styles = [self.theme.selected, self.theme.bar];
        for ((label, style), place) in labels.into_iter().zip(styles).zip(places) {
            self.fill(place, style);
            self.line(place, label);
        }
        places
    }
}

/// A rectangle in the middle of `area`, shrunk to fit.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// How many columns `text` takes.
pub fn width(text: &str) -> u16 {
    u16::try_from(text.width()).unwrap_or(u16::MAX)
}

/// `text`, cut with an ellipsis if it is wider than `columns`.
pub fn fit(text: &str, columns: u16) -> Cow<'_, str> {
    let mut used = 0;
    let mut cut = 0;
    for (at, grapheme) in text.grapheme_indices(true) {
        if used < usize::from(columns) {
            cut = at;
        }
        used += grapheme.width();
        if used > usize::from(columns) {
            return format!("{}…", &text[..cut]).into();
        }
    }
    text.into()
}

/// What separates two columns in a line of text.
const GAP: &str = "  ";

/// `text` broken into rows at spaces. A wrapped line keeps its indent, and in a line of two columns
/// the second stays apart from the first.
pub fn wrap(text: &str, columns: u16) -> Vec<Cow<'_, str>> {
    let columns = usize::from(columns).max(1);
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let rows = text.split('\n').flat_map(|line| {
        let options = options.clone();
        match line.split_once(GAP).filter(|(term, _)| !term.is_empty() && line.width() > columns) {
            Some((term, meaning)) => {
                let meaning = meaning.trim_start();
                let start = line.width().saturating_sub(meaning.width());
                if start <= columns / 2 {
                    return textwrap::wrap(line, options.subsequent_indent(&" ".repeat(start)));
                }
                let below = options.clone().initial_indent(GAP).subsequent_indent(GAP);
                [textwrap::wrap(term, options), textwrap::wrap(meaning, below)].concat()
            }
            None => {
                let indent = (line.len() - line.trim_start_matches(' ').len()).min(columns / 2);
                textwrap::wrap(line, options.subsequent_indent(&line[..indent]))
            }
        }
    });
    rows.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitting_counts_columns() {
        assert_eq!([fit("abcd", 4), fit("abcde", 4), fit("日本語", 4)], ["abcd", "abc…", "日…"]);
    }

    #[test]
    fn wrapping_keeps_indents_and_blank_lines() {
        assert_eq!(wrap("  one two\n\nthree", 7), ["  one", "  two", "", "three"]);
    }

    #[test]
    fn wrapping_keeps_a_second_column_apart() {
        assert_eq!(wrap("go   to a cell", 14), ["go   to a cell"]);
        assert_eq!(wrap("go   to a cell", 10), ["go   to a", "     cell"]);
        assert_eq!(wrap("go X Y   to a cell", 10), ["go X Y", "  to a", "  cell"]);
    }
}
