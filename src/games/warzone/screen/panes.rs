//! All the panes of the tab: which have the input, and how they follow the game.

use std::time::Instant;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;

use super::action::{Action, Buttons};
use super::console_pane::ConsolePane;
use super::layout::{Areas, PROMPT_ROWS};
use super::map_pane::MapPane;
use super::order_entry::OrderEntry;
use super::playback::{Playback, PlaybackState};
use super::prompt::{PromptBar, Topic};
use super::scene::Overlay;
use super::seat_view::SeatView;
use super::setup_pane::SetupPane;
use super::sidebar::{Sidebar, SidebarProps};
use super::tournament::TournamentBar;
use super::turn_time::Countdown;
use super::tutorial::Tutorial;
use super::{diagram, neighbours, results};
use crate::games::warzone::engine::{Event, GameView, View};
use crate::games::warzone::machine::State;
use crate::games::warzone::notation::{Command, OrderKind, Verb};
use crate::games::warzone::rules::PlayerId;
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

/// Who uses this screen.
#[derive(Clone, Copy)]
pub enum Keyboard {
    /// All the humans, in turn. It holds the one who had it last.
    Shared(Option<PlayerId>),
    OneSeat,
}

pub struct Panes {
    keyboard: Keyboard,
    pub mode: Mode,
    pub console: ConsolePane,
    /// `None` until the territories are dealt, while `setup` shows.
    pub map: Option<MapPane>,
    pub prompt: PromptBar,
    pub playback: PlaybackState,
    pub tournament: Option<TournamentBar>,
    pub tutorial: Tutorial,
    /// What is left of the turn's time at a table, while its clock runs.
    pub countdown: Option<Countdown>,
    setup: SetupPane,
    pub sidebar: Sidebar,
    pub buttons: Buttons,
}

impl Panes {
    pub fn new(keyboard: Keyboard, cx: &Context) -> Self {
        Self {
            keyboard,
            mode: Mode::Title,
            console: ConsolePane::new(cx),
            map: None,
            prompt: PromptBar::default(),
            playback: PlaybackState::Idle,
            tournament: None,
            tutorial: Tutorial::load(cx),
            countdown: None,
            setup: SetupPane::default(),
            sidebar: Sidebar::default(),
            buttons: Buttons::default(),
        }
    }

    /// Starts afresh for a game that has just been opened, with its public `output`.
    pub fn open(&mut self, view: View<'_>, output: impl IntoIterator<Item = Note>, cx: &Context) {
        self.console.reset(output);
        self.prompt.message = None;
        self.map = None;
        self.playback = PlaybackState::Idle;
        self.refresh(view, cx);
        self.pass_keyboard(view);
        self.hand_over(view);
        if view.state() == State::Start {
            self.mode = Mode::Title;
        }
    }

    /// Follows a move, and plays back the orders that it ran.
    /// The console's newest `spoilers` lines wait for the playback.
    pub fn show_move(&mut self, view: View<'_>, events: &[Event], spoilers: usize, cx: &Context) {
        // At a table the game may move on before the next person has sat down.
        let stays_covered = view.is_at_table() && self.mode == Mode::Handover;
        self.refresh(view, cx);
        if stays_covered && view.winner().is_none() {
            self.mode = Mode::Handover;
        }
        if let Some(map) = &mut self.map {
            map.entry = OrderEntry::Browsing;
            let ends_picks = |event: &Event| matches!(event, Event::TurnOpened { turn: 1, .. });
            if let Some(game) = view.game().filter(|_| events.iter().any(ends_picks)) {
                map.reset(game);
            }
        }
        if self.pass_keyboard(view) {
            self.hand_over(view);
        }
        if self.mode == Mode::Handover && view.game().is_some_and(GameView::is_fogged) {
            self.playback = PlaybackState::Deferred;
            return;
        }
        if let Some(mut playback) = Playback::of_move(view, events, cx.now) {
            playback.spoilers = spoilers;
            self.playback = PlaybackState::Running(Box::new(playback));
        }
    }

