//! The NBoard protocol, version 2.

use std::io::{self, BufRead, Write};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use color_eyre::Result;

use super::clock::GameClocks;
use super::interrupt::Interrupts;
use super::{EnginePlayer, after, read_line, turn_to};
use crate::games::othello::Position;
use crate::games::othello::notation::{self, ReplayError, ggf};
use crate::games::othello::search::{Rated, Value};
use crate::games::othello::state::GameState;
use crate::text::words;

const HINT_DEPTH: u8 = 14;
/// How long a search may take when only a depth limits it.
const MAX_SEARCH_TIME: Duration = Duration::from_secs(3600);
/// How long a command may run once `quit` or the end of input has been read. Stopping at once
/// would spoil the answers to piped commands, whose input ends before the first search starts.
const GRACE: Duration = Duration::from_secs(1);

/// Why a command is refused. It is sent back as a `status` line.
#[derive(Debug, thiserror::Error)]
enum NboardError {
    #[error("set depth: expected a number")]
    Depth,
    #[error("set game: expected a game in GGF")]
    NotGgf,
    #[error("set game: {0}")]
    Game(#[from] ReplayError),
    #[error("move: expected a square or PA")]
    NotAMove,
    #[error("move: that is not legal here")]
    IllegalMove,
}

/// The game and the search depth that the other program has set.
struct NboardServer {
    player: EnginePlayer,
    position: Position,
    /// The position before each move or pass of the game.
    history: Vec<Position>,
    clocks: GameClocks,
    depth: Option<u8>,
    interrupts: Arc<Interrupts>,
}

pub fn serve(
    player: EnginePlayer,
    mut input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> Result<()> {
    let interrupts = Arc::new(Interrupts::default());
    let mut server = NboardServer {
        player,
        position: Position::START,
        history: Vec::new(),
        clocks: GameClocks::default(),
        depth: None,
        interrupts: interrupts.clone(),
    };
    let (sender, lines) = mpsc::sync_channel(1024);
    thread::spawn(move || {
        while let Some(line) = read_line(&mut input).transpose() {
            let is_last = line.is_err();
            match line.as_deref().map(|line| words::split_first(line).0) {
                Ok(word) if word.eq_ignore_ascii_case("quit") => break,
                Ok(word) if word.eq_ignore_ascii_case("ping") => interrupts.ping_received(),
                _ => {}
            }
            if sender.send(line).is_err() || is_last {
                break;
            }
        }
        interrupts.end_input();
    });
    for line in lines {
        server.execute(&line?, output)?;
        output.flush()?;
    }
    Ok(())
}

impl NboardServer {
    fn execute(&mut self, line: &str, output: &mut dyn Write) -> io::Result<()> {
        let (word, rest) = words::split_first(line);
        let (setting, value) = words::split_first(rest);
        let outcome = match (word.to_lowercase().as_str(), setting.to_lowercase().as_str()) {
            ("nboard", _) => return writeln!(output, "set myname {}", env!("CARGO_PKG_NAME")),
            ("learn", _) => return writeln!(output, "learned"),
            ("go", _) => return self.go(output),
            ("hint", count) => return self.hint(count.parse().unwrap_or(1).max(1), output),
            ("analyze", _) => return self.analyze(output),
            ("ping", _) => {
                self.interrupts.ping_answered();
                return writeln!(output, "pong {rest}");
            }
            ("set", "depth") => self.set_depth(value),
            ("set", "game") => self.set_game(value),
            ("move", _) => self.play(rest),
            _ => Ok(()),
        };
        outcome.or_else(|why| writeln!(output, "status {why}"))
    }

    fn set_depth(&mut self, depth: &str) -> Result<(), NboardError> {
        let depth: u32 = depth.parse().map_err(|_| NboardError::Depth)?;
        self.depth = Some(depth.clamp(1, 60) as u8);
        Ok(())
    }

    fn set_game(&mut self, game: &str) -> Result<(), NboardError> {
        let parsed =
            notation::read_sgf_or_ggf(game).and_then(Iterator::last).ok_or(NboardError::NotGgf)?;
        let board = parsed.replay()?;
        // A forced pass that the game does not list yet is still to be asked for.
        let unlisted = usize::from(board.passer().is_some() && parsed.plies.last() != Some(&None));
        self.position = board.start;
        self.history.clear();
        for &ply in &board.plies[..board.plies.len() - unlisted] {
            self.advance(after(self.position, ply).unwrap_or(self.position));
        }
        self.clocks = GameClocks::from_ggf(game);
        Ok(())
    }

    fn play(&mut self, written: &str) -> Result<(), NboardError> {
        let ply = ggf::read_move(written).ok_or(NboardError::NotAMove)?;
        // A forced pass need not have been sent.
        let before = match ply {
            Some(_) => turn_to(self.position, !self.position.turn()).unwrap_or(self.position),
            None => self.position,
        };
        let next = after(before, ply).ok_or(NboardError::IllegalMove)?;
        self.advance(before);
        self.advance(next);
        self.clocks.charge(before.turn(), written);
        Ok(())
    }

    fn advance(&mut self, next: Position) {
        if next != self.position {
            self.history.push(std::mem::replace(&mut self.position, next));
        }
    }

    fn go(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let started = Instant::now();
        let seed = self.player.seed();
        let player = &mut self.player;
        let clock_time = self.clocks.move_time(self.position).unwrap_or(Duration::MAX);
        let best = self.interrupts.run(GRACE, |stop| match (self.depth, player.level) {
            (Some(depth), None) => {
                let time = player.move_time.unwrap_or(MAX_SEARCH_TIME).min(clock_time);
                player.engine.choose_at_depth(&self.position, depth, time, stop)
            }
            _ => {
                let level = player.level();
                let time = player.default_time().min(clock_time);
                player.engine.choose(&self.position, level, time, seed, stop)
            }
        });
        match best {
            Some(Rated { square, value, .. }) => writeln!(
                output,
                "=== {square}/{:.2}/{:.2}",
                value.discs,
                started.elapsed().as_secs_f32()
            ),
            None => writeln!(output, "=== PA/0.00/0.00"),
        }
    }

    fn hint(&mut self, count: usize, output: &mut dyn Write) -> io::Result<()> {
        if self.position.is_over() {
            let value = Value { discs: final_margin(self.position), exact: true };
            return writeln!(output, "{}status", search_line("PA", value, 0));
        }
        writeln!(output, "status thinking")?;
        let mut written = output.flush();
        let passed = after(self.position, None);
        let mut report = |moves: &[Rated]| {
            let lines: String = match (passed, moves) {
                (Some(_), [Rated { value, depth, .. }, ..]) => {
                    search_line("PA", Value { discs: negate(value.discs), ..*value }, *depth)
                }
                _ => moves
                    .iter()
                    .take(count)
                    .map(|rated| search_line(&rated.square.to_string(), rated.value, rated.depth))
                    .collect(),
            };
            if written.is_ok() {
                written = output.write_all(lines.as_bytes()).and_then(|()| output.flush());
            }
        };
        let position = passed.unwrap_or(self.position);
        let depth = self.depth.unwrap_or(HINT_DEPTH);
        self.interrupts
            .run(GRACE, |stop| self.player.engine.analyse(&position, depth, stop, &mut report));
        written.and_then(|()| writeln!(output, "status"))
    }

    /// Gives the value of every position of the game for its side to move, from the last to the first.
    fn analyze(&mut self, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "status analyzing")?;
        let positions = [&self.history[..], &[self.position]].concat();
        let grace = GRACE / positions.len() as u32;
        for (plies, &position) in positions.iter().enumerate().rev() {
            output.flush()?;
            let value = self.evaluate(position, grace);
            if self.interrupts.has_ping() {
                break;
            }
            writeln!(output, "analysis {plies} {value:.2}")?;
        }
        writeln!(output, "status")
    }

    fn evaluate(&mut self, position: Position, grace: Duration) -> f32 {
        if position.is_over() {
            return final_margin(position);
        }
        if let Some(passed) = after(position, None) {
            return negate(self.evaluate(passed, grace));
        }
        let depth = self.depth.unwrap_or(HINT_DEPTH);
        let time = self.player.move_time.unwrap_or(MAX_SEARCH_TIME);
        self.interrupts
            .run(grace, |stop| self.player.engine.choose_at_depth(&position, depth, time, stop))
            .map_or(0.0, |best| best.value.discs)
    }
}

fn search_line(ply: &str, value: Value, depth: u8) -> String {
    let depth = if value.exact { "100%".to_owned() } else { depth.to_string() };
    format!("search {ply} {:.2} 0 {depth}\n", value.discs)
}

/// The result of a finished game for the side to move.
fn final_margin(position: Position) -> f32 {
    let counts = GameState::starting_at(position).final_counts();
    counts[position.turn() as usize] as f32 - counts[!position.turn() as usize] as f32
}

/// Unlike `-discs`, this never gives a zero that prints as `-0.00`.
fn negate(discs: f32) -> f32 {
    0.0 - discs
}
