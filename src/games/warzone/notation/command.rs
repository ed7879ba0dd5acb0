//! A command with its arguments parsed and its names resolved.

use std::sync::Arc;

use super::new_game::NewGame;
use super::orders::OrderNotation;
use super::syntax::{self, LENIENT, SyntaxError, map_or_default};
use super::vocabulary::{OrderKind, QueryKind, TableVerb, Verb};
use crate::games::warzone::machine::Trigger;
use crate::games::warzone::map::{Map, Strictness, TerritoryId};
use crate::games::warzone::players::{Control, Player, Players};
use crate::games::warzone::rules::{Armies, Order, PlayerId, Rules};

/// Computers may never finish, so `watch` always has an end.
const DEFAULT_WATCHED_TURNS: u64 = 100;

/// Something that a seat asks the engine to do. Places in an order list count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// A bundled map's name, or a path.
    LoadMap(String),
    /// `loadmap` for a file that has been read before, and may since have changed or gone.
    ReloadMap(MapFile),
    ValidateMap(Strictness),
    AddPlayer(Player),
    AssignCountries,
    /// Without an order, it opens the phase or, once that is open, lists the suggested order.
    IssueOrder(Option<Order>),
    EndIssueOrders,
    ExecOrder,
    EndExecOrders,
    Win,
    Play,
    End,
    /// An order without `issueorder`.
    Order(Order),
    New(NewGame),
    /// Sets the rules, or shows them.
    Rules(Option<Rules>),
    Resign,
    Rematch,
    Draw,
    EndTurn,
    Watch {
        turns: u64,
    },
    Call,
    Move {
        from: usize,
        to: usize,
    },
    Remove(usize),
    Done,
    Strategy {
        player: PlayerId,
        control: Control,
    },
    /// Commits the seat's list. It is for a table to end the turn once every human has.
    Ready,
    Reopen,
    /// Changes the name of the seat's player.
    Rename(String),
    /// The time that a table allows for a turn, of which 0 is no limit.
    TurnTime {
        seconds: u64,
    },
    Query(Query),
}

/// A command that changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Hint,
    Orders,
    Cards,
    Deck,
    Players,
    ShowMap,
    Show(TerritoryId),
    ToDefend,
    ToAttack,
    Odds { attackers: Armies, defenders: Armies },
    Help(Option<Verb>),
}

/// A map file as it was read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapFile {
    /// A bundled map's name, or a path.
    pub name: String,
    /// As a record holds them.
    pub lines: Arc<[String]>,
}

impl Command {
    /// `watch` without a number.
    pub const WATCH: Self = Self::Watch { turns: DEFAULT_WATCHED_TURNS };

