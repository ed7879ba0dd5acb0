//! Carries out the tab's commands, whether they are typed or stand for a key or a click.

use super::deferred::{self, DeferredCommand};
use super::game_handle::GameHandle;
use super::new_game_dialog::table_plan;
use super::playback::PlaybackState;
use super::preferences::{Preferences, StoredRules};
use super::tournament::TournamentBar;
use super::{WarzoneScreen, rematch};
use crate::games::warzone::completion;
use crate::games::warzone::engine::Refusal;
use crate::games::warzone::notation::{Command, RunnerVerb, Verb};
use crate::games::warzone::rules::Rules;
use crate::games::warzone::runner::{self, RunnerError};
use crate::plugin::files;
use crate::screen::{Component, ConsoleScreen, Context, Route};
use crate::text::{self, Tone, words};
use crate::ui::Console;

impl WarzoneScreen {
    /// Has another turn follow the one that was just ended.
    pub(super) fn keep_watching(&mut self) {
        if let Some(deferred) = &mut self.deferred {
            deferred.auto_advance = true;
        } else if let PlaybackState::Running(playback) = &mut self.panes.playback {
            playback.auto_advance = self.session.borrow().view().accepts(Verb::Watch);
        }
    }

    pub(super) fn echo_and_play(&mut self, command: &Command, cx: &mut Context) {
        if self.deferred.is_some() && deferred::closes_orders(command) {
            return;
        }
        let line = self.session.spell(command);
        self.console_mut().say(Tone::Echo, &line);
        self.panes.begin_command();
        self.play(command, &line, cx);
    }

    pub(super) fn echo_and_run(&mut self, verb: RunnerVerb, cx: &mut Context) {
        self.enter(Verb::Runner(verb).spec().word(), cx);
    }

    fn play(&mut self, command: &Command, line: &str, cx: &mut Context) {
        if *command == Command::Rematch && self.session.borrow().view().accepts(Verb::Rematch) {
            return self.rematch(cx);
        }
        match self
            .session
            .local()
            .and_then(|session| DeferredCommand::if_slow(command, line, session, cx))
        {
            Some(deferred) => self.deferred = Some(deferred),
            None => self.play_planned(command, line, cx),
        }
    }

    /// Plays a command for which no computer has to think any more.
    fn play_planned(&mut self, command: &Command, line: &str, cx: &mut Context) {
        if self.session.borrow().view().accepts(Verb::Watch)
            && let Some([first, rest]) =
                self.session.local().and_then(|it| deferred::split_watch(command, it))
        {
            self.play_planned(&first, &self.session.spell(&first), cx);
            if let Some(session) = self.session.local()
                && session.borrow().view().accepts(Verb::Watch)
            {
                let line = session.spell(&rest);
                self.deferred = Some(DeferredCommand::new(rest, line, session, cx));
            }
            return;
        }
        let entry = self.panes.map.as_ref().map(|map| map.entry).unwrap_or_default();
        if let Err(refusal) = self.session.play(command, line) {
            return self.panes.console.refuse(&refusal, cx);
        }
        self.apply_updates(cx);
        let is_typed = self.is_typing();
        self.on_map(|map, seat| map.follow_command(command, entry, is_typed, seat));
    }

    /// Plays the deferred command once the computers are ready, and then what was typed after it.
    pub(super) fn resume(&mut self, cx: &mut Context) {
        if let Some(deferred) = self.deferred.take_if(|deferred| deferred.is_ready()) {
            self.panes.prompt.message = None;
            if self.session.local().is_some_and(|session| !deferred.is_stale(session)) {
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
        let mut chosen = Preferences::load(cx);
        if !self.session.record().is_empty() {
            chosen.rules = StoredRules(set);
        }
        if !chosen.has_friends() {
            return self.enter(&self.session.spell(&Command::New(chosen.new_game())), cx);
        }
        match table_plan(&chosen, cx.seed()) {
            Ok(plan) => cx.navigate(Route::Invite(plan)),
            Err(error) => self.panes.console.report(error, cx),
        }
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
        let GameHandle::Local(session) = &mut self.session else { return };
        // The record holds every list and the whole board, which one seat among others may not know.
        let is_secret = !session.is_shared() && session.borrow().view().state().is_in_turn();
        match verb {
            RunnerVerb::Undo => match session.undo() {
                Some(line) => self.console_mut().print([runner::undone(&line)]),
                None => self.refuse(RunnerError::NothingToUndo, cx),
            },
            RunnerVerb::Redo => {
                if !session.redo() {
                    self.refuse(RunnerError::NothingToRedo, cx);
                }
            }
            RunnerVerb::Save if is_secret => self.refuse(RunnerError::SecretRecord, cx),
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
