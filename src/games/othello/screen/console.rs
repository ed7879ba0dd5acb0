//! What is typed in the tab, and what is printed there.

use super::{Advice, OthelloScreen};
pub use crate::games::othello::net::COMMANDS;
use crate::runtime::Sound;
use crate::screen::{ConsoleScreen, Context};
use crate::text::{Note, Tone, words};
use crate::ui::Console;

const ROOM_FOR_SCORES: u16 = 120;

pub const LOCAL_COMMANDS: [(&str, &str); 2] = [
    ("/best", "the value of every legal move, for this turn"),
    ("/hint", "the move that flips most"),
];

impl ConsoleScreen for OthelloScreen {
    fn console(&self) -> &Console {
        &self.console
    }

    fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    /// Every line gets an answer that says what it was, so none is echoed.
    fn enter(&mut self, command: &str, cx: &mut Context) {
        self.run(command, cx);
    }

    fn run(&mut self, command: &str, cx: &mut Context) {
        if let Some(remote) = &mut self.remote {
            remote.table.enter(command, &mut remote.handle, cx.now);
            return self.hear_table(cx);
        }
        let outcome = match command.to_lowercase().as_str() {
            _ if self.is_adjourned() => {
                Err("This network game is adjourned. Enter on the board resumes it.".to_owned())
            }
            _ if !self.is_local() => Err(crate::games::othello::game::PlayError::Over.to_string()),
            "help" | "/help" => return self.list_commands(),
            "/hint" => self.greedy_hint(),
            "/best" => self.ask_for(Advice::Values),
            word if word.starts_with('/') => Err(format!(
                "That is for network games.{}",
                words::did_you_mean(word, LOCAL_COMMANDS.map(|(name, _)| name))
            )),
            _ => self.play_by_hand(command, cx),
        };
        if let Err(why) = outcome {
            self.print([Note::new(Tone::Error, why)], cx);
            cx.sound(Sound::REFUSED);
        }
    }

    fn completions(&self, _: &str) -> (usize, Vec<String>) {
        let squares = self.board().position.legal_moves().map(|square| square.to_string());
        let commands = if self.is_local() { &LOCAL_COMMANDS[..] } else { &COMMANDS };
        (0, squares.chain(commands.iter().map(|&(name, _)| name.to_owned())).collect())
    }
}

impl OthelloScreen {
    pub(super) fn print(&mut self, notes: impl IntoIterator<Item = Note>, cx: &Context) {
        for mut note in notes {
            match note.tone {
                // A run of errors would push the moves and the chat out of view.
                Tone::Error => self.console.transcript.retract(Tone::Error),
                // A score gets a line of its own, rather than being broken in the middle.
                Tone::Plain if cx.room.width < ROOM_FOR_SCORES => {
                    note.text = note.text.replace("  Score:", "\n  Score:");
                }
                _ => {}
            }
            self.console.print([note]);
        }
    }

    fn list_commands(&mut self) {
        for (name, meaning) in LOCAL_COMMANDS {
            self.console.say(Tone::Plain, format!("{name}: {meaning}"));
        }
        self.console.say(Tone::Muted, "F1 shows the rules and the keys.");
    }
}
