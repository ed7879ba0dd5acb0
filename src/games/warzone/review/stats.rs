//! The figures of a game, gathered by replaying its record.

use super::luck::Luck;
use crate::games::warzone::engine::{Engine, Event};
use crate::games::warzone::rules::{Effect, Executed, Standing};
use crate::session::{Game, Notation, Record, Replay, Script, Viewer};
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

#[derive(Default)]
pub struct GameStats {
    pub summary: String,
    /// By seat, as is `luck`.
    pub names: Vec<String>,
    pub luck: Vec<Luck>,
    /// Every seat as each turn opened, and then at the end if the game has one.
    pub history: Vec<Vec<Standing>>,
    pub has_ended: bool,
}

impl GameStats {
    /// The last game that was dealt in a record. `keep_going` is called before each move, and can stop the work.
    pub fn of(
        record: Record,
        mut keep_going: impl FnMut(usize) -> bool,
    ) -> Result<Self, FileError> {
        let undealt = FileError::new(record.origin(), None, "no game has been dealt yet");
        let moves = record.moves().len();
        let mut replay = Replay::<Engine>::new(Script::recorded(record), 0)?;
        let (mut stats, mut is_dealt) = (Self::default(), false);
        for position in (1..=moves).take_while(|&position| keep_going(position)) {
            replay.seek(position);
            let engine = replay.session().game();
            let view = engine.view(Viewer::Onlooker);
            let was_dealt = std::mem::replace(&mut is_dealt, view.game().is_some());
            let is_rematch = stats.has_ended && view.winner().is_none();
            if is_dealt && (!was_dealt || is_rematch) {
                stats = Self::default();
            }
            stats.add_move(engine);
        }
        if stats.history.is_empty() { Err(undealt) } else { Ok(stats) }
    }

    /// Adds the move that led to `engine`.
    fn add_move(&mut self, engine: &Engine) {
        let view = engine.view(Viewer::Onlooker);
        let Some(game) = view.game().filter(|_| !self.has_ended) else { return };
        self.summary = engine.summary();
        self.names = game.players().ids().map(|player| game.name(player).to_owned()).collect();
        self.luck.resize(self.names.len(), Luck::default());
        self.history.extend_from_slice(&game.history()[self.history.len()..]);
        for event in view.last_move() {
            if let Event::Ran(Executed {
                player,
                outcome: Ok(Effect::Fought { defender, battle }),
                ..
            }) = *event
            {
                let odds = game.rules().combat.odds(battle.attackers, battle.defenders);
                self.luck[player.index()].add(battle, &odds, true);
                if let Some(defender) = defender {
                    self.luck[defender.index()].add(battle, &odds, false);
                }
            }
        }
        self.has_ended = view.winner().is_some();
        self.history.extend(self.has_ended.then(|| game.standings()));
    }

    pub fn series(&self, seat: usize, measure: Measure) -> Vec<u64> {
        let value = |standing: Standing| match measure {
            Measure::Territories => standing.territories as u64,
            Measure::Armies => standing.armies,
            Measure::Income if standing.is_out() => 0,
            Measure::Income => standing.income(),
        };
        self.history.iter().map(|turn| value(turn[seat])).collect()
    }
}