    /// Reads the arguments of `verb`, which name the territories of `map` and the `players`,
    /// and may change the `rules`.
    pub fn parse(
        verb: Verb,
        arguments: &str,
        map: Option<&Map>,
        players: &Players,
        rules: Rules,
    ) -> Result<Self, SyntaxError> {
        let notation = || map.map(|map| OrderNotation { map, players }).ok_or(SyntaxError::NoMap);
        Ok(match verb {
            Verb::Edge(Trigger::LoadMap) => Self::LoadMap(map_or_default(arguments)),
            Verb::Edge(Trigger::ValidateMap) => Self::ValidateMap(strictness(arguments)?),
            Verb::Edge(Trigger::AddPlayer) => Self::AddPlayer(players.propose(arguments)?),
            Verb::Edge(Trigger::AssignCountries) => Self::AssignCountries,
            Verb::Edge(Trigger::IssueOrder) if arguments.is_empty() => Self::IssueOrder(None),
            Verb::Edge(Trigger::IssueOrder) => {
                Self::IssueOrder(Some(notation()?.parse(arguments)?))
            }
            Verb::Edge(Trigger::EndIssueOrders) => Self::EndIssueOrders,
            Verb::Edge(Trigger::ExecOrder) => Self::ExecOrder,
            Verb::Edge(Trigger::EndExecOrders) => Self::EndExecOrders,
            Verb::Edge(Trigger::Win) => Self::Win,
            Verb::Edge(Trigger::Play) => Self::Play,
            Verb::Edge(Trigger::End) => Self::End,
            Verb::Order(kind) => Self::Order(notation()?.parse_arguments(kind, arguments)?),
            Verb::New => Self::New(NewGame::parse(arguments, rules)?),
            Verb::Rules if arguments.is_empty() => Self::Rules(None),
            Verb::Rules => Self::Rules(Some(rules.changed_by(arguments)?)),
            Verb::Resign => Self::Resign,
            Verb::Rematch => Self::Rematch,
            Verb::Draw => Self::Draw,
            Verb::EndTurn => Self::EndTurn,
            Verb::Watch if arguments.is_empty() => Self::WATCH,
            Verb::Watch => syntax::numbers(verb, arguments).map(|[turns]| Self::Watch { turns })?,
            Verb::Call => Self::Call,
            Verb::Move => {
                let [from, to] = syntax::numbers(verb, arguments)?.map(place);
                Self::Move { from, to }
            }
            Verb::Remove => syntax::numbers(verb, arguments).map(|[n]| Self::Remove(place(n)))?,
            Verb::Done => Self::Done,
            Verb::Strategy => {
                let Player { name, control } = arguments.parse()?;
                Self::Strategy { player: players.find(&name)?, control }
            }
            Verb::Table(TableVerb::Ready) => Self::Ready,
            Verb::Table(TableVerb::Reopen) => Self::Reopen,
            Verb::Table(TableVerb::Rename) => Self::Rename(arguments.to_owned()),
            Verb::Table(TableVerb::TurnTime) => {
                syntax::numbers(verb, arguments).map(|[seconds]| Self::TurnTime { seconds })?
            }
            Verb::Query(kind) => Self::Query(Query::parse(kind, arguments, map)?),
            Verb::Runner(_) => return Err(SyntaxError::RunnerOnly(verb)),
        })
    }

    pub fn verb(&self) -> Verb {
        match *self {
            Self::LoadMap(_) | Self::ReloadMap(_) => Verb::Edge(Trigger::LoadMap),
            Self::ValidateMap(_) => Verb::Edge(Trigger::ValidateMap),
            Self::AddPlayer(_) => Verb::Edge(Trigger::AddPlayer),
            Self::AssignCountries => Verb::Edge(Trigger::AssignCountries),
            Self::IssueOrder(_) => Verb::Edge(Trigger::IssueOrder),
            Self::EndIssueOrders => Verb::Edge(Trigger::EndIssueOrders),
            Self::ExecOrder => Verb::Edge(Trigger::ExecOrder),
            Self::EndExecOrders => Verb::Edge(Trigger::EndExecOrders),
            Self::Win => Verb::Edge(Trigger::Win),
            Self::Play => Verb::Edge(Trigger::Play),
            Self::End => Verb::Edge(Trigger::End),
            Self::Order(order) => {
                OrderKind::of(order).map_or(Verb::Edge(Trigger::IssueOrder), Verb::Order)
            }
            Self::New(_) => Verb::New,
            Self::Rules(_) => Verb::Rules,
            Self::Resign => Verb::Resign,
            Self::Rematch => Verb::Rematch,
            Self::Draw => Verb::Draw,
            Self::EndTurn => Verb::EndTurn,
            Self::Watch { .. } => Verb::Watch,
            Self::Call => Verb::Call,
            Self::Move { .. } => Verb::Move,
            Self::Remove(_) => Verb::Remove,
            Self::Done => Verb::Done,
            Self::Strategy { .. } => Verb::Strategy,
            Self::Ready => Verb::Table(TableVerb::Ready),
            Self::Reopen => Verb::Table(TableVerb::Reopen),
            Self::Rename(_) => Verb::Table(TableVerb::Rename),
            Self::TurnTime { .. } => Verb::Table(TableVerb::TurnTime),
            Self::Query(query) => Verb::Query(query.kind()),
        }
    }

