//! Running what is typed, and keeping one player's orders from the next.

use super::{WarzoneScreen, sounds};
use crate::app::{ConsoleScreen, Context};
use crate::games::warzone::command::{DeskVerb, Verb};
use crate::games::warzone::completion;
use crate::games::warzone::engine::Table;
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
        if self.start_tournament(command, cx) {
            return;
        }
        let keyboard = self.keyboard();
        self.curtain = false;
        match self.desk.run(command) {
            Ok(reply) if reply.changed => self.show_move(command, reply, keyboard, cx),
            Ok(reply) => self.console.print(reply.notes),
            Err(refusal) => {
                let (cause, valid) = refusal.rsplit_once('\n').unwrap_or((&refusal, ""));
                self.console.say(Tone::Error, cause);
                self.console.say(Tone::Muted, valid);
                cx.sound(Sound::REFUSED);
            }
        }
    }

    fn completions(&self, line: &str) -> (usize, Vec<String>) {
        completion::complete(self.engine(), line)
    }
}

impl WarzoneScreen {
    fn keyboard(&self) -> Option<PlayerId> {
        self.engine().table().and_then(Table::keyboard)
    }

    fn show_move(
        &mut self,
        command: &str,
        reply: Reply,
        typist: Option<PlayerId>,
        cx: &mut Context,
    ) {
        match Verb::of(command) {
            Some(Verb::Desk(DeskVerb::Load)) => return self.show_opened(reply.notes),
            Some(Verb::Edge(Trigger::Play | Trigger::End)) => {
                if self.engine().state() == State::End {
                    cx.quit(None);
                }
                // The finished game keeps its file, and the next one gets its own.
                self.desk.clear();
                return self.show_opened(reply.notes);
            }
            _ => {}
        }
        if is_public(command) {
            self.public.extend(reply.notes.iter().cloned());
        }
        self.console.print(reply.notes);
        let is_hot_seat = self.engine().table().is_some_and(Table::is_hot_seat);
        let changed_hands = self.keyboard().is_some_and(|next| Some(next) != typist);
        if changed_hands && (typist.is_some() || is_hot_seat) {
            self.forget_secrets();
        }
        self.look_ahead();
        // After an undo the last move is an old one, which has been heard.
        if Verb::of(command) != Some(Verb::Desk(DeskVerb::Undo)) {
            sounds::of_last_move(self.engine()).inspect(|&sound| cx.sound(sound));
        }
    }
}

pub fn is_public(command: &str) -> bool {
    Verb::of(command).is_some_and(|verb| !verb.is_private())
}
