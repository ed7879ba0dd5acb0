//! The Warzone tab: a map to point at, and a console in which every order appears as its command.
//!
//! [`WarzoneScreen`] runs the commands. [`Panes`] shows the game, and turns input into [`Action`]s.

mod action;
mod bindings;
mod console_pane;
mod diagram;
mod help;
mod layout;
mod lettering;
mod map_pane;
mod mouse;
mod new_game_dialog;
mod order_entry;
mod order_list;
mod panes;
mod pending_order;
mod phrases;
mod playback;
mod players_dialog;
mod position;
mod preview;
mod prompt;
mod results;
mod scene;
mod setup_pane;
mod sidebar;
mod sounds;
mod tournament;

use std::time::Instant;

use ratatui::layout::{Rect, Size};

use super::completion;
use super::engine::{DealtGame, Engine};
use super::machine::{State, Trigger};
use super::notation::{RunnerVerb, Verb};
use super::rules::PlayerId;
use super::runner::CommandRunner;
use crate::plugin::files;
use crate::prefetch::PrefetchTask;
use crate::runtime::{Input, Sound};
use crate::screen::{
    Binding, Component, ConsoleScreen, Context, GameScreen, Help, Lifecycle, RecordRef, Screen,
};
use crate::session::{Notation as _, Record, Session, TextReply as Reply};
use crate::text::{FileError, Note, Tone, Transcript};
use crate::ui::{Answers, Console, Painter};
use action::Action;
use map_pane::MapPane;
use mouse::MouseCapture;
use order_entry::OrderEntry;
use panes::{Mode, Panes};
use playback::{Playback, PlaybackState};
use tournament::TournamentBar;

pub struct WarzoneScreen {
    runner: CommandRunner,
    panes: Panes,
    mouse: MouseCapture,
    /// The sound of the game's end, which waits for the playback.
    queued_sound: Option<Sound>,
}

impl WarzoneScreen {
    fn engine(&self) -> &Engine {
        self.runner.engine()
    }

    /// Lets the panes handle some input, and does what they ask for.
    fn on_panes(
        &mut self,
        cx: &mut Context,
        handle: impl FnOnce(&mut Panes, &Engine) -> Option<Action>,
    ) {
        if let Some(action) = handle(&mut self.panes, self.runner.engine()) {
            self.perform(action, cx);
        }
    }

    fn on_map<T>(&mut self, handle: impl FnOnce(&mut MapPane, &DealtGame) -> T) -> Option<T> {
        Some(handle(self.panes.map.as_mut()?, self.runner.engine().dealt_game()?))
    }

