//! The guest: plays Black, judges nothing, and finds its way back when the link drops.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::{Duration, Instant};

use super::link::{Arrival, Link, MAX_LINE_BYTES, TOO_LONG};
use super::wire::{self, Message};
use super::{News, Sitting, Table, listener};
use crate::games::othello::Color;
use crate::games::othello::game::{Board, OthelloGame};
use crate::games::othello::setup::{Endpoint, Setup};
use crate::runtime::{Job, Waker};
use crate::session::{Session, Tone, text};

const CONNECT_PATIENCE: Duration = Duration::from_secs(5);
const FIRST_RETRY: Duration = Duration::from_millis(50);
const SLOWEST_RETRY: Duration = Duration::from_secs(2);
/// Lines typed before the seat is taken wait for it, as a script's would.
const MAX_TYPED_AHEAD: usize = 200;

type Game = Session<OthelloGame>;

struct Guest {
    host: String,
    port: u16,
    state: State,
    /// How long to rest after the next failure; `None` until one has been reported.
    retry: Option<Duration>,
    typed_ahead: Vec<String>,
    /// Whether `/quit` has been typed, and waits for the host to confirm it.
    quitting: bool,
    news: Vec<News>,
    waker: Waker,
}

enum State {
    Dialling(Job<Result<TcpStream, String>>),
    /// Connected, and passing over any plain text until the host's greeting.
    Greeting(Link),
    Talking {
        link: Link,
        seated: bool,
    },
    Resting(Instant),
    Closed,
}

pub fn open(host: &str, port: u16, earlier: Option<Game>, waker: &Waker) -> Sitting {
    let endpoint = Some(Endpoint::Guest { port, host: host.to_owned() });
    let session = earlier
        .unwrap_or_else(|| OthelloGame::session(&Setup { endpoint, ..Setup::default() }, &[]));
    let news = vec![News::say(Tone::Muted, format!("Connecting to {host}, port {port}..."))];
    let (host, waker) = (host.to_owned(), waker.clone());
    let mut guest = Guest {
        host,
        port,
        state: State::Closed,
        retry: None,
        typed_ahead: Vec::new(),
        quitting: false,
        news,
        waker,
    };
    guest.dial();
    (Box::new(guest), session)
}

impl Table for Guest {
    fn color(&self) -> Color {
        Color::Black
    }

    fn is_connected(&self) -> bool {
        matches!(self.state, State::Talking { seated: true, .. })
    }

    fn enter(&mut self, line: &str, session: &mut Game, _: Instant) {
        let typed = text::clean(line);
        let (is_quit, line) = (
            typed.trim().eq_ignore_ascii_case("/quit"),
            format!("{} {}", wire::TYPED, typed.trim()),
        );
        match &mut self.state {
            State::Closed => {}
            _ if line.len() > MAX_LINE_BYTES => self.news.push(News::Refused(TOO_LONG.to_owned())),
            State::Talking { link, .. } => link.send(&line),
            _ if self.retry.is_none() && self.typed_ahead.len() < MAX_TYPED_AHEAD => {
                self.typed_ahead.push(line)
            }
            _ if is_quit => self.close(super::record_quit(Color::Black, session)),
            _ => {
                self.news.push(News::Refused("The link is down, so that was not sent.".to_owned()))
            }
        }
        self.quitting |= is_quit;
    }

    fn update(&mut self, session: &mut Game, now: Instant) -> Vec<News> {
        while self.step(session, now).is_some() {}
        std::mem::take(&mut self.news)
    }

    fn deadline(&self) -> Option<Instant> {
        match &self.state {
            State::Greeting(link) | State::Talking { link, .. } => link.deadline(),
            State::Resting(until) => Some(*until),
            State::Dialling(_) | State::Closed => None,
        }
    }
}

impl Guest {
    fn dial(&mut self) {
        let (host, port) = (self.host.clone(), self.port);
        self.state = State::Dialling(Job::spawn(&self.waker, move |reporter| {
            reporter.report(connect(&host, port));
        }));
    }

