//! The host's end of one connection.

use std::time::Instant;

use super::error::CommandError;
use super::link::{Link, LinkEvent};
use super::wire::{self, Greeting, HostMessage};
use super::{Closing, NetEvent};
use crate::games::othello::{Color, messages};
use crate::text::{Tone, words};

/// A connection, spoken to in the protocol if it has greeted us and else in plain text.
pub struct Peer {
    link: Link,
    has_spoken: bool,
}

/// What a peer did.
pub enum PeerEvent {
    /// It announced itself as gameboard.
    Greeted(Greeting),
    Typed(String),
    Left,
}

impl Peer {
    pub fn new(link: Link) -> Self {
        Self { link, has_spoken: false }
    }

    pub fn send(&mut self, message: &HostMessage) {
        let line = match message {
            _ if self.link.has_heartbeat() => Some(message.encode()),
            HostMessage::Seat(secret) => Some(format!(
                "You play {}. Type a square such as d3, /hint, /quit, or / and some table talk.\n\
                 If the link drops, connect again and type: /resume {secret}",
                messages::disc_glyph(Color::Black, false)
            )),
            HostMessage::Quit(quitter) => Some(messages::quit(*quitter).text),
            HostMessage::Event(NetEvent::Board { board, .. }) => {
                Some(messages::diagram(&board.position, false))
            }
            HostMessage::Event(event) => event.note().map(|note| note.text),
        };
        if let Some(line) = line {
            self.link.send(&line);
        }
    }

    pub fn tell(&mut self, event: NetEvent) {
        self.send(&HostMessage::Event(event));
    }

    /// Closes the connection for good: a gameboard will not come back by itself.
    pub fn reject(mut self, why: &str) {
        self.tell(NetEvent::Closed(Closing::Failed(why.to_owned())));
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.link.deadline()
    }

    pub fn poll(&mut self, now: Instant) -> Option<PeerEvent> {
        loop {
            let line = match self.link.poll(now)? {
                LinkEvent::Line(line) => line,
                LinkEvent::TooLong => {
                    self.tell(CommandError::TooLong.into());
                    continue;
                }
                LinkEvent::Flood => {
                    self.tell(NetEvent::message(
                        Tone::Warning,
                        "Too many lines at once, so this connection is closed.",
                    ));
                    return Some(PeerEvent::Left);
                }
                LinkEvent::Lost => return Some(PeerEvent::Left),
            };
            let is_first = !std::mem::replace(&mut self.has_spoken, true);
            if is_first && let Some(greeting) = Greeting::decode(&line) {
                self.link.send(&Greeting::default().encode());
                self.link.start_heartbeat(now);
                return Some(PeerEvent::Greeted(greeting));
            }
            match words::split_first(&line) {
                _ if is_first && is_another_protocol(&line) => return Some(PeerEvent::Left),
                _ if !self.link.has_heartbeat() => return Some(PeerEvent::Typed(line)),
                (wire::TYPED, typed) => return Some(PeerEvent::Typed(typed.to_owned())),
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
