//! A network game in the tab, while its sockets are open.

use std::time::Instant;

use crate::games::othello::Color;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::net::{self, Connection, NetEvent, OpenError};
use crate::games::othello::setup::Endpoint;
use crate::games::othello::state::GameState;
use crate::screen::Context;
use crate::session::{Record, SessionHandle};

/// A connection, and the game that is played over it.
pub struct NetworkGame {
    connection: Box<dyn Connection>,
    pub session: SessionHandle<OthelloGame>,
    /// The board as the host last reported it.
    pub board: GameState,
    /// Whether the program was started for this connection, and so ends with it.
    pub quits_on_close: bool,
    /// How often the other side has spoken.
    pub remarks: usize,
}

impl NetworkGame {
    /// Hosts or joins. `present` is the game in the tab, which may be the one to resume.
    pub fn open(
        endpoint: &Endpoint,
        resume: bool,
        present: &Record,
        cx: &Context,
    ) -> Result<Self, OpenError> {
        let earlier = net::game_to_resume(endpoint, resume, Some(present), &cx.store)?;
        let (connection, session) = net::open(endpoint, earlier, &cx.waker)?;
        let board = session.game().board.clone();
        let session = SessionHandle::new(session);
        Ok(Self { connection, session, board, quits_on_close: false, remarks: 0 })
    }

    /// The side played at this end.
    pub fn color(&self) -> Color {
        self.connection.color()
    }

    pub fn is_connected(&self) -> bool {
        self.connection.is_connected()
    }

    pub fn enter(&mut self, line: &str, now: Instant) {
        self.connection.enter(line, &mut self.session, now);
    }

    pub fn poll(&mut self, now: Instant) -> Vec<NetEvent> {
        let events = self.connection.update(&mut self.session, now);
        // The events tell of the same moves, in order with the chat.
        self.session.take_updates();
        let other = !self.color();
        let is_remark =
            |event: &&NetEvent| matches!(event, NetEvent::Talk(side, _) if *side == other);
        self.remarks += events.iter().filter(is_remark).count();
        events
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.connection.deadline()
    }
}
