//! Everything that the engine reports, and who may know of it.

use std::sync::Arc;

use crate::games::warzone::computer::Hint;
use crate::games::warzone::machine::Edge;
use crate::games::warzone::map::{Map, Problem, TerritoryId};
use crate::games::warzone::notation::CommandSpec;
use crate::games::warzone::players::Control;
use crate::games::warzone::rules::{
    Armies, Card, Cards, Executed, Front, Invalid, Order, PlayerId, Rules, Sighting,
};
use crate::session::{Audience, Seat};

/// Something that happened. Places in an order list count from 0.
#[derive(Clone, Debug)]
pub enum Event {
    /// A shorthand took an edge. If it listed an order, only that player may know.
    EdgeTaken {
        edge: Edge,
        listed_by: Option<PlayerId>,
    },
    MapLoaded {
        territories: usize,
        continents: usize,
    },
    MapValidated {
        warnings: Vec<Problem>,
    },
    /// A lone player is about to get a computer opponent.
    OpponentNeeded,
    PlayerJoined {
        player: PlayerId,
        control: Control,
    },
    ControlChanged {
        player: PlayerId,
        control: Control,
    },
    RulesSet(Rules),
    /// A list was committed or reopened, or a name or the time for a turn has changed.
    /// The view tells how things stand.
    TableChanged,
    Dealt {
        turn_order: Vec<PlayerId>,
    },
    TurnOpened {
        turn: u32,
        /// Empty under fog.
        incomes: Vec<(PlayerId, Armies)>,
    },
    /// The lists are open, and this human is the first at the keyboard. Under fog each human
    /// is invited in private.
    OrdersInvited {
        player: PlayerId,
        pool: Armies,
        audience: Audience,
    },
    /// The lists are open, and no human is in the game.
    ComputersInvited,
    KeyboardPassed(PlayerId),
    /// `doubt` is why the order would fail if only its player's orders came before it.
    OrderListed {
        player: PlayerId,
        place: usize,
        order: Order,
        doubt: Option<Invalid>,
    },
    OrderMoved {
        player: PlayerId,
        from: usize,
        to: usize,
        order: Order,
    },
    OrderRemoved {
        player: PlayerId,
        place: usize,
        order: Order,
    },
    /// A deploy was added for the armies that a human left in the pool.
    LeftoverDeployed {
        player: PlayerId,
        armies: Armies,
        to: TerritoryId,
        audience: Audience,
    },
    /// The computer ranked these after the picks that a human listed.
    PicksCompleted {
        player: PlayerId,
        picks: Vec<TerritoryId>,
    },
    /// `draw` gave a card.
    PracticeDraw {
        player: PlayerId,
        card: Card,
    },
    Resigned(PlayerId),
    OrdersClosed {
        /// `None` under fog.
        orders: Option<usize>,
    },
    /// An order ran in a game without fog. Under fog the next two stand in its place.
    Ran(Executed),
    Saw {
        sighting: Sighting,
        audience: Audience,
    },
    Failed {
        executed: Executed,
        audience: Audience,
    },
    NoHumanLeft,
    /// Without fog, a player drew a card; [`Event::CardReceived`] tells that player which.
    Drew(PlayerId),
    CardReceived {
        player: PlayerId,
        card: Card,
    },
    /// Stands for all the events of a turn that `watch` passed through.
    TurnSkipped {
        next_turn: u32,
        /// Empty under fog.
        territories: Vec<(PlayerId, usize)>,
    },
    /// The strongest player of the team that won.
    Won(PlayerId),
    /// The engine is back at the start.
    Cleared,
    Ended,
    Answered {
        seat: Seat,
        answer: Answer,
    },
}

/// The answer to a command that changed nothing. Public figures are left to the seat's view.
#[derive(Clone, Debug)]
pub enum Answer {
    ValidCommands(Vec<&'static CommandSpec>),
    Usage(&'static CommandSpec),
    Odds {
        attackers: Armies,
        defenders: Armies,
    },
    Players,
    Rules,
    /// The cards in the deck.
    Deck(Cards),
    /// The cards that are in the deck or in other hands.
    UnseenCards(Cards),
    Map(Arc<Map>),
    Territory(Arc<Map>, TerritoryId),
    Hint(Option<Hint>),
    Orders(PlayerId, Vec<Order>),
    Cards {
        player: PlayerId,
        hand: Cards,
        /// `None` under fog.
        deck: Option<usize>,
    },
    Threats(PlayerId, Vec<Front>),
    /// The attackers include the armies left in the `pool`.
    Targets {
        player: PlayerId,
        pool: Armies,
        targets: Vec<Target>,
    },
    /// To `execorder`.
    NoOrderLeft,
    /// To `done`.
    NoNextHuman,
}

/// A possible attack, with the armies that the listed orders leave on each side.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub front: Front,
    pub attackers: Armies,
    pub defenders: Armies,
}

impl Event {
    pub fn audience(&self) -> Audience {
        match *self {
            Self::EdgeTaken { listed_by: Some(player), .. }
            | Self::OrderListed { player, .. }
            | Self::PicksCompleted { player, .. }
            | Self::PracticeDraw { player, .. }
            | Self::OrderMoved { player, .. }
            | Self::OrderRemoved { player, .. }
            | Self::CardReceived { player, .. } => Audience::only(player.seat()),
            Self::Answered { seat, .. } => Audience::only(seat),
            Self::OrdersInvited { audience, .. }
            | Self::LeftoverDeployed { audience, .. }
            | Self::Saw { audience, .. }
            | Self::Failed { audience, .. } => audience,
            // No wildcard, so that a new event cannot become public by oversight.
            Self::EdgeTaken { listed_by: None, .. }
            | Self::MapLoaded { .. }
            | Self::MapValidated { .. }
            | Self::OpponentNeeded
            | Self::RulesSet(_)
            | Self::TableChanged
            | Self::Resigned(_)
            | Self::PlayerJoined { .. }
            | Self::ControlChanged { .. }
            | Self::Dealt { .. }
            | Self::TurnOpened { .. }
            | Self::ComputersInvited
            | Self::KeyboardPassed(_)
            | Self::OrdersClosed { .. }
            | Self::Ran(_)
            | Self::NoHumanLeft
            | Self::Drew(_)
            | Self::TurnSkipped { .. }
            | Self::Won(_)
            | Self::Cleared
            | Self::Ended => Audience::EVERYONE,
        }
    }

    pub(super) fn edits_orders(&self) -> bool {
        matches!(
            self,
            Self::OrderListed { .. } | Self::OrderMoved { .. } | Self::OrderRemoved { .. }
        )
    }

    /// Whether it tells what came of a turn, as opposed to a change to a list.
    pub fn is_news_of_turn(&self) -> bool {
        matches!(
            self,
            Self::Saw { .. }
                | Self::Failed { .. }
                | Self::CardReceived { .. }
                | Self::OrdersInvited { .. }
        )
    }

    /// What it shows of an order that took effect.
    pub fn sighting(&self) -> Option<Sighting> {
        match self {
            Self::Ran(executed) => Sighting::whole(executed),
            Self::Saw { sighting, .. } => Some(*sighting),
            _ => None,
        }
    }
}
