//! The Warzone tab: a map to point at, and a console in which every order appears as its command.
//!
//! [`WarzoneScreen`] gives one seat's commands to the session and follows its updates. [`Panes`]
//! draws that seat's view, and turns input into [`Action`]s.

mod action;
mod bindings;
mod commands;
mod console_pane;
mod deferred;
mod diagram;
mod game_handle;
mod help;
mod layout;
mod lettering;
mod map_browser;
mod map_pane;
mod mouse;
mod neighbours;
mod new_game_dialog;
mod order_entry;
mod order_list;
mod panes;
mod pending_order;
mod phrases;
mod playback;
mod players_dialog;
mod position;
mod preferences;
mod preview;
mod prompt;
mod rematch;
mod results;
mod resume;
mod scene;
mod seat_view;
mod setup_pane;
mod sidebar;
mod sounds;
mod tournament;
mod turn_time;
mod tutorial;

use std::cell::Ref;
use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::engine::{Engine, Event, View};
use super::notation::{Command, RunnerVerb};
use super::runner::SessionFactory;
use super::table_seat::TableSeat;
use crate::prefetch::PrefetchTask;
use crate::runtime::{Input, Sound};
use crate::screen::{
    Binding, Component, Confirmation, ConsoleScreen, Context, GameScreen, Help, Lifecycle, Route,
    Screen,
};
use crate::session::{Record, Session, SessionHandle, Update, Viewer, visible_to};
use crate::text::{FileError, Note, Tone};
use crate::ui::Painter;
use action::Action;
use deferred::DeferredCommand;
use game_handle::GameHandle;
use map_browser::MapBrowser;
use map_pane::MapPane;
use mouse::MouseCapture;
use new_game_dialog::NewGameDialog;
pub use new_game_dialog::table_plan;
use panes::{Keyboard, Mode, Panes};
use playback::PlaybackState;
use players_dialog::PlayersDialog;
pub use preferences::{OtherPlayer, Preferences, SeatChoice, StoredRules};
use seat_view::SeatView;
use turn_time::Countdown;
pub use turn_time::TurnTime;

pub struct WarzoneScreen {
    session: GameHandle,
    factory: SessionFactory,
    panes: Panes,
    mouse: MouseCapture,
    /// The sound of the game's end, which waits for the playback.
    queued_sound: Option<Sound>,
    deferred: Option<DeferredCommand>,
}

impl WarzoneScreen {
    /// The screen of one person at a table. Its console starts from their view, not from the record.
    pub fn at_table(mut seat: TableSeat, cx: &mut Context) -> Self {
        seat.pass_keyboard();
        let is_shared = seat.is_shared();
        let mut screen =
            Self::with_session(GameHandle::Table(seat), SessionFactory::new(cx.seed(), None), cx);
        let opening = screen.session.borrow().view().game().map(|game| {
            let turn_order = game.turn_order().to_vec();
            [
                Event::Dealt { turn_order },
                Event::TurnOpened { turn: game.turn(), incomes: Vec::new() },
            ]
        });
        let output = opening.map(|events| screen.session.word(&events)).unwrap_or_default();
        screen.panes.console.leave();
        screen.panes.open(screen.session.borrow().view(), output, cx);
        if is_shared {
            screen.panes.change_seat(screen.session.borrow().view());
        }
        screen
    }

    fn with_session(session: GameHandle, factory: SessionFactory, cx: &Context) -> Self {
        let is_shared = session.local().is_some_and(SessionHandle::is_shared);
        let keyboard = if is_shared { Keyboard::Shared(None) } else { Keyboard::OneSeat };
        let panes = Panes::new(keyboard, cx);
        Self {
            session,
            factory,
            panes,
            mouse: MouseCapture::Nothing,
            queued_sound: None,
            deferred: None,
        }
    }

