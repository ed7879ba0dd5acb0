//! The Snake tab: its keys and dialogs, and the start of each game.

mod autopilot;
mod board_pane;
mod controls;
mod dialogs;
mod motion;
mod runner;
mod scores;
mod sounds;
mod steering;
mod viewport;

use std::cell::Ref;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use ratatui::layout::{Rect, Size};

use super::cli::Args;
use super::game::SnakeGame;
use super::options::{BoardSize, Options};
use super::setup::Setup;
use crate::runtime::{Click, Input, Key, Mouse};
use crate::screen::{
    Binding, Component, Context, GameScreen, Help, Lifecycle, OnAccept, Screen, keys,
};
use crate::session::{Dice, Game, Record, Session};
use crate::text::FileError;
use crate::ui::{Form, Painter};
use board_pane::BoardPane;
use runner::GameRunner;
use steering::WASD;

const RULES: &str = "Steer the snake to the round food. Each piece makes it one longer and scores ten \
    times the level. A wall, a red obstacle or its own body ends the game, though the head may follow \
    right behind the tail. Fill the board to win.\n\n\
    Two quick turns are both made, one step after the other. A click turns the snake towards the \
    pointer. The options set the level, the board and the rules, and each set has its own high scores.\n\n\
    The autopilot takes over at any point, shows the path that it plans, and can be fast-forwarded \
    until the board is full. A game that it has played in sets no high score.";

const PAUSE: &[Key] = &[Key::SPACE, Key::char('p'), Key::ENTER, Key::ESC];
const GO: &[Key] = &[Key::SPACE, Key::char('p'), Key::ENTER];
const AUTOPILOT: &[Key] = &[Key::char('b')];
const FAST_FORWARD: &[Key] = &[Key::char('f')];
const SPEED: &[Key] = &[Key::char('+'), Key::char('-'), Key::char('=')];
const SAVE_DELAY: Duration = Duration::from_secs(1);

pub struct SnakeScreen {
    runner: GameRunner,
    board: BoardPane,
    options: Options,
    /// A record that arrives before the tab is shown is the saved game. A later one is a copy.
    was_shown: bool,
}

impl SnakeScreen {
    /// Applies the flags of `gameboard snake`.
    pub(super) fn launch(&mut self, args: &Args, cx: &mut Context) {
        self.options = args.apply_to(self.options);
        // A board that fitted an earlier window still counts as fitted.
        let is_same = self.matches_options() && !args.asks_to_fit();
        if args.names_a_rule() && (!is_same || self.runner.is_over()) {
            self.restart(cx);
        }
    }

    pub(super) fn game(&self) -> std::cell::Ref<'_, SnakeGame> {
        self.runner.session.view()
    }

    fn matches_options(&self) -> bool {
        let variant = self.game().variant;
        self.options.variant(variant.rules.size) == variant
    }

    fn restart(&mut self, cx: &mut Context) {
        self.runner.replace(new_session(self.options, cx), cx);
    }

    /// Until the first key, a board that was made to fit the window keeps fitting it.
    fn follow_window(&mut self, cx: &mut Context) {
        let wanted = self.options.variant(board_pane::fitted_board(cx.room));
        if self.runner.is_new() && self.matches_options() && wanted != self.game().variant {
            self.restart(cx);
        }
    }

    fn set_options(&mut self, options: Options, cx: &mut Context) {
        let before = std::mem::replace(&mut self.options, options);
        if options != before {
            cx.settings.set(SnakeGame::ID, &options);
        }
        if options != (Options { background: options.background, ..before }) {
            self.restart(cx);
        }
    }

    fn steer(&mut self, key: Key, cx: &mut Context) {
        self.runner.steer(|_| steering::direction_of(key), cx);
    }
}

fn new_session(options: Options, cx: &mut Context) -> Session<SnakeGame> {
    let variant = options.variant(board_pane::fitted_board(cx.room));
    let setup = Setup::random(variant, &mut Dice::seed_from_u64(cx.seed()));
    Session::new(setup, cx.seed())
}

impl GameScreen for SnakeScreen {
    fn new(cx: &mut Context) -> Self {
        let options = cx.settings.get(SnakeGame::ID);
        let runner = GameRunner::new(new_session(options, cx), cx);
        Self { runner, board: BoardPane::new(), options, was_shown: false }
    }

    /// Asks first if the game has points that could still count.
    fn new_game(&mut self, cx: &mut Context) {
        let points = self.game().score();
        if points == 0 || self.runner.is_over() || !self.game().ranked {
            return self.restart(cx);
        }
        let (form, read_level) = dialogs::new_game(self.options.level, points);
        cx.open_form(form, move |screen: &mut Self, answers, cx| {
            screen.options.level = read_level(answers)?;
            cx.settings.set(SnakeGame::ID, &screen.options);
            screen.restart(cx);
            Ok(())
        });
    }

