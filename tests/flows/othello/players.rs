//! The three ways to sit at a table, behind one face.

use gameboard::games::othello::{Color, Position};

use crate::support::{Home, Lines, PROGRAM, Terminal};

pub const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
/// Black has to pass before each of the last four moves.
pub const PASSES: &str = "f5f6f7g7h7h8c4e7d7g5h5h6f8d8c7h4";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Screen,
    Plain,
    Bare,
}

pub enum Player {
    Screen(Terminal),
    Lines(Lines),
}

impl Player {
    fn start(kind: Kind, home: &Home, arguments: &[&str]) -> Self {
        match kind {
            Kind::Screen => {
                Self::Screen(Terminal::open(home.path(), PROGRAM, arguments, (130, 30)))
            }
            _ => Self::Lines(Lines::spawn(home.process(arguments))),
        }
    }

    /// Hosts on `port`, or on any if that is 0, and returns the port.
    pub fn host(kind: Kind, home: &Home, port: u16, more: &[&str]) -> (Self, u16) {
        let port = port.to_string();
        let mut host = Self::start(
            kind,
            home,
            &[&["othello", "-s", &port, "--bind", "127.0.0.1"], more].concat(),
        );
        host.sees("Server started. Waiting for another player to connect...");
        let command = "gameboard othello -c 127.0.0.1 ";
        let shown = match &mut host {
            Self::Screen(terminal) => terminal.wait_for("quit").wait_for(command).text(),
            Self::Lines(lines) => lines.wait_for(command),
        };
        let port = shown
            .split_once(command)
            .unwrap()
            .1
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap();
        (host, port)
    }

    pub fn join(kind: Kind, home: &Home, port: u16) -> Self {
        match kind {
            Kind::Bare => Self::Lines(Lines::connect(port)),
            _ => Self::start(kind, home, &["othello", "-c", "127.0.0.1", &port.to_string()]),
        }
    }

    pub fn types(&mut self, line: &str) -> &mut Self {
        match self {
            Self::Screen(terminal) => drop(terminal.keys(line).keys("<Enter>")),
            Self::Lines(lines) => drop(lines.send(line)),
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        match self {
            Self::Screen(terminal) => drop(terminal.wait_for(text)),
            Self::Lines(lines) => drop(lines.wait_for(text)),
        }
        self
    }

    pub fn lines(&mut self) -> &mut Lines {
        let Self::Lines(lines) = self else { panic!("this player has a screen") };
        lines
    }

    pub fn kill(&mut self) {
        match self {
            Self::Screen(terminal) => terminal.kill(),
            Self::Lines(lines) => lines.kill(),
        }
    }

    #[track_caller]
    pub fn ends_well(&mut self) {
        match self {
            Self::Screen(terminal) => assert_eq!(terminal.exit_status(), 0),
            Self::Lines(lines) => assert_eq!(lines.wait_for_end().unwrap_or(0), 0),
        }
    }
}

/// Two players, and the position that they should both be seeing.
pub struct Match {
    pub black: Player,
    pub white: Player,
    pub port: u16,
    pub position: Position,
    /// The host's, then the guest's.
    pub homes: [Home; 2],
}

impl Match {
    pub fn start(host: Kind, guest: Kind) -> Self {
        Self::through(host, guest, [Home::new(), Home::new()], |port| port)
    }

    /// `route` gives the port that the guest dials to reach the host's.
    pub fn through(
        host: Kind,
        guest: Kind,
        homes: [Home; 2],
        route: impl FnOnce(u16) -> u16,
    ) -> Self {
        let (white, port) = Player::host(host, &homes[0], 0, &[]);
        let black = Player::join(guest, &homes[1], route(port));
        let mut started = Self { black, white, port, position: Position::START, homes };
        started.black.sees("Game started. You are the Black player. It is your turn.");
        started.white.sees("Game started. You are the White player. It is Black's turn.");
        started
    }

    pub fn both_see(&mut self, text: &str) {
        self.black.sees(text);
        self.white.sees(text);
    }

    /// Plays moves written as `d3c3`, and checks what both are told of each.
    pub fn play(&mut self, moves: &str) {
        for start in (0..moves.len()).step_by(2) {
            let (typed, mover) = (&moves[start..start + 2], self.position.turn());
            if mover == Color::Black { &mut self.black } else { &mut self.white }.types(typed);
            self.position.play(typed.parse().unwrap()).unwrap();
            let [black, white] = Color::ALL.map(|color| self.position.discs(color).len());
            self.both_see(&format!(
                "{mover}'s move: {}  Score: Black {black}  White {white}.",
                typed.to_uppercase()
            ));
            if self.position.pass().is_ok() {
                self.both_see(&format!("{} has no legal move and passes.", !mover));
            }
        }
    }

    /// Plays on to the end, always on the first legal square.
    pub fn finish(&mut self) {
        while let Some(square) = self.position.legal_moves().next() {
            self.play(&square.to_string());
        }
    }
}
