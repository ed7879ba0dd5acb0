//! The Warzone tab: a map to point at, and a console in which every order appears as its command.
//!
//! [`WarzoneScreen`] gives one seat's commands to the session and follows its updates. [`Panes`]
//! draws that seat's view, and turns input into [`Action`]s.

mod action;
mod bindings;
mod console_pane;
mod deferred;
mod diagram;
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
mod tutorial;

use std::cell::Ref;
use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::completion;
use super::engine::{Engine, Event, Refusal, View};
use super::notation::{Command, RunnerVerb, Verb};
use super::rules::Rules;
use super::runner::{self, RunnerError, SessionFactory};
use crate::plugin::files;
use crate::prefetch::PrefetchTask;
use crate::runtime::{Input, Sound};
use crate::screen::{
    Binding, Component, Confirmation, ConsoleScreen, Context, GameScreen, Help, Lifecycle, Screen,
};
use crate::session::{Record, Session, SessionHandle, Update, Viewer, visible_to};
use crate::text::{self, FileError, Note, Tone, words};
use crate::ui::{Console, Painter};
use action::Action;
use deferred::DeferredCommand;
use map_browser::MapBrowser;
use map_pane::MapPane;
use mouse::MouseCapture;
use new_game_dialog::NewGameDialog;
use panes::{Keyboard, Mode, Panes};
use playback::PlaybackState;
use players_dialog::PlayersDialog;
use preferences::Preferences;
use seat_view::SeatView;
use tournament::TournamentBar;

pub struct WarzoneScreen {
    session: SessionHandle<Engine>,
    factory: SessionFactory,
    panes: Panes,
    mouse: MouseCapture,
    /// The sound of the game's end, which waits for the playback.
    queued_sound: Option<Sound>,
    deferred: Option<DeferredCommand>,
}

