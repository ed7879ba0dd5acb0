//! The layout of the tab: the board, and beside it the score, the moves and the chat.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{OthelloScreen, Typed};
use crate::games::othello::game::{Board, Ply};
use crate::games::othello::view::{BoardView, Scene, badge};
use crate::games::othello::{Color, messages};
use crate::ui::{Painter, centred};

const LEAST_SIDE: u16 = 28;
const WIDEST_SIDE: u16 = 70;
/// A numbered pair of moves and the gap after it.
const PAIR_WIDTH: u16 = 15;

pub fn draw(screen: &mut OthelloScreen, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    let size = BoardView::fit(Rect { width: area.width - LEAST_SIDE - 1, ..area }, &theme).size();
    let whole = centred(area, size.width + 2 + WIDEST_SIDE, area.height);
    let [board, side] =
        Layout::horizontal([Length(size.width + 1), Fill(1)]).spacing(1).areas(whole);
    let list_height = if side.height >= 36 { 12 } else { 4 };
    let [score, moves, chat] =
        Layout::vertical([Length(5), Length(list_height), Fill(1)]).areas(side);

    screen.view = BoardView::fit(Rect { x: board.x + 1, width: size.width, ..board }, &theme);
    let shows_moves = screen.awaits_move();
    let scene = Scene {
        board: screen.board(),
        shows_moves,
        cursor: shows_moves.then_some(screen.cursor),
        turning: screen.flipping.map_or(1.0, |flipping| flipping.progress(painter.now)),
    };
    screen.view.draw(painter, &scene);
    draw_score(screen, painter, score);
    draw_moves(screen.board(), painter, moves);
    let (title, placeholder) = match screen.remote {
        Some(_) => ("Chat", "d3, /hello, /hint, /quit"),
        None => ("Game", "a square such as d3"),
    };
    screen.console.draw(painter, chat, title, placeholder);
}

fn draw_score(screen: &OthelloScreen, painter: &mut Painter<'_>, area: Rect) {
    let (theme, board) = (painter.theme, screen.board());
    let inside = painter.text_panel(area, "Score", false);
    for (row, color) in inside.rows().zip(Color::ALL) {
        let style = if board.turn() == Some(color) { Style::new().bold() } else { Style::new() };
        let name = Span::styled(format!(" {color} {:2} ", board.count(color)), style);
        painter.line(
            row,
            vec![badge(color, &theme), name, Span::styled(screen.name_of(color), theme.muted)],
        );
        let [_, bar] = Layout::horizontal([Length(22), Fill(1)]).areas(row);
        painter.gauge(bar, board.count(color), 64, theme.good);
    }
    let (status, style) = match (board.turn(), &screen.remote) {
        (None, _) if board.position.is_over() => (messages::result(board), theme.good.bold()),
        (None, _) => ("The game was ended early.".to_owned(), theme.warning),
        (_, Some(remote)) if !remote.table.is_connected() => {
            (format!("Waiting for {}…", !remote.table.color()), theme.warning)
        }
        _ if screen.is_adjourned() => ("Adjourned".to_owned(), theme.warning),
        (Some(turn), _) if screen.typed == Typed::Letter => {
            (format!("{turn} plays {}_", &screen.cursor.to_string()[..1]), theme.heading)
        }
        (_, Some(_)) if screen.awaits_move() => ("Your move".to_owned(), theme.heading),
        (Some(turn), _) if board.passer().is_some() => {
            (format!("{} passes; {turn} again", !turn), theme.warning.bold())
        }
        (Some(turn), _) => (
            format!("{turn} to move"),
            if screen.awaits_move() { theme.heading } else { theme.muted },
        ),
    };
    painter
        .lines(inside, [Line::default(), Line::default(), Line::from(Span::styled(status, style))]);
}

/// The latest pairs of moves that fit, down each column in turn.
fn draw_moves(board: &Board, painter: &mut Painter<'_>, area: Rect) {
    let (theme, inside) = (painter.theme, painter.text_panel(area, "Moves", false));
    let room = usize::from((inside.width + 2) / PAIR_WIDTH * inside.height);
    let pairs =
        board.plies.chunks(2).enumerate().skip(board.plies.len().div_ceil(2).saturating_sub(room));
    for (place, (index, pair)) in (0..).zip(pairs) {
        let ply = |(side, ply): (usize, &Ply)| {
            let is_last = 2 * index + side + 1 == board.plies.len();
            let style = if is_last {
                theme.heading
            } else if ply.is_none() {
                theme.warning
            } else {
                Style::new()
            };
            Span::styled(
                format!(" {:4}", ply.map_or("pass".to_owned(), |square| square.to_string())),
                style,
            )
        };
        let number = Span::styled(format!("{:2}.", index + 1), theme.muted);
        let at = Rect::new(
            inside.x + place / inside.height * PAIR_WIDTH,
            inside.y + place % inside.height,
            PAIR_WIDTH - 2,
            1,
        );
        painter.line(
            at,
            Line::from_iter([number].into_iter().chain(pair.iter().enumerate().map(ply))),
        );
    }
}