    /// Plays the latest turn back again.
    pub fn replay_turn(&mut self, view: View<'_>, now: Instant) {
        let playback = Playback::of_latest_turn(view, now).map(Box::new);
        self.playback = playback.map_or(PlaybackState::Idle, PlaybackState::Running);
    }

    /// Under fog each player gets a playback of their own, once they have taken the keyboard.
    pub fn start_deferred_playback(&mut self, view: View<'_>, now: Instant) {
        if matches!(self.playback, PlaybackState::Deferred) && self.mode != Mode::Handover {
            self.replay_turn(view, now);
        }
    }

    /// Notes who has a shared keyboard, and says whether it has gone to another person.
    fn pass_keyboard(&mut self, view: View<'_>) -> bool {
        let Keyboard::Shared(holder) = &mut self.keyboard else { return false };
        let last = std::mem::replace(holder, view.game().and_then(GameView::keyboard));
        let is_hot_seat = view.game().is_some_and(GameView::is_hot_seat);
        holder.is_some() && *holder != last && (last.is_some() || is_hot_seat)
    }

    fn refresh(&mut self, view: View<'_>, cx: &Context) {
        self.prompt.invalidate();
        self.setup.invalidate();
        self.mode = if view.winner().is_some() { Mode::Results } else { Mode::Normal };
        if let (None, Some(game)) = (&self.map, view.game()) {
            let areas = Areas::in_game(cx.room.into(), self.console.is_focused());
            self.map = Some(MapPane::new(game, areas.map, &cx.theme));
        }
    }

    /// Drops what the last player at the keyboard left on screen.
    fn hand_over(&mut self, view: View<'_>) {
        self.console.forget_secrets();
        let Some((map, game)) = self.map.as_mut().zip(view.game()) else { return };
        // The camera follows the orders, so it would tell where they were.
        map.reset(game);
        let is_shared = matches!(self.keyboard, Keyboard::Shared(_));
        if is_shared && view.state().is_in_turn() && game.is_hot_seat() {
            self.mode = Mode::Handover;
        }
    }

    /// Hides everything private until the next person at a table's keyboard has sat down.
    pub fn change_seat(&mut self, view: View<'_>) {
        self.hand_over(view);
        self.prompt.message = None;
        self.prompt.invalidate();
        if view.is_taking_orders() {
            self.mode = Mode::Handover;
            self.playback = PlaybackState::Deferred;
        }
    }

