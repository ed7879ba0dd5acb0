//! The state of the machine with the data set up so far, and which commands that allows.

use std::sync::Arc;

use super::error::{Cause, SeatError};
use super::game::DealtGame;
use crate::games::warzone::machine::State;
use crate::games::warzone::map::{Draft, Map, Strictness};
use crate::games::warzone::notation::{self, MapFile, OrderKind, QueryKind, TableVerb, Verb};
use crate::games::warzone::players::Players;
use crate::games::warzone::rules::Rules;
use crate::session::{Seat, Viewer};
use crate::text::words;

/// What a rematch needs besides the rules.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub map: MapFile,
    pub is_lenient: bool,
    /// As they were at the deal.
    pub players: Players,
}

#[derive(Clone, Debug, Default)]
pub struct Position {
    pub state: State,
    pub map_name: String,
    /// The rules that the deal will use, or has used.
    pub rules: Rules,
    pub origin: Origin,
    pub stage: Stage,
}

/// How much of a game has been set up.
#[derive(Clone, Debug, Default)]
pub enum Stage {
    #[default]
    Empty,
    Loaded(Draft),
    Validated(Arc<Map>, Players),
    Dealt(Box<DealtGame>),
}

impl Position {
    pub fn game(&self) -> Option<&DealtGame> {
        match &self.stage {
            Stage::Dealt(game) => Some(game),
            _ => None,
        }
    }

    pub fn game_mut(&mut self) -> Result<&mut DealtGame, Cause> {
        match &mut self.stage {
            Stage::Dealt(game) => Ok(game),
            _ => Err(Cause::NotDealt),
        }
    }

    /// The map and the players, between validation and the deal.
    pub fn setup_mut(&mut self) -> Result<(&Arc<Map>, &mut Players), Cause> {
        match &mut self.stage {
            Stage::Validated(map, players) => Ok((map, players)),
            _ => Err(Cause::NotValidated),
        }
    }

    /// The map, once it is validated.
    pub fn map(&self) -> Option<&Map> {
        match &self.stage {
            Stage::Validated(map, _) => Some(map),
            _ => self.game().map(|game| game.war.board().map()),
        }
    }

    /// The map, even before it is validated if its faults are small.
    pub fn viewable_map(&self) -> Result<Arc<Map>, Cause> {
        let map = match &self.stage {
            Stage::Loaded(draft) => {
                draft.validate(Strictness::Lenient).ok().map(|(map, _)| Arc::new(map))
            }
            Stage::Validated(map, _) => Some(Arc::clone(map)),
            _ => self.game().map(|game| Arc::clone(game.war.board().shared_map())),
        };
        map.ok_or(Cause::MapNotViewable)
    }

    pub fn players(&self) -> &Players {
        match &self.stage {
            Stage::Validated(_, players) => players,
            Stage::Dealt(game) => &game.seats,
            Stage::Empty | Stage::Loaded(_) => Players::NONE,
        }
    }

    /// The verb and the arguments of `line`, provided that `seat` may use that verb now.
    pub fn admit<'l>(&self, seat: Seat, line: &'l str) -> Result<(Verb, &'l str), Cause> {
        let (spec, arguments) = notation::split(line)?;
        self.check(seat.into(), spec.verb).map_err(|mut cause| {
            if let Cause::WrongState { word, .. } = &mut cause {
                let typed = words::split_first(line).0;
                *word = spec.spellings().find(|it| it.eq_ignore_ascii_case(typed)).unwrap_or(word);
            }
            cause
        })?;
        notation::check_presence(spec, arguments)?;
        Ok((spec.verb, arguments))
    }

    /// Whether `viewer` may use `verb` now.
    pub fn check(&self, viewer: Viewer, verb: Verb) -> Result<(), Cause> {
        use QueryKind::{Cards, Deck, Help, Hint, Orders, ToAttack, ToDefend};
        if !verb.is_valid_in(self.state) {
            return Err(self.wrong_state(verb));
        }
        let seat = match (viewer, verb) {
            (Viewer::Seat(seat), _) => seat,
            (_, Verb::Query(Help | QueryKind::Odds | QueryKind::Players))
            | (_, Verb::Rules)
            | (_, Verb::Query(QueryKind::Show | QueryKind::ShowMap)) => return Ok(()),
            _ => return Err(SeatError::NotSeated.into()),
        };
        let Some(game) = self.game() else { return Ok(()) };
        match verb {
            Verb::Watch | Verb::Call if game.keyboard().is_some() => Err(Cause::HumansRemain(verb)),
            Verb::Done if Some(game.human_in(seat)?) != game.keyboard() => {
                Err(SeatError::NotAtKeyboard.into())
            }
            Verb::Order(OrderKind::Pick) if game.war.turn() > 0 => Err(Cause::NoPicks),
            Verb::Order(kind) if game.war.turn() == 0 && kind != OrderKind::Pick => {
                Err(Cause::PicksOnly)
            }
            Verb::Draw if !game.war.rules().is_practice => Err(Cause::NotPractice),
            Verb::Order(_)
            | Verb::Move
            | Verb::Remove
            | Verb::Resign
            | Verb::Draw
            | Verb::Table(TableVerb::Ready | TableVerb::Reopen) => {
                Ok(game.human_in(seat).map(|_| ())?)
            }
            Verb::Query(Hint | Orders | Cards | Deck | ToDefend | ToAttack)
                if game.seats.in_seat(seat).is_none() =>
            {
                Err(SeatError::NotSeated.into())
            }
            _ => Ok(()),
        }
    }

    pub fn wrong_state(&self, verb: Verb) -> Cause {
        Cause::WrongState { verb, word: verb.spec().word(), state: self.state }
    }
}
