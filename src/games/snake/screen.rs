//! The Snake tab: which game is in it, and the start of each.

mod autopilot;
mod battle_pane;
mod battle_runner;
mod bindings;
mod board_pane;
mod controls;
mod launch;
mod motion;
mod new_game;
mod option_fields;
mod referee;
mod runner;
mod scenes;
mod score_tables;
mod scores;
mod solo_pane;
mod sounds;
mod steering;
mod table;
mod viewport;

use std::cell::Ref;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use ratatui::layout::{Rect, Size};

use super::battle::BattleSetup;
use super::game::SnakeGame;
use super::options::{BoardSize, Options};
use super::rules::arena;
use super::setup::Setup;
use super::stage::Campaign;
use crate::runtime::{Click, Input, Key, Mouse};
use crate::screen::{
    Binding, BoundScreen, Component, Context, GameScreen, Help, Lifecycle, OnAccept, Screen,
};
use crate::session::{Dice, Game, Record, Session};
use crate::text::FileError;
use crate::ui::{Form, Painter};
use battle_runner::BattleRunner;
use board_pane::BoardPane;
pub use launch::launch;
use runner::GameRunner;
use score_tables::ScoreTables;
pub use table::BattleTable;

const SAVE_DELAY: Duration = Duration::from_secs(1);

pub struct SnakeScreen {
    play: Play,
    board: BoardPane,
    options: Options,
    /// A record that arrives before the tab is shown is the saved game. A later one is a copy.
    was_shown: bool,
}

/// The game in the tab.
enum Play {
    Solo(GameRunner),
    Battle(BattleRunner),
}

/// The kinds of game, as the player chooses between them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Arcade,
    Stages,
    Battle,
    Classic,
}

/// A game to start. The options say the rest.
enum NewGame {
    Arcade,
    Stages(Campaign),
    Battle(BattleSetup),
    Classic,
}

impl Play {
    fn new(game: NewGame, options: Options, cx: &mut Context) -> Self {
        let dice = &mut Dice::seed_from_u64(cx.seed());
        let setup = match game {
            NewGame::Arcade => Setup::random(options.arcade(), dice),
            NewGame::Stages(campaign) => Setup::of_campaign(campaign, dice),
            NewGame::Classic => {
                Setup::random(options.variant(board_pane::fitted_board(cx.room)), dice)
            }
            NewGame::Battle(setup) => {
                return Self::Battle(BattleRunner::new(Session::new(setup, cx.seed()), cx));
            }
        };
        Self::Solo(GameRunner::new(Session::new(setup, cx.seed()), cx))
    }
}

impl SnakeScreen {
    fn with_play(play: Play, cx: &mut Context) -> Self {
        let options = cx.settings.get(SnakeGame::ID);
        Self { play, board: BoardPane::new(), options, was_shown: false }
    }

    #[cfg(test)]
    pub(super) fn game(&self) -> Ref<'_, SnakeGame> {
        self.solo().expect("this is a battle").session.view()
    }

    #[cfg(test)]
    pub(super) fn battle(&self) -> Ref<'_, super::battle::Battle> {
        let Play::Battle(runner) = &self.play else { panic!("this is no battle") };
        runner.session.view()
    }

    fn solo(&self) -> Option<&GameRunner> {
        if let Play::Solo(runner) = &self.play { Some(runner) } else { None }
    }

    fn with_solo(&mut self, act: impl FnOnce(&mut GameRunner)) {
        if let Play::Solo(runner) = &mut self.play {
            act(runner);
        }
    }

    fn mode(&self) -> Mode {
        match self.solo().map(|runner| runner.session.view()) {
            None => Mode::Battle,
            Some(game) if game.campaign.is_some() => Mode::Stages,
            Some(game) if game.variant.is_arcade() => Mode::Arcade,
            Some(_) => Mode::Classic,
        }
    }

    fn is_at_table(&self) -> bool {
        matches!(&self.play, Play::Battle(runner) if runner.is_at_table())
    }

    fn is_over(&self) -> bool {
        match &self.play {
            Play::Solo(runner) => runner.is_over(),
            Play::Battle(runner) => runner.is_over(),
        }
    }

    fn is_moving(&self) -> bool {
        match &self.play {
            Play::Solo(runner) => runner.controls.is_moving(),
            Play::Battle(runner) => runner.is_moving(),
        }
    }

    /// Whether this is the classic game that the options ask for, whichever window it fitted.
    fn has_classic_options(&self) -> bool {
        let variant = self.solo().map(|runner| runner.session.view().variant);
        self.mode() == Mode::Classic
            && variant.is_some_and(|it| self.options.variant(it.rules.size) == it)
    }

    fn start(&mut self, game: NewGame, cx: &mut Context) {
        self.play = Play::new(game, self.options, cx);
    }

    fn start_with(&mut self, options: Options, game: NewGame, cx: &mut Context) {
        self.keep_options(options, cx);
        self.start(game, cx);
    }

    fn play_again(&mut self, cx: &mut Context) {
        let game = match &self.play {
            Play::Battle(runner) => NewGame::Battle(runner.session.view().setup()),
            Play::Solo(runner) => match &runner.session.view().campaign {
                Some(campaign) => NewGame::Stages(campaign.again()),
                None if self.mode() == Mode::Arcade => NewGame::Arcade,
                None => NewGame::Classic,
            },
        };
        self.start(game, cx);
    }

    /// Until the first key, a board that was made to fit the window keeps fitting it.
    fn follow_window(&mut self, cx: &mut Context) {
        let wanted = self.options.variant(board_pane::fitted_board(cx.room));
        let differs =
            |runner: &GameRunner| runner.is_new() && runner.session.view().variant != wanted;
        if self.has_classic_options() && self.solo().is_some_and(differs) {
            self.start(NewGame::Classic, cx);
        }
    }

    fn keep_options(&mut self, options: Options, cx: &mut Context) {
        if std::mem::replace(&mut self.options, options) != options {
            cx.settings.set(SnakeGame::ID, &options);
        }
    }

    /// New rules start a new game. A campaign or a battle keeps its own speed.
    fn set_options(&mut self, options: Options, cx: &mut Context) {
        let before = self.options;
        self.keep_options(options, cx);
        if !options.has_classic_rules_of(before) {
            self.start(NewGame::Classic, cx);
        } else if options.arcade() != before.arcade()
            && matches!(self.mode(), Mode::Arcade | Mode::Classic)
        {
            self.play_again(cx);
        }
    }

    fn steer(&mut self, key: Key, cx: &mut Context) {
        match &mut self.play {
            Play::Solo(runner) => runner.steer(|_| steering::direction_of(key), cx),
            Play::Battle(runner) => runner.press(key, cx),
        }
    }

    fn go(&mut self, cx: &mut Context) {
        match &mut self.play {
            Play::Solo(runner) => runner.start(cx),
            Play::Battle(runner) => runner.start(cx),
        }
    }

    fn show_scores(&mut self, cx: &mut Context) {
        if !self.solo().is_some_and(|runner| runner.has_just_stopped(cx.now)) {
            let current = self.solo().map(|runner| scores::table_of(&runner.session.view()));
            BoundScreen::new(ScoreTables::new(current.as_deref(), cx)).push(cx);
        }
    }
}