    /// Any command closes the title, the results and the handover.
    pub fn begin_command(&mut self) {
        self.mode = Mode::Normal;
        self.console.expect_answer();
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
    pub fn entry(&self, view: View<'_>) -> Option<OrderEntry> {
        let is_ready = self.is_on_map() && !self.playback.is_running();
        let kinds = [OrderKind::Deploy, OrderKind::Pick];
        let may_order = is_ready && kinds.into_iter().any(|kind| view.accepts(Verb::Order(kind)));
        self.map.as_ref().filter(|_| may_order).map(|map| map.entry)
    }

    /// Moves the playback on. Returns the next turn to watch, once it has run to its end.
    pub fn animate(&mut self, now: Instant) -> Option<Action> {
        let (PlaybackState::Running(playback), Some(map)) = (&mut self.playback, &mut self.map)
        else {
            if self.playback.was_skipped() {
                self.playback = PlaybackState::Idle;
            }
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
        let mut playback = self.playback.stop()?;
        self.prompt.message = playback.report.take();
        let map = self.map.as_mut()?;
        map.go_to(map.cursor);
        Some(playback)
    }

    /// Prints a tournament's results once they are there. Setting up a game stops it.
    pub fn poll_tournament(&mut self, view: View<'_>) {
        let Some(tournament) = &self.tournament else { return };
        if view.state() != State::Start {
            tournament.stop();
        }
        if let Some(results) = tournament.poll() {
            self.console.console.print(results);
            self.tournament = None;
        }
    }

    /// Enter on the map.
    pub fn choose(&mut self, view: View<'_>) -> Option<Action> {
        let game = view.game()?;
        if self.entry(view).is_some() {
            self.map.as_mut()?.choose_by_key(SeatView::of(view)?)
        } else if view.accepts(Verb::Watch) {
            Some(Action::WatchTurns)
        } else if view.state() == State::ExecuteOrders {
            Some(Action::Play(if game.queued() == 0 {
                Command::EndTurn
            } else {
                Command::ExecOrder
            }))
        } else {
            None
        }
    }

    pub fn end_turn(&mut self, view: View<'_>) -> Option<Action> {
        match self.entry(view) {
            Some(_) => self.map.as_mut()?.end_turn(SeatView::of(view)?),
            None => Some(Action::finish_orders(view)),
        }
    }

    /// Moves the selected order to another place in the list.
    pub fn move_order(&self, to: usize, view: View<'_>) -> Option<Action> {
        let OrderEntry::EditingList(from) = self.entry(view)? else { return None };
        (from != to && to < view.game()?.listed().len())
            .then_some(Action::Play(Command::Move { from, to }))
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect, view: View<'_>) {
        self.buttons = Buttons::default();
        let areas = match view.game() {
            Some(game) => self.draw_game(painter, area, view, game),
            None => self.setup.draw(painter, area, view, self.mode == Mode::Title),
        };
        let playback = self.playback.running();
        let state = if playback.is_some() { State::ExecuteOrders } else { view.state() };
        if !areas.diagram.is_empty() {
            let inside = painter.text_panel(areas.diagram, "State", false);
            diagram::draw(painter, inside, state);
        }
        if !areas.state.is_empty() {
            diagram::draw_line(painter, areas.state, state);
        }

        let most = areas.console.bottom() - area.y - PROMPT_ROWS;
        let (console, prompt) = areas.console_and_prompt(self.console.height(areas.console, most));
        painter.fill(console, Style::new());
        painter.fill(prompt, Style::new());
        let topic = match (playback, &self.map) {
            (Some(playback), _) => Topic::Playback(playback),
            _ if self.mode == Mode::Handover => Topic::Handover,
            (_, Some(map)) if self.is_on_map() => {
                Topic::Map { cursor: map.cursor, entry: self.entry(view) }
            }
            _ => Topic::Console { is_focused: self.console.is_focused() },
        };
        let lines = prompt.inner(Margin::new(1, 0));
        match &self.tournament {
            Some(bar) => bar.draw(painter, Rect { y: lines.y + 1, height: 1, ..lines }),
            None => self.prompt.draw(painter, lines, view, topic, &mut self.buttons),
        }
        self.console.draw(painter, console, playback.map_or(0, |playback| playback.spoilers));
        if areas.diagram.is_empty() && areas.state.is_empty() {
            let [_, line, _] = Layout::horizontal([Length(12), Fill(1), Length(2)]).areas(console);
            diagram::draw_line(painter, Rect { height: 1, ..line }, state);
        }
        if console.height == 1 && self.entry(view).is_some() {
            self.tutorial.draw(painter, console, view);
        }
        if self.shows_results() {
            results::draw(
                painter,
                Rect { height: prompt.y - area.y, ..prompt.union(areas.map) },
                view,
            );
        }
    }

    fn draw_game(
        &mut self,
        painter: &mut Painter<'_>,
        area: Rect,
        view: View<'_>,
        game: GameView<'_>,
    ) -> Areas {
        let is_typing = self.console.is_focused();
        let (areas, entry) = (Areas::in_game(area, is_typing), self.entry(view));
        let overlay = match self.playback.running() {
            Some(playback) => Overlay::Playback(playback),
            None if self.is_on_map() => Overlay::OrdersAndCursor,
            None => Overlay::Orders,
        };
        if let Some(map) = &mut self.map {
            map.draw(painter, areas.map, game, overlay);
            map.renderer.expect_area(Areas::in_game(area, !is_typing).map, &painter.theme);
            if let Overlay::OrdersAndCursor = overlay {
                neighbours::draw(painter, areas.neighbours.inner(Margin::new(1, 0)), game, map);
            }
            let renderer = &map.renderer;
            let props = SidebarProps {
                view,
                game,
                renderer,
                cursor: map.cursor,
                entry,
                overlay,
                countdown: self.countdown,
            };
            self.sidebar.draw(painter, &areas, &props, &mut self.buttons);
        }
        areas
    }
}
