//! The host's connections that are waiting for the seat.

use std::time::{Duration, Instant};

use super::NetEvent;
use super::command::NetCommand;
use super::error::CommandError;
use super::link::Link;
use super::listener::Listeners;
use super::peer::{Peer, PeerEvent};
use super::wire::Greeting;
use crate::runtime::Waker;
use crate::text::Tone;

/// How long a connection has to greet us before it is taken for a person at `nc`.
const GREETING_TIMEOUT: Duration = Duration::from_millis(150);
const TIME_TO_RESUME: Duration = Duration::from_secs(30);
const MAX_WAITING: usize = 16;
/// Limits the work of one update, so that a flood of connections cannot hold up the game.
const MAX_ACCEPTS: usize = 128;
const MAX_GUESSES: u8 = 3;
const FULL: &str =
    "The table is full. If the seat is yours, type /resume SECRET within 30 seconds.";
const OTHER_GAME: &str = "The host has opened a new game, not your unfinished one. \
    Wait for the host to resume yours, or type /new to play the new one.";

/// What it takes to get the seat.
#[derive(Clone, Copy)]
pub struct SeatAccess<'a> {
    /// Whether anybody may have it.
    pub is_open: bool,
    pub secret: Option<&'a str>,
}

impl SeatAccess<'_> {
    fn has_secret(self, offered: &str) -> bool {
        self.secret.is_some_and(|secret| secret.eq_ignore_ascii_case(offered))
    }

    /// Whether the guest that sent `greeting` only wants to resume some other game.
    pub fn is_wrong_for(self, greeting: &Greeting) -> bool {
        !greeting.accepts_new_game
            && greeting.secret.as_deref().is_some_and(|secret| !self.has_secret(secret))
    }
}

/// Something in the lobby that the host must act on.
pub enum LobbyEvent {
    /// A peer gets the seat. It may have typed a line already.
    Admitted { peer: Peer, typed: Option<String> },
    /// The guest of another game is waiting for that game to be resumed.
    WantsOtherGame,
}

/// Accepts connections, and decides which of them gets the seat.
pub struct Lobby {
    listeners: Listeners,
    waiting: Vec<WaitingPeer>,
    /// When the last update stopped accepting, if more connections may be queued.
    backlog_since: Option<Instant>,
    waker: Waker,
}

impl Lobby {
    pub fn new(listeners: Listeners, waker: &Waker) -> Self {
        Self { listeners, waiting: Vec::new(), backlog_since: None, waker: waker.clone() }
    }

    pub fn deadline(&self) -> Option<Instant> {
        let waiting = self.waiting.iter().flat_map(|it| [it.peer.deadline(), it.state.deadline()]);
        waiting.chain([self.backlog_since]).flatten().min()
    }

    /// Takes back a peer that was seated before its greeting asked for another game.
    pub fn unseat(&mut self, peer: Peer, now: Instant) {
        self.waiting.push(WaitingPeer { wants_other_game: true, ..WaitingPeer::new(peer, now) });
    }

    /// Serves the waiting connections and accepts new ones, until the host has something to do.
    pub fn poll(&mut self, seat: SeatAccess<'_>, now: Instant) -> Option<LobbyEvent> {
        // The event loop merges wake-ups, so one update must drain the queue or ask for another.
        self.backlog_since = Some(now);
        for _ in 0..MAX_ACCEPTS {
            if let Some(event) = self.poll_waiting(seat, now) {
                return Some(event);
            }
            let Some(stream) = self.listeners.accept() else {
                self.backlog_since = None;
                break;
            };
            if let Ok(link) = Link::new(stream, &self.waker) {
                self.waiting.push(WaitingPeer::new(Peer::new(link), now));
            }
            // The oldest goes, so that idle connections cannot keep the rightful guest out.
            if self.waiting.len() > MAX_WAITING {
                self.waiting.remove(0).peer.reject("The table is full.");
            }
        }
        None
    }

