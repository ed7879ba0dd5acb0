//! The guest: plays Black, leaves the rules to the host, and redials when the link drops.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::command::{self, Command, CommandError};
use super::link::{Link, LinkEvent, MAX_LINE_BYTES, TOO_LONG};
use super::wire::{self, Greeting, Message};
use super::{Connection, NetEvent, OpenGame, listener};
use crate::games::othello::Color;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::setup::{Endpoint, Setup};
use crate::games::othello::state::GameState;
use crate::runtime::{Job, Waker};
use crate::session::Session;
use crate::text::{self, Tone};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const MAX_RETRY: Duration = Duration::from_secs(2);
/// Lines typed before the seat is taken wait for it, as a script's would.
const MAX_TYPED_AHEAD: usize = 200;

type Game = Session<OthelloGame>;

struct Guest {
    host: String,
    port: u16,
    state: State,
    /// How long to wait after the next failure; `None` until one has been reported.
    retry: Option<Duration>,
    typed_ahead: Vec<String>,
    /// Whether `/quit` has been typed, and waits for the host to confirm it.
    quitting: bool,
    /// The unfinished game that a new one replaced. The host may yet go back to it.
    replaced_game: Option<Game>,
    events: Vec<NetEvent>,
    waker: Waker,
}

enum State {
    Dialling(Job<Result<TcpStream, String>>),
    /// Connected, and passing over any plain text until the host's greeting.
    Greeting(Link),
    Connected {
        link: Link,
        seat: SeatState,
    },
    Backoff(Instant),
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SeatState {
    Requested,
    /// The host refused our secret, and we have offered that of the replaced game.
    RequestedAgain,
    Taken,
}

pub fn open(host: &str, port: u16, earlier: Option<Game>, waker: &Waker) -> OpenGame {
    let endpoint = Some(Endpoint::Guest { port, host: host.to_owned() });
    let session = earlier
        .unwrap_or_else(|| OthelloGame::session(&Setup { endpoint, ..Setup::default() }, &[]));
    let events =
        vec![NetEvent::message(Tone::Muted, format!("Connecting to {host}, port {port}..."))];
    let (host, waker) = (host.to_owned(), waker.clone());
    let mut guest = Guest {
        host,
        port,
        state: State::Closed,
        retry: None,
        typed_ahead: Vec::new(),
        quitting: false,
        replaced_game: None,
        events,
        waker,
    };
    guest.dial();
    (Box::new(guest), session)
}

impl Connection for Guest {
    fn color(&self) -> Color {
        Color::Black
    }

    fn is_connected(&self) -> bool {
        matches!(self.state, State::Connected { seat: SeatState::Taken, .. })
    }

    fn enter(&mut self, line: &str, session: &mut Game, _: Instant) {
        let typed = text::clean(line);
        // Answered here, because an older host would pass these on as table talk.
        let is_quit = match Command::parse(&typed) {
            Ok(Command::Help) => return self.events.extend(command::help()),
            Ok(Command::Kick) => return self.refuse(CommandError::HostOnly),
            Err(error) => return self.refuse(error),
            Ok(command) => command == Command::Quit,
        };
        let line = format!("{} {}", wire::TYPED, typed.trim());
        match &mut self.state {
            State::Closed => {}
            _ if line.len() > MAX_LINE_BYTES => self.refuse(TOO_LONG),
            State::Connected { link, .. } => link.send(&line),
            _ if self.retry.is_none() && self.typed_ahead.len() < MAX_TYPED_AHEAD => {
                self.typed_ahead.push(line)
            }
            _ if is_quit => self.close(super::record_quit(Color::Black, session)),
            _ => self.refuse("The link is down, so that was not sent."),
        }
        self.quitting |= is_quit;
    }

    fn update(&mut self, session: &mut Game, now: Instant) -> Vec<NetEvent> {
        while self.step(session, now).is_some() {}
        std::mem::take(&mut self.events)
    }

    fn deadline(&self) -> Option<Instant> {
        match &self.state {
            State::Greeting(link) | State::Connected { link, .. } => link.deadline(),
            State::Backoff(until) => Some(*until),
            State::Dialling(_) | State::Closed => None,
        }
    }
}

impl Guest {
    fn refuse(&mut self, why: impl ToString) {
        self.events.push(NetEvent::Refused(why.to_string()));
    }

    /// A player who has just asked to join takes any game. A redial must not give up one with moves.
    fn greeting(&self, session: &Game) -> Greeting {
        Greeting {
            secret: session.game().setup.secret.clone(),
            accepts_new_game: self.retry.is_none() || session.record().is_empty(),
        }
    }

    /// Makes `session` the game that has this secret.
    fn switch_game(&mut self, secret: String, session: &mut Game) {
        let has_secret = |game: &Game| game.game().setup.secret.as_ref() == Some(&secret);
        if has_secret(session) {
            return;
        }
        let next = self.replaced_game.take_if(|game| has_secret(game)).unwrap_or_else(|| {
            let setup = Setup { secret: Some(secret), ..session.game().setup.clone() };
            OthelloGame::session(&setup, &[])
        });
        let previous = std::mem::replace(session, next);
        if !previous.record().is_empty() {
            self.replaced_game = Some(previous);
        }
    }