impl WarzoneScreen {
    fn with_session(session: SessionHandle<Engine>, factory: SessionFactory, cx: &Context) -> Self {
        let keyboard = if session.is_shared() { Keyboard::Shared(None) } else { Keyboard::OneSeat };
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

    /// Has another turn follow the one that was just ended.
    fn keep_watching(&mut self) {
        if let Some(deferred) = &mut self.deferred {
            deferred.auto_advance = true;
        } else if let PlaybackState::Running(playback) = &mut self.panes.playback {
            playback.auto_advance = self.session.borrow().view().accepts(Verb::Watch);
        }
    }

    fn echo_and_play(&mut self, command: &Command, cx: &mut Context) {
        if self.deferred.is_some() && deferred::closes_orders(command) {
            return;
        }
        let line = self.session.spell(command);
        self.console_mut().say(Tone::Echo, &line);
        self.panes.begin_command();
        self.play(command, &line, cx);
    }

    fn echo_and_run(&mut self, verb: RunnerVerb, cx: &mut Context) {
        self.enter(Verb::Runner(verb).spec().word(), cx);
    }

    fn play(&mut self, command: &Command, line: &str, cx: &mut Context) {
        if *command == Command::Rematch && self.session.borrow().view().accepts(Verb::Rematch) {
            return self.rematch(cx);
        }
        match DeferredCommand::if_slow(command, line, &self.session, cx) {
            Some(deferred) => self.deferred = Some(deferred),
            None => self.play_planned(command, line, cx),
        }
    }

    /// Plays a command for which no computer has to think any more.
    fn play_planned(&mut self, command: &Command, line: &str, cx: &mut Context) {
        if self.session.borrow().view().accepts(Verb::Watch)
            && let Some([first, rest]) = deferred::split_watch(command, &self.session)
        {
            self.play_planned(&first, &self.session.spell(&first), cx);
            if self.session.borrow().view().accepts(Verb::Watch) {
                let line = self.session.spell(&rest);
                self.deferred = Some(DeferredCommand::new(rest, line, &self.session, cx));
            }
            return;
        }
        let entry = self.panes.map.as_ref().map(|map| map.entry).unwrap_or_default();
        if let Err(refusal) = self.session.play_typed(command, line) {
            return self.panes.console.refuse(&refusal, cx);
        }
        self.apply_updates(cx);
        let is_typed = self.is_typing();
        self.on_map(|map, seat| map.follow_command(command, entry, is_typed, seat));
    }

    /// Plays the deferred command once the computers are ready, and then what was typed after it.
    fn resume(&mut self, cx: &mut Context) {
        if let Some(deferred) = self.deferred.take_if(|deferred| deferred.is_ready()) {
            self.panes.prompt.message = None;
            if !deferred.is_stale(&self.session) {
                self.play_planned(&deferred.command, &deferred.line, cx);
            }
            if deferred.auto_advance {
                self.keep_watching();
            }
            deferred.typed_ahead.iter().for_each(|line| self.run(line, cx));
        }
        if let Some(deferred) = &self.deferred {
            self.panes.prompt.message = Some(deferred.note());
        }
    }

    /// A bare `new` takes the dialog's choices. Rules that `rules` has just `set` come first.
    fn play_remembered_game(&mut self, set: Rules, cx: &mut Context) {
        let mut game = Preferences::load(cx).new_game();
        if !self.session.record().is_empty() {
            game.rules = set;
        }
        self.enter(&self.session.spell(&Command::New(game)), cx);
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

    fn rematch(&mut self, cx: &Context) {
        let mut session = self.factory.next_session();
        let started = rematch::start(self.session.borrow().view(), &mut session);
        match started {
            Ok(output) => self.open(session, output, cx),
            Err(refusal) => self.panes.console.refuse(&refusal, cx),
        }
    }

    /// Runs a command that is not the engine's.
    fn run_own(&mut self, verb: RunnerVerb, arguments: &str, cx: &mut Context) {
        match verb {
            RunnerVerb::Undo => match self.session.undo() {
                Some(line) => self.console_mut().print([runner::undone(&line)]),
                None => self.refuse(RunnerError::NothingToUndo, cx),
            },
            RunnerVerb::Redo => {
                if !self.session.redo() {
                    self.refuse(RunnerError::NothingToRedo, cx);
                }
            }
            RunnerVerb::Save if self.is_record_secret() => {
                self.refuse(RunnerError::SecretRecord, cx)
            }
            RunnerVerb::Save => {
                let content = self.session.record().to_string();
                if let Err(problem) = files::save_from_console(self, arguments, content, cx) {
                    self.panes.console.report(problem, cx);
                }
            }
            RunnerVerb::Load => self.load(arguments, cx),
            RunnerVerb::Tournament if self.panes.tournament.is_some() => {
                self.panes.console.report("A tournament is running; Esc stops it.", cx);
            }
            RunnerVerb::Tournament => match self.factory.tournament(arguments) {
                Ok(tournament) => {
                    self.panes.tournament = Some(TournamentBar::start(tournament, cx))
                }
                Err(error) => self.panes.console.report(error, cx),
            },
        }
        self.apply_updates(cx);
    }

    /// The record holds every list and the whole board, which one seat among others may not know.
    fn is_record_secret(&self) -> bool {
        !self.session.is_shared() && self.session.borrow().view().state().is_in_turn()
    }

    fn refuse(&mut self, error: RunnerError, cx: &Context) {
        let refusal = Refusal::new(error, self.session.borrow().view().valid_commands());
        self.panes.console.refuse(&refusal, cx);
    }

    fn load(&mut self, file: &str, cx: &mut Context) {
        let (work, name) = (self.factory.loader(file), file.to_owned());
        // Refusals go to the console, so there is none to return.
        let _ = cx.load_file(self, file, work, move |screen, loaded, cx| {
            match screen.factory.finish_load(&name, loaded) {
                Ok((session, notes)) => screen.open(session, notes, cx),
                Err(error) => screen.refuse(error, cx),
            }
            Ok(())
        });
    }

    /// Switches to another game, whose public `output` fills the console.
    fn open(
        &mut self,
        session: Session<Engine>,
        output: impl IntoIterator<Item = Note>,
        cx: &Context,
    ) {
        self.session.replace(session);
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
                // Another seat has made a secret move.
                Update::Moved(events) if events.is_empty() => self.panes.prompt.invalidate(),
                Update::Moved(events) => self.show_move(events, cx),
                Update::Undone => {
                    self.deferred = None;
                    self.show_move(Vec::new(), cx);
                }
                Update::Replaced => self.panes.open(self.session.borrow().view(), [], cx),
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

impl ConsoleScreen for WarzoneScreen {
    fn console(&self) -> &Console {
        &self.panes.console.console
    }

    fn console_mut(&mut self) -> &mut Console {
        &mut self.panes.console.console
    }

    fn run(&mut self, line: &str, cx: &mut Context) {
        if let Some(deferred) = &mut self.deferred {
            return deferred.typed_ahead.push_back(line.to_owned());
        }
        self.panes.begin_command();
        let own = runner::own_command(self.session.borrow().view(), line);
        if let Some((verb, arguments)) = own {
            return self.run_own(verb, arguments, cx);
        }
        match self.session.parse(text::clean(line).trim()) {
            Ok(Command::New(bare)) if words::split_first(line).1.is_empty() => {
                self.play_remembered_game(bare.rules, cx)
            }
            Ok(command) => self.play(&command, line, cx),
            Err(refusal) => self.panes.console.refuse(&refusal, cx),
        }
    }

    fn completions(&self, line: &str) -> (usize, Vec<String>) {
        completion::complete(self.session.borrow().view(), line)
    }
}

impl GameScreen for WarzoneScreen {
    fn new(cx: &mut Context) -> Self {
        let factory = SessionFactory::new(cx.seed(), None);
        Self::with_session(SessionHandle::new(factory.session()), factory, cx)
    }

    fn new_game(&mut self, cx: &mut Context) {
        let (form, dialog) = NewGameDialog::new(&Preferences::load(cx));
        cx.open_form(form, move |screen: &mut Self, answers, cx| {
            let chosen = dialog.read(answers);
            if dialog.wants_browser(answers) {
                chosen.save(cx);
                return MapBrowser::open(screen, chosen.map, cx);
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
        help::page()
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
        playback.or(self.panes.tournament.as_ref().map(|bar| bar.next_frame(now)))
    }

    fn prefetch_tasks(&self) -> Vec<PrefetchTask> {
        let (guard, dice) = (self.session.borrow(), self.session.dice());
        let game = guard.view().game().filter(|_| guard.view().is_taking_orders());
        let plans = game.into_iter().flat_map(|game| game.prefetch_tasks(&dice));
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
