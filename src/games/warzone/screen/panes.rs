//! All the panes of the tab: which have the input, and how they follow the game.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;

use super::action::{Action, Buttons};
use super::console_pane::ConsolePane;
use super::layout::{Areas, PROMPT_ROWS};
use super::map_pane::{MapPane, Overlay};
use super::order_entry::OrderEntry;
use super::playback::{Playback, PlaybackState};
use super::prompt::{PromptBar, Topic};
use super::setup_pane::SetupPane;
use super::sidebar::{Sidebar, SidebarProps};
use super::tournament::TournamentBar;
use super::{diagram, results};
use crate::games::warzone::engine::{DealtGame, Engine};
use crate::games::warzone::machine::State;
use crate::games::warzone::notation::{OrderKind, Verb};
use crate::screen::Context;
use crate::text::Note;
use crate::ui::Painter;

/// What the tab shows. A playback runs first, whatever the mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Title,
    Normal,
    /// The keyboard is changing hands, so nobody's secrets show.
    Handover,
    /// The results of a finished game cover the map.
    Results,
}

pub struct Panes {
    pub mode: Mode,
    pub console: ConsolePane,
    /// `None` until the territories are dealt, while `setup` shows.
    pub map: Option<MapPane>,
    pub prompt: PromptBar,
    pub playback: PlaybackState,
    pub tournament: Option<TournamentBar>,
    setup: SetupPane,
    pub sidebar: Sidebar,
    pub buttons: Buttons,
}

impl Panes {
    pub fn new(cx: &Context) -> Self {
        Self {
            mode: Mode::Title,
            console: ConsolePane::new(cx),
            map: None,
            prompt: PromptBar::default(),
            playback: PlaybackState::Idle,
            tournament: None,
            setup: SetupPane::default(),
            sidebar: Sidebar::default(),
            buttons: Buttons::default(),
        }
    }

    /// Starts afresh for a game that has just been opened, with its public `output`.
    pub fn open(&mut self, engine: &Engine, output: impl IntoIterator<Item = Note>, cx: &Context) {
        self.console.reset(output);
        self.prompt.message = None;
        self.map = None;
        self.playback = PlaybackState::Idle;
        self.refresh(engine, cx);
        self.hand_over(engine);
        if engine.state() == State::Start {
            self.mode = Mode::Title;
        }
    }

    /// Catches up with a change to the game.
    pub fn refresh(&mut self, engine: &Engine, cx: &Context) {
        self.prompt.invalidate();
        self.setup.invalidate();
        self.mode = if engine.winner().is_some() { Mode::Results } else { Mode::Normal };
        if let (None, Some(table)) = (&self.map, engine.dealt_game()) {
            self.map = Some(MapPane::new(table, Areas::in_game(cx.room.into()).map, &cx.theme));
        }
    }

    /// Drops what the last player at the keyboard left on screen.
    pub fn hand_over(&mut self, engine: &Engine) {
        self.console.forget_secrets();
        let Some((map, table)) = self.map.as_mut().zip(engine.dealt_game()) else { return };
        // The camera follows the orders, so it would tell where they were.
        map.reset(table);
        if engine.state().is_in_turn() && table.is_hot_seat() {
            self.mode = Mode::Handover;
        }
    }

    pub fn shows_results(&self) -> bool {
        self.mode == Mode::Results && !self.playback.is_running()
    }

    /// Whether the keys go to the map.
    pub fn is_on_map(&self) -> bool {
        let is_covered = self.mode == Mode::Handover || self.shows_results();
        self.map.is_some() && !self.console.is_focused() && !is_covered
    }

    /// The order being entered, if orders can be given on the map now.
    pub fn entry(&self, engine: &Engine) -> Option<OrderEntry> {
        let is_ready = self.is_on_map() && !self.playback.is_running();
        let may_order = is_ready && engine.accepts(Verb::Order(OrderKind::Deploy));
        self.map.as_ref().filter(|_| may_order).map(|map| map.entry)
    }

    /// Moves the playback on. Returns the next turn to watch, once it has run to its end.
    pub fn animate(&mut self, now: Instant) -> Option<Action> {
        let (PlaybackState::Running(playback), Some(map)) = (&mut self.playback, &mut self.map)
        else {
            self.playback = PlaybackState::Idle;
            return None;
        };
        let is_running = playback.play_until(now);
        map.follow(playback);
        if is_running {
            return None;
        }
        self.end_playback()?.auto_advance.then_some(Action::WatchTurns)
    }

