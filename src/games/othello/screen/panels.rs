//! The layout of the tab: the board, and beside it the score, the moves and the chat.

use std::cmp::Ordering;

use ratatui::layout::Constraint::{Fill, Length, Min};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::board_pane::Aids;
use super::mode::{Mode, Player};
use super::{OthelloScreen, clock};
use crate::controller::TurnScreen;
use crate::games::othello::game::seat_of;
use crate::games::othello::openings::Opening;
use crate::games::othello::search::Rated;
use crate::games::othello::state::{GameState, Ply};
use crate::games::othello::view::{BoardView, Tag, badge, format_value};
use crate::games::othello::{Color, messages};
use crate::text::Tone;
use crate::ui::{Painter, Theme, centred, width};

const LEAST_SIDE: u16 = 28;
const WIDEST_SIDE: u16 = 46;
/// The host's report of a move fits on a line.
const WIDEST_SIDE_WITH_CHAT: u16 = 70;
const LEAST_BAR_BY_CLOCK: u16 = 8;
/// A numbered pair of moves and the gap after it.
const PAIR_WIDTH: u16 = 15;

/// The room for the largest board that leaves some for panels, and the room for those.
pub fn board_and_side(area: Rect, widest_side: u16, theme: &Theme) -> [Rect; 2] {
    let size = BoardView::fit(Rect { width: area.width - LEAST_SIDE - 1, ..area }, theme).size();
    let whole = centred(area, size.width + 2 + widest_side, area.height);
    let [board, side] =
        Layout::horizontal([Length(size.width + 1), Fill(1)]).spacing(1).areas(whole);
    [Rect { x: board.x + 1, width: size.width, ..board }, side]
}

pub fn draw(screen: &mut OthelloScreen, painter: &mut Painter<'_>, area: Rect) {
    let theme = painter.theme;
    let has_chat = screen.mode.is_network();
    let widest = if has_chat { WIDEST_SIDE_WITH_CHAT } else { WIDEST_SIDE };
    let [room, side] = board_and_side(area, widest, &theme);
    let [list_height, console_height] = match has_chat {
        true => [Length(if side.height >= 36 { 12 } else { 4 }), Fill(1)],
        // The introduction is the longest message.
        false if !screen.mode.game().has_begun() => [Min(4), Length(12)],
        false => [Min(4), Length((side.height / 4).max(8))],
    };
    let analysing = screen.controller().filter(|controller| controller.is_analysing());
    let values = analysing.map(|controller| controller.analysis().clone());
    let analysis_height = if values.is_some() { 3 } else { 0 };
    let rows = [Length(5), Length(analysis_height), list_height, console_height];
    let [score, analysis, moves, chat] = Layout::vertical(rows).areas(side);

    screen.board.view = BoardView::fit(room, &theme);
    let state = screen.mode.board();
    let tags = tags(values.as_deref().unwrap_or_default(), screen.board.view.tag_width());
    let aids = Aids::new(screen.mode.awaits_move(), screen.preferences.markers);
    screen.board.draw(painter, &state, aids, &tags);
    draw_score(screen, painter, score);
    if let Some(values) = &values {
        draw_analysis(values, state.position.turn(), painter, analysis);
    }
    draw_moves(&state, painter, moves);
    let (title, placeholder) = if has_chat {
        ("Chat", "d3, or /words to chat")
    } else {
        ("Messages", "a square such as d3")
    };
    screen.console.draw(painter, chat, title, placeholder);
}

fn tags(values: &[Rated], width: usize) -> Vec<Tag> {
    let tags = values.iter().map(|&Rated { square, value, .. }| Tag {
        square,
        text: format_value(value, width),
        tone: if value == values[0].value { Tone::Good } else { Tone::Plain },
    });
    tags.filter(|_| width >= 3).collect()
}

/// The title says whose side the values are from, as it changes with the turn.
fn draw_analysis(values: &[Rated], mover: Color, painter: &mut Painter<'_>, area: Rect) {
    let title = match values.first() {
        None => "Analysis".to_owned(),
        Some(_) if values.iter().all(|rated| rated.value.exact) => format!("{mover}'s lead: exact"),
        Some(best) => format!("{mover}'s lead at depth {}", best.depth),
    };
    let (theme, inside) = (painter.theme, painter.text_panel(area, &title, false));
    let best_first = values.iter().take(usize::from(inside.width + 2) / 10).zip(0..);
    let spans = best_first.map(|(rated, place)| {
        let style = if place == 0 { theme.good.bold() } else { Style::new() };
        Span::styled(format!("{} {:7}", rated.square, format_value(rated.value, 5)), style)
    });
    painter.line(inside, Line::from_iter(spans));
}

