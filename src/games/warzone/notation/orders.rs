//! Orders as text, in both directions.

use std::borrow::Cow;

use super::syntax::{self, SyntaxError};
use super::vocabulary::{CommandSpec, OrderKind, Verb};
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::players::Players;
use crate::games::warzone::rules::{Amount, MAX_ARMIES, Order};
use crate::text::words;

/// Each way to cut the words in two costs a search of the map.
const MAX_CUTS: usize = 24;

/// Reads and writes orders with the names of one game's territories and players.
#[derive(Clone, Copy)]
pub struct OrderNotation<'a> {
    pub map: &'a Map,
    pub players: &'a Players,
}

impl OrderNotation<'_> {
    pub fn parse(self, text: &str) -> Result<Order, SyntaxError> {
        let (word, arguments) = words::split_first(text);
        let Some(spec @ CommandSpec { verb: Verb::Order(kind), .. }) = CommandSpec::find(word)
        else {
            return Err(SyntaxError::UnknownOrder(word.to_owned()));
        };
        syntax::check_presence(spec, arguments)?;
        self.parse_arguments(*kind, arguments)
    }

    pub fn parse_arguments(self, kind: OrderKind, arguments: &str) -> Result<Order, SyntaxError> {
        let verb = Verb::Order(kind);
        let amount_and_rest = || {
            let (word, rest) = words::split_first(arguments);
            let armies = amount(word, verb)?;
            if rest.is_empty() {
                Err(SyntaxError::MissingArgument(verb))
            } else {
                Ok((armies, rest))
            }
        };
        let amount_and_pair = || {
            let (armies, rest) = amount_and_rest()?;
            self.pair(rest, verb).map(|(from, to)| (armies, from, to))
        };
        Ok(match kind {
            OrderKind::Deploy => {
                let (armies, rest) = amount_and_rest()?;
                Order::Deploy { armies, to: self.territory(rest)? }
            }
            OrderKind::Advance => {
                amount_and_pair().map(|(armies, from, to)| Order::Advance { armies, from, to })?
            }
            OrderKind::Airlift => {
                amount_and_pair().map(|(armies, from, to)| Order::Airlift { armies, from, to })?
            }
            OrderKind::Pick => Order::Pick(self.territory(arguments)?),
            OrderKind::Bomb => Order::Bomb(self.territory(arguments)?),
            OrderKind::Blockade => Order::Blockade(self.territory(arguments)?),
            OrderKind::Reinforce => Order::Reinforce(self.territory(arguments)?),
            OrderKind::Negotiate => Order::Negotiate(self.players.find(arguments)?),
        })
    }

    /// Reads a cheater's list, which holds an order that nobody can type.
    pub fn parse_with_cheats(self, text: &str) -> Result<Order, SyntaxError> {
        match words::split_first(text) {
            ("seize", target) => self.territory(target).map(Order::Seize),
            _ => self.parse(text),
        }
    }

    /// The order as it could be typed, with names in full.
    pub fn spell(self, order: Order) -> String {
        self.spell_with(order, |territory| as_argument(self.map.territory(territory).name()))
    }

    /// The order as it could be typed, with labels for names.
    pub fn abbreviate(self, order: Order) -> String {
        self.spell_with(order, |territory| self.map.territory(territory).label().into())
    }

    fn spell_with<'n>(self, order: Order, name: impl Fn(TerritoryId) -> Cow<'n, str>) -> String {
        let number = |armies| match armies {
            Amount::All => "all".to_owned(),
            Amount::UpTo(armies) => armies.to_string(),
        };
        match order {
            Order::Deploy { armies, to } => ["deploy", &number(armies), &name(to)].join(" "),
            Order::Advance { armies, from, to } => {
                ["advance", &number(armies), &name(from), &name(to)].join(" ")
            }
            Order::Airlift { armies, from, to } => {
                ["airlift", &number(armies), &name(from), &name(to)].join(" ")
            }
            Order::Pick(offer) => format!("pick {}", name(offer)),
            Order::Bomb(target) => format!("bomb {}", name(target)),
            Order::Blockade(territory) => format!("blockade {}", name(territory)),
            Order::Reinforce(territory) => format!("reinforce {}", name(territory)),
            Order::Seize(target) => format!("seize {}", name(target)),
            Order::Negotiate(other) => format!("negotiate {}", self.players[other].name),
        }
    }

    pub fn territory(self, typed: &str) -> Result<TerritoryId, SyntaxError> {
        Ok(self.map.find(typed)?)
    }

    /// Two territories, whose names may hold spaces and need no quotes.
    fn pair(self, text: &str, verb: Verb) -> Result<(TerritoryId, TerritoryId), SyntaxError> {
        let cuts = text.match_indices(' ').take(MAX_CUTS).map(|(at, _)| text.split_at(at));
        let (outside_quotes, inside): (Vec<_>, Vec<_>) =
            cuts.partition(|(left, _)| left.matches('"').count() % 2 == 0);
        let read = |cuts: &[(&str, &str)]| -> Vec<_> {
            let whole = |typed: &str, id| self.map.territory(id).name().len() <= typed.trim().len();
            let readings = cuts.iter().filter_map(|&(left, right)| {
                let (from, to) = (self.map.find(left).ok()?, self.map.find(right).ok()?);
                let whole_names = u8::from(whole(left, from)) + u8::from(whole(right, to));
                Some(((whole_names, self.map.borders(from, to)), (from, to)))
            });
            readings.collect()
        };
        let mut readings = read(&outside_quotes);
        if readings.is_empty() {
            readings = read(&inside);
        }
        readings.sort_unstable();
        readings.dedup();
        match readings[..] {
            [.., (second, _), (best, _)] if second == best => {
                Err(SyntaxError::AmbiguousNames(text.to_owned()))
            }
            [.., (_, pair)] => Ok(pair),
            [] => Err(self
                .lookup_error(text, &outside_quotes)
                .unwrap_or(SyntaxError::MissingArgument(verb))),
        }
    }

    /// The fault in the half that is wrong, going by the longest half that is right.
    fn lookup_error(self, text: &str, cuts: &[(&str, &str)]) -> Option<SyntaxError> {
        if self.map.find(text).is_ok() {
            return None;
        }
        let halves = cuts.iter().flat_map(|&(left, right)| [(left, right), (right, left)]);
        let likeliest = halves
            .filter(|(right, _)| self.map.find(right).is_ok())
            .max_by_key(|(right, _)| right.len());
        let wrong = likeliest.map(|(_, wrong)| wrong).or(cuts.first().map(|cut| cut.0));
        self.territory(wrong.unwrap_or(text)).err()
    }
}

/// A name in a form that reads back as one argument.
fn as_argument(name: &str) -> Cow<'_, str> {
    match (name.contains(' '), name.contains('"')) {
        (false, _) => name.into(),
        (true, false) => format!("\"{name}\"").into(),
        (true, true) => name.replace(' ', "_").into(),
    }
}

fn amount(word: &str, verb: Verb) -> Result<Amount, SyntaxError> {
    match syntax::number(word) {
        Some(armies @ 1..) => Ok(Amount::UpTo(armies.min(MAX_ARMIES))),
        _ if word.eq_ignore_ascii_case("all") => Ok(Amount::All),
        _ => Err(SyntaxError::NotAnAmount(word.to_owned(), verb)),
    }
}
