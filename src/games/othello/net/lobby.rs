//! The host's connections: who is at the other end of each, and who is waiting for the seat.

use std::time::{Duration, Instant};

use super::News;
use super::link::{Arrival, Link, TOO_LONG};
use super::listener::Listener;
use super::wire::{self, Message};
use crate::games::othello::{Color, messages};
use crate::runtime::Waker;
use crate::session::{Tone, words};

/// How long a connection has to say what it is before it is taken for a person at `nc`.
const INTRODUCTION: Duration = Duration::from_millis(150);
const TIME_TO_RESUME: Duration = Duration::from_secs(30);
const MAX_WAITING: usize = 16;
const MAX_GUESSES: u8 = 3;
const FULL: &str =
    "The table is full. If the seat is yours, type /resume SECRET within 30 seconds.";

/// A connection, spoken to in the protocol if it has greeted us and else in plain text.
pub struct Peer {
    link: Link,
    has_spoken: bool,
}

/// What a peer did.
pub enum Action {
    /// It announced itself as gameboard, with this secret or an empty one.
    Greeted(String),
    Typed(String),
    Left,
}

impl Peer {
    pub fn send(&mut self, message: &Message) {
        let line = match message {
            _ if self.link.has_heartbeat() => Some(message.encode()),
            Message::Seat(secret) => Some(format!(
                "You play {}. Type a square such as d3, /hint, /quit, or / and some table talk.\n\
                 If the link drops, connect again and type: /resume {secret}",
                messages::disc_glyph(Color::Black, false)
            )),
            Message::Quit(quitter) => Some(messages::quit(*quitter).text),
            Message::News(News::Board { board, .. }) => {
                Some(messages::diagram(&board.position, false))
            }
            Message::News(news) => news.note().map(|note| note.text),
        };
        line.inspect(|line| self.link.send(line));
    }

    pub fn tell(&mut self, news: News) {
        self.send(&Message::News(news));
    }

    /// Closes the connection for good: a gameboard will not come back by itself.
    pub fn send_away(mut self, why: &str) {
        self.tell(News::Closed(Err(why.to_owned())));
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.link.deadline()
    }

    pub fn poll(&mut self, now: Instant) -> Option<Action> {
        loop {
            let line = match self.link.poll(now)? {
                Arrival::Line(line) => line,
                Arrival::TooLong => {
                    self.tell(News::Refused(TOO_LONG.to_owned()));
                    continue;
                }
                Arrival::Flood => {
                    self.tell(News::say(
                        Tone::Warning,
                        "Too many lines at once, so this connection is closed.",
                    ));
                    return Some(Action::Left);
                }
                Arrival::Lost => return Some(Action::Left),
            };
            let is_first = !std::mem::replace(&mut self.has_spoken, true);
            if let Some((_, secret)) = wire::read_greeting(&line).filter(|_| is_first) {
                self.link.send(&wire::greeting(None));
                self.link.start_heartbeat(now);
                return Some(Action::Greeted(secret.to_owned()));
            }
            match words::split_first(&line) {
                _ if is_first && is_another_protocol(&line) => return Some(Action::Left),
                _ if !self.link.has_heartbeat() => return Some(Action::Typed(line)),
                (wire::TYPED, typed) => return Some(Action::Typed(typed.to_owned())),
                _ => {}
            }
        }
    }
}

/// A browser, an SSH client, or the start of TLS, whose first two bytes are not printable.
fn is_another_protocol(line: &str) -> bool {
    let is_http = line.rsplit(' ').next().is_some_and(|last| last.starts_with("HTTP/"))
        && !line.starts_with('/');
    is_http || line.starts_with("SSH-") || line.starts_with("\u{fffd}\u{fffd}")
}

struct Waiting {
    peer: Peer,
    /// When it stops being a stranger, and after that when it is sent away.
    due: Instant,
    was_turned_down: bool,
    guesses: u8,
}

