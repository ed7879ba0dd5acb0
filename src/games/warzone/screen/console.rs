//! Running what is typed, and keeping one player's orders from the next.

use super::field::Field;
use super::playback::Playback;
use super::step::Step;
use super::{Derived, WarzoneScreen, sounds};
use crate::app::{ConsoleScreen, Context, files};
use crate::games::warzone::command::{RunnerVerb, Verb};
use crate::games::warzone::completion;
use crate::games::warzone::engine::{DealtGame, Engine};
use crate::games::warzone::machine::{State, Trigger};
use crate::games::warzone::rules::PlayerId;
use crate::runtime::Sound;
use crate::session::{Reply, Tone};
use crate::ui::Console;

impl ConsoleScreen for WarzoneScreen {
    fn console(&self) -> &Console {
        &self.console
    }

    fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    fn run(&mut self, command: &str, cx: &mut Context) {
        (self.is_ceremony, self.has_answer) = (false, true);
        if self.start_tournament(command, cx) {
            return;
        }
        let keyboard = self.keyboard();
        self.curtain = false;
        match self.engine().admit(command) {
            Ok((Verb::Runner(RunnerVerb::Load), file)) => return self.load(file, cx),
            Ok((Verb::Runner(RunnerVerb::Save), file)) => return self.save(file, cx),
            _ => {}
        }
        match self.runner.run(command) {
            Ok(reply) if reply.changed => self.show_move(command, reply, keyboard, cx),
            Ok(reply) => self.console.print(reply.notes),
            Err(refusal) => self.show_refusal(&refusal, cx),
        }
    }

    fn completions(&self, line: &str) -> (usize, Vec<String>) {
        completion::complete(self.engine(), line)
    }
}

impl WarzoneScreen {
    fn save(&mut self, file: &str, cx: &mut Context) {
        let content = self.runner.session.record().to_string();
        if let Err(problem) = files::save_from_console(self, file, content, cx) {
            self.console.say(Tone::Error, problem.to_string());
            cx.sound(Sound::REFUSED);
        }
    }

    fn keyboard(&self) -> Option<PlayerId> {
        self.engine().dealt_game().and_then(DealtGame::keyboard)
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

    fn show_refusal(&mut self, refusal: &str, cx: &Context) {
        let (cause, valid) = refusal.rsplit_once('\n').unwrap_or((refusal, ""));
        self.console.say(Tone::Error, cause);
        self.console.say(Tone::Muted, valid);
        cx.sound(Sound::REFUSED);
    }

    fn show_move(
        &mut self,
        command: &str,
        mut reply: Reply,
        typist: Option<PlayerId>,
        cx: &mut Context,
    ) {
        if let Some(Verb::Edge(Trigger::Play | Trigger::End)) = Verb::of(command) {
            if self.engine().state() == State::End {
                cx.quit(None);
            }
            // The finished game keeps its file, and the next one gets its own.
            self.runner.clear();
            return self.show_opened(reply.notes, cx);
        }
        // Those who point have the diagram, and little room for lines that only name an edge.
        reply.notes.retain(|note| self.console.focused || !Engine::names_an_edge(note));
        let lines = reply.notes.iter().map(|note| note.text.split('\n').count()).sum();
        if is_public(command) {
            self.public.extend(reply.notes.iter().cloned());
        }
        self.console.print(reply.notes);
        (self.derived, self.has_answer) = (Derived::default(), false);
        self.is_ceremony = self.engine().winner().is_some();
        self.update_field(command, cx);
        let is_hot_seat = self.engine().dealt_game().is_some_and(DealtGame::is_hot_seat);
        let changed_hands = self.keyboard().is_some_and(|next| Some(next) != typist);
        if changed_hands && (typist.is_some() || is_hot_seat) {
            self.forget_secrets();
        }
        // After an undo the last move is an old one, which has been seen and heard.
        if Verb::of(command) != Some(Verb::Runner(RunnerVerb::Undo)) {
            self.play_back(if self.console.focused { 0 } else { lines }, cx);
        }
    }

    /// Drops the order in the making, and looks at one that was typed.
    fn update_field(&mut self, command: &str, cx: &Context) {
        let Some(table) = self.runner.engine().dealt_game() else { return };
        let field = self.field.get_or_insert_with(|| Field::new(table, cx));
        let (listed, verb) = (table.listed(), Verb::of(command));
        field.step = match field.step {
            Step::List(place) if verb == Some(Verb::Remove) && !listed.is_empty() => {
                Step::List(place.min(listed.len() - 1))
            }
            _ => Step::Browse,
        };
        if self.console.focused
            && matches!(verb, Some(Verb::Order(_) | Verb::Edge(Trigger::IssueOrder)))
        {
            listed.last().and_then(|order| order.place()).inspect(|&place| field.go_to(place));
        }
    }

    fn play_back(&mut self, spoilers: usize, cx: &mut Context) {
        let (engine, sound) = (self.runner.engine(), sounds::of_last_move(self.engine()));
        if let Some(field) = &mut self.field {
            field.playback = Playback::of(engine, cx.now);
            field.playback.iter_mut().for_each(|playback| playback.spoilers = spoilers);
        }
        match sound {
            Some(sound) if engine.winner().is_none() => cx.sound(sound),
            _ => self.finale = sound,
        }
    }
}

pub fn is_public(command: &str) -> bool {
    Verb::of(command).is_some_and(|verb| !verb.is_private())
}