impl GameScreen for SnakeScreen {
    fn new(cx: &mut Context) -> Self {
        let options = cx.settings.get(SnakeGame::ID);
        Self::with_play(Play::new(NewGame::Arcade, options, cx), cx)
    }

    fn new_game(&mut self, cx: &mut Context) {
        new_game::ask(self, cx);
    }

    fn record(&self) -> Ref<'_, Record> {
        match &self.play {
            Play::Solo(runner) => runner.session.record(),
            Play::Battle(runner) => runner.session.record(),
        }
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        if BattleSetup::is_in(record.setup()) {
            self.play = Play::Battle(BattleRunner::new(Session::resume(record, cx.seed())?, cx));
            return Ok(());
        }
        let mut runner = GameRunner::new(Session::resume(record, cx.seed())?, cx);
        // A replay can be resumed at any step and any number of times, points and all.
        if self.was_shown && runner.session.view().score() > 0 {
            runner.unrank("replay");
        }
        self.play = Play::Solo(runner);
        Ok(())
    }

    fn save_delay(&self) -> Duration {
        if self.is_moving() { SAVE_DELAY } else { Duration::ZERO }
    }
}

impl Screen for SnakeScreen {
    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        bindings::help(self)
    }

    fn options(&self, form: &mut Form) -> Option<OnAccept> {
        let read_options = option_fields::add(form, self.options, self.is_at_table());
        Some(OnAccept::new(move |screen: &mut Self, answers, cx| {
            screen.set_options(read_options(answers)?, cx);
            Ok(())
        }))
    }
}

impl Component for SnakeScreen {
    fn minimum_size(&self) -> Size {
        board_pane::room_for(self.solo().map_or(arena::SIZE, |it| it.session.view().snake.size()))
    }

    fn too_small_advice(&self) -> &'static str {
        match (self.mode(), self.options.size) {
            _ if self.is_at_table() => "",
            (Mode::Classic, BoardSize::Fit) => "Press n for a new game that fits.",
            (Mode::Classic, BoardSize::Fixed(_)) => "Press o to choose a smaller board.",
            _ => "Press n for a classic game, which can be smaller.",
        }
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let (board, background) = (&mut self.board, self.options.background);
        match &self.play {
            Play::Solo(runner) => solo_pane::draw(board, painter, area, runner, background),
            Play::Battle(runner) => battle_pane::draw(board, painter, area, runner, background),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Input::Mouse(Mouse { click: Click::Left, at }) = *input else { return };
        let viewport = self.board.viewport;
        let towards = |head, heading| steering::turn_towards(viewport.offset(head, at), heading);
        if self.is_over() {
            if self.board.play_again.contains(at) && !self.is_at_table() {
                self.play_again(cx);
            }
        } else if viewport.frame().contains(at) {
            match &mut self.play {
                Play::Solo(runner) if runner.session.view().is_at_break() => runner.start(cx),
                Play::Solo(runner) => {
                    let head = runner.session.view().snake.head();
                    runner.steer(|heading| towards(head, heading), cx);
                }
                Play::Battle(runner) => runner.steer(runner.seats.last().copied(), towards, cx),
            }
        }
    }
}

impl Lifecycle for SnakeScreen {
    fn update(&mut self, cx: &mut Context) {
        self.follow_window(cx);
        match &mut self.play {
            Play::Solo(runner) => runner.update(cx),
            Play::Battle(runner) => runner.update(cx),
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        match &self.play {
            Play::Solo(runner) => runner.controls.deadline(),
            Play::Battle(runner) => runner.deadline(now),
        }
    }

    fn show(&mut self, _: &mut Context) {
        self.was_shown = true;
    }

    fn pause(&mut self, _: &mut Context) {
        match &mut self.play {
            Play::Solo(runner) => runner.controls.pause(),
            Play::Battle(runner) => runner.referee.borrow_mut().pause(),
        }
    }
}
