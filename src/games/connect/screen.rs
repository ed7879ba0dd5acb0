//! The Connect 4 tab.

mod animation;
mod bindings;
mod board_pane;
mod dialogs;
mod draws;
mod engine;
mod evaluations;
mod files;
mod import;
mod panels;
mod preferences;
mod score;
mod table;

use std::cell::Ref;
use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::computer::Level;
use super::game::{self, Command, ConnectGame, Event};
use super::rules::{Board, MovesError, Rules, column_named, symbols};
use super::setup::{Player, Setup};
use crate::controller::{Controller, ExportDialog, ImportDialog, PlayError, TurnEvent, TurnScreen};
use crate::runtime::{Input, Sound};
use crate::screen::{Binding, Component, Context, GameScreen, Help, Lifecycle, OnAccept, Screen};
use crate::session::{Game, Record, Session, SessionHandle};
use crate::text::FileError;
use crate::ui::{Form, Painter};
use animation::DropAnimation;
use board_pane::BoardPane;
use preferences::Preferences;
use score::MatchScore;

const RULES: &str = "Take turns to drop a disc into a column. The first to make a line across, down or \
    on a diagonal wins, and a full grid is a draw. The classic game is four in a row between two \
    players; a new game can have lines of three to six, a third player and a larger grid.\n\n\
    With three, only the player just before a threat has to block it. The other is free to build.\n\n\
    The analysis says what each column leads to with best play. \"Wins in 3\" means with your third \
    disc from now, and \"loses in 3\" means to an opponent's third. When the end is near, numbers on \
    the board show how it goes. Outside the classic game, a column whose result is not proven shows \
    the share of the point that it can expect.\n\n\
    Paste a move string such as 4453 to set up that position.";

pub struct ConnectScreen {
    controller: Controller<ConnectGame>,
    board: BoardPane,
    score: MatchScore,
    preferences: Preferences,
    /// Why the last key did nothing.
    refusal: Option<PlayError<game::PlayError>>,
}

impl ConnectScreen {
    /// Follows the command line. A game in progress is carried on, unless other rules are named.
    pub fn launch(&mut self, rules: Option<Rules>, cx: &mut Context) {
        let present = self.game().setup.rules;
        let in_progress = !self.game().moves.is_empty() && !self.game().is_over();
        let keep = match rules {
            Some(rules) => in_progress && rules == present,
            None => in_progress || present == Rules::CLASSIC,
        };
        if !keep && !self.is_at_table() {
            self.start(self.preferences.against_computers(rules.unwrap_or(Rules::CLASSIC)), cx);
        }
    }

    fn with_controller(
        controller: Controller<ConnectGame>,
        preferences: Preferences,
        cx: &Context,
    ) -> Self {
        let score = MatchScore::load(&controller.game(), cx);
        let board = BoardPane::new(controller.game().size());
        Self { controller, board, score, preferences, refusal: None }
    }

    fn game(&self) -> Ref<'_, ConnectGame> {
        self.controller.game()
    }

    fn start(&mut self, setup: Setup, cx: &mut Context) {
        self.board.centre_cursor();
        self.replace(Session::new(setup, 0), cx);
    }

    /// Starts a game from the position after `moves`. If one is illegal, nothing changes.
    fn start_from(
        &mut self,
        setup: Setup,
        moves: &str,
        cx: &mut Context,
    ) -> Result<(), MovesError> {
        Board::from_moves(setup.rules, moves)?;
        let setup = Setup { is_practice: !moves.is_empty(), ..setup };
        let mut session = Session::<ConnectGame>::new(setup, 0);
        let size = setup.rules.size();
        for column in symbols(moves, size).flat_map(|name| column_named(name, size)) {
            if session.play(session.game().acting_seat(), &Command::Drop(column)).is_err() {
                break;
            }
        }
        self.replace(session, cx);
        Ok(())
    }

    fn replace(&mut self, session: Session<ConnectGame>, cx: &mut Context) {
        self.controller.replace(session, cx);
        self.show_event(TurnEvent::Replaced, cx);
    }

    fn play_again(&mut self, cx: &mut Context) {
        let mut setup = Setup { is_practice: false, ..self.game().setup };
        if self.preferences.take_turns() {
            setup.first = setup.colour(1);
        }
        self.start(setup, cx);
    }

    fn drop_disc(&mut self, column: usize, cx: &mut Context) {
        self.board.aim(column);
        if let Some(Err(refusal)) = self.control(cx, |controller, cx| controller.play(column, cx)) {
            if matches!(refusal, PlayError::Refused(_)) {
                cx.sound(Sound::REFUSED);
            }
            self.refusal = Some(refusal);
        }
    }
}

