//! The options that a game is played under, and the named sets of them.

use super::Armies;
use super::battle::Combat;
use super::card::{Card, Cards};
use super::player::{MAX_PLAYERS, PlayerId, PlayerSet};

/// Every option of a game. Start from a named set, or parse what the `rules` command takes.
///
/// ```
/// use gameboard::games::warzone::Rules;
///
/// let rules: Rules = "Standard fog=light luck=0".parse()?;
/// assert_eq!(rules.to_string(), "standard luck=0% fog=light");
/// assert_eq!("strategic".parse(), Ok(Rules::STRATEGIC));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) start: Start,
    pub(crate) layout: LayoutRule,
    /// The starting territories of each player, unless all are dealt.
    pub(crate) starts: Count,
    /// The armies on each territory that a player starts with.
    pub(crate) start_armies: Armies,
    /// The armies in each pool before the first income.
    pub(crate) start_pool: Armies,
    /// The armies on an ordinary neutral territory.
    pub(crate) neutral_armies: Armies,
    /// The armies on a territory that was offered and that nobody got.
    pub(crate) offer_armies: Armies,
    /// The neutral territories that start with more armies than the others.
    pub(crate) wastelands: Count,
    pub(crate) wasteland_armies: Armies,
    pub(crate) income: Income,
    /// Whether the armies that a list does not deploy are lost.
    pub(crate) loses_leftovers: bool,
    /// Whether a player advances at most once from one territory to another in a turn, and an
    /// army that has just arrived cannot be the one that stays.
    pub(crate) has_strict_advances: bool,
    pub(crate) combat: Combat,
    pub(crate) fog: Fog,
    /// Whether the picks, and the whole of any order that touches what a player sees, show
    /// through the fog.
    pub(crate) reveals_orders: bool,
    pub(crate) move_order: MoveOrder,
    pub(crate) card_rate: CardRate,
    /// One of each kind of card that the deck holds.
    pub(crate) card_kinds: Cards,
    pub(crate) teams: Teams,
    pub(crate) turn_limit: TurnLimit,
    /// Whether a game that reaches the turn limit is a draw, and is not called for the leader.
    pub(crate) draws_at_limit: bool,
    /// Whether players may look through the deck and draw from it at will.
    pub(crate) is_practice: bool,
    /// Whether an order that moves no army still takes a place in the sequence. It does only in
    /// games whose record names no rules.
    pub(crate) idle_orders_take_a_place: bool,
}

pub const WASTELAND_ARMIES: Armies = 10;

/// How the players get their first territories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Every territory is dealt.
    Dealt,
    /// Everyone ranks the offered territories in turn 0.
    Picks,
    /// A few each, drawn by lot and shared out evenly by their value.
    Random,
}

/// How the offers and wastelands are chosen, and what [`Count::Auto`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutRule {
    /// A few starts, by the number of territories.
    Sparse,
    /// Nearly a start for each continent, as in the Warlight AI Challenge.
    Dense,
}

/// The turn after which a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TurnLimit {
    None,
    /// Two and a half turns for each territory, and at least 60.
    Auto,
    After(u32),
}

impl TurnLimit {
    pub fn on_map_of(self, territories: usize) -> Option<u32> {
        match self {
            Self::None => None,
            Self::Auto => Some(u32::try_from(territories * 5 / 2).unwrap_or(u32::MAX).max(60)),
            Self::After(turns) => Some(turns),
        }
    }
}

/// A number of territories.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// As many as suit the map.
    Auto,
    Exactly(usize),
}

/// What a pool gains each turn, besides the bonuses of whole continents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Income {
    /// A third of the territories. With the bonuses it is at least 3.
    Territories,
    /// So many armies, and never fewer, whatever the bonuses.
    Base(u32),
}

/// What a player sees beyond the team's territories and their neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fog {
    /// Everything.
    None,
    /// The owners.
    Light,
    /// Nothing.
    Normal,
}

/// The sequence in which the players' orders run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveOrder {
    /// Shuffled once: A B A B in every turn.
    Fixed,
    /// A B B A, and the next player leads the next turn.
    Rotating,
    /// Drawn afresh for each round of places.
    Random,
}

/// How cards are earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardRate {
    None,
    /// Two at the start, and one for each turn with a conquest.
    Fast,
    /// None at the start, and one for every few turns with a conquest.
    Slow,
}

impl CardRate {
    pub fn starting_cards(self) -> usize {
        if self == Self::Fast { 2 } else { 0 }
    }

