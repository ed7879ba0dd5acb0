//! The analysis above the board: a label on each column, with the best picked out.

use ratatui::style::Style;
use ratatui::text::Span;

use super::super::analysis::MoveEvaluation;
use super::super::view;
use super::ConnectScreen;
use crate::controller::TurnScreen;
use crate::ui::{Painter, Theme, width};

const WIDEST_LABEL: usize = 7;

pub fn style(evaluation: MoveEvaluation, theme: &Theme) -> Style {
    match evaluation {
        MoveEvaluation::Wins(_) => theme.good,
        MoveEvaluation::Draws => theme.warning,
        MoveEvaluation::Loses(_) => theme.error.not_bold(),
        MoveEvaluation::Unclear(_) => Style::new(),
    }
}

pub fn draw(screen: &ConnectScreen, painter: &mut Painter<'_>) {
    let (theme, game, columns) = (painter.theme, screen.game(), screen.controller.analysis());
    let best = columns.iter().filter_map(|column| Some(column.evaluation?.rank())).max();
    for column in game.board.legal_columns() {
        let area = screen.board.view.above(column);
        let evaluation = columns[column].evaluation;
        let text =
            evaluation.map_or_else(|| "…".to_owned(), |evaluation| label(evaluation, area.width));
        let style = match evaluation {
            // A block of red would make the longest defence look like the worst move.
            Some(evaluation @ MoveEvaluation::Loses(_)) if Some(evaluation.rank()) == best => {
                theme.selected
            }
            Some(evaluation) if Some(evaluation.rank()) == best => {
                style(evaluation, &theme).bold().reversed()
            }
            Some(evaluation) => style(evaluation, &theme),
            None => theme.muted,
        };
        let aimed = screen.awaits_move() && column == screen.board.cursor;
        let pointer = aimed.then(|| Span::styled(" ▼ ", view::chip(game.colour_to_move(), &theme)));
        let room = usize::from(area.width).min(WIDEST_LABEL);
        let spans = text.lines().map(|row| Span::styled(format!("{row:^room$}"), style));
        let pointer = (area.height > 1 || area.width == 1).then(|| pointer.unwrap_or_default());
        let upward = pointer.into_iter().chain(spans.rev());
        area.rows().rev().zip(upward).for_each(|(row, span)| painter.middle(row, span));
    }
}

/// An evaluation in rows of at most `room` characters.
fn label(evaluation: MoveEvaluation, room: u16) -> String {
    match evaluation {
        _ if room >= width("loses") => evaluation.to_string().replacen(' ', "\n", 1),
        MoveEvaluation::Wins(discs) => format!("W{discs}"),
        MoveEvaluation::Draws => "=".to_owned(),
        MoveEvaluation::Loses(discs) => format!("L{discs}"),
        MoveEvaluation::Unclear(percent) => format!("{percent}%"),
    }
}
