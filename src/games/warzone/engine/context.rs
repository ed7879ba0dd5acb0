//! Collects the events of one command, and supplies its random numbers.

use std::fmt;
use std::str::FromStr;

use rand::{RngExt, SeedableRng};

use super::error::Cause;
use super::event::{Answer, Event};
use crate::games::warzone::map::{Map, TerritoryId};
use crate::games::warzone::rules::{
    Armies, Card, Cards, Chance, Combat, Deal, Losses, MAX_PLAYERS, PlayerId, Rules, StartCounts,
    StartLayout, is_turn_order,
};
use crate::session::{Dice, MoveInputs, Seat};

/// A record gives each territory's first owner as one digit, and so many of them on a line.
const OWNERS_PER_LINE: usize = 72;

pub struct CommandContext<'a, 'f> {
    pub inputs: &'a mut MoveInputs<'f>,
    pub events: Vec<Event>,
    pub is_move: bool,
    /// The key of the generator for the next input, in place of the session's dice.
    stream: Option<u64>,
    /// Those that were last recorded or read back, which a layout must obey.
    rules: Rules,
}

impl<'a, 'f> CommandContext<'a, 'f> {
    pub fn new(inputs: &'a mut MoveInputs<'f>) -> Self {
        Self { inputs, events: Vec::new(), is_move: true, stream: None, rules: Rules::UNRECORDED }
    }

    pub fn emit(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Ends a command that changed nothing, and so is not recorded.
    pub fn answer(&mut self, seat: Seat, answer: Answer) {
        self.emit(Event::Answered { seat, answer });
        self.is_move = false;
    }

    /// An input of one line: decided and recorded in live play, read back in a replay.
    pub fn value<T: fmt::Display + FromStr>(
        &mut self,
        name: &'static str,
        decide: impl FnOnce(&mut Dice) -> T,
    ) -> Result<T, Cause> {
        let key = self.stream.take();
        Ok(self.inputs.value(name, |dice| with_stream(dice, key, decide))?)
    }

    /// Records every option of the `chosen` rules. In a replay it gives those of the record.
    pub fn rules(&mut self, chosen: Rules) -> Result<Rules, Cause> {
        let recorded = self.inputs.optional_value("rules", |_| RecordedRules(chosen))?;
        self.rules = recorded.map_or(Rules::UNRECORDED, |RecordedRules(rules)| rules);
        Ok(self.rules)
    }

    /// The same for an input of any number of lines.
    pub fn lines(
        &mut self,
        name: &'static str,
        find: impl FnOnce(&mut Dice) -> Result<Vec<String>, Cause>,
    ) -> Result<Vec<String>, Cause> {
        let key = self.stream.take();
        self.inputs.lines(name, |dice| with_stream(dice, key, find))
    }
}

/// Runs `decide` on a generator derived from `dice` and the key, which leaves `dice` as they are.
/// Without a key it runs on `dice` themselves.
pub fn with_stream<T>(dice: &mut Dice, key: Option<u64>, decide: impl FnOnce(&mut Dice) -> T) -> T {
    match key {
        Some(key) => decide(&mut Dice::seed_from_u64(dice.clone().random::<u64>() ^ key)),
        None => decide(dice),
    }
}

/// Dice are rolled and recorded in live play, and read back and checked in a replay.
impl Chance for CommandContext<'_, '_> {
    type Error = Cause;

    fn deal(&mut self, territories: usize, players: usize) -> Result<Deal, Cause> {
        let lines = self.lines("deal", |dice| {
            let Ok(Deal { turn_order, owners }) = dice.deal(territories, players);
            let rows = [&turn_order[..]].into_iter().chain(owners.chunks(OWNERS_PER_LINE));
            Ok(rows.map(|row| row.iter().copied().map(digit).collect()).collect())
        })?;
        let deal = lines.split_first().and_then(|(turn_order, owners)| {
            Some(Deal { turn_order: seats(turn_order)?, owners: seats(&owners.concat())? })
        });
        deal.filter(|deal| deal.is_fair(territories, players))
            .ok_or(Cause::ImpossibleDeal { territories, players })
    }