    /// Lets the panes handle some input, and does what they ask for.
    fn on_panes(
        &mut self,
        cx: &mut Context,
        handle: impl FnOnce(&mut Panes, View<'_>) -> Option<Action>,
    ) {
        let action = handle(&mut self.panes, self.session.borrow().view());
        self.perform(action, cx);
    }

    fn on_map<T>(&mut self, handle: impl FnOnce(&mut MapPane, SeatView<'_>) -> T) -> Option<T> {
        Some(handle(self.panes.map.as_mut()?, SeatView::of(self.session.borrow().view())?))
    }

    fn perform(&mut self, action: impl Into<Option<Action>>, cx: &mut Context) {
        let Some(action) = action.into() else { return };
        match action {
            Action::Play(command) => self.echo_and_play(&command, cx),
            Action::Undo => self.echo_and_run(RunnerVerb::Undo, cx),
            Action::Redo => self.echo_and_run(RunnerVerb::Redo, cx),
            Action::ListOrder(pending) => {
                for order in pending.orders() {
                    self.echo_and_play(&Command::Order(order), cx);
                }
                if pending.hint.is_some() {
                    // Running out of hints is no refusal here.
                    self.on_map(MapPane::offer_hint);
                }
            }
            Action::WatchTurns => {
                self.echo_and_play(&Command::EndTurn, cx);
                self.keep_watching();
            }
            Action::Refuse(error) => {
                self.panes.prompt.message = Some(Note::new(Tone::Warning, error.to_string()));
                cx.sound(Sound::REFUSED);
            }
            Action::OpenNewGameDialog | Action::OpenPlayersDialog if self.session.is_at_table() => {
            }
            Action::OpenNewGameDialog => self.new_game(cx),
            Action::OpenPlayersDialog => {
                let (form, dialog) = PlayersDialog::new(self.session.borrow().view().players());
                cx.open_form(form, move |screen: &mut Self, answers, cx| {
                    for command in dialog.commands(answers) {
                        screen.echo_and_play(&command, cx);
                    }
                    Ok(())
                });
            }
        }
    }

    fn ask_to_resign(&mut self, cx: &mut Context) {
        let question = "Give up this game? Your territories become neutral.".to_owned();
        let question = Confirmation::new("Resign", question, ["resign", "play on"]);
        cx.confirm(question, |screen: &mut Self, is_sure, cx| {
            if is_sure {
                screen.echo_and_play(&Command::Resign, cx);
            }
        });
    }

    /// Switches to another game, whose public `output` fills the console.
    fn open(
        &mut self,
        session: Session<Engine>,
        output: impl IntoIterator<Item = Note>,
        cx: &Context,
    ) {
        match &mut self.session {
            GameHandle::Local(handle) => handle.replace(session),
            GameHandle::Table(_) => self.session = GameHandle::Local(SessionHandle::new(session)),
        }
        self.queued_sound = None;
        self.deferred = None;
        self.panes.open(self.session.borrow().view(), output, cx);
    }

    /// Shows what has happened in the game, through this screen or another.
    fn apply_updates(&mut self, cx: &mut Context) {
        for update in self.session.take_updates() {
            match update {
                Update::Answered(events) => {
                    self.panes.console.console.print(self.session.word(&events))
                }
                // A secret move or a ready mark leaves an order in the making alone.
                Update::Moved(events) if matches!(events[..], [] | [Event::TableChanged]) => {
                    self.panes.prompt.invalidate()
                }
                Update::Moved(events) => self.show_move(events, cx),
                Update::Undone => {
                    self.deferred = None;
                    self.show_move(Vec::new(), cx);
                }
                Update::Replaced => self.panes.open(self.session.borrow().view(), [], cx),
            }
        }
        if let GameHandle::Table(seat) = &mut self.session {
            self.panes.countdown = seat.time_left(cx.now).map(Countdown);
            if seat.pass_keyboard() {
                self.panes.change_seat(seat.borrow().view());
            }
        }
    }

    fn show_move(&mut self, mut events: Vec<Event>, cx: &mut Context) {
        if let Some(last @ (Event::Cleared | Event::Ended)) = events.last() {
            if let Event::Ended = last {
                cx.quit(None);
            }
            // The finished game keeps its file, and the next one gets its own.
            let (notes, next) = (self.session.word(&events), self.factory.next_session());
            return self.open(next, notes, cx);
        }
        let is_typed = self.is_typing();
        // On the map the diagram shows the state, and the console has little room.
        events.retain(|event| is_typed || !matches!(event, Event::EdgeTaken { .. }));
        let notes = self.session.word(&events);
        let lines = notes.iter().map(|note| note.text.split('\n').count()).sum();
        let public = visible_to::<Engine>(Viewer::Onlooker, &events);
        self.panes.console.print_move(notes, self.session.word(&public));

        let game = self.session.borrow();
        self.panes.show_move(game.view(), &events, if is_typed { 0 } else { lines }, cx);
        let heard = if self.panes.mode == Mode::Handover { &public } else { &events };
        match sounds::of_move(heard, game.view()) {
            Some(sound) if game.view().winner().is_none() => cx.sound(sound),
            sound => self.queued_sound = sound,
        }
    }
}

impl GameScreen for WarzoneScreen {
    fn new(cx: &mut Context) -> Self {
        let factory = SessionFactory::new(cx.seed(), None);
        Self::with_session(GameHandle::Local(SessionHandle::new(factory.session())), factory, cx)
    }

    fn new_game(&mut self, cx: &mut Context) {
        let (form, dialog) = NewGameDialog::new(&Preferences::load(cx));
        cx.open_form(form, move |screen: &mut Self, answers, cx| {
            let chosen = dialog.read(answers);
            if dialog.wants_browser(answers) {
                chosen.save(cx);
                return MapBrowser::open(screen, chosen.map, cx);
            }
            if chosen.has_friends() {
                let plan = table_plan(&chosen, cx.seed())?;
                chosen.save(cx);
                cx.navigate(Route::Invite(plan));
                return Ok(());
            }
            let factory = SessionFactory::new(cx.seed(), None);
            let mut session = factory.session();
            let output = new_game_dialog::start(&chosen, &mut session)?;
            chosen.save(cx);
            screen.factory = factory;
            screen.panes.console.leave();
            screen.open(session, output, cx);
            Ok(())
        });
    }

    fn record(&self) -> Ref<'_, Record> {
        self.session.record()
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        let resumed = resume::resume(record, cx.seed())?;
        let session = self.factory.adopt(resumed.session);
        if session.record().is_empty() {
            *self = Self::new(cx);
            return Ok(());
        }
        self.open(session, resumed.public, cx);
        if let Some(output) = resumed.private {
            self.console_mut().transcript = output;
        }
        match self.panes.map {
            Some(_) => self.panes.console.restore_focus(),
            None => self.console_mut().focused = true,
        }
        Ok(())
    }
}

impl Screen for WarzoneScreen {
    fn bindings() -> Vec<Binding<Self>> {
        bindings::all()
    }

