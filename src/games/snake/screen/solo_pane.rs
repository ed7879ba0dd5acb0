//! One snake's board with what surrounds it: the score line, the prompt and the result.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::board_pane::{BoardPane, MIN_ROOM, PLAY_AGAIN};
use super::runner::GameRunner;
use super::scenes;
use crate::games::snake::game::SnakeGame;
use crate::games::snake::notation::{ending_text, lives_left};
use crate::games::snake::options::Background;
use crate::games::snake::rules::Step;
use crate::ui::{Painter, Theme, centred, width};

pub fn draw(
    board: &mut BoardPane,
    painter: &mut Painter<'_>,
    area: Rect,
    runner: &GameRunner,
    background: Background,
) {
    let game = runner.session.view();
    let mut scene = scenes::of_game(&game);
    if let Some(autopilot) = runner.active_autopilot().filter(|_| board.shows_path) {
        scene.path = [game.snake.head()].into_iter().chain(autopilot.planner.route()).collect();
    }
    let above = board.draw_scene(painter, area, &scene, background);
    let columns = board.viewport.frame().width.max(MIN_ROOM.width) - 2;
    draw_score(runner, painter, centred(above, columns, 1));

    if let Some(ending) = game.ending() {
        let title = match (ending, runner.controls.autopilot()) {
            (Step::Won, Some(_)) => "The autopilot wins",
            (Step::Won, None) => "You win",
            _ => "Game over",
        };
        let lines = result(runner, ending, &painter.theme);
        board.draw_result(painter, area, game.snake.head(), title, lines);
    } else if let Some(prompt) = prompt(runner, &game) {
        board.draw_prompt(painter, area, &prompt);
    }
}

fn prompt(runner: &GameRunner, game: &SnakeGame) -> Option<String> {
    match (&game.campaign, game.snake.ending()) {
        (Some(campaign), _) if campaign.is_cleared() => {
            Some(format!(" Cleared, for {} points! Space goes on ", campaign.points))
        }
        (Some(campaign), Some(crash)) => {
            let lives = lives_left(campaign.lives);
            Some(format!(" {}: {lives}. Space goes on ", ending_text(game, crash)))
        }
        _ => runner.controls.prompt(runner.is_at_start()),
    }
}

fn draw_score(runner: &GameRunner, painter: &mut Painter<'_>, row: Rect) {
    let game = runner.session.view();
    let theme = painter.theme;
    let best = runner.scores.best();
    let score_style = if game.ranked && game.score() > best { theme.good } else { theme.accent };
    let figure = |label: &'static str, value: u64, style: Style| {
        [Span::styled(label, theme.muted), Span::styled(value.to_string(), style.bold())]
    };
    let plain = |label, value| figure(label, value, Style::new());
    let mut figures = vec![figure("Score ", game.score(), score_style)];
    let length = plain("  Length ", game.snake.length() as u64);
    figures.extend(match (&game.campaign, runner.controls.autopilot()) {
        (Some(campaign), _) => [
            plain("  Lives ", campaign.lives.into()),
            plain("  To eat ", campaign.meals_left() as u64),
        ],
        (None, Some(_)) => [plain("  Steps ", game.steps), length],
        (None, None) => [plain("  Best ", best), length],
    });
    let bonus = game.bonus_points().filter(|_| game.can_move());
    figures.extend(bonus.map(|points| figure("  Bonus ", points, theme.warning)));
    let figures = Line::from(figures.concat());

    let details = details(&game);
    let spare = usize::from(row.width).saturating_sub(figures.width() + 2);
    let mut shorter = (0..=details.len()).rev().map(|count| details[..count].join(" · "));
    let details = shorter.find(|details| usize::from(width(details)) <= spare).unwrap_or_default();
    painter.line(row, figures);
    painter.line(row, Line::from(Span::styled(details, theme.muted)).right_aligned());
}

/// What is being played, with the most important first.
fn details(game: &SnakeGame) -> Vec<String> {
    let (variant, rules) = (game.variant, game.variant.rules);
    let mut details = vec![(!game.ranked).then(|| "Unranked".to_owned())];
    match &game.campaign {
        Some(campaign) => details.extend([
            campaign.number().map(|number| format!("Stage {number}")),
            Some(campaign.stage.name().to_owned()),
        ]),
        None => details.extend([
            Some(format!("Level {}", variant.level.get())),
            Some(if variant.is_arcade() { "Arcade".to_owned() } else { rules.size.to_string() }),
            rules.wrap.then(|| "wrap".to_owned()),
            rules.pass_through.then(|| "pass through".to_owned()),
            variant.speed_up.then(|| "speed up".to_owned()),
        ]),
    }
    details.into_iter().flatten().collect()
}

fn result(runner: &GameRunner, ending: Step, theme: &Theme) -> Vec<Line<'static>> {
    let game = runner.session.view();
    let points = if runner.scores.has_new_best() {
        Line::styled(format!("New high score: {}", game.score()), theme.good.bold())
    } else {
        Line::styled(format!("{} points", game.score()), Style::new().bold())
    };
    let mut lines = vec![Line::from(ending_text(&game, ending)).centered(), points.centered()];
    if !runner.scores.table.is_empty() {
        lines.push(Line::default());
        lines.extend(runner.scores.lines(theme));
    }
    lines.extend([Line::default(), Line::styled(PLAY_AGAIN, theme.muted).centered()]);
    lines
}