fn draw_score(screen: &OthelloScreen, painter: &mut Painter<'_>, area: Rect) {
    let mode = &screen.mode;
    let (theme, board) = (painter.theme, mode.board());
    let details = &mode.game().setup.details;
    let title = details.event_and_date().unwrap_or_else(|| "Score".to_owned());
    let inside = painter.text_panel(area, &title, false);
    // Both bars start after the longer name, and give way to it in a narrow panel.
    let longest = Color::ALL.map(|color| width(&mode.player(color).name())).into_iter().max();
    let label_width = longest.unwrap_or(0).max(8) + 14;
    for (row, color) in inside.rows().zip(Color::ALL) {
        let style = if board.turn() == Some(color) { Style::new().bold() } else { Style::new() };
        let name = Span::styled(format!(" {color} {:2} ", board.count(color)), style);
        painter.line(
            row,
            vec![badge(color, &theme), name, Span::styled(mode.player(color).name(), theme.muted)],
        );
        let face = screen.controller().and_then(|it| clock::face(it, color, &theme, painter.now));
        let face = face.unwrap_or_default();
        let [row, corner] = Layout::horizontal([Fill(1), Length(face.width() as u16)]).areas(row);
        let [_, bar] = Layout::horizontal([Length(label_width), Fill(1)]).areas(row);
        if corner.is_empty() || bar.width >= LEAST_BAR_BY_CLOCK {
            painter.gauge(bar, board.count(color), 64, theme.good);
        }
        painter.line(corner, face);
    }
    if board.is_decided() {
        return draw_result(mode, painter, inside);
    }
    let (status, style) = status(screen, &theme);
    painter
        .lines(inside, [Line::default(), Line::default(), Line::from(Span::styled(status, style))]);
}

/// Whose turn it is, or why it is nobody's.
fn status(screen: &OthelloScreen, theme: &Theme) -> (String, Style) {
    let (mode, pane) = (&screen.mode, &screen.board);
    let board = mode.board();
    let Some(turn) = board.turn() else {
        if let Some(loser) = mode.game().resigned() {
            return (format!("{loser} resigned; {} wins", !loser), theme.heading);
        }
        return ("The game was ended early.".to_owned(), theme.warning);
    };
    if let Some(absent) = mode.absent_side() {
        (format!("Waiting for {absent}…"), theme.warning)
    } else if mode.is_adjourned() {
        ("Adjourned".to_owned(), theme.warning)
    } else if mode.is_local() && screen.clock.awaits_player() {
        ("Paused until you press a key".to_owned(), theme.warning)
    } else if pane.awaits_row() {
        (format!("{turn} plays {}_", &pane.cursor.to_string()[..1]), theme.heading)
    } else if board.passer().is_some() {
        (format!("{} passes; {turn} again", !turn), theme.warning.bold())
    } else if mode.player(turn) == Player::You {
        ("Your move".to_owned(), theme.heading)
    } else if mode.awaits_move() {
        (format!("{turn} to move"), theme.heading)
    } else if mode.roster().is_some_and(|roster| roster.is_away(seat_of(turn))) {
        (format!("{turn} is away"), theme.warning)
    } else if mode.is_network() {
        (format!("{turn} to move"), theme.muted)
    } else {
        (format!("{turn} is thinking…"), theme.muted)
    }
}

/// A banner under the two scores.
fn draw_result(mode: &Mode, painter: &mut Painter<'_>, scores: Rect) {
    let (theme, banner) = (painter.theme, Rect { y: scores.y + 2, height: 1, ..scores });
    let how = if mode.board().flagged().is_some() { " on time" } else { "" };
    let (text, style) = match mode.own_result() {
        Some(Ordering::Greater) => (format!("You win{how}!"), theme.good.bold().reversed()),
        Some(Ordering::Less) => (format!("You lose{how}"), theme.error.bold().reversed()),
        _ => (messages::result(&mode.board()), theme.selected),
    };
    painter.fill(banner, style);
    painter.middle(banner, text);
}

/// The latest pairs of moves that fit, down each column in turn.
fn draw_moves(board: &GameState, painter: &mut Painter<'_>, area: Rect) {
    let title = Opening::of(board).map_or("Moves".to_owned(), |it| format!("Moves: {}", it.name()));
    let (theme, inside) = (painter.theme, painter.text_panel(area, &title, false));
    let room = usize::from((inside.width + 2) / PAIR_WIDTH * inside.height);
    // If White began, Black's first place stays blank.
    let blank = (board.start.turn() == Color::White).then_some(None);
    let plies: Vec<_> = blank.into_iter().chain(board.plies.iter().copied().map(Some)).collect();
    let pairs = plies.chunks(2).enumerate().skip(plies.len().div_ceil(2).saturating_sub(room));
    for (place, (index, pair)) in (0..).zip(pairs) {
        let ply = |(side, ply): (usize, &Option<Ply>)| {
            let Some(ply) = ply else { return Span::raw("     ") };
            let is_last = 2 * index + side + 1 == plies.len();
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
        // A row has the number of its first move. Passes are not counted, as on the study board.
        let earlier = plies[..2 * index].iter().flatten().flatten().count();
        let number = Span::styled(format!("{:2}.", earlier + 1), theme.muted);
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