    pub fn end_playback(&mut self) -> Option<Box<Playback>> {
        let PlaybackState::Running(mut playback) = std::mem::take(&mut self.playback) else {
            return None;
        };
        self.prompt.message = playback.report.take();
        let map = self.map.as_mut()?;
        map.go_to(map.cursor);
        Some(playback)
    }

    /// Prints a tournament's results once they are there. Setting up a game stops it.
    pub fn poll_tournament(&mut self, engine: &Engine) {
        let Some(tournament) = &self.tournament else { return };
        if engine.state() != State::Start {
            tournament.stop();
        }
        if let Some(results) = tournament.poll() {
            self.console.console.print(results);
            self.tournament = None;
        }
    }

    /// Enter on the map.
    pub fn choose(&mut self, engine: &Engine) -> Option<Action> {
        let table = engine.dealt_game()?;
        if self.entry(engine).is_some() {
            self.map.as_mut()?.choose(table)
        } else if engine.accepts(Verb::Watch) {
            Some(Action::WatchTurns)
        } else if engine.state() == State::ExecuteOrders {
            Some(Action::Run(if table.war.queue().len() == 0 { "endturn" } else { "execorder" }))
        } else {
            None
        }
    }

    pub fn end_turn(&mut self, engine: &Engine) -> Option<Action> {
        match self.entry(engine) {
            Some(_) => self.map.as_mut()?.end_turn(engine.dealt_game()?),
            None => Some(Action::FinishOrders),
        }
    }

    /// Moves the selected order to another place in the list.
    pub fn move_order(&self, to: usize, engine: &Engine) -> Option<Action> {
        let OrderEntry::EditingList(from) = self.entry(engine)? else { return None };
        (from != to && to < engine.dealt_game()?.listed().len())
            .then_some(Action::MoveOrder { from, to })
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, engine: &Engine) {
        self.buttons = Buttons::default();
        let areas = match engine.dealt_game() {
            Some(table) => self.draw_game(painter, area, engine, table),
            None => self.setup.draw(painter, area, engine, self.mode == Mode::Title),
        };
        let playback = self.playback.running();
        let state = if playback.is_some() { State::ExecuteOrders } else { engine.state() };
        if !areas.diagram.is_empty() {
            let inside = painter.text_panel(areas.diagram, "State", false);
            diagram::draw(painter, inside, state);
        }

        let most = areas.console.bottom() - area.y - PROMPT_ROWS;
        let (console, prompt) = areas.console_and_prompt(self.console.height(areas.console, most));
        painter.fill(console, Style::new());
        painter.fill(prompt, Style::new());
        let topic = match (playback, &self.map) {
            (Some(playback), _) => Topic::Playback(playback),
            _ if self.mode == Mode::Handover => Topic::Handover,
            (_, Some(map)) if self.is_on_map() => {
                Topic::Map { cursor: map.cursor, entry: self.entry(engine) }
            }
            _ => Topic::Console { is_focused: self.console.is_focused() },
        };
        let lines = prompt.inner(Margin::new(1, 0));
        match &self.tournament {
            Some(bar) => bar.draw(painter, Rect { y: lines.y + 1, height: 1, ..lines }),
            None => self.prompt.draw(painter, lines, engine, topic, &mut self.buttons),
        }
        self.console.draw(painter, console, playback.map_or(0, |playback| playback.spoilers));
        if areas.diagram.is_empty() {
            let [_, line, _] = Layout::horizontal([Length(12), Fill(1), Length(2)]).areas(console);
            diagram::draw_line(painter, Rect { height: 1, ..line }, state);
        }
        if self.shows_results() {
            results::draw(
                painter,
                Rect { height: prompt.y - area.y, ..prompt.union(areas.map) },
                engine,
            );
        }
    }

    fn draw_game(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        engine: &Engine,
        table: &DealtGame,
    ) -> Areas {
        let (areas, entry) = (Areas::in_game(area), self.entry(engine));
        let overlay = match self.playback.running() {
            Some(playback) => Overlay::Playback(playback),
            None if self.mode == Mode::Handover => Overlay::Nothing,
            None if self.is_on_map() => Overlay::OrdersAndCursor,
            None => Overlay::Orders,
        };
        if let Some(map) = &mut self.map {
            map.draw(painter, areas.map, table, overlay);
            let props = SidebarProps { engine, table, cursor: map.cursor, entry, overlay };
            self.sidebar.draw(painter, &areas, &props, &mut self.buttons);
        }
        areas
    }
}