    fn poll_waiting(&mut self, seat: SeatAccess<'_>, now: Instant) -> Option<LobbyEvent> {
        let mut index = 0;
        while let Some(waiting) = self.waiting.get_mut(index) {
            match waiting.poll(seat, now) {
                Decision::Wait => index += 1,
                Decision::Hold => return Some(LobbyEvent::WantsOtherGame),
                Decision::Admit(typed) => {
                    let peer = self.waiting.remove(index).peer;
                    return Some(LobbyEvent::Admitted { peer, typed });
                }
                Decision::Reject(why) => self.waiting.remove(index).peer.reject(why),
                Decision::Close => {
                    self.waiting.remove(index);
                }
            }
        }
        None
    }
}

/// What the lobby is to do with a waiting connection.
enum Decision {
    Wait,
    /// The peer has just entered [`WaitState::Held`].
    Hold,
    Admit(Option<String>),
    Reject(&'static str),
    Close,
}

/// What a waiting connection has been told so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WaitState {
    /// It may still send a greeting.
    New { until: Instant },
    /// It was told that the table is full.
    Queued { until: Instant },
    /// It was told that this is not its game. It stays, to redial when the host restarts.
    Held,
}

impl WaitState {
    fn deadline(self) -> Option<Instant> {
        match self {
            Self::New { until } | Self::Queued { until } => Some(until),
            Self::Held => None,
        }
    }
}

/// A connection that has no seat yet.
struct WaitingPeer {
    peer: Peer,
    state: WaitState,
    /// Whether it came to resume another game, and so must not be given an open seat.
    wants_other_game: bool,
    guesses: u8,
}

impl WaitingPeer {
    fn new(peer: Peer, now: Instant) -> Self {
        let state = WaitState::New { until: now + GREETING_TIMEOUT };
        Self { peer, state, wants_other_game: false, guesses: 0 }
    }

    fn poll(&mut self, seat: SeatAccess<'_>, now: Instant) -> Decision {
        while let Some(event) = self.peer.poll(now) {
            if let Some(decision) = self.handle(event, seat, now) {
                return decision;
            }
        }
        match self.state {
            WaitState::Held => {}
            _ if seat.is_open && self.wants_other_game => return self.hold(),
            WaitState::New { until } if now < until => {}
            _ if seat.is_open => return Decision::Admit(None),
            WaitState::New { .. } => self.queue(now),
            WaitState::Queued { until } if now < until => {}
            WaitState::Queued { .. } => {
                return Decision::Reject("The table is full, and the time to resume is up.");
            }
        }
        Decision::Wait
    }

    fn handle(&mut self, event: PeerEvent, seat: SeatAccess<'_>, now: Instant) -> Option<Decision> {
        let (secret, typed) = match event {
            PeerEvent::Left => return Some(Decision::Close),
            PeerEvent::Greeted(greeting) => {
                self.wants_other_game = seat.is_wrong_for(&greeting);
                (greeting.secret, None)
            }
            PeerEvent::Typed(line) => match NetCommand::parse(&line) {
                Ok(NetCommand::Resume(secret)) => {
                    self.wants_other_game = true;
                    (Some(secret.to_owned()), None)
                }
                Ok(NetCommand::New) => {
                    self.wants_other_game = false;
                    (None, None)
                }
                Ok(NetCommand::Quit) if !seat.is_open || self.wants_other_game => {
                    return Some(Decision::Close);
                }
                _ => (None, Some(line)),
            },
        };
        let has_secret = secret.as_deref().is_some_and(|secret| seat.has_secret(secret));
        if has_secret || (seat.is_open && !self.wants_other_game) {
            return Some(Decision::Admit(typed));
        }
        if !seat.is_open {
            self.queue(now);
            if secret.is_some() {
                self.guesses += 1;
                self.peer.tell(CommandError::WrongSecret.into());
            }
        } else if self.state == WaitState::Held {
            self.peer.tell(NetEvent::Refused(OTHER_GAME.to_owned()));
        }
        (self.guesses == MAX_GUESSES).then_some(Decision::Reject("Too many wrong secrets."))
    }

    fn queue(&mut self, now: Instant) {
        if !matches!(self.state, WaitState::Queued { .. }) {
            self.state = WaitState::Queued { until: now + TIME_TO_RESUME };
            self.peer.tell(NetEvent::message(Tone::Warning, FULL));
        }
    }

    fn hold(&mut self) -> Decision {
        self.state = WaitState::Held;
        self.peer.tell(NetEvent::message(Tone::Warning, OTHER_GAME));
        Decision::Hold
    }
}
