//! Every option of the rules: its name, its values, and how it is read and written.

use std::fmt;
use std::ops::RangeInclusive;

use crate::games::warzone::rules::{
    Card, CardRate, Cards, Count, Fog, Income, LayoutRule, MoveOrder, Rules, Start, Teams,
    TurnLimit,
};

const MAX_STARTS: u32 = 100;
const MAX_WASTELANDS: u32 = 100_000;
const MAX_OPTION_ARMIES: u32 = 1_000_000;
const MAX_TURNS: u32 = 1_000_000;

pub struct OptionSpec {
    pub name: &'static str,
    pub meaning: &'static str,
    /// The values that are words.
    pub words: &'static [&'static str],
    pub(super) numbers: Option<RangeInclusive<u32>>,
    /// Describes any further values.
    pub(super) other_values: Option<&'static str>,
    /// Takes the value in lower case, and as a number if it is one within `numbers`.
    pub(super) read: fn(&mut Rules, &str, Option<u32>) -> Option<()>,
    pub(super) write: fn(&Rules) -> String,
}

/// An option that sets one field. `read` gives its value from the word and the number.
macro_rules! option {
    (
        $name:literal, $meaning:literal, $words:expr, $numbers:expr, $other:expr,
        $($field:ident).+, $read:expr, $write:expr $(,)?
    ) => {
        OptionSpec {
            name: $name,
            meaning: $meaning,
            words: $words,
            numbers: $numbers,
            other_values: $other,
            read: |rules, word, number| {
                let read: fn(&str, Option<u32>) -> Option<_> = $read;
                rules.$($field).+ = read(word, number)?;
                Some(())
            },
            write: |rules| $write(rules.$($field).+),
        }
    };
}

/// An option whose values are the `$words`, which stand for the `$values` in the same order.
macro_rules! choice {
    ($name:literal, $meaning:literal, $($field:ident).+, $words:expr, $values:expr) => {
        option!(
            $name, $meaning, &$words, None, None, $($field).+,
            |word, _| Some($values[position(&$words, word)?]),
            |value| {
                let word = $words.into_iter().zip($values).find(|&(_, other)| other == value);
                word.map(|(word, _)| word.to_owned()).unwrap_or_default()
            },
        )
    };
}

macro_rules! armies {
    ($name:literal, $meaning:literal, $field:ident) => {
        option!(
            $name,
            $meaning,
            &[],
            Some(0..=MAX_OPTION_ARMIES),
            None,
            $field,
            |_, number| number.map(u64::from),
            |armies: u64| armies.to_string(),
        )
    };
}

#[rustfmt::skip]
pub const OPTIONS: &[OptionSpec] = &[
    choice!("start", "how players get their first territories", start,
        ["dealt", "picks", "random"], [Start::Dealt, Start::Picks, Start::Random]),
    choice!("layout", "dense gives nearly a start for each continent", layout,
        ["sparse", "dense"], [LayoutRule::Sparse, LayoutRule::Dense]),
    option!("starts", "territories for each player, unless all are dealt",
        &["auto"], Some(1..=MAX_STARTS), None, starts, read_count, write_count),
    armies!("armies", "armies on each starting territory", start_armies),
    armies!("pool", "extra armies in each first pool", start_pool),
    armies!("neutrals", "armies on each neutral territory", neutral_armies),
    armies!("offers", "armies on each offer that nobody gets", offer_armies),
    option!("wastelands", "neutral territories with more armies",
        &["auto", "none"], Some(0..=MAX_WASTELANDS), None, wastelands,
        |word, number| read_count(word, if is_none(word) { Some(0) } else { number }), write_count),
    armies!("waste", "armies on each wasteland", wasteland_armies),
    option!("income", "armies a turn, besides whole continents",
        &["territories"], Some(0..=MAX_OPTION_ARMIES), None, income, read_income, write_income),
    choice!("leftover", "what becomes of armies that are not deployed", loses_leftovers,
        ["kept", "lost"], [false, true]),
    choice!("advances", "strict allows one for each source and target", has_strict_advances,
        ["free", "strict"], [false, true]),
    choice!("stay", "one army stays behind in each territory", combat.one_army_stays,
        ["on", "off"], [true, false]),
    option!("luck", "the share of the kills that the dice decide",
        &[], Some(0..=100), None, combat.luck,
        |word, number| if is_none(word) { Some(0) } else { number?.try_into().ok() },
        |luck| format!("{luck}%")),
    choice!("fog", "light hides distant armies; normal, owners too", fog,
        ["none", "light", "normal"], [Fog::None, Fog::Light, Fog::Normal]),
    choice!("reveal", "picks and nearby orders show through the fog", reveals_orders,
        ["on", "off"], [true, false]),
    choice!("order", "fixed is A B A B; rotating, A B B A; random, by lot", move_order,
        ["fixed", "rotating", "random"],
        [MoveOrder::Fixed, MoveOrder::Rotating, MoveOrder::Random]),
    choice!("cards", "how quickly conquests earn cards", card_rate,
        ["none", "fast", "slow"], [CardRate::None, CardRate::Fast, CardRate::Slow]),
    option!("deck", "the kinds of card",
        &["all", "bomb", "reinforcement", "blockade", "airlift", "diplomacy"], None,
        Some("several kinds between commas"), card_kinds, |word, _| read_deck(word), write_deck),
    option!("teams", "team sizes; players fill them in order",
        &["none", "2v2", "2v1", "3v3", "2v2v2"], None,
        Some("other sizes that add up to 6 at most"), teams, |word, _| read_teams(word), write_teams),
    option!("turns", "the game ends after so many turns",
        &["none", "auto"], Some(1..=MAX_TURNS), None, turn_limit, read_limit,
        |limit: TurnLimit| limit.to_string()),
    choice!("limit", "then the game is called for the leader, or drawn", draws_at_limit,
        ["call", "draw"], [false, true]),
    choice!("practice", "players may see the deck and draw at will", is_practice,
        ["on", "off"], [true, false]),
];

