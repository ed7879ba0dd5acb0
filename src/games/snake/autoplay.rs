//! `gameboard snake autoplay`: the autopilot plays whole games, on all cores.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::mpsc;

use color_eyre::Result;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

use super::{Autopilot, Rules, Size, Snake, Step, setup};
use crate::cli::{Shell, Status};
use crate::session::{Dice, words};

/// A game on a board twice as wide and high takes up to 16 times as long.
const LONGEST_SIDE: u16 = 128;

#[derive(clap::Args)]
pub struct Autoplay {
    /// The board in cells, with sides from 2 to 128
    #[arg(long, value_name = "WxH", default_value = "30x30", value_parser = parse_size)]
    size: Size,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Outcome {
    game: u32,
    won: bool,
    steps: u64,
    length: usize,
}

fn parse_size(text: &str) -> Result<Size, String> {
    let size = text.parse::<Size>().ok();
    size.filter(|size| size.width().max(size.height()) <= LONGEST_SIDE).ok_or_else(|| {
        format!("expected WxH, such as 30x30, with sides from {} to {LONGEST_SIDE}", Size::MIN_SIDE)
    })
}

impl Autoplay {
    pub fn run(&self, shell: &mut Shell) -> Result<Status> {
        let (size, games, mut seeds) = (self.size, self.games, Dice::seed_from_u64(shell.seed));
        let progress =
            shell.progress(u64::from(games) * (size.area() - Snake::FIRST_LENGTH) as u64);
        let (sender, outcomes) = mpsc::channel();
        let meals = progress.clone();
        // Games are handed out in order, and no more once nobody is listening.
        rayon::spawn(move || {
            let deals = (1..=games).map(move |game| (game, seeds.random()));
            let _ = deals
                .par_bridge()
                .try_for_each(|(game, seed)| sender.send(play(game, size, seed, || meals.inc(1))));
        });

        let (mut early, mut printed, mut wins, mut steps) = (BTreeMap::new(), 0, 0, 0);
        for outcome in outcomes {
            early.insert(outcome.game, outcome);
            while let Some(outcome) = early.remove(&(printed + 1)) {
                progress.suspend(|| outcome.print(shell))?;
                printed += 1;
                (wins, steps) = (wins + u32::from(outcome.won), steps + outcome.steps);
            }
        }
        progress.finish_and_clear();
        if !shell.json {
            let (games, mean) =
                (words::count(games, "game", "games"), steps as f64 / f64::from(games));
            writeln!(shell, "Won {wins} of {games} on {size}, in a mean of {mean:.1} steps.")?;
        }
        Ok(Status::Fine)
    }
}

impl Outcome {
    fn print(&self, shell: &mut Shell) -> std::io::Result<()> {
        let Self { game, won, steps, length } = self;
        if shell.json {
            shell.object(self)?;
        } else {
            let verdict = if *won { "filled the board" } else { "stopped" };
            writeln!(shell, "Game {game}: {verdict} at length {length}, after {steps} steps")?;
        }
        shell.flush()
    }
}

fn play(game: u32, size: Size, seed: u64, on_meal: impl Fn()) -> Outcome {
    let (mut snake, mut dice) = (Snake::new(Rules::new(size)), Dice::seed_from_u64(seed));
    let (mut autopilot, mut steps) = (Autopilot::new(&snake), 0);
    while snake.ending().is_none() && !autopilot.is_stuck() {
        setup::serve_food(&mut snake, &mut dice);
        if snake.step(autopilot.steer(&snake)) != Step::Moved {
            on_meal();
        }
        steps += 1;
    }
    Outcome { game, won: snake.ending() == Some(Step::Won), steps, length: snake.length() }
}
