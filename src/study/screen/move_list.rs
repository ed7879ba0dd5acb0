//! The list of moves: a row for each, with every variation indented under the move it replaces.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Studied;
use crate::session::{MoveTree, NodeId};
use crate::study::document::Study;
use crate::ui::{Painter, Scroll, Theme, fit};

/// Deeper variations are indented no further.
const MAX_INDENT: usize = 4;
/// The room for a move's number, side and name, with its indent.
const MOVE_WIDTH: usize = 15;

struct Row {
    node: NodeId,
    /// 0 on the main line.
    depth: usize,
    starts_variation: bool,
}

#[derive(Default)]
pub struct MoveList {
    rows: Vec<Row>,
    /// The revision of the study that `rows` are for.
    revision: Option<u64>,
    scroll: Scroll,
    /// The cursor when the wheel was last turned. The list stays put until that moves.
    scrolled_at: Option<NodeId>,
    cursor: Option<NodeId>,
}

/// Adds the moves after `node` on its line, each followed by its variations.
fn add_rows<M: Copy + PartialEq>(
    rows: &mut Vec<Row>,
    tree: &MoveTree<M>,
    mut node: NodeId,
    depth: usize,
) {
    while let [next, variations @ ..] = tree.children(node) {
        rows.push(Row { node: *next, depth, starts_variation: false });
        for &first in variations {
            rows.push(Row { node: first, depth: depth + 1, starts_variation: true });
            add_rows(rows, tree, first, depth + 1);
        }
        node = *next;
    }
}

impl MoveList {
    pub fn contains(&self, at: Position) -> bool {
        self.scroll.contains(at)
    }

    pub fn scroll(&mut self, rows: isize) {
        self.scroll.by(rows);
        self.scrolled_at = self.cursor;
    }

    pub fn node_at(&self, at: Position) -> Option<NodeId> {
        Some(self.rows.get(self.scroll.row_at(at)?)?.node)
    }

    pub fn draw<G: Studied>(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        study: &Study<G>,
        is_saved: bool,
    ) {
        if self.revision.replace(study.revision()) != Some(study.revision()) {
            self.rows.clear();
            add_rows(&mut self.rows, study.tree(), NodeId::ROOT, 0);
        }
        self.cursor = Some(study.cursor());
        self.scrolled_at.take_if(|node| *node != study.cursor());
        let theme = painter.theme;
        let inside =
            painter.text_panel(area, if is_saved { "Saved study" } else { "Moves" }, false);
        if self.rows.is_empty() {
            painter.paragraph(inside, "Click the board or type a move.", theme.muted);
        } else if study.position().refusal().is_none() {
            let headings =
                Rect { x: inside.x + MOVE_WIDTH as u16 + 3, height: 1, y: area.y, ..inside };
            painter.line(headings.intersection(area), Span::styled(" loss value ", theme.muted));
        }
        let current = self.rows.iter().position(|row| row.node == study.cursor());
        let keep = self.scrolled_at.is_none().then_some(current.unwrap_or(0));
        for (place, index) in inside.rows().zip(self.scroll.window(inside, self.rows.len(), keep)) {
            let mut line = self.rows[index].line(study, place.width, &theme);
            if Some(index) == current {
                line = Line::styled(line.to_string(), theme.selected);
            }
            painter.line(place, line);
        }
        self.scroll.draw_bar(painter);
    }
}

impl Row {
    fn line<G: Studied>(&self, study: &Study<G>, width: u16, theme: &Theme) -> Line<'static> {
        let Some(review) = study.review(self.node) else { return Line::default() };
        let depth = self.depth.min(MAX_INDENT);
        let indent = match depth {
            0 => String::new(),
            _ => "│".repeat(depth - 1) + if self.starts_variation { "├" } else { "│" },
        };
        let side = review.side_name();
        let side = if depth > 1 { side.chars().take(1).collect() } else { format!("{side:6}") };
        let played = format!("{:2}. {side} {}", study.tree().number(self.node), review.name());
        let style = if depth == 0 { Style::new() } else { theme.accent };
        let mut line = Line::from(vec![
            Span::styled(indent, theme.accent),
            Span::styled(format!("{played:0$}", MOVE_WIDTH - depth), style),
        ]);
        if let (Some(mark), Some(comparison)) = (review.mark(), review.comparison) {
            let style = if review.is_mistake() { theme.tone(mark.tone()) } else { theme.muted };
            let loss = match comparison.loss() {
                0.0 => String::new(),
                loss => format!("{loss:.0$}", usize::from(!comparison.is_exact())),
            };
            line.push_span(Span::styled(format!(" {:2}{loss:>5}", mark.sign()), style));
            line.push_span(format!("{:>6}", review.before.value_label(comparison.played_value)));
        }
        let comment = study.tree().comment(self.node);
        match width.saturating_sub(line.width() as u16 + 1) {
            _ if comment.is_empty() => {}
            0..8 => line.push_span(Span::styled(" ;", theme.heading)),
            room => line.push_span(Span::styled(format!(" {}", fit(comment, room)), theme.muted)),
        }
        line
    }
}
