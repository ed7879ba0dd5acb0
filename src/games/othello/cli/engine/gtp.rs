//! The Go Text Protocol, version 2, as Othello programs use it.

use std::io::{BufRead, Write};
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use color_eyre::Result;

use super::{EnginePlayer, after, clock, read_line, turn_to};
use crate::games::othello::notation::ggf;
use crate::games::othello::state::GameState;
use crate::games::othello::{Color, Position, messages};

const COMMANDS: [&str; 18] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "undo",
    "showboard",
    "final_score",
    "time_settings",
    "time_left",
    "list_games",
    "set_game",
    "quit",
];

/// The failure responses, in the words that controllers expect.
#[derive(Debug, thiserror::Error)]
enum GtpError {
    #[error("syntax error")]
    Syntax,
    #[error("unknown command")]
    UnknownCommand,
    #[error("unsupported game")]
    UnsupportedGame,
    #[error("unacceptable size")]
    UnacceptableSize,
    #[error("illegal move")]
    IllegalMove,
    #[error("cannot undo")]
    CannotUndo,
    #[error("it is the other side's turn")]
    WrongTurn,
}

/// The time that one side has left.
#[derive(Clone, Copy)]
struct GtpClock {
    seconds: f64,
    /// The moves that this time is for, or 0 for the rest of the game.
    moves: u32,
}

/// The game and the clocks that the controller has set up.
struct GtpServer {
    player: EnginePlayer,
    position: Position,
    history: Vec<Position>,
    /// What each side's clock shows at the start of a game, and now.
    initial_clock: Option<GtpClock>,
    clocks: [Option<GtpClock>; 2],
}

pub fn serve(player: EnginePlayer, mut input: impl BufRead, output: &mut dyn Write) -> Result<()> {
    let mut server = GtpServer {
        player,
        position: Position::START,
        history: Vec::new(),
        initial_clock: None,
        clocks: [None; 2],
    };
    while let Some(line) = read_line(&mut input)? {
        let line = line.split('#').next().unwrap_or_default().to_lowercase();
        let words: Vec<_> = line.split_whitespace().collect();
        let (id, words) = match &words[..] {
            [] => continue,
            [id, rest @ ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (*id, rest),
            words => ("", words),
        };
        match server.execute(words) {
            Ok(answer) => write!(output, "={id} {answer}\n\n")?,
            Err(why) => write!(output, "?{id} {why}\n\n")?,
        }
        output.flush()?;
        if words == ["quit"] {
            break;
        }
    }
    Ok(())
}

impl GtpServer {
    fn execute(&mut self, words: &[&str]) -> Result<String, GtpError> {
        match *words {
            ["protocol_version"] => Ok("2".to_owned()),
            ["name"] => Ok(env!("CARGO_PKG_NAME").to_owned()),
            ["version"] => Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", name] => Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => Ok(COMMANDS.join("\n")),
            // Quarry takes an engine without this command for a Go program.
            ["list_games"] => Ok("Othello".to_owned()),
            ["showboard"] => Ok(format!(
                "\n{}\n{} to move",
                messages::diagram(&self.position, true),
                self.position.turn()
            )),
            ["final_score"] => Ok(self.score()),
            ["genmove", color] => self.generate(read_color(color)?),
            _ => self.execute_silent(words).map(|()| String::new()),
        }
    }

    /// The commands whose answer is empty.
    fn execute_silent(&mut self, words: &[&str]) -> Result<(), GtpError> {
        match *words {
            ["quit"] | ["set_game", "othello" | "reversi"] => {}
            ["set_game", ..] => return Err(GtpError::UnsupportedGame),
            ["boardsize", size] if number::<u32>(size)? != 8 => {
                return Err(GtpError::UnacceptableSize);
            }
            ["boardsize", _] | ["clear_board"] => {
                self.position = Position::START;
                self.history.clear();
                self.clocks = [self.initial_clock; 2];
            }
            ["komi", komi] => {
                // Checked, but Othello has no use for it.
                number::<f64>(komi)?;
            }
            ["play", color, vertex] => {
                let color = read_color(color)?;
                let ply = ggf::read_move(vertex).ok_or(GtpError::Syntax)?;
                self.go_to(
                    turn_to(self.position, color)
                        .and_then(|position| after(position, ply))
                        .ok_or(GtpError::IllegalMove)?,
                );
            }
            ["undo"] => self.position = self.history.pop().ok_or(GtpError::CannotUndo)?,
            ["time_settings", main, period, moves] => {
                let main = number::<u32>(main)?;
                let period = number::<u32>(period)?;
                let moves = number::<u32>(moves)?;
                self.initial_clock = match (main, period, moves) {
                    (_, 1.., 0) | (0, 0, _) => None,
                    (0, _, _) => Some(GtpClock { seconds: period.into(), moves }),
                    _ => Some(GtpClock { seconds: main.into(), moves: 0 }),
                };
                self.clocks = [self.initial_clock; 2];
            }
            ["time_left", color, seconds, moves] => {
                self.clocks[read_color(color)? as usize] =
                    Some(GtpClock { seconds: number(seconds)?, moves: number(moves)? });
            }
            [name, ..] if COMMANDS.contains(&name) => return Err(GtpError::Syntax),
            _ => return Err(GtpError::UnknownCommand),
        }
        Ok(())
    }

    fn go_to(&mut self, next: Position) {
        self.history.push(std::mem::replace(&mut self.position, next));
    }

    fn generate(&mut self, color: Color) -> Result<String, GtpError> {
        let position = turn_to(self.position, color).ok_or(GtpError::WrongTurn)?;
        let level = self.player.level();
        let seed = self.player.seed();
        let time = self.time_for(color);
        let started = Instant::now();
        let ply = self
            .player
            .engine
            .choose(&position, level, time, seed, &AtomicBool::new(false))
            .map(|best| best.square);
        if let Some(clock @ GtpClock { moves: 0, .. }) = &mut self.clocks[color as usize] {
            clock.seconds -= started.elapsed().as_secs_f64();
        }
        self.go_to(after(position, ply).ok_or(GtpError::IllegalMove)?);
        Ok(ply.map_or("pass".to_owned(), |square| square.to_string()))
    }

    /// An even share of the clock, within `--move-time` if that was given.
    fn time_for(&self, color: Color) -> Duration {
        let Some(GtpClock { seconds, moves }) = self.clocks[color as usize] else {
            return self.player.default_time();
        };
        let moves = if moves > 0 { moves } else { clock::moves_left(self.position) };
        clock::time_per_move(seconds, moves).min(self.player.move_time.unwrap_or(Duration::MAX))
    }

    fn score(&self) -> String {
        let [black, white] = GameState::starting_at(self.position).final_counts();
        match self.position.leader() {
            Some(Color::Black) => format!("B+{}", black - white),
            Some(Color::White) => format!("W+{}", white - black),
            None => "0".to_owned(),
        }
    }
}

fn read_color(word: &str) -> Result<Color, GtpError> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(GtpError::Syntax),
    }
}

fn number<T: FromStr>(word: &str) -> Result<T, GtpError> {
    word.parse().map_err(|_| GtpError::Syntax)
}