    fn perform(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Run(command) => self.enter(command, cx),
            Action::ListOrder(pending) => {
                for order in pending.orders() {
                    let command =
                        self.engine().dealt_game().map(|table| table.notation().spell(order));
                    self.enter(&command.unwrap_or_default(), cx);
                }
                if pending.is_hint {
                    // Running out of hints is no refusal here.
                    self.on_map(MapPane::offer_hint);
                }
            }
            Action::MoveOrder { from, to } => {
                self.enter(&format!("move {} {}", from + 1, to + 1), cx);
                self.on_map(|map, _| map.entry = OrderEntry::EditingList(to));
            }
            Action::RemoveOrder(index) => self.enter(&format!("remove {}", index + 1), cx),
            Action::FinishOrders => {
                let engine = self.engine();
                let passes = engine.dealt_game().and_then(DealtGame::next_human).is_some()
                    && engine.accepts(Verb::Done);
                self.enter(if passes { "done" } else { "endturn" }, cx);
            }
            Action::WatchTurns => {
                self.enter("endturn", cx);
                if let PlaybackState::Running(playback) = &mut self.panes.playback {
                    playback.auto_advance = self.runner.engine().accepts(Verb::Watch);
                }
            }
            Action::Refuse(error) => {
                self.panes.prompt.message = Some(Note::new(Tone::Warning, error.to_string()));
                cx.sound(Sound::REFUSED);
            }
            Action::OpenNewGameDialog => {
                cx.ask(new_game_dialog::form(self.engine()), Self::start_game)
            }
            Action::OpenPlayersDialog => {
                cx.ask(players_dialog::form(self.engine()), Self::change_players)
            }
        }
    }

    fn start_game(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        let command = new_game_dialog::command(answers)?;
        let mut runner = CommandRunner::new(cx.seed(), None);
        let reply = runner.run(&command).map_err(|refusal| {
            // The last line lists commands, which are of no use in a dialog.
            let lines: Vec<_> = refusal.lines().map(str::trim).collect();
            lines[..lines.len().saturating_sub(1).min(2)].join(" ")
        })?;
        self.runner = runner;
        self.panes.console.leave();
        let notes = reply.notes.into_iter().filter(|note| !Engine::names_an_edge(note));
        let advice = Note::new(Tone::Good, new_game_dialog::FIRST_ADVICE);
        self.show_opened(
            [Note::new(Tone::Echo, command)].into_iter().chain(notes).chain([advice]),
            cx,
        );
        Ok(())
    }

    fn change_players(&mut self, answers: &Answers, cx: &mut Context) -> Result<(), String> {
        for command in players_dialog::commands(answers, self.engine()) {
            self.enter(&command, cx);
        }
        Ok(())
    }

    fn start_tournament(&mut self, arguments: &str, cx: &mut Context) {
        let typed = match self.panes.tournament {
            Some(_) => Err("A tournament is running; Esc stops it.".to_owned()),
            None => self.runner.tournament(arguments).map_err(|error| error.to_string()),
        };
        match typed {
            Ok(typed) => self.panes.tournament = Some(TournamentBar::start(typed, cx)),
            Err(cause) => {
                self.console_mut().say(Tone::Error, cause);
                cx.sound(Sound::REFUSED);
            }
        }
    }

    fn save(&mut self, file: &str, cx: &mut Context) {
        let content = self.runner.session.record().to_string();
        if let Err(problem) = files::save_from_console(self, file, content, cx) {
            self.console_mut().say(Tone::Error, problem.to_string());
            cx.sound(Sound::REFUSED);
        }
    }

    fn load(&mut self, file: &str, cx: &mut Context) {
        let (work, name) = (self.runner.loader(file), file.to_owned());
        // Refusals go to the console, so there is none to return.
        let _ = cx.load(self, file, work, move |screen, loaded, cx| {
            match screen.runner.finish_load(&name, loaded) {
                Ok(reply) => screen.show_opened(reply.notes, cx),
                Err(cause) => screen.show_refusal(&screen.engine().with_valid_commands(&cause), cx),
            }
            Ok(())
        });
    }

    fn show_opened(&mut self, output: impl IntoIterator<Item = Note>, cx: &Context) {
        self.queued_sound = None;
        self.panes.open(self.runner.engine(), output, cx);
    }

    fn show_refusal(&mut self, refusal: &str, cx: &Context) {
        let (cause, valid) = refusal.rsplit_once('\n').unwrap_or((refusal, ""));
        self.console_mut().say(Tone::Error, cause);
        self.console_mut().say(Tone::Muted, valid);
        cx.sound(Sound::REFUSED);
    }

    fn show_move(
        &mut self,
        command: &str,
        mut reply: Reply,
        typist: Option<PlayerId>,
        cx: &mut Context,
    ) {
        let verb = Verb::of(command);
        if let Some(Verb::Edge(Trigger::Play | Trigger::End)) = verb {
            if self.engine().state() == State::End {
                cx.quit(None);
            }
            // The finished game keeps its file, and the next one gets its own.
            self.runner.clear();
            return self.show_opened(reply.notes, cx);
        }
        let (engine, panes) = (self.runner.engine(), &mut self.panes);
        let is_typed = panes.console.is_focused();
        // On the map the diagram shows the state, and the console has little room.
        reply.notes.retain(|note| is_typed || !Engine::names_an_edge(note));
        let lines = reply.notes.iter().map(|note| note.text.split('\n').count()).sum();
        panes.console.print_move(reply.notes, is_public(command));
        panes.refresh(engine, cx);
        let Some((map, table)) = panes.map.as_mut().zip(engine.dealt_game()) else { return };
        let listed = table.listed();
        map.entry = match map.entry {
            OrderEntry::EditingList(index) if verb == Some(Verb::Remove) && !listed.is_empty() => {
                OrderEntry::EditingList(index.min(listed.len() - 1))
            }
            _ => OrderEntry::Browsing,
        };
        if is_typed && matches!(verb, Some(Verb::Order(_) | Verb::Edge(Trigger::IssueOrder))) {
            map.go_to(listed.last().and_then(|order| order.place()));
        }
        let changed_hands = table.keyboard().is_some_and(|next| Some(next) != typist);
        if changed_hands && (typist.is_some() || table.is_hot_seat()) {
            panes.hand_over(engine);
        }
        // After an undo the last move is an old one, which has been seen and heard.
        if verb == Some(Verb::Runner(RunnerVerb::Undo)) {
            return;
        }
        if let Some(mut playback) = Playback::of(engine, cx.now) {
            playback.spoilers = if is_typed { 0 } else { lines };
            panes.playback = PlaybackState::Running(Box::new(playback));
        }
        match sounds::of_last_move(engine) {
            Some(sound) if engine.winner().is_none() => cx.sound(sound),
            sound => self.queued_sound = sound,
        }
    }
}

