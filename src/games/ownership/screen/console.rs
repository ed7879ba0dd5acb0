//! The commands that the tab adds to those of a command file.

use super::OwnershipScreen;
use crate::app::{ConsoleScreen, Context, files};
use crate::games::ownership::{Ownership, command, file};
use crate::session::{Tone, words};
use crate::ui::Console;

pub const COMMANDS: [(&str, &str); 6] = [
    ("new i|c ROWS COLUMNS", "start a board of integers or characters"),
    ("load FILE", "run a command file, or a sample such as in1"),
    ("save FILE", "write this board as a command file"),
    ("undo", "take back the last change"),
    ("redo", "make it again"),
    ("help", "list the commands"),
];

fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(usage, _)| words::split_first(usage).0)
}

impl ConsoleScreen for OwnershipScreen {
    fn console(&self) -> &Console {
        &self.console
    }

    fn console_mut(&mut self) -> &mut Console {
        &mut self.console
    }

    fn run(&mut self, command: &str, cx: &mut Context) {
        let (word, rest) = words::split_first(command);
        let outcome = match (word.to_lowercase().as_str(), rest) {
            ("new", "") => {
                self.ask_for_board(cx);
                Ok(())
            }
            ("new", setup) => setup.parse().and_then(|setup| self.start(setup)),
            ("load" | "save", "") => Err(format!("{word} needs a file; expected {word} FILE")),
            ("load", path) => self.load(path, cx),
            ("save", path) => self.save(path, cx),
            ("undo", "") => self.undo(),
            ("redo", "") => self.redo(),
            ("undo" | "redo", _) => Err(format!("{word} takes no arguments")),
            ("help", _) => {
                self.list_commands();
                Ok(())
            }
            _ => self.play(command),
        };
        if let Err(cause) = outcome {
            self.console.say(Tone::Error, cause);
        }
    }

    fn completions(&self, line: &str) -> (usize, Vec<String>) {
        match line.split_once(' ') {
            None => (0, command::NAMES.into_iter().chain(names()).map(str::to_owned).collect()),
            Some((word, stem)) if ["load", "save"].contains(&word.to_lowercase().as_str()) => {
                (word.len() + 1, words::path_completions(stem))
            }
            Some(_) => (0, Vec::new()),
        }
    }
}

impl OwnershipScreen {
    fn play(&mut self, command: &str) -> Result<(), String> {
        let reply = self.session.play_text(command).map_err(|cause| {
            let word = words::split_first(command).0;
            match words::nearest(word, command::NAMES) {
                Some(_) => cause,
                None => cause + &words::did_you_mean(word, names()),
            }
        })?;
        self.cursor =
            self.session.game().marks.last_cell.filter(|_| reply.changed).unwrap_or(self.cursor);
        self.console.print(reply.notes);
        Ok(())
    }

    fn load(&mut self, path: &str, cx: &mut Context) -> Result<(), String> {
        let typed = path.to_owned();
        let work = move |progress: &_| files::load::<Ownership>(&typed, 0, progress);
        cx.load(self, path, work, |screen, loaded, _| {
            match loaded {
                Ok((session, output)) => {
                    screen.replace(session);
                    screen.console.print(output);
                }
                Err(problem) => screen.console.say(Tone::Error, problem.to_string()),
            }
            Ok(())
        })
    }

    fn save(&mut self, path: &str, cx: &mut Context) -> Result<(), String> {
        let content = file::write(self.session.game().setup, self.session.record());
        files::save_from_console(self, path, content, cx).map_err(|problem| problem.to_string())
    }

    fn undo(&mut self) -> Result<(), String> {
        let command = self.session.undo().ok_or("There is nothing to undo.")?;
        self.console.say(Tone::Muted, format!("Took back: {command}"));
        Ok(())
    }

    fn redo(&mut self) -> Result<(), String> {
        let (_, reply) = self.session.redo_text().ok_or("There is nothing to redo.")?;
        self.console.print(reply.notes);
        Ok(())
    }

    fn list_commands(&mut self) {
        // The game's own come last, where a short console still shows them.
        for (usage, meaning) in COMMANDS.into_iter().chain(command::COMMANDS) {
            self.console.say(Tone::Plain, format!("{usage:28}{meaning}"));
        }
    }
}
