//! Where the tab's game is played, and everything that depends on that.

use std::cell::Ref;
use std::cmp::Ordering;
use std::mem;
use std::time::Instant;

use super::network::NetworkGame;
use crate::controller::Controller;
use crate::games::othello::Color;
use crate::games::othello::game::{OthelloGame, seat_of};
use crate::games::othello::setup::Setup;
use crate::games::othello::state::GameState;
use crate::session::{Record, Session, SessionHandle};
use crate::table::Roster;

/// Who runs the game in the tab.
pub enum Mode {
    /// People at this keyboard, and the computer.
    Local(Controller<OthelloGame>),
    Network(NetworkGame),
    /// A network game without its connection, which can be resumed.
    Adjourned(SessionHandle<OthelloGame>),
    /// A network game without its connection, which is over or never began.
    Closed(SessionHandle<OthelloGame>),
}

/// Who plays a colour, as the score names them.
#[derive(PartialEq, Eq)]
pub enum Player {
    /// The one person at this keyboard.
    You,
    Absent,
    Computer(u8),
    /// The name is empty unless an imported game gave one.
    Person(String),
}

impl Mode {
    pub fn disconnected(session: SessionHandle<OthelloGame>) -> Self {
        let has_guest = session.view().setup.secret.is_some();
        let can_resume = has_guest && session.view().board.turn().is_some();
        if can_resume { Self::Adjourned(session) } else { Self::Closed(session) }
    }

    /// Closes the sockets, if there are any, without ending the game.
    pub fn disconnect(&mut self) {
        let blank = Self::Closed(SessionHandle::new(Session::new(Setup::default(), 0)));
        *self = match mem::replace(self, blank) {
            Self::Network(network) => Self::disconnected(network.session),
            other => other,
        };
    }

    pub fn game(&self) -> Ref<'_, OthelloGame> {
        match self {
            Self::Local(controller) => controller.game(),
            Self::Network(NetworkGame { session, .. })
            | Self::Adjourned(session)
            | Self::Closed(session) => session.view(),
        }
    }

    pub fn record(&self) -> Ref<'_, Record> {
        match self {
            Self::Local(controller) => controller.record(),
            Self::Network(NetworkGame { session, .. })
            | Self::Adjourned(session)
            | Self::Closed(session) => session.record(),
        }
    }

    /// A copy of the board that is on show.
    pub fn board(&self) -> GameState {
        match self {
            Self::Network(network) => network.board.clone(),
            _ => self.game().board.clone(),
        }
    }

    pub fn is_local(&self) -> bool {
        matches!(self, Self::Local(_))
    }

    /// Who sits where, if the game is at a table.
    pub fn roster(&self) -> Option<&Roster> {
        if let Self::Local(controller) = self { controller.roster() } else { None }
    }

    pub fn is_network(&self) -> bool {
        matches!(self, Self::Network(_))
    }

    pub fn is_adjourned(&self) -> bool {
        matches!(self, Self::Adjourned(_))
    }

    pub fn is_over(&self) -> bool {
        self.board().turn().is_none()
    }

    /// The side whose player has yet to connect, or to come back.
    pub fn absent_side(&self) -> Option<Color> {
        match self {
            Self::Network(network) if !network.is_connected() => Some(!network.color()),
            _ => None,
        }
    }

    fn is_connected(&self) -> bool {
        matches!(self, Self::Network(network) if network.is_connected())
    }

    /// Whether somebody can move.
    pub fn is_in_play(&self) -> bool {
        !self.is_over() && (self.is_local() || self.is_connected())
    }

    pub fn can_ask_for_rematch(&self) -> bool {
        self.is_over() && self.is_connected()
    }

    /// Whether a person at this keyboard is to move.
    pub fn awaits_move(&self) -> bool {
        match self {
            Self::Local(controller) => controller.awaits_move(),
            Self::Network(network) => {
                network.is_connected() && network.board.turn() == Some(network.color())
            }
            Self::Adjourned(_) | Self::Closed(_) => false,
        }
    }

    /// The side of the one person at this keyboard.
    pub fn own_color(&self) -> Option<Color> {
        match self {
            Self::Network(network) => Some(network.color()),
            Self::Local(controller) if controller.roster().is_some() => {
                Color::ALL.into_iter().find(|&color| controller.own_seat() == Some(seat_of(color)))
            }
            _ => self.game().setup.challenge().map(|(color, _)| color),
        }
    }

    /// `Greater` if that person has won.
    pub fn own_result(&self) -> Option<Ordering> {
        let (board, color) = (self.board(), self.own_color()?);
        let result = |winner| if winner == color { Ordering::Greater } else { Ordering::Less };
        board.is_decided().then(|| board.winner().map_or(Ordering::Equal, result))
    }

    pub fn player(&self, color: Color) -> Player {
        let setup = &self.game().setup;
        if self.own_color() == Some(color) {
            Player::You
        } else if self.absent_side() == Some(color) {
            Player::Absent
        } else if let Some(name) = self.roster().and_then(|roster| roster.name(seat_of(color))) {
            Player::Person(name)
        } else if let Some(level) = setup.level(color) {
            Player::Computer(level.number())
        } else {
            Player::Person(setup.details.real_name(color).unwrap_or_default().to_owned())
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        match self {
            Self::Local(controller) => controller.deadline(),
            Self::Network(network) => network.deadline(),
            Self::Adjourned(_) | Self::Closed(_) => None,
        }
    }
}

impl Player {
    pub fn name(self) -> String {
        match self {
            Self::You => "you".to_owned(),
            Self::Absent => "not here".to_owned(),
            Self::Computer(level) => format!("level {level}"),
            Self::Person(name) => name,
        }
    }
}
