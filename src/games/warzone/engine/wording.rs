//! What the rules report, put into English.

use super::DealtGame;
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::players::Control;
use crate::games::warzone::rules::{
    Armies, Battle, Card, Cards, Effect, Executed, Invalid, PlayerId,
};
use crate::session::{Note, Tone, words};

pub const NO_SUGGESTION: &str = "There is no order to suggest. \"endturn\" runs those listed.";
pub const NO_HUMAN_LEFT: &str =
    "No human is left: \"watch\" the computers play on, or \"call\" the game for the leader.";

pub fn armies(number: Armies) -> String {
    words::count(number, "army", "armies")
}

/// `2 bomb, airlift`.
pub fn hand(cards: Cards) -> String {
    let kinds = Card::ALL.into_iter().filter_map(|card| match cards.count(card) {
        0 => None,
        1 => Some(card.to_string()),
        count => Some(format!("{count} {card}")),
    });
    if cards.is_empty() { "none".to_owned() } else { kinds.collect::<Vec<_>>().join(", ") }
}

pub fn role(control: Control) -> String {
    match control {
        Control::Human => "a human player".to_owned(),
        Control::Computer(strategy) => format!("a computer player ({})", strategy.name()),
    }
}

/// A probability, which never rounds to a certainty that it is not.
pub fn percent(probability: f64) -> String {
    match 100.0 * probability {
        nearly if nearly > 99.9 && nearly < 100.0 => ">99.9%".to_owned(),
        barely if barely < 0.1 && barely > 0.0 => "<0.1%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

impl DealtGame {
    pub(super) fn word_executed(&self, executed: &Executed) -> Note {
        let Executed { player, order, outcome, .. } = *executed;
        let tone = if outcome.is_ok() { Tone::Player(player.index()) } else { Tone::Muted };
        let (order, result) = (self.notation().spell(order), self.word_outcome(executed));
        Note::new(tone, [self.name(player), ": ", &order, " → ", &result].concat())
    }

    pub fn word_outcome(&self, executed: &Executed) -> String {
        match executed.outcome {
            Ok(effect) => self.word_effect(effect),
            Err(invalid) => format!("invalid: {}", self.word_invalid(executed.player, invalid)),
        }
    }

    fn word_effect(&self, effect: Effect) -> String {
        match effect {
            Effect::Deployed { armies, total } => format!("{armies} placed, {total} there"),
            Effect::Moved { armies, total } => format!("{armies} moved, {total} there"),
            Effect::Fought { defender, battle } => {
                let Battle { attackers, defenders, losses } = battle;
                let result = match battle.is_capture() {
                    true => format!("taken from {}", self.owner_name(defender)),
                    false => format!("held by {}", self.owner_name(defender)),
                };
                match defenders {
                    0 => format!("{result} by {attackers}, unopposed"),
                    _ => format!(
                        "{result}: {attackers} against {defenders}, lost {}, killed {}",
                        losses.attackers, losses.defenders
                    ),
                }
            }
            Effect::Bombed { killed, left } => format!("{killed} killed, {left} left"),
            Effect::Blockaded { added, total } => {
                format!("{added} added, and {total} hold it for nobody")
            }
            Effect::Truce => "a truce for the rest of the turn".to_owned(),
            Effect::Seized { loser, armies: there } => {
                format!("taken from {} by cheating, with {}", self.owner_name(loser), armies(there))
            }
        }
    }

    pub fn word_invalid(&self, player: PlayerId, invalid: Invalid) -> String {
        let (who, place) = (self.name(player), |territory| self.place(territory));
        match invalid {
            Invalid::NotOwned(territory) => format!("{} is not {who}'s", place(territory)),
            Invalid::OwnTerritory(territory) => format!("{} is {who}'s own", place(territory)),
            Invalid::NoBorder { from, to } => {
                format!("{} does not border {}", place(from), place(to))
            }
            Invalid::OutOfReach(target) => format!("{who} does not border {}", place(target)),
            Invalid::SameTerritory => "it ends where it starts".to_owned(),
            Invalid::Truce(other) => format!("there is a truce with {}", self.name(other)),
            Invalid::OwnSelf => "a truce needs another player".to_owned(),
            Invalid::PlayerOut(other) => format!("{} is out", self.name(other)),
            Invalid::EmptyPool => "the pool is empty".to_owned(),
            Invalid::NoArmies(from) => format!("{} has no armies to send", place(from)),
            Invalid::AlreadyAdvanced(from) => {
                format!("the armies in {} have advanced already", place(from))
            }
        }
    }

    /// One line on where the turn that has just opened finds everyone.
    pub(super) fn scoreline(&self) -> String {
        let held = self.war.survivors().map(|player| {
            format!("{} {}", self.name(player), self.war.board().standing(player).territories)
        });
        format!("Turn {}, territories: {}", self.war.turn(), held.collect::<Vec<_>>().join(", "))
    }

    pub fn place(&self, territory: TerritoryId) -> &str {
        self.war.board().map().territory(territory).name()
    }

    pub fn owner_name(&self, owner: Option<PlayerId>) -> &str {
        owner.map_or("nobody", |owner| self.name(owner))
    }
}
