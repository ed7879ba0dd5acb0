//! One command being carried out: what it says, what it makes happen, and the luck that it meets.

use std::fmt;
use std::str::FromStr;

use crate::games::warzone::rules::{
    Armies, Card, Cards, Chance, Deal, Executed, Losses, MAX_PLAYERS, PlayerId,
};
use crate::session::{Facts, Note, Tone};

/// A record gives each territory's first owner as one digit, and so many of them on a line.
const OWNERS_PER_LINE: usize = 72;

/// Something that everyone at the table sees happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Ran(Executed),
    Drew(PlayerId),
    Won(PlayerId),
}

pub struct Act<'a, 'f> {
    pub facts: &'a mut Facts<'f>,
    pub notes: Vec<Note>,
    pub events: Vec<Event>,
    pub changed: bool,
    pub edited_orders: bool,
}

impl<'a, 'f> Act<'a, 'f> {
    pub fn new(facts: &'a mut Facts<'f>) -> Self {
        Self { facts, notes: Vec::new(), events: Vec::new(), changed: true, edited_orders: false }
    }

    pub fn say(&mut self, tone: Tone, text: impl Into<String>) {
        self.notes.push(Note::new(tone, text));
    }

    /// Ends a command that changed nothing, and so is not recorded.
    pub fn answer(&mut self, notes: impl IntoIterator<Item = Note>) {
        self.notes.extend(notes);
        self.changed = false;
    }
}

/// Luck is rolled and written down in live play, and read back and checked in a replay.
impl Chance for Act<'_, '_> {
    type Error = String;

    fn deal(&mut self, territories: usize, players: usize) -> Result<Deal, String> {
        let lines = self.facts.lines("deal", |dice| {
            let Ok(Deal { turn_order, owners }) = dice.deal(territories, players);
            let rows = [&turn_order[..]].into_iter().chain(owners.chunks(OWNERS_PER_LINE));
            Ok(rows.map(|row| row.iter().copied().map(digit).collect()).collect())
        })?;
        let seats = |digits: &str| {
            let seat = |found| PlayerId::all(MAX_PLAYERS).find(|&player| digit(player) == found);
            digits.chars().map(seat).collect::<Option<_>>()
        };
        let deal = lines.split_first().and_then(|(turn_order, owners)| {
            Some(Deal { turn_order: seats(turn_order)?, owners: seats(&owners.concat())? })
        });
        deal.filter(|deal| deal.is_fair(territories, players)).ok_or_else(|| {
            format!("This is no even deal of {territories} territories to {players} players.")
        })
    }

    fn roll_losses(&mut self, attackers: Armies, defenders: Armies) -> Result<Losses, String> {
        let Written(losses) = self.facts.value("losses", |dice| {
            let Ok(losses) = dice.roll_losses(attackers, defenders);
            Written(losses)
        })?;
        if losses.attackers.max(losses.defenders) > attackers.min(defenders) {
            return Err(format!(
                "{attackers} against {defenders} cannot lose {}.",
                Written(losses)
            ));
        }
        Ok(losses)
    }

    fn draw(&mut self, deck: Cards) -> Result<Card, String> {
        let card = self.facts.value("card", |dice| {
            let Ok(card) = dice.draw(deck);
            card
        })?;
        match deck.count(card) {
            0 => Err(format!("The deck has no {card} card.")),
            _ => Ok(card),
        }
    }
}

fn digit(player: PlayerId) -> char {
    char::from(b'1' + player.index() as u8)
}

/// Losses in a record: the attacker's, then the defender's.
struct Written(Losses);

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0.attackers, self.0.defenders)
    }
}

impl FromStr for Written {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(attackers), Ok(defenders)] => Ok(Self(Losses { attackers, defenders })),
            _ => Err(()),
        }
    }
}
