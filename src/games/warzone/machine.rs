//! The state machine, as data. The engine, the diagram, help and completion all read [`EDGES`].

use std::fmt;

/// Where a game stands, in the order of a walk from launch to exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    #[default]
    Start,
    MapLoaded,
    MapValidated,
    PlayersAdded,
    AssignReinforcement,
    IssueOrders,
    ExecuteOrders,
    Win,
    End,
}

/// A command that takes an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    LoadMap,
    ValidateMap,
    AddPlayer,
    AssignCountries,
    IssueOrder,
    EndIssueOrders,
    ExecOrder,
    EndExecOrders,
    Win,
    Play,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: State,
    pub trigger: Trigger,
    pub to: State,
}

const fn edge(from: State, trigger: Trigger, to: State) -> Edge {
    Edge { from, trigger, to }
}

pub const EDGES: [Edge; 14] = [
    edge(State::Start, Trigger::LoadMap, State::MapLoaded),
    edge(State::MapLoaded, Trigger::LoadMap, State::MapLoaded),
    edge(State::MapLoaded, Trigger::ValidateMap, State::MapValidated),
    edge(State::MapValidated, Trigger::AddPlayer, State::PlayersAdded),
    edge(State::PlayersAdded, Trigger::AddPlayer, State::PlayersAdded),
    edge(State::PlayersAdded, Trigger::AssignCountries, State::AssignReinforcement),
    edge(State::AssignReinforcement, Trigger::IssueOrder, State::IssueOrders),
    edge(State::IssueOrders, Trigger::IssueOrder, State::IssueOrders),
    edge(State::IssueOrders, Trigger::EndIssueOrders, State::ExecuteOrders),
    edge(State::ExecuteOrders, Trigger::ExecOrder, State::ExecuteOrders),
    edge(State::ExecuteOrders, Trigger::EndExecOrders, State::AssignReinforcement),
    edge(State::ExecuteOrders, Trigger::Win, State::Win),
    edge(State::Win, Trigger::Play, State::Start),
    edge(State::Win, Trigger::End, State::End),
];

impl State {
    pub const ALL: [Self; 9] = [
        Self::Start,
        Self::MapLoaded,
        Self::MapValidated,
        Self::PlayersAdded,
        Self::AssignReinforcement,
        Self::IssueOrders,
        Self::ExecuteOrders,
        Self::Win,
        Self::End,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::MapLoaded => "map loaded",
            Self::MapValidated => "map validated",
            Self::PlayersAdded => "players added",
            Self::AssignReinforcement => "assign reinforcement",
            Self::IssueOrders => "issue orders",
            Self::ExecuteOrders => "execute orders",
            Self::Win => "win",
            Self::End => "end",
        }
    }

    /// The edges that leave it.
    pub fn edges(self) -> impl Iterator<Item = Edge> {
        EDGES.into_iter().filter(move |edge| edge.from == self)
    }

    pub fn edge(self, trigger: Trigger) -> Option<Edge> {
        self.edges().find(|edge| edge.trigger == trigger)
    }

    pub fn after(self, trigger: Trigger) -> Option<Self> {
        self.edge(trigger).map(|edge| edge.to)
    }

    /// Whether it is one of the three phases of a turn.
    pub fn is_in_turn(self) -> bool {
        (Self::AssignReinforcement..=Self::ExecuteOrders).contains(&self)
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
