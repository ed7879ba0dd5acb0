//! The state diagram, drawn from the table of edges.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::games::warzone::machine::{EDGES, Edge, State};
use crate::ui::{Painter, Theme, centred, width};

/// A row for each state and one between each two.
pub const SIZE: Size = Size::new(35, 2 * State::ALL.len() as u16 - 1);
/// The column of the innermost edge that leads back up.
const FIRST_LANE: u16 = 32;

/// Draws the whole diagram in the middle of `area`, or one line of it if there is no room.
pub fn draw(painter: &mut Painter<'_>, area: Rect, current: State) {
    if area.width < SIZE.width || area.height < SIZE.height {
        return draw_line(painter, centred(area, area.width, 1), current);
    }
    let mut grid = Grid { area: centred(area, SIZE.width, SIZE.height), painter };
    let theme = grid.painter.theme;
    let mut lanes = (FIRST_LANE..).step_by(2);
    for edge in EDGES {
        let style = if edge.from == current { theme.heading } else { theme.muted };
        let (word, row) = (edge.trigger.word(), row_of(edge.from));
        if edge.to > edge.from {
            grid.write(2, row + 1, &format!("↓ {word}"), style);
        } else if edge.to == edge.from {
            grid.write(name_end(edge.from), row, &loop_label(edge, &theme), style);
        } else if let Some(lane) = lanes.next() {
            grid.draw_way_back(edge, lane, style);
        }
    }
    for state in State::ALL {
        let style = if state == current { theme.selected } else { Style::new() };
        grid.write(0, row_of(state), &format!(" {state} "), style);
    }
}

/// The states side by side: the current one, and as many round it as fit.
pub fn draw_line(painter: &mut Painter<'_>, area: Rect, current: State) {
    let theme = painter.theme;
    let line = |first: usize, last: usize| {
        let mut spans = Vec::from_iter((first > 0).then(|| Span::styled("… › ", theme.muted)));
        for &state in &State::ALL[first..=last] {
            spans.push(match state == current {
                true => Span::styled(format!(" {state} "), theme.selected),
                false => Span::styled(state.name(), theme.muted),
            });
            spans.extend((state != State::End).then(|| Span::styled(" › ", theme.muted)));
        }
        spans.extend((State::ALL[last] != State::End).then(|| Span::styled("…", theme.muted)));
        spans.insert(0, " ".into());
        spans.push(" ".into());
        Line::from(spans)
    };
    let (here, end) = (current as usize, State::ALL.len() - 1);
    let mut wider = (1..=2 * end)
        .map(|more| line(here.saturating_sub(more / 2), (here + more.div_ceil(2)).min(end)));
    let fitting = wider.rfind(|line| line.width() <= area.width.into());
    painter.middle(
        area,
        fitting.unwrap_or_else(|| Span::styled(current.name(), theme.selected).into()),
    );
}

/// Writes text at columns and rows of the diagram.
struct Grid<'p, 'a> {
    painter: &'p mut Painter<'a>,
    area: Rect,
}

impl Grid<'_, '_> {
    fn write(&mut self, column: u16, row: u16, text: &str, style: Style) {
        let place = Rect::new(self.area.x + column, self.area.y + row, width(text), 1);
        self.painter.line(place, Span::styled(text, style));
    }

    fn draw_way_back(&mut self, edge: Edge, lane: u16, style: Style) {
        let theme = self.painter.theme;
        let start = |state: State| {
            let own_loop = state.edges().find(|edge| edge.to == state);
            name_end(state) + own_loop.map_or(0, |edge| width(&loop_label(edge, &theme)) + 1)
        };
        let rule = |from: u16| "─".repeat(lane.saturating_sub(from).into());
        let (top, bottom, word) = (row_of(edge.to), row_of(edge.from), edge.trigger.word());
        self.write(start(edge.to), top, &format!("◂{}╮", rule(start(edge.to) + 1)), style);
        for row in top + 1..bottom {
            self.write(lane, row, "│", style);
        }
        self.write(start(edge.from), bottom, &format!("{}╯", rule(start(edge.from))), style);
        self.write(lane - width(word), bottom + 1, word, style);
    }
}

fn row_of(state: State) -> u16 {
    2 * state as u16
}

fn name_end(state: State) -> u16 {
    width(state.name()) + 2
}

fn loop_label(edge: Edge, theme: &Theme) -> String {
    format!("{} {}", if theme.ascii { "@" } else { "↻" }, edge.trigger.word())
}
