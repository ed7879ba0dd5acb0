//! `gameboard othello engine`: the computer player as a back end for other programs.

mod clock;
mod gtp;
mod interrupt;
mod nboard;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::time::Duration;

use color_eyre::Result;
use color_eyre::eyre::bail;
use rand::{RngExt, SeedableRng};

use crate::games::othello::search::{Engine, Level};
use crate::games::othello::setup::read_level;
use crate::games::othello::state::Ply;
use crate::games::othello::{Color, Position};
use crate::output::{CliOutput, Status};
use crate::session::Dice;
use crate::text;

const MAX_LINE_BYTES: u64 = 1 << 20;

/// Be the engine for another Othello program, on standard input and output
#[derive(clap::Args)]
pub struct Args {
    protocol: Protocol,
    /// Strength, from 1 to 10 [default: 10]
    #[arg(long, value_name = "N", value_parser = read_level)]
    level: Option<Level>,
    /// The longest that a move may take, in milliseconds [default: 1000]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=86_400_000))]
    move_time: Option<u64>,
    /// Threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
}

/// The language that the other program speaks.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    Gtp,
    Nboard,
}

/// The engine, and what the command line asked of it.
struct EnginePlayer {
    engine: Engine,
    level: Option<Level>,
    move_time: Option<Duration>,
    dice: Dice,
}

impl EnginePlayer {
    fn level(&self) -> Level {
        self.level.unwrap_or(Level::TOP)
    }

    fn default_time(&self) -> Duration {
        self.move_time.unwrap_or(Duration::from_secs(1))
    }

    fn seed(&mut self) -> u64 {
        self.dice.random()
    }
}

pub fn run(args: &Args, out: &mut CliOutput) -> Result<Status> {
    serve(args, out.seed, BufReader::new(io::stdin()), out).map(|()| Status::Fine)
}

/// Answers the commands in `input` until they end.
pub fn serve(
    args: &Args,
    seed: u64,
    input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> Result<()> {
    let player = EnginePlayer {
        engine: Engine::new(args.threads.into()),
        level: args.level,
        move_time: args.move_time.map(Duration::from_millis),
        dice: Dice::seed_from_u64(seed),
    };
    match args.protocol {
        Protocol::Gtp => gtp::serve(player, input, output),
        Protocol::Nboard => nboard::serve(player, input, output),
    }
}

/// The next line, safe to print; `None` at the end.
fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let mut line = Vec::new();
    match input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)? as u64 {
        0 => Ok(None),
        1..=MAX_LINE_BYTES => {
            Ok(Some(text::clean(&String::from_utf8_lossy(&line)).trim().to_owned()))
        }
        _ => bail!("standard input: a line is longer than the limit of 1 MiB"),
    }
}

/// The position with `color` to move, after a pass by the other side that was not sent.
fn turn_to(mut position: Position, color: Color) -> Option<Position> {
    (position.turn() == color || position.is_over() || position.pass().is_ok()).then_some(position)
}

/// The position after a move or a pass, if it is legal. Once the game is over, passes are harmless.
fn after(mut position: Position, ply: Ply) -> Option<Position> {
    let is_legal = match ply {
        Some(square) => position.play(square).is_ok(),
        None => position.is_over() || position.pass().is_ok(),
    };
    is_legal.then_some(position)
}