    fn record(&self) -> Ref<'_, Record> {
        self.runner.session.record()
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        self.runner.replace(Session::resume(record, cx.seed())?, cx);
        // A replay can be resumed at any step and any number of times, points and all.
        if self.was_shown && self.game().score() > 0 {
            self.runner.unrank("replay");
        }
        Ok(())
    }

    fn save_delay(&self) -> Duration {
        if self.runner.controls.is_moving() { SAVE_DELAY } else { Duration::ZERO }
    }
}

impl Screen for SnakeScreen {
    fn bindings() -> Vec<Binding<Self>> {
        let is_alive: fn(&Self) -> bool = |screen| !screen.runner.is_over();
        let on_autopilot: fn(&Self) -> bool = |screen| screen.runner.active_autopilot().is_some();
        vec![
            Binding::keyed(keys::MOVE, "steer", Self::steer)
                .when(is_alive)
                .named("←↑↓→")
                .explained("steer; hjkl do too"),
            Binding::keyed(WASD, "steer", Self::steer).when(is_alive).named("wasd").in_help_only(),
            Binding::new(PAUSE, "pause", Self::pause)
                .when(|screen| screen.runner.controls.is_moving()),
            Binding::new(GO, "go", |screen: &mut Self, cx| screen.runner.start(cx))
                .when(is_alive)
                .explained("start or carry on, straight ahead"),
            Binding::new(keys::CONFIRM, "play again", Self::restart)
                .when(|screen| screen.runner.is_over()),
            Binding::new(AUTOPILOT, "autopilot", |screen: &mut Self, cx| {
                screen.runner.start_autopilot(cx)
            })
            .when(|screen| screen.runner.controls.autopilot().is_none() && !screen.runner.is_over())
            .explained("let the autopilot play"),
            Binding::simple(AUTOPILOT, "take back", |screen: &mut Self| {
                screen.runner.controls.stop_autopilot()
            })
            .when(on_autopilot)
            .explained("take the snake back; steering does too"),
            Binding::new(FAST_FORWARD, "faster", |screen: &mut Self, cx| {
                screen.runner.change_speed(1, cx)
            })
            .when(|screen| screen.runner.active_autopilot().is_some_and(|it| !it.is_at_top_speed()))
            .explained("fast-forward the autopilot, more each time"),
            Binding::new(FAST_FORWARD, "slow", |screen: &mut Self, cx| {
                screen.runner.change_speed(isize::MIN, cx)
            })
            .when(on_autopilot)
            .explained("at top speed, go back to the level's speed"),
            Binding::keyed(SPEED, "speed", |screen: &mut Self, key, cx| {
                screen.runner.change_speed(if key == Key::char('-') { -1 } else { 1 }, cx);
            })
            .when(on_autopilot)
            .named("+-")
            .in_help_only()
            .explained("speed the autopilot up, or slow it down"),
            Binding::simple(keys::ANALYSIS, "path", |screen: &mut Self| {
                screen.board.shows_path = !screen.board.shows_path
            })
            .when(on_autopilot)
            .explained("show or hide the autopilot's path"),
            Binding::new(keys::NEW, "new", Self::new_game).explained("new game"),
        ]
    }

    fn help(&self) -> Help {
        let scores = &self.runner.scores.table;
        if scores.is_empty() {
            return Help::new(RULES);
        }
        let rows = scores.iter().map(|score| (score.points.to_string(), score.date.to_string()));
        Help::new(RULES).table("High scores with these options", rows)
    }

    fn options(&self, form: &mut Form) -> Option<OnAccept> {
        let read_options = dialogs::add_options(form, self.options);
        Some(OnAccept::new(move |screen: &mut Self, answers, cx| {
            screen.set_options(read_options(answers)?, cx);
            Ok(())
        }))
    }
}

impl Component for SnakeScreen {
    fn minimum_size(&self) -> Size {
        board_pane::room_for(self.game().snake.size())
    }

    fn too_small_advice(&self) -> &'static str {
        match self.options.size {
            BoardSize::Fit => "Press n for a new game that fits.",
            BoardSize::Fixed(_) => "Press o to choose a smaller board.",
        }
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        self.board.draw(painter, area, &self.runner, self.options.background);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Input::Mouse(Mouse { click: Click::Left, at }) = *input else { return };
        if self.runner.is_over() {
            if self.board.play_again.contains(at) {
                self.restart(cx);
            }
        } else if self.board.viewport.frame().contains(at) {
            let offset = self.board.viewport.offset(self.game().snake.head(), at);
            self.runner.steer(|heading| steering::turn_towards(offset, heading), cx);
        }
    }
}

impl Lifecycle for SnakeScreen {
    fn update(&mut self, cx: &mut Context) {
        self.follow_window(cx);
        self.runner.update(cx);
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        self.runner.controls.deadline()
    }

    fn show(&mut self, _: &mut Context) {
        self.was_shown = true;
    }

    fn pause(&mut self, _: &mut Context) {
        self.runner.controls.pause();
    }
}
