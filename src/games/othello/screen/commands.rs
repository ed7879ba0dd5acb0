//! What can be typed in the console, and what comes of it.

use super::mode::Mode;
use super::{OthelloScreen, connection, console};
use crate::controller::{PlayError, Request, TurnScreen};
use crate::games::othello::net::COMMANDS;
use crate::games::othello::{game, messages};
use crate::runtime::Sound;
use crate::screen::{ConsoleScreen, Context};
use crate::text::{Note, Tone, words};
use crate::ui::Console;

pub const LOCAL_COMMANDS: [(&str, &str); 2] = [
    ("/best", "the value of every legal move, for this turn"),
    ("/hint", "the move that flips most"),
];

enum LocalCommand<'a> {
    Help,
    Hint,
    Best,
    Move(&'a str),
}

/// Why a line did nothing.
#[derive(Debug, thiserror::Error)]
enum CommandError {
    #[error("This network game is adjourned. Enter on the board resumes it.")]
    Adjourned,
    #[error("This table allows no hints.")]
    NoHints,
    #[error("That is no command. To chat, press F6.")]
    NotAtTable,
    #[error(
        "That is for network games.{}",
        words::did_you_mean(.0, LOCAL_COMMANDS.map(|(name, _)| name))
    )]
    NotLocal(String),
    #[error(transparent)]
    Play(#[from] PlayError<game::PlayError>),
}

impl CommandError {
    const OVER: Self = Self::Play(PlayError::Refused(game::PlayError::Over));
}

impl<'a> LocalCommand<'a> {
    fn parse(line: &'a str) -> Result<Self, CommandError> {
        match line.to_lowercase().as_str() {
            "help" | "/help" => Ok(Self::Help),
            "/hint" => Ok(Self::Hint),
            "/best" => Ok(Self::Best),
            word if word.starts_with('/') => Err(CommandError::NotLocal(word.to_owned())),
            _ => Ok(Self::Move(line)),
        }
    }
}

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
        let result = match &mut self.mode {
            Mode::Local(_) => run_locally(self, command, cx),
            Mode::Network(network) => {
                network.enter(command, cx.now);
                return connection::poll(self, cx);
            }
            Mode::Adjourned(_) => Err(CommandError::Adjourned),
            Mode::Closed(_) => Err(CommandError::OVER),
        };
        if let Err(error) = result {
            console::print(&mut self.console, Note::new(Tone::Error, error.to_string()));
            cx.sound(Sound::REFUSED);
        }
    }

    fn completions(&self, _: &str) -> (usize, Vec<String>) {
        let squares = self.mode.board().position.legal_moves().map(|square| square.to_string());
        let commands = if self.mode.is_local() { &LOCAL_COMMANDS[..] } else { &COMMANDS };
        (0, squares.chain(commands.iter().map(|&(name, _)| name.to_owned())).collect())
    }
}

fn run_locally(
    screen: &mut OthelloScreen,
    line: &str,
    cx: &mut Context,
) -> Result<(), CommandError> {
    let command = LocalCommand::parse(line);
    match command
        .map_err(|error| if screen.is_at_table() { CommandError::NotAtTable } else { error })?
    {
        LocalCommand::Hint | LocalCommand::Best if !screen.allows_hints() => {
            return Err(CommandError::NoHints);
        }
        LocalCommand::Help => list_commands(&mut screen.console),
        LocalCommand::Hint => {
            let board = screen.mode.board();
            screen.board.cursor = board.greediest_move().ok_or(CommandError::OVER)?;
            screen.console.say(Tone::Good, messages::hint(&board.position, screen.board.cursor));
        }
        LocalCommand::Best if screen.mode.is_over() => return Err(CommandError::OVER),
        LocalCommand::Best if !screen.awaits_move() => return Err(PlayError::NotYourTurn.into()),
        LocalCommand::Best => {
            screen.control(cx, |controller, _| controller.set_request(Some(Request::Analysis)));
        }
        LocalCommand::Move(line) => {
            screen.control(cx, |controller, cx| controller.play_line(line, cx)).transpose()?;
        }
    }
    Ok(())
}

fn list_commands(console: &mut Console) {
    for (name, meaning) in LOCAL_COMMANDS {
        console.say(Tone::Plain, format!("{name}: {meaning}"));
    }
    console.say(Tone::Muted, "F1 shows the rules and the keys.");
}