fn is_public(command: &str) -> bool {
    Verb::of(command).is_some_and(|verb| !verb.is_private())
}

impl ConsoleScreen for WarzoneScreen {
    fn console(&self) -> &Console {
        &self.panes.console.console
    }

    fn console_mut(&mut self) -> &mut Console {
        &mut self.panes.console.console
    }

    fn run(&mut self, command: &str, cx: &mut Context) {
        self.panes.mode = Mode::Normal;
        self.panes.console.expect_answer();
        match self.engine().admit(command) {
            Ok((Verb::Runner(RunnerVerb::Tournament), arguments)) => {
                return self.start_tournament(arguments, cx);
            }
            Ok((Verb::Runner(RunnerVerb::Load), file)) => return self.load(file, cx),
            Ok((Verb::Runner(RunnerVerb::Save), file)) => return self.save(file, cx),
            _ => {}
        }
        let typist = self.engine().dealt_game().and_then(DealtGame::keyboard);
        match self.runner.run(command) {
            Ok(reply) if reply.changed => self.show_move(command, reply, typist, cx),
            Ok(reply) => self.console_mut().print(reply.notes),
            Err(refusal) => self.show_refusal(&refusal, cx),
        }
    }

    fn completions(&self, line: &str) -> (usize, Vec<String>) {
        completion::complete(self.engine().acting_view(), line)
    }
}

impl GameScreen for WarzoneScreen {
    fn new(cx: &mut Context) -> Self {
        let runner = CommandRunner::new(cx.seed(), None);
        Self { runner, panes: Panes::new(cx), mouse: MouseCapture::Nothing, queued_sound: None }
    }

    fn new_game(&mut self, cx: &mut Context) {
        self.perform(Action::OpenNewGameDialog, cx);
    }

    fn record(&self) -> RecordRef<'_> {
        Box::new(self.runner.session.record())
    }

    fn load_record(&mut self, record: Record, cx: &mut Context) -> Result<(), FileError> {
        let mut public = Transcript::default();
        self.runner.replace(Session::resume_text(record, cx.seed(), |command, reply| {
            public.extend(reply.notes.into_iter().filter(|_| is_public(command)));
        })?);
        if self.runner.session.record().is_empty() {
            *self = Self::new(cx);
            return Ok(());
        }
        let news = Note::new(Tone::Muted, format!("Carrying on: {}.", self.engine().summary()));
        self.show_opened(public.into_iter().chain([news]), cx);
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
        self.panes.draw(painter, area, self.runner.engine());
    }

    fn input(&mut self, input: &Input, cx: &mut Context) {
        let Input::Mouse(mouse) = *input else {
            self.console_mut().input(input);
            return;
        };
        if let Some(action) = self.mouse.handle(mouse, &mut self.panes, self.runner.engine()) {
            self.perform(action, cx);
        }
    }

    fn is_typing(&self) -> bool {
        self.panes.console.is_focused()
    }
}

impl Lifecycle for WarzoneScreen {
    fn update(&mut self, cx: &mut Context) {
        self.panes.poll_tournament(self.runner.engine());
        let next = self.panes.animate(cx.now);
        if let Some(sound) = self.queued_sound.take_if(|_| !self.panes.playback.is_running()) {
            cx.sound(sound);
        }
        if let Some(action) = next {
            self.perform(action, cx);
        }
        if self.panes.map.is_some() {
            self.panes.console.save_focus(cx);
        }
    }

    fn deadline(&self, now: Instant) -> Option<Instant> {
        let playback = self.panes.playback.running().map(|playback| playback.next_frame(now));
        playback.or(self.panes.tournament.as_ref().map(|bar| bar.next_frame(now)))
    }

    fn prefetch_tasks(&self) -> Vec<PrefetchTask> {
        let table = self.engine().dealt_game().filter(|_| self.engine().is_taking_orders());
        let plans =
            table.into_iter().flat_map(|table| table.prefetch_tasks(self.runner.session.dice()));
        plans.chain(self.panes.map.iter().flat_map(|map| map.renderer.prefetch_tasks())).collect()
    }

    fn pause(&mut self, _cx: &mut Context) {
        self.panes.end_playback();
    }

    fn skip_animation(&mut self) {
        self.panes.prompt.message = None;
        if self.panes.end_playback().is_some() {
            self.panes.playback = PlaybackState::Skipped;
        }
    }
}

#[cfg(test)]
mod tests;