    fn help(&self) -> Help {
        help::page(self.session.borrow().view())
    }
}

impl Component for WarzoneScreen {
    fn minimum_size(&self) -> Size {
        Size::new(60, 16)
    }

    fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let game = self.session.borrow();
        let view = if self.panes.mode == Mode::Handover { game.public_view() } else { game.view() };
        self.panes.draw(painter, area, view);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Input::Mouse(mouse) = *input else {
            self.console_mut().input(input);
            return;
        };
        let action = self.mouse.handle(mouse, &mut self.panes, self.session.borrow().view());
        self.perform(action, cx);
    }

    fn is_typing(&self) -> bool {
        self.panes.console.is_focused()
    }
}

impl Lifecycle for WarzoneScreen {
    fn update(&mut self, cx: &mut Context) {
        self.apply_updates(cx);
        self.panes.tutorial.update(self.session.borrow().view(), cx);
        self.panes.poll_tournament(self.session.borrow().view());
        self.panes.start_deferred_playback(self.session.borrow().view(), cx.now);
        let next = self.panes.animate(cx.now);
        if let Some(sound) = self.queued_sound.take_if(|_| !self.panes.playback.is_running()) {
            cx.sound(sound);
        }
        self.perform(next, cx);
        self.resume(cx);
        if self.panes.map.is_some() {
            self.panes.console.save_focus(cx);
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let playback = self.panes.playback.running().map(|playback| playback.next_frame(now));
        let tick = self.panes.countdown.and_then(Countdown::next_change).map(|wait| now + wait);
        playback.or(self.panes.tournament.as_ref().map(|bar| bar.next_frame(now))).or(tick)
    }

    fn prefetch_tasks(&self) -> Vec<PrefetchTask> {
        let guard = self.session.borrow();
        let game = guard.view().game().filter(|_| guard.view().is_taking_orders());
        let plans = game.into_iter().flat_map(|game| match self.session.local() {
            Some(session) => Vec::from_iter(game.prefetch_tasks(&session.dice())),
            None => Vec::from_iter(game.prefetch_advice()),
        });
        plans.chain(self.panes.map.iter().flat_map(|map| map.renderer.prefetch_tasks())).collect()
    }

    fn pause(&mut self, _cx: &mut Context) {
        self.deferred.take_if(|deferred| deferred.auto_advance);
        self.panes.end_playback();
    }

    fn skip_animation(&mut self) {
        self.deferred.take_if(|deferred| deferred.is_watching());
        self.panes.prompt.message = None;
        if self.panes.end_playback().is_some() {
            self.panes.playback = PlaybackState::Skipped;
        }
    }
}

#[cfg(test)]
mod new_game_tests;
#[cfg(test)]
mod rules_tests;
#[cfg(test)]
mod seat_tests;
#[cfg(test)]
mod secrecy_tests;
#[cfg(test)]
mod tests;
