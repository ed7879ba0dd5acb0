//! What surrounds the board: the score line, the prompt and the result.

use ratatui::layout::{Constraint, Layout, Position, Rect, Size as Room};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::SnakeScreen;
use crate::games::snake::view::{self, Viewport};
use crate::games::snake::{Size, Step};
use crate::ui::{Painter, Theme, centred, width};

const SCORE_ROWS: u16 = 1;
const LEAST_ROOM: Room = Room::new(40, 10);
const RESULT_WIDTH: u16 = 26;
const PLACES_SHOWN: usize = 5;

pub fn fitted_board(room: Room) -> Size {
    view::fitted_board(Room::new(room.width, room.height.saturating_sub(SCORE_ROWS)))
}

pub fn room_for(board: Size) -> Room {
    let Room { width, height } = view::room_for(board);
    Room::new(width.max(LEAST_ROOM.width), (height + SCORE_ROWS).max(LEAST_ROOM.height))
}

pub fn draw(screen: &mut SnakeScreen, painter: &mut Painter<'_>, area: Rect) {
    let [_, below] =
        Layout::vertical([Constraint::Length(SCORE_ROWS), Constraint::Fill(1)]).areas(area);
    screen.viewport = Viewport::new(&screen.game().snake, below, &painter.theme);
    let pilot = screen.pilot.as_ref().filter(|_| screen.shows_path && !screen.is_over());
    let path: Vec<_> = pilot.into_iter().flat_map(|pilot| pilot.autopilot.route()).collect();
    screen.viewport.draw(painter, screen.game(), &path, screen.options.background);

    let frame = screen.viewport.frame();
    let row = |y: u16| Rect { y, height: 1, ..area };
    let above = row(frame.y.saturating_sub(SCORE_ROWS));
    draw_score(screen, painter, centred(above, frame.width.max(LEAST_ROOM.width) - 2, 1));
    if let Some(verdict) = screen.game().verdict() {
        screen.again = draw_result(screen, verdict, painter, area);
    } else if let Some(prompt) = prompt(screen) {
        // On the wall, where it hides nothing that the player needs before going on.
        let place = centred(row(frame.bottom().saturating_sub(1)), width(&prompt), 1);
        painter.line(place, Span::styled(prompt, painter.theme.selected));
    }
}

fn prompt(screen: &SnakeScreen) -> Option<String> {
    Some(match (&screen.pilot, &screen.motion) {
        (None, Some(_)) => return None,
        (None, None) if screen.is_fresh() => " Press an arrow key to start ".to_owned(),
        (None, None) => " Paused: steer or press Space ".to_owned(),
        (Some(_), None) => " Autopilot paused: press Space ".to_owned(),
        (Some(pilot), Some(_)) => pilot.label(),
    })
}

fn draw_score(screen: &SnakeScreen, painter: &mut Painter<'_>, row: Rect) {
    let (game, theme) = (screen.game(), painter.theme);
    let best = screen.scores.first().map_or(0, |score| score.points);
    let score_style = if game.ranked && game.score() > best { theme.good } else { theme.accent };
    let figure = |label: &'static str, value: String, style: Style| {
        [Span::styled(label, theme.muted), Span::styled(value, style.bold())]
    };
    let standing = [
        figure("Score ", game.score().to_string(), score_style),
        match screen.pilot {
            Some(_) => figure("  Steps ", game.steps.to_string(), Style::new()),
            None => figure("  Best ", best.to_string(), Style::new()),
        },
        figure("  Length ", game.snake.length().to_string(), Style::new()),
    ];
    let standing = Line::from(standing.concat());

    let rules = game.variant.rules;
    let facts = [
        (!game.ranked).then(|| "Unranked".to_owned()),
        Some(format!("Level {}", game.variant.level.get())),
        Some(rules.size.to_string()),
        rules.wrap.then(|| "wrap".to_owned()),
        rules.pass_through.then(|| "pass through".to_owned()),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    let spare = usize::from(row.width).saturating_sub(standing.width() + 2);
    let mut shorter = (0..=facts.len()).rev().map(|count| facts[..count].join(" · "));
    let facts = shorter.find(|facts| usize::from(width(facts)) <= spare).unwrap_or_default();
    painter.line(row, standing);
    painter.line(row, Line::from(Span::styled(facts, theme.muted)).right_aligned());
}

/// Returns the line that offers another game.
fn draw_result(screen: &SnakeScreen, verdict: &str, painter: &mut Painter<'_>, area: Rect) -> Rect {
    let (game, theme) = (screen.game(), painter.theme);
    let points = match screen.place {
        Some(0) => Line::styled(format!("New high score: {}", game.score()), theme.good.bold()),
        _ => Line::styled(format!("{} points", game.score()), Style::new().bold()),
    };
    let mut lines = vec![Line::from(verdict).centered(), points.centered()];
    if !screen.scores.is_empty() {
        lines.push(Line::default());
        lines.extend(score_table(screen, &theme));
    }
    lines.extend([Line::default(), Line::styled("Enter plays again", theme.muted).centered()]);

    // Beside the board, or else on the side away from the head, so that the crash stays in view.
    let board_end = screen.viewport.frame().right();
    let beside = Rect { x: board_end, width: area.right().saturating_sub(board_end), ..area };
    let middle = Position::new(area.x + area.width / 2, area.y);
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    let side = match screen.viewport.offset(game.snake.head(), middle) {
        _ if beside.width >= RESULT_WIDTH + 4 => beside,
        _ if left.width < RESULT_WIDTH + 4 => area,
        (..0, _) => left,
        _ => right,
    };
    let title = match (game.snake.ending(), &screen.pilot) {
        (Some(Step::Won), Some(_)) => "The autopilot wins",
        (Some(Step::Won), None) => "You win",
        _ => "Game over",
    };
    let inside = painter.dialog(side, title, RESULT_WIDTH, lines.len() as u16);
    painter.lines(inside, lines);
    inside.rows().next_back().unwrap_or_default()
}

/// The first places, and this game's wherever it is.
fn score_table(screen: &SnakeScreen, theme: &Theme) -> Vec<Line<'static>> {
    let rows = screen.scores.iter().enumerate().filter_map(|(place, score)| {
        let is_new = screen.place == Some(place);
        let row = format!("{:>2}. {:>7}   {} ", place + 1, score.points, score.date);
        let style = if is_new { theme.selected } else { Style::new() };
        (is_new || place < PLACES_SHOWN).then(|| Line::from(Span::styled(row, style)).centered())
    });
    rows.collect()
}
