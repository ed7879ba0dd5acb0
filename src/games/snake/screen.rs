//! The Snake tab.

mod handover;
mod motion;
mod panels;
mod pilot;
mod sounds;
mod steering;

use std::time::{Duration, Instant};

use rand::SeedableRng;
use ratatui::layout::{Rect, Size};

use super::cli::Args;
use super::game::{SnakeGame, UNRANKED};
use super::options::{BoardSize, Options};
use super::setup::Variant;
use super::view::Viewport;
use super::{Direction, Step};
use crate::app::{Binding, Context, Help, Screen, keys};
use crate::runtime::{Click, Input, Key, Mouse, Sound};
use crate::screen::{Component, GameScreen, Lifecycle, OnAccept, RecordRef};
use crate::session::{Dice, FileError, Game, Record, Session};
use crate::store::Score;
use crate::ui::{Answers, Form, Painter};
use motion::Motion;
use pilot::Pilot;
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
const SAVE_DELAY: Duration = Duration::from_secs(1);

pub struct SnakeScreen {
    session: Session<SnakeGame>,
    options: Options,
    /// `None` while the snake stands still.
    motion: Option<Motion>,
    /// `None` while the player steers.
    pilot: Option<Pilot>,
    shows_path: bool,
    /// The table for the game's variant, and the place in it that the game has just taken.
    scores: Vec<Score>,
    place: Option<usize>,
    viewport: Viewport,
    /// Where the result offers another game.
    again: Rect,
    /// A record that arrives before the tab is shown is the saved game. A later one is a copy.
    was_shown: bool,
}

impl SnakeScreen {
    pub(super) fn launch(&mut self, args: &Args, cx: &mut Context) {
        self.options = args.over(self.options);
        // A board that fitted an earlier window still counts as fitted.
        let wanted = self.options.variant(self.game().snake.size());
        let is_same = wanted == self.game().variant && !args.asks_to_fit();
        if args.names_a_rule() && (!is_same || self.is_over()) {
            self.new_game(cx);
        }
    }

    pub(super) fn game(&self) -> &SnakeGame {
        self.session.game()
    }

    fn is_over(&self) -> bool {
        self.game().snake.ending().is_some()
    }

    fn is_fresh(&self) -> bool {
        self.motion.is_none() && self.session.record().is_empty()
    }

    fn new_game(&mut self, cx: &mut Context) {
        self.replace(deal(&self.options, cx), cx);
    }

    /// A slip of the finger must not end a run whose points could still count.
    fn ask_for_game(&mut self, cx: &mut Context) {
        let points = self.game().score();
        if points == 0 || self.is_over() || !self.game().ranked {
            return self.new_game(cx);
        }
        let form = Form::new("New game", "start")
            .number("Level", self.options.level.get(), 1..=10)
            .note(format!("The {points} points of the present game will set no high score."));
        cx.ask(form, |screen: &mut Self, answers, cx| {
            screen.options.level = (answers.number("Level") as i64).try_into()?;
            cx.settings.set(SnakeGame::ID, &screen.options);
            screen.new_game(cx);
            Ok(())
        });
    }

    fn replace(&mut self, session: Session<SnakeGame>, cx: &mut Context) {
        (self.session, self.motion, self.pilot, self.place) = (session, None, None, None);
        self.scores = read_scores(&self.game().variant, cx);
    }

    /// Until the first key, a board that was made to fit the window keeps fitting it.
    fn follow_window(&mut self, cx: &mut Context) {
        let variant = self.game().variant;
        let is_from_options = self.options.variant(variant.rules.size) == variant;
        let wanted = self.options.variant(panels::fitted_board(cx.room));
        if self.is_fresh() && is_from_options && wanted != variant {
            self.new_game(cx);
        }
    }

    fn go(&mut self, cx: &Context) -> &mut Motion {
        let SnakeGame { snake, variant, .. } = self.session.game();
        let beat = self.pilot.as_ref().and_then(Pilot::frame_time).unwrap_or(variant.step_time());
        self.motion.get_or_insert_with(|| Motion::new(snake.heading(), beat, cx.now))
    }

    fn unrank(&mut self, reason: &str) {
        if self.game().ranked {
            // Refused only when the game is over, and then there is no score left to enter.
            let _ = self.session.play_text(&format!("{UNRANKED} {reason}"));
        }
    }

    fn step(&mut self, direction: Direction, cx: &mut Context) {
        let length = self.game().snake.length();
        if self.session.play_text(direction.name()).is_err() {
            self.motion = None;
        } else if let Some(ending) = self.game().snake.ending() {
            self.motion = None;
            self.enter_score(cx);
            cx.sound(match ending {
                Step::Won => Sound::WIN,
                _ if self.place == Some(0) => sounds::HIGH_SCORE,
                _ => sounds::CRASH,
            });
        } else if self.game().snake.length() > length
            && !self.pilot.as_ref().is_some_and(Pilot::is_fast)
        {
            cx.sound(sounds::EAT);
        }
    }

