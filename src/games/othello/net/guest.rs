//! The guest: plays Black, leaves the rules to the host, and redials when the link drops.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::command::{self, NetCommand};
use super::error::{CommandError, OpenError};
use super::link::{Link, LinkEvent, MAX_LINE_BYTES};
use super::wire::{self, Greeting, HostMessage};
use super::{Closing, Connection, GameHandle, NetEvent, OpenGame};
use crate::games::othello::Color;
use crate::games::othello::game::{Command, OthelloGame};
use crate::games::othello::setup::{Endpoint, Setup};
use crate::games::othello::state::GameState;
use crate::runtime::{Job, Waker, listen};
use crate::session::Session;
use crate::text::{self, Tone};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const MAX_RETRY: Duration = Duration::from_secs(2);
/// Lines typed before the seat is taken wait for it, as a script's would.
const MAX_TYPED_AHEAD: usize = 200;

/// The end that connects, passes on what is typed, and keeps a copy of the record.
struct Guest {
    host: String,
    port: u16,
    state: GuestState,
    /// How long to wait after the next failure; `None` until one has been reported.
    retry: Option<Duration>,
    typed_ahead: Vec<String>,
    /// Whether `/quit` has been typed, and waits for the host to confirm it.
    quitting: bool,
    /// The unfinished game that a new one replaced. The host may yet go back to it.
    replaced_game: Option<Session<OthelloGame>>,
    events: Vec<NetEvent>,
    waker: Waker,
}

/// How far the connection to the host has got.
enum GuestState {
    Dialling(Job<Result<TcpStream, OpenError>>),
    /// Connected, and passing over any plain text until the host's greeting.
    Greeting(Link),
    Connected {
        link: Link,
        seat: SeatState,
    },
    Backoff(Instant),
    Closed,
}

/// Whether the host has given this guest the seat.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SeatState {
    Requested,
    /// The host refused our secret, and we have offered that of the replaced game.
    RequestedAgain,
    Taken,
}

pub fn open(
    host: &str,
    port: u16,
    earlier: Option<Session<OthelloGame>>,
    waker: &Waker,
) -> OpenGame {
    let endpoint = Some(Endpoint::Guest { port, host: host.to_owned() });
    let session =
        earlier.unwrap_or_else(|| Session::new(Setup { endpoint, ..Setup::default() }, 0));
    let events =
        vec![NetEvent::message(Tone::Muted, format!("Connecting to {host}, port {port}..."))];
    let mut guest = Guest {
        host: host.to_owned(),
        port,
        state: GuestState::Closed,
        retry: None,
        typed_ahead: Vec::new(),
        quitting: false,
        replaced_game: None,
        events,
        waker: waker.clone(),
    };
    guest.dial();
    (Box::new(guest), session)
}

impl Connection for Guest {
    fn color(&self) -> Color {
        Color::Black
    }

    fn is_connected(&self) -> bool {
        matches!(self.state, GuestState::Connected { seat: SeatState::Taken, .. })
    }

    fn enter(&mut self, line: &str, session: &mut GameHandle, _: Instant) {
        let typed = text::clean(line);
        // Answered here, because an older host would pass these on as table talk.
        let is_quit = match NetCommand::parse(&typed) {
            Ok(NetCommand::Help) => return self.events.extend(command::help()),
            Ok(NetCommand::Kick) => return self.refuse(CommandError::HostOnly),
            Err(error) => return self.refuse(error),
            Ok(command) => command == NetCommand::Quit,
        };
        let line = format!("{} {}", wire::TYPED, typed.trim());
        match &mut self.state {
            GuestState::Closed => {}
            _ if line.len() > MAX_LINE_BYTES => self.refuse(CommandError::TooLong),
            GuestState::Connected { link, .. } => link.send(&line),
            _ if self.retry.is_none() && self.typed_ahead.len() < MAX_TYPED_AHEAD => {
                self.typed_ahead.push(line)
            }
            _ if is_quit => self.close(super::record_quit(Color::Black, session)),
            _ => self.refuse(CommandError::LinkDown),
        }
        self.quitting |= is_quit;
    }

    fn update(&mut self, session: &mut GameHandle, now: Instant) -> Vec<NetEvent> {
        while self.step(session, now).is_some() {}
        std::mem::take(&mut self.events)
    }

    fn deadline(&self) -> Option<Instant> {
        match &self.state {
            GuestState::Greeting(link) | GuestState::Connected { link, .. } => link.deadline(),
            GuestState::Backoff(until) => Some(*until),
            GuestState::Dialling(_) | GuestState::Closed => None,
        }
    }
}

impl Guest {
    fn refuse(&mut self, why: CommandError) {
        self.events.push(why.into());
    }

    /// A player who has just asked to join takes any game. A redial must not give up one with moves.
    fn greeting(&self, session: &GameHandle) -> Greeting {
        Greeting {
            secret: session.view().setup.secret.clone(),
            accepts_new_game: self.retry.is_none() || session.record().is_empty(),
        }
    }

    /// Makes `session` the game that has this secret.
    fn switch_game(&mut self, secret: String, session: &mut GameHandle) {
        let has_secret = |game: &OthelloGame| game.setup.secret.as_ref() == Some(&secret);
        if has_secret(&session.view()) {
            return;
        }
        let next = self.replaced_game.take_if(|old| has_secret(old.game())).unwrap_or_else(|| {
            Session::new(Setup { secret: Some(secret), ..session.view().setup.clone() }, 0)
        });
        if !session.record().is_empty() {
            self.replaced_game = Session::resume(session.record().clone(), 0).ok();
        }
        session.replace(next);
    }

