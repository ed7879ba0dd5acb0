//! Warzone's part in the results by level.

use crate::games::warzone::computer::Strategy;
use crate::games::warzone::engine::{EmptySetup, Engine, Event, View};
use crate::games::warzone::players::Control;
use crate::plugin::{LevelHooks, LevelResult, PlayerResult};
use crate::session::{Record, Session};
use crate::text::FileError;

pub const LEVEL_HOOKS: LevelHooks = LevelHooks {
    names: || Strategy::LEVELS.map(|level| level.name().to_owned()).into(),
    result,
    new_game,
};

/// That of the last game which ended in the record.
fn result(record: Record) -> Result<Option<LevelResult>, FileError> {
    let (mut result, mut is_practice) = (None, false);
    Session::resume_watching(record, 0, |engine: &Engine, events| {
        for event in events {
            match event {
                Event::Dealt { .. } => is_practice = false,
                Event::ControlChanged { .. } | Event::PracticeDraw { .. } => is_practice = true,
                Event::Won(_) => {
                    result = duel_result(engine.acting_view()).filter(|_| !is_practice)
                }
                _ => {}
            }
        }
    })?;
    Ok(result)
}

/// `None` unless one person has played one level to the end. A game that was called has no result.
fn duel_result(view: View<'_>) -> Option<LevelResult> {
    let (game, players) = (view.game()?, view.players());
    let person = players.humans().next().filter(|_| players.len() == 2)?;
    let opponent = players[players.ids().find(|&other| other != person)?].control;
    let level = Strategy::LEVELS.iter().position(|&level| opponent == Control::Computer(level))?;
    let result = match view.winner()? {
        _ if game.is_drawn() => PlayerResult::Draw,
        winner if winner == person => PlayerResult::Win,
        _ => PlayerResult::Loss,
    };
    let has_run_its_course = game.is_decided() || game.is_last_turn();
    has_run_its_course.then_some(LevelResult { level, result })
}

fn new_game(level: usize, seed: u64) -> Record {
    let mut session = Session::<Engine>::new(EmptySetup, seed);
    let line = format!("new world human {} --rules standard", Strategy::LEVELS[level].name());
    session.play_line(&line).expect("the standard rules fit the bundled map");
    session.record().clone()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result_after(lines: &[&str]) -> Option<LevelResult> {
        let mut session = Session::<Engine>::resume(new_game(1, 7), 0).unwrap();
        for line in lines {
            session.play_line(line).unwrap();
        }
        result(session.record().clone()).unwrap()
    }

    #[test]
    fn only_a_duel_that_was_played_to_its_end_counts() {
        let loss = Some(LevelResult { level: 1, result: PlayerResult::Loss });
        assert_eq!(result_after(&["endturn"]), None);
        assert_eq!(result_after(&["endturn", "resign"]), loss);
        assert_eq!(result_after(&["endturn", "resign", "play"]), loss);
        assert_eq!(result_after(&["endturn", "strategy Wolf beginner", "resign"]), None);
        assert_eq!(result_after(&["endturn", "endissueorders", "win"]), None);
    }
}