impl TurnScreen for ConnectScreen {
    type Game = ConnectGame;

    const IMPORT: ImportDialog<Self> = files::IMPORT;
    const EXPORT: ExportDialog<Self> = files::EXPORT;

    fn controller(&self) -> Option<&Controller<ConnectGame>> {
        Some(&self.controller)
    }

    fn controller_mut(&mut self) -> Option<&mut Controller<ConnectGame>> {
        Some(&mut self.controller)
    }

    fn show_event(&mut self, event: TurnEvent<ConnectGame>, cx: &mut Context) {
        let game = self.controller.game();
        match event {
            TurnEvent::Hint(column) => {
                self.board.cursor = column;
                return;
            }
            TurnEvent::Played(events) | TurnEvent::Redone(events) => {
                if game.resigned.is_none() {
                    self.board.falling = DropAnimation::of_last_disc(&game, cx);
                }
                if !self.is_at_table()
                    && events.iter().any(|event| matches!(event, Event::Won(_) | Event::Drawn))
                {
                    self.score.count(&game, cx);
                }
            }
            TurnEvent::Undone(_) => self.board.falling = None,
            TurnEvent::Replaced => {
                self.board.reset(game.size());
                self.score = MatchScore::load(&game, cx);
            }
        }
        self.refusal = None;
    }

    fn set_analysis(&mut self, on: bool, cx: &mut Context) {
        self.controller.settings.analysis = on;
        self.preferences.analysis = on;
        self.preferences.save(cx);
    }
}

impl GameScreen for ConnectScreen {
    fn new(cx: &mut Context) -> Self {
        let preferences = Preferences::load(cx);
        let session = Session::new(preferences.setup(Rules::CLASSIC), 0);
        let controller =
            Controller::new(SessionHandle::new(session), preferences.search_settings(), cx);
        Self::with_controller(controller, preferences, cx)
    }

    fn new_game(&mut self, cx: &mut Context) {
        dialogs::ask_for_game(self, cx);
    }

    fn record(&self) -> Ref<'_, Record> {
        self.controller.record()
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        self.replace(Session::resume(record, 0)?, cx);
        Ok(())
    }
}

impl Screen for ConnectScreen {
    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        Help::new(RULES)
            .table("Players", Player::all().map(|player| (player.name(), about(player))))
    }

    fn options(&self, form: &mut Form) -> Option<OnAccept> {
        Some(dialogs::add_options(self, form))
    }
}

impl Component for ConnectScreen {
    fn minimum_size(&self) -> Size {
        Size::new(44, 17)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        panels::draw(self, painter, area);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        match input {
            Input::Paste(_) if self.is_at_table() => {}
            Input::Paste(pasted) => {
                if !Self::IMPORT.paste(self, pasted, cx) {
                    cx.sound(Sound::REFUSED);
                }
            }
            Input::Mouse(mouse) => {
                if let Some(column) = self.board.mouse(*mouse) {
                    self.drop_disc(column, cx);
                }
            }
            Input::Key(_) => {}
        }
    }
}

impl Lifecycle for ConnectScreen {
    fn update(&mut self, cx: &mut Context) {
        self.board.update(cx);
        let is_falling = self.board.falling.is_some();
        self.control(cx, |controller, cx| controller.update(is_falling, cx));
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        self.board.next_frame(now).or(self.controller.deadline())
    }

    fn skip_animation(&mut self) {
        self.refusal = None;
        self.board.skip_animation();
    }
}

fn about(player: Player) -> &'static str {
    match player {
        Player::Human => "a person at this keyboard",
        Player::Computer(Level::Beginner) => "takes a win when it has one, and otherwise guesses",
        Player::Computer(Level::Easy) => "also blocks a win in one",
        Player::Computer(Level::Medium) => "looks a little way ahead",
        Player::Computer(Level::Hard) => "sees most traps, and sets them",
        Player::Computer(Level::Perfect) => {
            "never errs in the classic game; under other rules, it searches longest"
        }
    }
}

#[cfg(test)]
mod tests;
