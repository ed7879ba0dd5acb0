//! The NBoard protocol, version 2.

use std::io::{self, BufRead, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use color_eyre::Result;

use super::{Player, after, read_line, turn_to};
use crate::games::othello::notation::ggf;
use crate::games::othello::search::Rated;
use crate::games::othello::{Color, Position};
use crate::session::words;

const HINT_DEPTH: u8 = 14;
/// How long `go` may take when only a depth limits it.
const UNHURRIED: Duration = Duration::from_secs(3600);

/// A search stops for as long as a `ping` that came after it is unanswered.
#[derive(Default)]
struct Pings {
    unanswered: Mutex<usize>,
    stop: AtomicBool,
}

impl Pings {
    fn count(&self, change: isize) {
        let mut unanswered = self.unanswered.lock().unwrap_or_else(PoisonError::into_inner);
        *unanswered = unanswered.saturating_add_signed(change);
        self.stop.store(*unanswered > 0, Ordering::Relaxed);
    }
}

struct Server {
    player: Player,
    position: Position,
    depth: Option<u8>,
    pings: Arc<Pings>,
}

pub fn serve(
    player: Player,
    mut input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> Result<()> {
    let mut server =
        Server { player, position: Position::START, depth: None, pings: Arc::default() };
    let ((sender, lines), pings) = (mpsc::sync_channel(1024), server.pings.clone());
    thread::spawn(move || {
        while let Some(line) = read_line(&mut input).transpose() {
            if line
                .as_ref()
                .is_ok_and(|line| words::split_first(line).0.eq_ignore_ascii_case("ping"))
            {
                pings.count(1);
            }
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    for line in lines {
        let line = line?;
        if line.eq_ignore_ascii_case("quit") {
            break;
        }
        server.obey(&line, output)?;
        output.flush()?;
    }
    Ok(())
}

impl Server {
    fn obey(&mut self, line: &str, output: &mut dyn Write) -> io::Result<()> {
        let (word, rest) = words::split_first(line);
        let (setting, value) = words::split_first(rest);
        let outcome = match (word.to_lowercase().as_str(), setting.to_lowercase().as_str()) {
            ("nboard", _) => return writeln!(output, "set myname {}", env!("CARGO_PKG_NAME")),
            ("learn", _) => return writeln!(output, "learned"),
            ("go", _) => return self.go(output),
            ("hint", count) => return self.hint(count.parse().unwrap_or(1), output),
            ("ping", _) => {
                self.pings.count(-1);
                return writeln!(output, "pong {rest}");
            }
            ("set", "depth") => self.set_depth(value),
            ("set", "game") => self.set_game(value),
            ("move", _) => self.play(rest),
            _ => Ok(()),
        };
        outcome.or_else(|why| writeln!(output, "status {why}"))
    }

    fn set_depth(&mut self, depth: &str) -> Result<(), String> {
        let depth: u32 = depth.parse().map_err(|_| "set depth: expected a number")?;
        self.depth = Some(depth.clamp(1, 60) as u8);
        Ok(())
    }

    fn set_game(&mut self, game: &str) -> Result<(), String> {
        let listing =
            ggf::read(game).and_then(Iterator::last).ok_or("set game: expected a game in GGF")?;
        let board = listing.replay().map_err(|why| format!("set game: {why}"))?;
        // A forced pass that the game does not list yet is still to be asked for.
        let turn = board
            .passer()
            .filter(|_| listing.plies.last() != Some(&None))
            .unwrap_or(board.position.turn());
        let [black, white] = Color::ALL.map(|color| board.position.discs(color));
        self.position = Position::new(black, white, turn).unwrap_or(board.position);
        Ok(())
    }

    fn play(&mut self, written: &str) -> Result<(), String> {
        let ply = ggf::read_move(written).ok_or("move: expected a square or PA")?;
        let after_unsent_pass = || after(turn_to(self.position, !self.position.turn())?, ply);
        self.position = after(self.position, ply)
            .or_else(after_unsent_pass)
            .ok_or("move: that is not legal here")?;
        Ok(())
    }

    fn go(&mut self, output: &mut dyn Write) -> io::Result<()> {
        let (started, seed, player) = (Instant::now(), self.player.seed(), &mut self.player);
        let (level, usual_time, stop) = (player.level(), player.usual_time(), &self.pings.stop);
        let best = match self.depth.filter(|_| player.level.is_none()) {
            Some(depth) => player.engine.choose_at_depth(
                &self.position,
                depth,
                player.move_time.unwrap_or(UNHURRIED),
                stop,
            ),
            None => player.engine.choose(&self.position, level, usual_time, seed, stop),
        };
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
        writeln!(output, "status thinking")?;
        let mut written = output.flush();
        self.player.engine.analyse(
            &self.position,
            self.depth.unwrap_or(HINT_DEPTH),
            &self.pings.stop,
            &mut |moves| {
                let lines = moves.iter().take(count).map(|Rated { square, value, depth }| {
                    let depth = if value.exact { "100%".to_owned() } else { depth.to_string() };
                    format!("search {square} {:.2} 0 {depth}\n", value.discs)
                });
                if written.is_ok() {
                    written = output
                        .write_all(lines.collect::<String>().as_bytes())
                        .and_then(|()| output.flush());
                }
            },
        );
        written.and_then(|()| writeln!(output, "status"))
    }
}