    /// How many turns with a conquest earn a card.
    pub fn conquests_per_card(self) -> Option<u8> {
        match self {
            Self::None => None,
            Self::Fast => Some(1),
            Self::Slow => Some(4),
        }
    }
}

/// The sizes of the teams, which the players fill in the order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Teams([u8; MAX_PLAYERS]);

impl Teams {
    /// Everyone plays alone.
    pub const NONE: Self = Self([0; MAX_PLAYERS]);

    /// `None` unless there are two or more teams, none empty, with no more players than a game has.
    pub fn of_sizes(sizes: &[u8]) -> Option<Self> {
        let players: usize = sizes.iter().copied().map(usize::from).sum();
        let is_possible = sizes.len() >= 2 && !sizes.contains(&0) && players <= MAX_PLAYERS;
        is_possible.then(|| Self(std::array::from_fn(|team| sizes.get(team).copied().unwrap_or(0))))
    }

    pub fn sizes(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().map(usize::from).take_while(|&size| size > 0)
    }

    /// The number of a player's team, from 0. Without teams it is the player's own number.
    pub fn number(self, player: PlayerId) -> usize {
        let mut members =
            self.sizes().enumerate().flat_map(|(team, size)| std::iter::repeat_n(team, size));
        members.nth(player.index()).unwrap_or(player.index())
    }

    /// A player and any teammates.
    pub fn team_of(self, player: PlayerId) -> PlayerSet {
        let all = PlayerId::all(MAX_PLAYERS);
        all.filter(|&other| self.number(other) == self.number(player)).collect()
    }
}

impl Rules {
    /// Every territory is dealt, empty, and everyone starts with a pool of 50.
    pub const COURSE: Self = Self {
        start: Start::Dealt,
        layout: LayoutRule::Sparse,
        starts: Count::Auto,
        start_armies: 0,
        start_pool: 50,
        neutral_armies: 0,
        offer_armies: 0,
        wastelands: Count::Exactly(0),
        wasteland_armies: WASTELAND_ARMIES,
        income: Income::Territories,
        loses_leftovers: false,
        has_strict_advances: false,
        combat: Combat::COURSE,
        fog: Fog::None,
        reveals_orders: false,
        move_order: MoveOrder::Fixed,
        card_rate: CardRate::Fast,
        card_kinds: Cards::one_of_each(&Card::ALL),
        teams: Teams::NONE,
        turn_limit: TurnLimit::None,
        draws_at_limit: false,
        is_practice: true,
        idle_orders_take_a_place: false,
    };

    /// Picks among neutrals, with a little luck and no fog.
    pub const STANDARD: Self = Self {
        start: Start::Picks,
        start_armies: 5,
        start_pool: 0,
        neutral_armies: 2,
        offer_armies: 2,
        income: Income::Base(5),
        combat: Combat { luck: 16, one_army_stays: true },
        move_order: MoveOrder::Rotating,
        card_rate: CardRate::Slow,
        is_practice: false,
        ..Self::COURSE
    };

    /// Picks among neutrals and wastelands, with fog and no luck.
    pub const STRATEGIC: Self = Self {
        start_armies: 4,
        offer_armies: 4,
        wastelands: Count::Auto,
        combat: Combat { luck: 0, one_army_stays: true },
        fog: Fog::Normal,
        card_kinds: Cards::one_of_each(&[Card::Reinforcement, Card::Blockade]),
        ..Self::STANDARD
    };

    /// The rules of the Warlight AI Challenge 2: many small starts, fog, and no cards.
    pub const WARLIGHT: Self = Self {
        layout: LayoutRule::Dense,
        start_armies: 2,
        wastelands: Count::Auto,
        wasteland_armies: 6,
        loses_leftovers: true,
        has_strict_advances: true,
        fog: Fog::Normal,
        reveals_orders: true,
        move_order: MoveOrder::Random,
        card_rate: CardRate::None,
        turn_limit: TurnLimit::Auto,
        draws_at_limit: true,
        ..Self::STANDARD
    };

    /// The rules of a record that names none.
    pub(crate) const UNRECORDED: Self = Self { idle_orders_take_a_place: true, ..Self::COURSE };

    /// Every card of a game, whether in the deck or in a hand.
    pub(crate) fn full_deck(&self, players: usize) -> Cards {
        self.card_kinds.times(if self.card_rate == CardRate::None { 0 } else { players })
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::COURSE
    }
}