    fn dial(&mut self) {
        let (host, port) = (self.host.clone(), self.port);
        self.state = State::Dialling(Job::spawn(&self.waker, move |reporter| {
            reporter.report(connect(&host, port));
        }));
    }

    /// Handles one thing, or returns `None` when there is nothing to do.
    fn step(&mut self, session: &mut Game, now: Instant) -> Option<()> {
        match &mut self.state {
            State::Backoff(until) if now >= *until => self.dial(),
            State::Backoff(_) | State::Closed => return None,
            State::Dialling(job) => {
                let linked = job
                    .poll()?
                    .and_then(|stream| Link::new(stream, &self.waker).map_err(|e| e.to_string()));
                match linked {
                    Ok(mut link) => {
                        link.send(&self.greeting(session).encode());
                        link.start_heartbeat(now);
                        self.state = State::Greeting(link);
                    }
                    Err(why) => self.fail(why, session, now),
                }
            }
            State::Greeting(link) | State::Connected { link, .. } => match link.poll(now)? {
                LinkEvent::Line(line) => self.handle_line(&line, session),
                LinkEvent::TooLong => {}
                LinkEvent::Flood | LinkEvent::Lost => {
                    let why = match self.state {
                        State::Greeting(_) => format!(
                            "What answers at {}, port {}, is not a game of Othello.",
                            self.host, self.port
                        ),
                        _ => "The link to the host is down.".to_owned(),
                    };
                    self.fail(why, session, now);
                }
            },
        }
        Some(())
    }

    fn handle_line(&mut self, line: &str, session: &mut Game) {
        self.state = match std::mem::replace(&mut self.state, State::Closed) {
            State::Greeting(mut link) if Greeting::decode(line).is_some() => {
                self.typed_ahead.drain(..).for_each(|line| link.send(&line));
                State::Connected { link, seat: SeatState::Requested }
            }
            state => state,
        };
        let State::Connected { link, seat } = &mut self.state else { return };
        let replaced_secret =
            self.replaced_game.as_ref().and_then(|game| game.game().setup.secret.as_ref());
        match Message::decode(line) {
            Some(Message::Seat(secret)) => {
                *seat = SeatState::Taken;
                self.retry = None;
                self.switch_game(secret, session);
            }
            Some(Message::Event(refusal @ NetEvent::Refused(_)))
                if *seat == SeatState::Requested && session.record().is_empty() =>
            {
                *seat = SeatState::RequestedAgain;
                match replaced_secret {
                    Some(secret) => link.send(&format!("{} /resume {secret}", wire::TYPED)),
                    None => self.events.push(refusal),
                }
            }
            Some(Message::Quit(quitter)) => self.close(super::record_quit(quitter, session)),
            Some(Message::Event(closed @ NetEvent::Closed(_))) => self.close(closed),
            Some(Message::Event(event)) => {
                if let NetEvent::Board { board, .. } = &event {
                    sync_record(board, session);
                }
                self.events.push(event);
            }
            None => {}
        }
    }

    /// Tries again if there is a game to go back to, and else gives up.
    fn fail(&mut self, why: String, session: &mut Game, now: Instant) {
        let OthelloGame { setup, board } = session.game();
        match (&setup.secret, board.turn()) {
            (None, _) if !self.quitting || !matches!(self.state, State::Connected { .. }) => {
                self.close(NetEvent::Closed(Err(why)))
            }
            _ if self.quitting => self.close(super::record_quit(Color::Black, session)),
            (_, None) => {
                self.close(NetEvent::Closed(Ok("The host has left the table.".to_owned())))
            }
            _ => {
                if self.retry.is_none() {
                    self.events.push(NetEvent::message(
                        Tone::Warning,
                        format!("{why} Trying to resume the game; /quit gives up."),
                    ));
                }
                let delay = self.retry.unwrap_or(FIRST_RETRY);
                self.retry = Some((delay * 3 / 2).min(MAX_RETRY));
                self.state = State::Backoff(now + delay);
                self.typed_ahead.clear();
            }
        }
    }

    fn close(&mut self, outcome: NetEvent) {
        self.state = State::Closed;
        self.events.push(outcome);
    }
}

/// Keeps the guest's own record of the game in step with the host's.
fn sync_record(board: &GameState, session: &mut Game) {
    match board.plies.strip_prefix(&session.game().board.plies[..]) {
        Some(new) => {
            for square in new.iter().flatten() {
                if session.play_text(&square.to_string()).is_err() {
                    break;
                }
            }
        }
        None => *session = OthelloGame::session(&session.game().setup, &board.plies),
    }
}

fn connect(host: &str, port: u16) -> Result<TcpStream, String> {
    let mut cause = ErrorKind::ConnectionRefused;
    for address in listener::resolve(host, port)? {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            // With nobody listening on this machine, TCP can connect a socket to itself.
            Ok(stream) if stream.local_addr().ok() == Some(address) => {}
            Ok(stream) => return Ok(stream),
            Err(error) => cause = error.kind(),
        }
    }
    Err(match cause {
        ErrorKind::ConnectionRefused => {
            format!("The connection to {host} was refused: nobody is hosting on port {port}.")
        }
        ErrorKind::TimedOut => {
            format!("{host} did not answer on port {port}. A firewall may be in the way.")
        }
        _ => format!("Cannot reach {host} on port {port}: {cause}."),
    })
}
