//! The figures of a game, as far as one viewer knows them.

use super::luck::Luck;
use crate::games::warzone::engine::{Engine, GameView, Snapshot, View, summary};
use crate::games::warzone::machine::State;
use crate::games::warzone::rules::{Effect, Standing};
use crate::session::{Record, Replay, Script};
use crate::text::FileError;

#[derive(Clone, Copy)]
pub enum Measure {
    Territories,
    Armies,
    Income,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Territories, Self::Armies, Self::Income];

    pub fn title(self) -> &'static str {
        ["Territories", "Armies", "Income"][self as usize]
    }
}

/// The last game that was dealt in a record, as the seat that is to act knows it.
/// `keep_going` is called before each move, and can stop the work.
pub fn last_game(
    record: Record,
    mut keep_going: impl FnMut(usize) -> bool,
) -> Result<Snapshot, FileError> {
    let undealt = FileError::new(record.origin(), None, "no game has been dealt yet");
    let moves = record.moves().len();
    let mut replay = Replay::<Engine>::new(Script::recorded(record), 0)?;
    let mut last = None;
    for position in (1..=moves).take_while(|&position| keep_going(position)) {
        replay.seek(position);
        let view = replay.session().game().acting_view();
        if view.state() == State::Win || position == moves && view.game().is_some() {
            last = Some(view.snapshot());
        }
    }
    last.ok_or(undealt)
}

pub struct GameStats {
    pub summary: String,
    /// By seat, as are `teams` and `luck`.
    pub names: Vec<String>,
    /// Each seat's team, from 1. It is empty in a game without teams.
    pub teams: Vec<usize>,
    pub luck: Vec<Luck>,
    /// Every seat as each turn from 1 opened, and then at the end if the game has one.
    pub history: Vec<Vec<Standing>>,
    /// The turn of the first point of `history`: 1, or 0 until the picks have run.
    pub first_turn: u32,
    pub has_ended: bool,
    /// Whether the figures are only those that the fog let the viewer see.
    pub is_fogged: bool,
}

impl GameStats {
    pub fn of(view: View<'_>, game: GameView<'_>) -> Self {
        let (has_ended, first_turn) = (view.winner().is_some(), game.turn().min(1));
        let opened = game.turns().iter().filter(|log| log.turn >= first_turn);
        let history = opened.map(|log| log.standings.clone());
        let teams = game.rules().teams;
        let in_teams = game.players().ids().take(teams.sizes().sum());
        Self {
            summary: summary(view),
            names: game.players().ids().map(|player| game.name(player).to_owned()).collect(),
            teams: in_teams.map(|player| teams.number(player) + 1).collect(),
            luck: luck(game),
            history: history.chain(has_ended.then(|| game.standings())).collect(),
            first_turn,
            has_ended,
            is_fogged: game.is_fogged(),
        }
    }

    /// A seat's name, with its team if it has one.
    pub fn title(&self, seat: usize) -> String {
        let team = self.teams.get(seat).map(|team| format!(" (team {team})"));
        format!("{}{}", self.names[seat], team.unwrap_or_default())
    }

    pub fn series(&self, seat: usize, measure: Measure) -> Vec<u64> {
        let value = |standing: Standing| match measure {
            Measure::Territories => standing.territories as u64,
            Measure::Armies => standing.armies,
            Measure::Income => standing.income(),
        };
        self.history.iter().map(|turn| value(turn[seat])).collect()
    }
}

/// A battle against neutrals counts for the attacker alone.
fn luck(game: GameView<'_>) -> Vec<Luck> {
    let mut luck = vec![Luck::default(); game.players().len()];
    for step in game.turns().iter().flat_map(|log| &log.steps) {
        if let Some(Effect::Fought { defender, battle }) = step.sighting.effect() {
            let odds = game.rules().combat.odds(battle.attackers, battle.defenders);
            for (player, attacked) in [(step.sighting.player(), true), (defender, false)] {
                if let Some(player) = player {
                    luck[player.index()].add(battle, &odds, attacked);
                }
            }
        }
    }
    luck
}
