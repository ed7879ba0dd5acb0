//! `gameboard snake autoplay`: the autopilot plays whole games, on all cores.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::mpsc;

use color_eyre::Result;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

use crate::games::snake::{Autopilot, Rules, Size, Snake, Step, setup};
use crate::output::{CliOutput, Status};
use crate::session::Dice;
use crate::text::words;

/// A game on a board twice as wide and high takes up to 16 times as long.
const MAX_SIDE: u16 = 128;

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

/// How one game ended. Its fields are those of the JSON output.
#[derive(Clone, Copy, Debug, Serialize)]
struct GameReport {
    game: u32,
    won: bool,
    steps: u64,
    length: usize,
}

#[derive(Debug, thiserror::Error)]
#[error("expected WxH, such as 30x30, with sides from {} to {MAX_SIDE}", Size::MIN_SIDE)]
struct SizeError;

fn parse_size(text: &str) -> Result<Size, SizeError> {
    let size = text.parse::<Size>().ok();
    size.filter(|size| size.width().max(size.height()) <= MAX_SIDE).ok_or(SizeError)
}

impl Autoplay {
    pub fn run(&self, out: &mut CliOutput) -> Result<Status> {
        let size = self.size;
        let games = self.games;
        let mut seeds = Dice::seed_from_u64(out.seed);
        let progress = out.progress(u64::from(games) * (size.area() - Snake::FIRST_LENGTH) as u64);
        let (sender, reports) = mpsc::channel();
        let meals = progress.clone();
        // Games start in order, and no more start once the receiver is gone.
        rayon::spawn(move || {
            let seeded_games = (1..=games).map(move |game| (game, seeds.random()));
            let _ = seeded_games
                .par_bridge()
                .try_for_each(|(game, seed)| sender.send(play(game, size, seed, || meals.inc(1))));
        });

        let mut out_of_order = BTreeMap::new();
        let mut printed = 0;
        let mut wins = 0;
        let mut steps = 0;
        for report in reports {
            out_of_order.insert(report.game, report);
            while let Some(report) = out_of_order.remove(&(printed + 1)) {
                progress.suspend(|| report.print(out))?;
                printed += 1;
                wins += u32::from(report.won);
                steps += report.steps;
            }
        }
        progress.finish_and_clear();
        if !out.json {
            let mean = steps as f64 / f64::from(games);
            let games = words::count(games, "game", "games");
            writeln!(out, "Won {wins} of {games} on {size}, in a mean of {mean:.1} steps.")?;
        }
        Ok(Status::Fine)
    }
}

impl GameReport {
    fn print(&self, out: &mut CliOutput) -> std::io::Result<()> {
        let Self { game, won, steps, length } = self;
        if out.json {
            out.object(self)?;
        } else {
            let ending = if *won { "filled the board" } else { "stopped" };
            writeln!(out, "Game {game}: {ending} at length {length}, after {steps} steps")?;
        }
        out.flush()
    }
}

fn play(game: u32, size: Size, seed: u64, on_meal: impl Fn()) -> GameReport {
    let mut snake = Snake::new(Rules::new(size));
    let mut dice = Dice::seed_from_u64(seed);
    let mut autopilot = Autopilot::new(&snake);
    let mut steps = 0;
    while snake.ending().is_none() && !autopilot.is_stuck() {
        setup::place_due_food(&mut snake, &mut dice);
        if snake.step(autopilot.steer(&snake)) != Step::Moved {
            on_meal();
        }
        steps += 1;
    }
    GameReport { game, won: snake.ending() == Some(Step::Won), steps, length: snake.length() }
}