    fn dial(&mut self) {
        let host = self.host.clone();
        let port = self.port;
        self.state = GuestState::Dialling(Job::spawn(&self.waker, move |reporter| {
            reporter.report(connect(&host, port));
        }));
    }

    /// Handles one thing, or returns `None` when there is nothing to do.
    fn step(&mut self, session: &mut GameHandle, now: Instant) -> Option<()> {
        match &mut self.state {
            GuestState::Backoff(until) if now >= *until => self.dial(),
            GuestState::Backoff(_) | GuestState::Closed => return None,
            GuestState::Dialling(job) => {
                match job.poll()?.map(|stream| Link::new(stream, &self.waker)) {
                    Ok(Ok(mut link)) => {
                        link.send(&self.greeting(session).encode());
                        link.start_heartbeat(now);
                        self.state = GuestState::Greeting(link);
                    }
                    Ok(Err(error)) => self.fail(error.to_string(), session, now),
                    Err(error) => self.fail(error.to_string(), session, now),
                }
            }
            GuestState::Greeting(link) | GuestState::Connected { link, .. } => {
                match link.poll(now)? {
                    LinkEvent::Line(line) => self.handle_line(&line, session),
                    LinkEvent::TooLong => {}
                    LinkEvent::Flood | LinkEvent::Lost => {
                        let why = match self.state {
                            GuestState::Greeting(_) => format!(
                                "What answers at {}, port {}, is not a game of Othello.",
                                self.host, self.port
                            ),
                            _ => "The link to the host is down.".to_owned(),
                        };
                        self.fail(why, session, now);
                    }
                }
            }
        }
        Some(())
    }

    fn handle_line(&mut self, line: &str, session: &mut GameHandle) {
        self.state = match std::mem::replace(&mut self.state, GuestState::Closed) {
            GuestState::Greeting(mut link) if Greeting::decode(line).is_some() => {
                self.typed_ahead.drain(..).for_each(|line| link.send(&line));
                GuestState::Connected { link, seat: SeatState::Requested }
            }
            state => state,
        };
        let GuestState::Connected { link, seat } = &mut self.state else { return };
        let replaced_secret =
            self.replaced_game.as_ref().and_then(|game| game.game().setup.secret.as_ref());
        match HostMessage::decode(line) {
            Some(HostMessage::Seat(secret)) => {
                *seat = SeatState::Taken;
                self.retry = None;
                self.switch_game(secret, session);
            }
            Some(HostMessage::Event(refusal @ NetEvent::Refused(_)))
                if *seat == SeatState::Requested && session.record().is_empty() =>
            {
                *seat = SeatState::RequestedAgain;
                match replaced_secret {
                    Some(secret) => link.send(&format!("{} /resume {secret}", wire::TYPED)),
                    None => self.events.push(refusal),
                }
            }
            Some(HostMessage::Quit(quitter)) => self.close(super::record_quit(quitter, session)),
            Some(HostMessage::Event(closed @ NetEvent::Closed(_))) => self.close(closed),
            Some(HostMessage::Event(event)) => {
                if let NetEvent::Board { board, .. } = &event {
                    sync_record(board, session);
                }
                self.events.push(event);
            }
            None => {}
        }
    }

    /// Tries again if there is a game to go back to, and else gives up.
    fn fail(&mut self, why: String, session: &mut GameHandle, now: Instant) {
        let secret = session.view().setup.secret.clone();
        let turn = session.view().board.turn();
        match (secret, turn) {
            (None, _) if !self.quitting || !matches!(self.state, GuestState::Connected { .. }) => {
                self.close(NetEvent::Closed(Closing::Failed(why)))
            }
            _ if self.quitting => self.close(super::record_quit(Color::Black, session)),
            (_, None) => self.close(NetEvent::Closed(Closing::Normal(
                "The host has left the table.".to_owned(),
            ))),
            _ => {
                if self.retry.is_none() {
                    self.events.push(NetEvent::message(
                        Tone::Warning,
                        format!("{why} Trying to resume the game; /quit gives up."),
                    ));
                }
                let delay = self.retry.unwrap_or(FIRST_RETRY);
                self.retry = Some((delay * 3 / 2).min(MAX_RETRY));
                self.state = GuestState::Backoff(now + delay);
                self.typed_ahead.clear();
            }
        }
    }

    fn close(&mut self, outcome: NetEvent) {
        self.state = GuestState::Closed;
        self.events.push(outcome);
    }
}

/// Keeps the guest's own record of the game in step with the host's.
fn sync_record(board: &GameState, session: &mut GameHandle) {
    let new_plies = board.plies.strip_prefix(&session.view().board.plies[..]);
    let Some(new_plies) = new_plies else {
        let rebuilt = OthelloGame::session(&session.view().setup, &board.plies);
        return session.replace(rebuilt);
    };
    for &square in new_plies.iter().flatten() {
        if session.play(&Command::Place(square)).is_err() {
            break;
        }
    }
}

fn connect(host: &str, port: u16) -> Result<TcpStream, OpenError> {
    let mut cause = ErrorKind::ConnectionRefused;
    for address in listen::resolve(host, port)? {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            // With nobody listening on this machine, TCP can connect a socket to itself.
            Ok(stream) if stream.local_addr().ok() == Some(address) => {}
            Ok(stream) => return Ok(stream),
            Err(error) => cause = error.kind(),
        }
    }
    let host = host.to_owned();
    Err(match cause {
        ErrorKind::ConnectionRefused => OpenError::Refused { host, port },
        ErrorKind::TimedOut => OpenError::TimedOut { host, port },
        _ => OpenError::Unreachable { host, port, cause },
    })
}