fn is_none(word: &str) -> bool {
    matches!(word, "none" | "off" | "no" | "false")
}

/// Where `word`, or a usual synonym of it, stands among `words`.
fn position(words: &[&str], word: &str) -> Option<usize> {
    words.iter().position(|&known| match known {
        "none" | "off" => is_none(word),
        "on" | "normal" => word == known || matches!(word, "on" | "yes" | "true"),
        _ => word == known,
    })
}

fn read_count(word: &str, number: Option<u32>) -> Option<Count> {
    if word == "auto" { Some(Count::Auto) } else { Some(Count::Exactly(number?.try_into().ok()?)) }
}

fn write_count(count: Count) -> String {
    match count {
        Count::Auto => "auto".to_owned(),
        Count::Exactly(0) => "none".to_owned(),
        Count::Exactly(count) => count.to_string(),
    }
}

fn read_limit(word: &str, number: Option<u32>) -> Option<TurnLimit> {
    match word {
        "auto" => Some(TurnLimit::Auto),
        _ if is_none(word) => Some(TurnLimit::None),
        _ => number.map(TurnLimit::After),
    }
}

impl fmt::Display for TurnLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Auto => f.write_str("auto"),
            Self::After(turns) => turns.fmt(f),
        }
    }
}

fn read_income(word: &str, number: Option<u32>) -> Option<Income> {
    if word == "territories" { Some(Income::Territories) } else { number.map(Income::Base) }
}

fn write_income(income: Income) -> String {
    match income {
        Income::Territories => "territories".to_owned(),
        Income::Base(armies) => armies.to_string(),
    }
}

fn read_deck(list: &str) -> Option<Cards> {
    if list == "all" {
        return Some(Cards::one_of_each(&Card::ALL));
    }
    let kind = |name| Card::ALL.into_iter().find(|card| card.name() == name);
    Some(Cards::one_of_each(&list.split(',').map(kind).collect::<Option<Vec<_>>>()?))
}

fn write_deck(kinds: Cards) -> String {
    if kinds.len() == Card::ALL.len() {
        return "all".to_owned();
    }
    Vec::from_iter(kinds.iter().map(Card::name)).join(",")
}

fn read_teams(word: &str) -> Option<Teams> {
    if is_none(word) {
        return Some(Teams::NONE);
    }
    let sizes = word.split('v').map(|size| size.trim_start_matches('s').parse::<u8>().ok());
    Teams::of_sizes(&sizes.collect::<Option<Vec<_>>>()?)
}

fn write_teams(teams: Teams) -> String {
    if teams == Teams::NONE {
        return "none".to_owned();
    }
    Vec::from_iter(teams.sizes().map(|size| size.to_string())).join("v")
}