/// What it takes to get the seat.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    /// Whether anybody may have it.
    pub is_open: bool,
    pub secret: Option<&'a str>,
}

/// A peer that gets the seat, and a line that it has typed already.
pub struct Admitted {
    pub peer: Peer,
    pub typed: Option<String>,
}

enum Verdict {
    Wait,
    Admit(Option<String>),
    Dismiss(Option<&'static str>),
}

pub struct Lobby {
    pub listener: Listener,
    waiting: Vec<Waiting>,
    waker: Waker,
}

impl Lobby {
    pub fn new(listener: Listener, waker: &Waker) -> Self {
        Self { listener, waiting: Vec::new(), waker: waker.clone() }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.waiting
            .iter()
            .flat_map(|waiting| waiting.peer.deadline().into_iter().chain([waiting.due]))
            .min()
    }

    /// Attends to everyone who is waiting, and returns the first who has a right to the seat.
    pub fn admit(&mut self, seat: Seat<'_>, now: Instant) -> Option<Admitted> {
        // One at a time, as each arrival wakes the loop again: a rush cannot hold up the game.
        if let Some(link) =
            self.listener.accept().and_then(|stream| Link::new(stream, &self.waker).ok())
        {
            let peer = Peer { link, has_spoken: false };
            self.waiting.push(Waiting {
                peer,
                due: now + INTRODUCTION,
                was_turned_down: false,
                guesses: 0,
            });
        }
        // The oldest makes way, so that idle connections cannot keep the rightful guest out.
        if self.waiting.len() > MAX_WAITING {
            self.waiting.remove(0).peer.send_away("The table is full.");
        }
        let mut index = 0;
        while let Some(waiting) = self.waiting.get_mut(index) {
            match waiting.attend(seat, now) {
                Verdict::Wait => index += 1,
                Verdict::Admit(typed) => {
                    return Some(Admitted { peer: self.waiting.remove(index).peer, typed });
                }
                Verdict::Dismiss(Some(why)) => self.waiting.remove(index).peer.send_away(why),
                Verdict::Dismiss(None) => drop(self.waiting.remove(index)),
            }
        }
        None
    }
}

impl Waiting {
    fn attend(&mut self, seat: Seat<'_>, now: Instant) -> Verdict {
        while let Some(action) = self.peer.poll(now) {
            let (offered, typed) = match action {
                Action::Left => return Verdict::Dismiss(None),
                Action::Greeted(secret) => (Some(secret).filter(|secret| !secret.is_empty()), None),
                Action::Typed(line) => match words::split_first(&line) {
                    (word, secret) if word.eq_ignore_ascii_case("/resume") => {
                        (Some(secret.to_owned()), None)
                    }
                    (word, "") if word.eq_ignore_ascii_case("/quit") && !seat.is_open => {
                        return Verdict::Dismiss(None);
                    }
                    _ => (None, Some(line)),
                },
            };
            if seat.is_open
                || offered
                    .as_deref()
                    .zip(seat.secret)
                    .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
            {
                return Verdict::Admit(typed);
            }
            self.turn_down(now);
            if offered.is_some() {
                self.guesses += 1;
                self.peer.tell(News::Refused("That is not the secret of this game.".to_owned()));
            }
            if self.guesses == MAX_GUESSES {
                return Verdict::Dismiss(Some("Too many wrong secrets."));
            }
        }
        match (self.was_turned_down, now >= self.due) {
            (true, _) | (_, true) if seat.is_open => return Verdict::Admit(None),
            (true, true) => {
                return Verdict::Dismiss(Some("The table is full, and the time to resume is up."));
            }
            (false, true) => self.turn_down(now),
            (_, false) => {}
        }
        Verdict::Wait
    }

    fn turn_down(&mut self, now: Instant) {
        if !std::mem::replace(&mut self.was_turned_down, true) {
            self.due = now + TIME_TO_RESUME;
            self.peer.tell(News::say(Tone::Warning, FULL));
        }
    }
}