    fn lay_out(&mut self, map: &Map, counts: StartCounts) -> Result<StartLayout, Cause> {
        let lines = self.lines("layout", |dice| {
            let Ok(layout) = dice.lay_out(map, counts);
            Ok(write_layout(&layout, map))
        })?;
        let layout = read_layout(&lines, map)
            .filter(|layout| layout.is_possible(&self.rules, counts.players));
        layout.ok_or(Cause::ImpossibleLayout { players: counts.players })
    }

    fn shuffle_players(&mut self, players: usize) -> Result<Vec<PlayerId>, Cause> {
        let digits: String = self.value("places", |dice| {
            let Ok(round) = dice.shuffle_players(players);
            round.into_iter().map(digit).collect()
        })?;
        let round = seats(&digits).filter(|round| is_turn_order(round, players));
        round.ok_or(Cause::ImpossiblePlaces { players })
    }

    fn roll_losses(
        &mut self,
        combat: Combat,
        attackers: Armies,
        defenders: Armies,
    ) -> Result<Losses, Cause> {
        let RecordedLosses(losses) = self.value("losses", |dice| {
            let Ok(losses) = dice.roll_losses(combat, attackers, defenders);
            RecordedLosses(losses)
        })?;
        if !combat.allows(attackers, defenders, losses) {
            return Err(Cause::ImpossibleLosses { attackers, defenders, losses });
        }
        Ok(losses)
    }

    fn draw(&mut self, deck: Cards) -> Result<Card, Cause> {
        let RecordedCard(card) = self.value("card", |dice| {
            let Ok(card) = dice.draw(deck);
            RecordedCard(card)
        })?;
        match deck.count(card) {
            0 => Err(Cause::ImpossibleCard(card)),
            _ => Ok(card),
        }
    }

    fn select_stream(&mut self, key: u64) {
        self.stream = Some(key);
    }
}

fn digit(player: PlayerId) -> char {
    char::from(b'1' + player.index() as u8)
}

fn seats(digits: &str) -> Option<Vec<PlayerId>> {
    let seat = |found| PlayerId::all(MAX_PLAYERS).find(|&player| digit(player) == found);
    digits.chars().map(seat).collect()
}

fn write_layout(layout: &StartLayout, map: &Map) -> Vec<String> {
    let order: String = layout.turn_order.iter().copied().map(digit).collect();
    let mut lines = vec![format!("order {order}"), format!("starts {}", layout.starts)];
    for (kind, territories) in [("offer", &layout.offers), ("wasteland", &layout.wastelands)] {
        lines.extend(territories.iter().map(|&id| format!("{kind} {}", map.territory(id).name())));
    }
    lines
}

fn read_layout(lines: &[String], map: &Map) -> Option<StartLayout> {
    let (mut turn_order, mut starts) = (None, None);
    let (mut offers, mut wastelands) = (Vec::<TerritoryId>::new(), Vec::new());
    for line in lines {
        match line.split_once(' ')? {
            ("order", digits) => turn_order = seats(digits),
            ("starts", number) => starts = number.parse().ok(),
            ("offer", name) => offers.push(map.find(name).ok()?),
            ("wasteland", name) => wastelands.push(map.find(name).ok()?),
            _ => return None,
        }
    }
    Some(StartLayout { turn_order: turn_order?, starts: starts?, offers, wastelands })
}

/// Rules in a record: every option, and no named set, whose meaning may change.
struct RecordedRules(Rules);

impl fmt::Display for RecordedRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl FromStr for RecordedRules {
    type Err = <Rules as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// Losses in a record: the attacker's, then the defender's.
struct RecordedLosses(Losses);

impl fmt::Display for RecordedLosses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0.attackers, self.0.defenders)
    }
}

impl FromStr for RecordedLosses {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(attackers), Ok(defenders)] => Ok(Self(Losses { attackers, defenders })),
            _ => Err(()),
        }
    }
}

struct RecordedCard(Card);

impl fmt::Display for RecordedCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for RecordedCard {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Card::ALL
            .into_iter()
            .find(|card| card.name().eq_ignore_ascii_case(name))
            .map(Self)
            .ok_or(())
    }
}