    /// A line that parses back to this command.
    pub fn spell(&self, map: Option<&Map>, players: &Players) -> String {
        let notation = map.map(|map| OrderNotation { map, players });
        let order = |order| notation.map(|notation| notation.spell(order)).unwrap_or_default();
        let arguments = match *self {
            Self::Order(listed) => return order(listed),
            Self::IssueOrder(Some(listed)) => order(listed),
            Self::LoadMap(ref map) => map.clone(),
            Self::ValidateMap(Strictness::Lenient) => LENIENT.to_owned(),
            Self::AddPlayer(ref player) => player.to_string(),
            Self::Rename(ref name) => name.clone(),
            Self::TurnTime { seconds } => seconds.to_string(),
            Self::New(ref game) => game.to_string(),
            Self::ReloadMap(ref file) => file.name.clone(),
            Self::Rules(Some(rules)) => rules.to_string(),
            Self::Watch { turns } if *self != Self::WATCH => turns.to_string(),
            Self::Move { from, to } => format!("{} {}", from.wrapping_add(1), to.wrapping_add(1)),
            Self::Remove(place) => place.wrapping_add(1).to_string(),
            Self::Strategy { player, control } => {
                format!("{} {}", players[player].name, control.name())
            }
            Self::Query(Query::Show(id)) => {
                map.map(|map| map.territory(id).name().to_owned()).unwrap_or_default()
            }
            Self::Query(Query::Odds { attackers, defenders }) => format!("{attackers} {defenders}"),
            Self::Query(Query::Help(Some(topic))) => topic.spec().word().to_owned(),
            _ => String::new(),
        };
        format!("{} {arguments}", self.verb().spec().word()).trim_end().to_owned()
    }
}

impl Query {
    fn parse(kind: QueryKind, arguments: &str, map: Option<&Map>) -> Result<Self, SyntaxError> {
        Ok(match kind {
            QueryKind::Hint => Self::Hint,
            QueryKind::Orders => Self::Orders,
            QueryKind::Cards => Self::Cards,
            QueryKind::Deck => Self::Deck,
            QueryKind::Players => Self::Players,
            QueryKind::ShowMap => Self::ShowMap,
            QueryKind::Show => Self::Show(map.ok_or(SyntaxError::NoMap)?.find(arguments)?),
            QueryKind::ToDefend => Self::ToDefend,
            QueryKind::ToAttack => Self::ToAttack,
            QueryKind::Odds => {
                let [attackers, defenders] = syntax::numbers(Verb::Query(kind), arguments)?;
                Self::Odds { attackers, defenders }
            }
            QueryKind::Help if arguments.is_empty() => Self::Help(None),
            QueryKind::Help => Self::Help(Some(syntax::split(arguments)?.0.verb)),
        })
    }

    fn kind(self) -> QueryKind {
        match self {
            Self::Hint => QueryKind::Hint,
            Self::Orders => QueryKind::Orders,
            Self::Cards => QueryKind::Cards,
            Self::Deck => QueryKind::Deck,
            Self::Players => QueryKind::Players,
            Self::ShowMap => QueryKind::ShowMap,
            Self::Show(_) => QueryKind::Show,
            Self::ToDefend => QueryKind::ToDefend,
            Self::ToAttack => QueryKind::ToAttack,
            Self::Odds { .. } => QueryKind::Odds,
            Self::Help(_) => QueryKind::Help,
        }
    }
}

fn strictness(flag: &str) -> Result<Strictness, SyntaxError> {
    match flag.to_lowercase().as_str() {
        "" => Ok(Strictness::Strict),
        LENIENT => Ok(Strictness::Lenient),
        _ => Err(SyntaxError::UnknownFlag(flag.to_owned())),
    }
}

/// A place as typed, from 1, as a place from 0. Zero wraps round to one that no list has.
fn place(typed: u64) -> usize {
    usize::try_from(typed).unwrap_or(usize::MAX).wrapping_sub(1)
}
