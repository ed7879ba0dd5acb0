//! `gameboard snake tournament`: the computer's snakes play rounds of a battle against each other.

use std::io::Write;

use color_eyre::Result;
use rand::SeedableRng;
use serde_json::json;

use crate::games::snake::battle::random_free_cell;
use crate::games::snake::computer::Skill;
use crate::games::snake::rules::arena::{Arena, MAX_SNAKES, RoundResult};
use crate::output::{CliOutput, Status};
use crate::session::Dice;
use crate::text::words;

#[derive(clap::Args)]
pub struct Tournament {
    /// The level of each snake, from two to four of them
    #[arg(value_name = "SKILL", required = true, num_args = 2..=MAX_SNAKES, ignore_case = true)]
    skills: Vec<Skill>,
    /// How many rounds to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

impl Tournament {
    pub fn run(&self, out: &mut CliOutput) -> Result<Status> {
        let mut dice = Dice::seed_from_u64(out.seed);
        let count = self.skills.len();
        let mut wins = vec![0_u32; count];
        let progress = out.progress(self.rounds.into());
        for round in 1..=self.rounds {
            // Everyone moves on by one start each round.
            let player_at = |start: usize| (start + round as usize) % count;
            let skills = Vec::from_iter((0..count).map(|start| self.skills[player_at(start)]));
            let (result, steps) = play_round(&skills, &mut dice);
            let winner = match result {
                RoundResult::Won(start) => Some(player_at(start)),
                RoundResult::Drawn => None,
            };
            if let Some(player) = winner {
                wins[player] += 1;
            }
            if out.json {
                let winner = winner.map(|player| player + 1);
                let report = json!({ "round": round, "winner": winner, "steps": steps });
                progress.suspend(|| out.object(&report))?;
            }
            progress.inc(1);
        }
        progress.finish_and_clear();
        if !out.json {
            let rounds = words::count(self.rounds, "round", "rounds");
            for (skill, wins) in self.skills.iter().zip(&wins) {
                writeln!(out, "{:6} won {wins} of {rounds}", skill.name())?;
            }
            writeln!(out, "Drawn: {}", self.rounds - wins.iter().sum::<u32>())?;
        }
        Ok(Status::Fine)
    }
}

/// Returns the result and the number of steps.
fn play_round(skills: &[Skill], dice: &mut Dice) -> (RoundResult, u16) {
    let mut arena = Arena::new(skills.len());
    loop {
        if let Some(result) = arena.result() {
            return (result, arena.steps());
        }
        while arena.wants_food() && arena.place_food(random_free_cell(&arena, dice)).is_ok() {}
        let mut directions = Vec::from_iter(arena.snakes().iter().map(|snake| snake.heading));
        for (index, _) in arena.alive() {
            directions[index] = skills[index].steer(&arena, index, dice);
        }
        arena.step(|index| directions[index]);
    }
}
