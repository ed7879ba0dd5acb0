//! A battle's board with what surrounds it: the standings, the round, the prompt and the result.

use std::cmp::Reverse;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::battle_runner::{BattleRunner, YOU};
use super::board_pane::{BoardPane, PLAY_AGAIN};
use super::{scenes, viewport};
use crate::games::snake::options::Background;
use crate::games::snake::rules::arena::{ROUND_STEPS, RoundResult};
use crate::ui::{Painter, Theme, centred, fit, width};

/// The most that one snake takes of the standings, and what of that is not its name.
const STANDING_WIDTH: u16 = 22;
const STANDING_FIGURES: u16 = 9;

pub fn draw(
    board: &mut BoardPane,
    painter: &mut Painter<'_>,
    area: Rect,
    runner: &BattleRunner,
    background: Background,
) {
    let battle = runner.session.view();
    let theme = painter.theme;
    let above = board.draw_scene(painter, area, &scenes::of_battle(&battle), background);
    let count = battle.entrants.len();
    let row = centred(above, STANDING_WIDTH * count as u16, 1);
    let places = Layout::horizontal(vec![Constraint::Fill(1); count]).split(row);
    for (index, &place) in places.iter().enumerate() {
        let columns = place.width.saturating_sub(STANDING_FIGURES);
        let name = fit(&runner.name(index), columns).into_owned();
        painter.line(place, standing(runner, index, name, background, &theme));
    }

    if let Some(winner) = battle.winner() {
        let mut order = Vec::from_iter(0..count);
        order.sort_by_key(|&index| (index != winner, Reverse(battle.entrants[index].wins)));
        let longest = order.iter().map(|&index| width(&runner.name(index))).max().unwrap_or(0);
        let mut lines = Vec::from_iter(order.into_iter().map(|index| {
            let name = runner.name(index);
            let padding = " ".repeat((longest - width(&name)).into());
            standing(runner, index, name + &padding, background, &theme)
        }));
        let offer = if runner.is_at_table() { "Enter for a rematch" } else { PLAY_AGAIN };
        lines.extend([Line::default(), Line::styled(offer, theme.muted).centered()]);
        let head = battle.arena.snakes()[winner].head;
        return board.draw_result(painter, area, head, &wins(runner, winner), lines);
    }

    let left = battle.level.step_time() * u32::from(ROUND_STEPS - battle.arena.steps());
    let seconds = left.as_secs_f32().ceil();
    let round = format!(" Round {} · {seconds} s ", battle.round);
    let top = Rect { height: 1, ..board.viewport.frame() };
    painter.middle(top, Span::styled(round, theme.bar));
    if let Some(prompt) = prompt(runner, painter) {
        board.draw_prompt(painter, area, &prompt);
    }
    if !runner.is_moving() || runner.referee.borrow().count(painter.now).is_some() {
        for (index, snake) in battle.arena.alive() {
            if let Some(name) = runner.own_name(index) {
                let label = format!(" {name} ");
                let place = board.viewport.label_place(snake.head, snake.heading, width(&label));
                painter
                    .line(place, Span::styled(label, viewport::badge(index, background, &theme)));
            }
        }
    }
}

fn standing(
    runner: &BattleRunner,
    index: usize,
    name: String,
    background: Background,
    theme: &Theme,
) -> Line<'static> {
    let battle = runner.session.view();
    let style =
        if battle.arena.snakes()[index].is_alive() { Style::new().bold() } else { theme.muted };
    let wins = format!(" {}/{}", battle.entrants[index].wins, battle.wins_needed.get());
    let number =
        Span::styled(format!(" {} ", index + 1), viewport::badge(index, background, theme));
    let spans = [number, " ".into(), Span::styled(name, style), Span::styled(wins, theme.accent)];
    Line::from(spans.to_vec()).centered()
}

/// `You win`, or `Hard (2) wins`.
fn wins(runner: &BattleRunner, index: usize) -> String {
    match runner.own_name(index) {
        Some(YOU) => format!("{YOU} win"),
        _ => format!("{} ({}) wins", runner.name(index), index + 1),
    }
}

fn prompt(runner: &BattleRunner, painter: &Painter<'_>) -> Option<String> {
    let battle = runner.session.view();
    let referee = runner.referee.borrow();
    let is_out = |index: usize| !battle.arena.snakes()[index].is_alive();
    Some(match (referee.count(painter.now), battle.arena.result()) {
        (Some((count, _)), _) => format!(" Starting in {count} "),
        _ if runner.awaits_start() => {
            match (runner.is_at_table(), runner.session.record().is_empty()) {
                (true, _) => " Press Space when you are ready ".to_owned(),
                (false, true) => " Press Space to start ".to_owned(),
                (false, false) => " Paused: press Space ".to_owned(),
            }
        }
        _ if referee.is_waiting() => {
            let names =
                Vec::from_iter(referee.awaited().iter().map(|seat| runner.name(seat.index())));
            format!(" Waiting for {} ", names.join(", "))
        }
        (_, Some(RoundResult::Won(index))) => format!(" {} the round ", wins(runner, index)),
        (_, Some(RoundResult::Drawn)) => " The round is drawn ".to_owned(),
        _ if !runner.seats.is_empty() && runner.seats.iter().all(|seat| is_out(seat.index())) => {
            " Out of this round ".to_owned()
        }
        _ => return None,
    })
}