    /// Handles one thing, or returns `None` when there is nothing to do.
    fn step(&mut self, session: &mut Game, now: Instant) -> Option<()> {
        match &mut self.state {
            State::Resting(until) if now >= *until => self.dial(),
            State::Resting(_) | State::Closed => return None,
            State::Dialling(job) => {
                let linked = job
                    .poll()?
                    .and_then(|stream| Link::new(stream, &self.waker).map_err(|e| e.to_string()));
                match linked {
                    Ok(mut link) => {
                        link.send(&wire::greeting(session.game().setup.secret.as_deref()));
                        link.start_heartbeat(now);
                        self.state = State::Greeting(link);
                    }
                    Err(why) => self.fail(why, session, now),
                }
            }
            State::Greeting(link) | State::Talking { link, .. } => match link.poll(now)? {
                Arrival::Line(line) => self.hear(&line, session),
                Arrival::TooLong => {}
                Arrival::Flood | Arrival::Lost => {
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

    fn hear(&mut self, line: &str, session: &mut Game) {
        self.state = match std::mem::replace(&mut self.state, State::Closed) {
            State::Greeting(mut link) if wire::read_greeting(line).is_some() => {
                self.typed_ahead.drain(..).for_each(|line| link.send(&line));
                State::Talking { link, seated: false }
            }
            state => state,
        };
        let State::Talking { seated, .. } = &mut self.state else { return };
        match Message::decode(line) {
            Some(Message::Seat(secret)) => {
                (*seated, self.retry) = (true, None);
                if session.game().setup.secret.as_ref() != Some(&secret) {
                    *session = OthelloGame::session(
                        &Setup { secret: Some(secret), ..session.game().setup.clone() },
                        &[],
                    );
                }
            }
            Some(Message::Quit(quitter)) => self.close(super::record_quit(quitter, session)),
            Some(Message::News(closed @ News::Closed(_))) => self.close(closed),
            Some(Message::News(news)) => {
                if let News::Board { board, .. } = &news {
                    transcribe(board, session);
                }
                self.news.push(news);
            }
            None => {}
        }
    }

    /// Tries again if there is a game to go back to, and else gives up.
    fn fail(&mut self, why: String, session: &mut Game, now: Instant) {
        let OthelloGame { setup, board } = session.game();
        match (&setup.secret, board.turn()) {
            (None, _) if !self.quitting || !matches!(self.state, State::Talking { .. }) => {
                self.close(News::Closed(Err(why)))
            }
            _ if self.quitting => self.close(super::record_quit(Color::Black, session)),
            (_, None) => self.close(News::Closed(Ok("The host has left the table.".to_owned()))),
            _ => {
                if self.retry.is_none() {
                    self.news.push(News::say(
                        Tone::Warning,
                        format!("{why} Trying to resume the game; /quit gives up."),
                    ));
                }
                let rest = self.retry.unwrap_or(FIRST_RETRY);
                self.retry = Some((rest * 3 / 2).min(SLOWEST_RETRY));
                self.state = State::Resting(now + rest);
                self.typed_ahead.clear();
            }
        }
    }

    fn close(&mut self, last_words: News) {
        self.state = State::Closed;
        self.news.push(last_words);
    }
}

/// Keeps the guest's own record of the game in step with the host's.
fn transcribe(board: &Board, session: &mut Game) {
    match board.plies.strip_prefix(&session.game().board.plies[..]) {
        Some(new) => drop(
            new.iter().flatten().try_for_each(|square| session.play(&square.to_string()).map(drop)),
        ),
        None => *session = OthelloGame::session(&session.game().setup, &board.plies),
    }
}

fn connect(host: &str, port: u16) -> Result<TcpStream, String> {
    let mut cause = ErrorKind::ConnectionRefused;
    for address in listener::resolve(host, port)? {
        match TcpStream::connect_timeout(&address, CONNECT_PATIENCE) {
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
