//! The board of a study or a puzzle, with marks and values on its columns.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::super::game::ConnectGame;
use super::super::reasons;
use super::super::view::{self, BoardView, Disc, Emphasis};
use crate::review::{Highlight, Mark, MoveHistory, ValueScale};
use crate::session::Game;
use crate::ui::{Painter, Theme};

pub fn draw(
    game: &ConnectGame,
    painter: &mut Painter<'_>,
    area: Rect,
    highlights: &[(usize, Highlight)],
) {
    let Some(board_view) = BoardView::fit(area, game.size(), false) else { return };
    let mut discs = view::discs(game);
    let last_mover = game.setup.colour(game.moves.len().saturating_sub(1));
    let marked = Vec::from_iter(highlights.iter().map(|&(column, highlight)| {
        let (colour, row) = match highlight {
            Highlight::Played(_) => (last_mover, game.height(column).saturating_sub(1)),
            Highlight::Missed => (last_mover, game.height(column)),
            _ => (game.colour_to_move(), game.height(column)),
        };
        (Disc { colour, column, height: row as f32, emphasis: Emphasis::Planned(None) }, highlight)
    }));
    for &(disc, highlight) in &marked {
        match highlight {
            Highlight::Played(_) => {
                let reason =
                    before_last_move(game).and_then(|it| reasons::against(&it, disc.column));
                if let Some(reason) = reason {
                    view::show_reason(&mut discs, &reason);
                }
            }
            Highlight::Valued { .. } => {}
            _ => discs.push(disc),
        }
    }
    let is_focus = |(_, highlight): &&(usize, _)| !matches!(highlight, Highlight::Valued { .. });
    let chosen = highlights.last().filter(is_focus).map(|&(column, _)| column);
    board_view.draw(painter, &discs, chosen.or(game.moves.last().copied()));

    for (disc, highlight) in marked {
        let Some(room) = board_view.across(&disc) else { continue };
        let marking = |mark: Mark| (mark.label(room.width.into()), Theme::ground(mark.tone()));
        let (text, ground) = match highlight {
            Highlight::Cursor => continue,
            Highlight::Marked(mark) | Highlight::Played(mark) => marking(mark),
            Highlight::Missed => marking(Mark::Best),
            Highlight::Valued { value, is_best } => {
                (game.value_label(value), marking(Mark::Best).1.filter(|_| is_best))
            }
        };
        let style = match ground {
            Some(_) if painter.theme.is_mono() => Style::new().reversed(),
            Some(ground) => Style::new().fg(Theme::ON_FILL).bg(ground),
            None => view::ON_HOLE,
        };
        let text = format!("{text:^0$}", room.width.min(3).into());
        painter.middle(room, Span::styled(text, style).bold());
    }
}

fn before_last_move(game: &ConnectGame) -> Option<ConnectGame> {
    let (_, earlier) = game.moves.split_last()?;
    earlier.iter().try_fold(ConnectGame::start(game.setup), |game, &column| game.with_move(column))
}
