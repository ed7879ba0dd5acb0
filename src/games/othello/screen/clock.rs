//! The clocks of a game at this keyboard: when they run, when time is up, and how they look.

use std::time::{Duration, Instant};

use ratatui::style::Style;
use ratatui::text::Span;

use crate::controller::Controller;
use crate::games::othello::Color;
use crate::games::othello::game::{Command, OthelloGame};
use crate::screen::Context;
use crate::session::Game;
use crate::ui::Theme;

/// From here down a clock shows tenths of a second, and looks urgent.
const LOW_TIME: Duration = Duration::from_secs(10);
/// Where the store keeps the time that an unfinished turn has taken.
const UNFINISHED_TURN: &str = "othello-turn";

type Local = Controller<OthelloGame>;

/// Starts and stops the controller's stopwatch.
#[derive(Clone, Copy, Default)]
pub struct ClockKeeper {
    /// A game that has just been loaded waits until its player is back at the keyboard.
    awaits_player: bool,
}

impl ClockKeeper {
    /// Carries on with the turn in which a loaded game was left.
    pub fn load(controller: &mut Local, cx: &Context) -> Self {
        let remembered = cx.store.recall(UNFINISHED_TURN).unwrap_or_default();
        if let Some((milliseconds, turn)) = remembered.split_once(' ')
            && turn_key(controller).as_deref() == Some(turn)
            && let Ok(milliseconds) = milliseconds.parse::<u32>()
        {
            controller.stopwatch.set_elapsed(Duration::from_millis(milliseconds.into()), cx.now);
        }
        Self { awaits_player: controller.game().running_clock().is_some() }
    }

    pub fn awaits_player(&self) -> bool {
        self.awaits_player
    }

    pub fn player_is_back(&mut self) {
        self.awaits_player = false;
    }

    /// Updates the controller. The clock runs, and the computer moves, only while it is in view.
    pub fn update(&self, controller: &mut Local, cx: &mut Context) {
        let is_paused = self.awaits_player || cx.tab != OthelloGame::ID || cx.is_covered;
        let has_clock = controller.game().running_clock().is_some();
        controller.update(has_clock && is_paused, cx);
        let remaining = controller.game().running_clock();
        controller.stopwatch.set_running(remaining.is_some() && !is_paused, cx.now);
        if remaining.is_some_and(|remaining| controller.stopwatch.elapsed(cx.now) >= remaining) {
            let _ = controller.give(&Command::Timeout, cx);
            controller.stopwatch.set_running(false, cx.now);
        }
    }
}

/// Stops the clock, and stores what the turn has taken in case the program ends.
pub fn pause(controller: &mut Local, cx: &mut Context) {
    let was_running = controller.stopwatch.is_running();
    controller.stopwatch.set_running(false, cx.now);
    if let Some(turn) = turn_key(controller).filter(|_| was_running) {
        let line = format!("{} {turn}", controller.stopwatch.elapsed(cx.now).as_millis());
        if let Err(problem) = cx.store.remember(UNFINISHED_TURN, &line) {
            cx.report_unsaved(&problem);
        }
    }
}

/// Tells a person's turn with a clock from any other. The computer starts its turn afresh.
fn turn_key(controller: &Local) -> Option<String> {
    let game = controller.game();
    let remaining = game.running_clock().filter(|_| controller.awaits_move())?;
    let moves: String = game.board.moves().map(|square| square.to_string()).collect();
    Some(format!("{} {moves}", remaining.as_millis()))
}

/// What a side's clock shows.
fn time_left(controller: &Local, color: Color, now: Instant) -> Option<Duration> {
    let board = &controller.game().board;
    let remaining = board.clocks?.remaining(color);
    let is_on_turn = board.turn() == Some(color);
    let used = if is_on_turn { controller.stopwatch.elapsed(now) } else { Duration::ZERO };
    Some(remaining.saturating_sub(used))
}

/// When the running clock next shows something else.
pub fn next_tick(controller: &Local, now: Instant) -> Option<Instant> {
    let turn = controller.game().board.turn().filter(|_| controller.stopwatch.is_running())?;
    let left = time_left(controller, turn, now)?;
    let (units, unit) = rounded_up(left);
    Some(now + (left - unit * units.saturating_sub(1)))
}

/// A time in the units that it is shown in, so that zero shows only when it is up.
fn rounded_up(time: Duration) -> (u32, Duration) {
    let unit = Duration::from_millis(if time <= LOW_TIME { 100 } else { 1000 });
    (time.as_nanos().div_ceil(unit.as_nanos()) as u32, unit)
}

/// A side's clock, if the game has them.
pub fn face(
    controller: &Local,
    color: Color,
    theme: &Theme,
    now: Instant,
) -> Option<Span<'static>> {
    let left = time_left(controller, color, now)?;
    let (text, style) = match rounded_up(left).0 {
        tenths if left <= LOW_TIME => (format!("{}.{}", tenths / 10, tenths % 10), theme.error),
        seconds => (format!("{}:{:02}", seconds / 60, seconds % 60), Style::new()),
    };
    let is_running =
        controller.stopwatch.is_running() && controller.game().board.turn() == Some(color);
    Some(Span::styled(
        format!(" {text:>5} "),
        if is_running { style.bold().reversed() } else { style },
    ))
}

#[cfg(test)]
mod tests;