    fn enter_score(&mut self, cx: &mut Context) {
        let (variant, points) = (self.game().variant, self.game().score());
        if self.game().ranked && points > 0 {
            let entered = cx.store.add_score(SnakeGame::ID, &variant.to_string(), points);
            self.place = entered.inspect_err(|problem| cx.report_unsaved(problem)).ok().flatten();
            self.scores = read_scores(&variant, cx);
        }
    }
}

fn deal(options: &Options, cx: &mut Context) -> Session<SnakeGame> {
    let variant = options.variant(panels::fitted_board(cx.room));
    let setup = variant.deal(&mut Dice::seed_from_u64(cx.seed()));
    Session::from_text(&setup, cx.seed()).expect("a setup dealt by the rules is valid")
}

fn read_scores(variant: &Variant, cx: &mut Context) -> Vec<Score> {
    let scores = cx.store.scores(SnakeGame::ID, &variant.to_string());
    scores.inspect_err(|problem| cx.report(problem)).unwrap_or_default()
}

impl SnakeScreen {
    fn set_options(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let options = Options::from_answers(answers)?;
        let before = std::mem::replace(&mut self.options, options);
        if options != before {
            cx.settings.set(SnakeGame::ID, &options);
        }
        if options != (Options { background: options.background, ..before }) {
            self.new_game(cx);
        }
        Ok(())
    }

    fn legacy_options(&self, form: Form) -> Form {
        self.options.add_fields(form)
    }
}

impl GameScreen for SnakeScreen {
    fn new(cx: &mut Context) -> Self {
        let options = cx.settings.get(SnakeGame::ID);
        let session = deal(&options, cx);
        let scores = read_scores(&session.game().variant, cx);
        let (motion, pilot, place, viewport, again, was_shown) = Default::default();
        Self {
            session,
            options,
            motion,
            pilot,
            shows_path: true,
            scores,
            place,
            viewport,
            again,
            was_shown,
        }
    }

    fn new_game(&mut self, cx: &mut Context) {
        self.ask_for_game(cx);
    }

    fn record(&self) -> RecordRef<'_> {
        Box::new(self.session.record())
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        self.replace(Session::resume(record, cx.seed())?, cx);
        // A replay can be taken up at any step and any number of times, points and all.
        if self.was_shown && self.game().score() > 0 {
            self.unrank("replay");
        }
        Ok(())
    }

    fn save_delay(&self) -> Duration {
        if self.motion.is_some() { SAVE_DELAY } else { Duration::ZERO }
    }
}

impl Screen for SnakeScreen {
    fn bindings() -> Vec<Binding<Self>> {
        let is_alive: fn(&Self) -> bool = |screen| !screen.is_over();
        let mut bindings = vec![
            Binding::keyed(keys::MOVE, "steer", Self::steer)
                .when(is_alive)
                .named("←↑↓→")
                .explained("steer; hjkl do too"),
            Binding::keyed(WASD, "steer", Self::steer).when(is_alive).named("wasd").in_help_only(),
            Binding::new(PAUSE, "pause", Self::pause).when(|screen| screen.motion.is_some()),
            Binding::new(GO, "go", |screen: &mut Self, cx| _ = screen.go(cx))
                .when(is_alive)
                .explained("start or carry on, straight ahead"),
            Binding::new(keys::CONFIRM, "play again", Self::new_game).when(Self::is_over),
        ];
        bindings.extend(Self::pilot_bindings());
        bindings.push(Binding::new(keys::NEW, "new", Self::ask_for_game).explained("new game"));
        bindings
    }

    fn help(&self) -> Help {
        let rows =
            self.scores.iter().map(|score| (score.points.to_string(), score.date.to_string()));
        match self.scores.is_empty() {
            true => Help::new(RULES),
            false => Help::new(RULES).table("High scores with these options", rows),
        }
    }

    fn options(&self, form: &mut Form) -> Option<OnAccept> {
        form.update(|form| self.legacy_options(form));
        Some(OnAccept::new(|screen: &mut Self, answers, cx| Ok(screen.set_options(answers, cx)?)))
    }
}

impl Component for SnakeScreen {
    fn minimum_size(&self) -> Size {
        panels::room_for(self.game().snake.size())
    }

    fn too_small_advice(&self) -> &'static str {
        match self.options.size {
            BoardSize::Fit => "Press n for a new game that fits.",
            BoardSize::Fixed(_) => "Press o to choose a smaller board.",
        }
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        panels::draw(self, painter, area);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Input::Mouse(Mouse { click: Click::Left, at }) = *input else { return };
        match self.is_over() {
            true if self.again.contains(at) => self.new_game(cx),
            false if self.viewport.frame().contains(at) => self.steer_towards(at, cx),
            _ => {}
        }
    }
}

impl Lifecycle for SnakeScreen {
    fn update(&mut self, cx: &mut Context) {
        self.follow_window(cx);
        if let Some(direction) = self.motion.as_mut().and_then(|motion| motion.take_step(cx.now)) {
            match self.pilot {
                Some(_) => self.drive(cx),
                None => self.step(direction, cx),
            }
        }
    }

    fn deadline(&self, _: Instant) -> Option<Instant> {
        self.motion.as_ref().map(Motion::due)
    }

    fn show(&mut self, _: &mut Context) {
        self.was_shown = true;
    }

    fn pause(&mut self, _: &mut Context) {
        self.motion = None;
    }
}
