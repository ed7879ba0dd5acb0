//! Other programs, as players.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{self, Path};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use gameboard::games::othello::{Color, Position, Square, Squares};

use crate::matches::{Game, Player};

/// The 64 squares and the side to move.
pub fn diagram(position: &Position, black: char) -> String {
    let letter = |color| if color == Color::Black { black } else { 'O' };
    let squares: String =
        Squares::ALL.map(|square| position.disc(square).map_or('-', letter)).collect();
    format!("{squares} {}", letter(position.turn()))
}

/// These programs look for their data in the working folder.
pub fn in_its_folder(program: &Path) -> Command {
    let program = path::absolute(program).unwrap();
    let mut command = Command::new(&program);
    command.current_dir(program.parent().unwrap());
    command
}

struct Pipe {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Pipe {
    fn open(program: &Path, arguments: &[&str]) -> Self {
        let mut command = in_its_folder(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child =
            command.spawn().unwrap_or_else(|error| panic!("{}: {error}", program.display()));
        Self { lines: BufReader::new(child.stdout.take().unwrap()).lines(), child }
    }

    /// Zero on a system without `/proc`.
    fn processor_time(&self) -> Duration {
        const TICK: Duration = Duration::from_millis(10);
        let stat =
            fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap_or_default();
        let after_name = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        after_name.skip(11).take(2).map(|ticks| TICK * ticks.parse().unwrap()).sum()
    }

    /// What follows `mark` in the first line of the answer that starts with it.
    fn ask(&mut self, question: &str, mark: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(format!("{question}\n").as_bytes()).unwrap();
        let answer = self.lines.by_ref().map(Result::unwrap).find_map(|line| {
            assert!(!line.starts_with('?'), "{question}: {line}");
            line.strip_prefix(mark).map(|rest| rest.trim().to_owned())
        });
        answer.expect("the peer has quit")
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Grhino(Pipe, u8);

impl Grhino {
    pub fn new(program: &Path, level: u8) -> Self {
        let mut pipe = Pipe::open(program, &["-l", &level.to_string(), "-b", "0"]);
        pipe.ask("boardsize 8", "=");
        Self(pipe, level)
    }
}

impl Player for Grhino {
    fn name(&self) -> String {
        format!("GRhino level {}", self.1)
    }

    fn processor_time(&self) -> Duration {
        self.0.processor_time()
    }

    fn choose(&mut self, game: &Game) -> Square {
        self.0.ask("clear_board", "=");
        for (color, square) in &game.moves {
            self.0.ask(&format!("play {color} {square}").to_lowercase(), "=");
        }
        self.0
            .ask(&format!("genmove {}", game.position.turn()).to_lowercase(), "=")
            .parse()
            .unwrap()
    }
}

pub struct Ntest(Pipe, u8);

impl Ntest {
    pub fn new(program: &Path, depth: u8) -> Self {
        let mut pipe = Pipe::open(program, &["x"]);
        pipe.ask(&format!("nboard 2\nset depth {depth}\nping 1"), "pong");
        Self(pipe, depth)
    }
}

impl Player for Ntest {
    fn name(&self) -> String {
        format!("NTest at depth {}", self.1)
    }

    fn processor_time(&self) -> Duration {
        self.0.processor_time()
    }

    fn choose(&mut self, game: &Game) -> Square {
        let board = diagram(&game.position, '*');
        let question =
            format!("set game (;GM[Othello]PB[a]PW[b]RE[?]TI[15:00]TY[8]BO[8 {board}];)\ngo");
        self.0.ask(&question, "===")[..2].parse().unwrap()
    }
}
