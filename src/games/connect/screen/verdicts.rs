//! The analysis above the board: a label on each column, with the best picked out.

use ratatui::style::Style;
use ratatui::text::Span;

use super::super::analysis::MoveEvaluation;
use super::super::view;
use super::ConnectScreen;
use crate::ui::{Painter, Theme, width};

const WIDEST_LABEL: usize = 7;

pub fn style(verdict: MoveEvaluation, theme: &Theme) -> Style {
    match verdict {
        MoveEvaluation::Wins(_) => theme.good,
        MoveEvaluation::Draws => theme.warning,
        MoveEvaluation::Loses(_) => theme.error.not_bold(),
        MoveEvaluation::Unclear(_) => Style::new(),
    }
}

pub fn draw(screen: &ConnectScreen, painter: &mut Painter<'_>) {
    let (theme, game, columns) = (painter.theme, screen.game(), &screen.thinker.columns);
    let best = columns.iter().filter_map(|column| Some(column.verdict?.rank())).max();
    for column in game.board.legal_columns() {
        let area = screen.stand.above(column);
        let verdict = columns[column].verdict;
        let text = verdict.map_or_else(|| "…".to_owned(), |verdict| label(verdict, area.width));
        let style = match verdict {
            // A block of red would make the longest defence look like the worst move.
            Some(verdict @ MoveEvaluation::Loses(_)) if Some(verdict.rank()) == best => {
                theme.selected
            }
            Some(verdict) if Some(verdict.rank()) == best => {
                style(verdict, &theme).bold().reversed()
            }
            Some(verdict) => style(verdict, &theme),
            None => theme.muted,
        };
        let aimed = screen.awaits_human() && column == screen.cursor;
        let pointer = aimed.then(|| Span::styled(" ▼ ", view::chip(game.colour_to_move(), &theme)));
        let room = usize::from(area.width).min(WIDEST_LABEL);
        let spans = text.lines().map(|row| Span::styled(format!("{row:^room$}"), style));
        let upward = [pointer.unwrap_or_default()].into_iter().chain(spans.rev());
        area.rows().rev().zip(upward).for_each(|(row, span)| painter.middle(row, span));
    }
}

/// A verdict in rows of at most `room` characters.
fn label(verdict: MoveEvaluation, room: u16) -> String {
    match verdict {
        _ if room >= width("loses") => verdict.to_string().replacen(' ', "\n", 1),
        MoveEvaluation::Wins(discs) => format!("W{discs}"),
        MoveEvaluation::Draws => "=".to_owned(),
        MoveEvaluation::Loses(discs) => format!("L{discs}"),
        MoveEvaluation::Unclear(percent) => format!("{percent}%"),
    }
}
