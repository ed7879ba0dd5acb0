//! The board with what surrounds it: the score line, the prompt and the result.

use ratatui::layout::{Constraint, Layout, Position, Rect, Size as ScreenSize};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::runner::GameRunner;
use super::viewport::{self, Viewport};
use crate::games::snake::notation::ending_text;
use crate::games::snake::options::Background;
use crate::games::snake::{Size, Step};
use crate::ui::{Painter, centred, width};

const SCORE_ROWS: u16 = 1;
const MIN_ROOM: ScreenSize = ScreenSize::new(40, 10);
const RESULT_WIDTH: u16 = 26;

pub fn fitted_board(room: ScreenSize) -> Size {
    viewport::fitted_board(ScreenSize::new(room.width, room.height.saturating_sub(SCORE_ROWS)))
}

pub fn room_for(board: Size) -> ScreenSize {
    let ScreenSize { width, height } = viewport::room_for(board);
    ScreenSize::new(width.max(MIN_ROOM.width), (height + SCORE_ROWS).max(MIN_ROOM.height))
}

/// Draws a game, and remembers where, for the mouse.
pub struct BoardPane {
    pub viewport: Viewport,
    /// Where the result offers another game.
    pub play_again: Rect,
    /// Whether the autopilot's path is drawn.
    pub shows_path: bool,
}

impl BoardPane {
    pub fn new() -> Self {
        Self { viewport: Viewport::default(), play_again: Rect::default(), shows_path: true }
    }

    pub fn draw(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        runner: &GameRunner,
        background: Background,
    ) {
        let game = runner.session.view();
        let [_, below] =
            Layout::vertical([Constraint::Length(SCORE_ROWS), Constraint::Fill(1)]).areas(area);
        self.viewport = Viewport::new(&game.snake, below, &painter.theme);
        let path: Vec<_> = match runner.active_autopilot() {
            Some(autopilot) if self.shows_path => autopilot.planner.route().collect(),
            _ => Vec::new(),
        };
        self.viewport.draw(painter, &game, &path, background);

        let frame = self.viewport.frame();
        let row = |y: u16| Rect { y, height: 1, ..area };
        let above = row(frame.y.saturating_sub(SCORE_ROWS));
        draw_score(runner, painter, centred(above, frame.width.max(MIN_ROOM.width) - 2, 1));
        if let Some(ending) = game.snake.ending() {
            self.play_again = draw_result(runner, ending, &self.viewport, painter, area);
        } else if let Some(prompt) = runner.controls.prompt(runner.is_new()) {
            // On the wall, where it hides nothing that the player needs before going on.
            let place = centred(row(frame.bottom().saturating_sub(1)), width(&prompt), 1);
            painter.line(place, Span::styled(prompt, painter.theme.selected));
        }
    }
}

fn draw_score(runner: &GameRunner, painter: &mut Painter<'_>, row: Rect) {
    let game = runner.session.view();
    let theme = painter.theme;
    let best = runner.scores.best();
    let score_style = if game.ranked && game.score() > best { theme.good } else { theme.accent };
    let figure = |label: &'static str, value: String, style: Style| {
        [Span::styled(label, theme.muted), Span::styled(value, style.bold())]
    };
    let figures = [
        figure("Score ", game.score().to_string(), score_style),
        match runner.controls.autopilot() {
            Some(_) => figure("  Steps ", game.steps.to_string(), Style::new()),
            None => figure("  Best ", best.to_string(), Style::new()),
        },
        figure("  Length ", game.snake.length().to_string(), Style::new()),
    ];
    let figures = Line::from(figures.concat());

    let rules = game.variant.rules;
    let details = [
        (!game.ranked).then(|| "Unranked".to_owned()),
        Some(format!("Level {}", game.variant.level.get())),
        Some(rules.size.to_string()),
        rules.wrap.then(|| "wrap".to_owned()),
        rules.pass_through.then(|| "pass through".to_owned()),
    ];
    let details: Vec<_> = details.into_iter().flatten().collect();
    let spare = usize::from(row.width).saturating_sub(figures.width() + 2);
    let mut shorter = (0..=details.len()).rev().map(|count| details[..count].join(" · "));
    let details = shorter.find(|details| usize::from(width(details)) <= spare).unwrap_or_default();
    painter.line(row, figures);
    painter.line(row, Line::from(Span::styled(details, theme.muted)).right_aligned());
}

/// Returns the line that offers another game.
fn draw_result(
    runner: &GameRunner,
    ending: Step,
    viewport: &Viewport,
    painter: &mut Painter<'_>,
    area: Rect,
) -> Rect {
    let game = runner.session.view();
    let theme = painter.theme;
    let points = if runner.scores.has_new_best() {
        Line::styled(format!("New high score: {}", game.score()), theme.good.bold())
    } else {
        Line::styled(format!("{} points", game.score()), Style::new().bold())
    };
    let mut lines = vec![Line::from(ending_text(ending)).centered(), points.centered()];
    if !runner.scores.table.is_empty() {
        lines.push(Line::default());
        lines.extend(runner.scores.lines(&theme));
    }
    lines.extend([Line::default(), Line::styled("Enter plays again", theme.muted).centered()]);

    // Beside the board, or else on the side away from the head, so that the crash stays in view.
    let board_end = viewport.frame().right();
    let beside = Rect { x: board_end, width: area.right().saturating_sub(board_end), ..area };
    let middle = Position::new(area.x + area.width / 2, area.y);
    let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
    let side = match viewport.offset(game.snake.head(), middle) {
        _ if beside.width >= RESULT_WIDTH + 4 => beside,
        _ if left.width < RESULT_WIDTH + 4 => area,
        (..0, _) => left,
        _ => right,
    };
    let title = match (ending, runner.controls.autopilot()) {
        (Step::Won, Some(_)) => "The autopilot wins",
        (Step::Won, None) => "You win",
        _ => "Game over",
    };
    let inside = painter.dialog(side, title, RESULT_WIDTH, lines.len() as u16);
    painter.lines(inside, lines);
    inside.rows().next_back().unwrap_or_default()
}
