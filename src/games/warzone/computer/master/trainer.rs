//! Learns the master's weights from self-play, by temporal differences: the evaluation of each
//! position is fitted to the chances that the next positions and the end of the game give.

mod fit;
mod self_play;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Parser;
use color_eyre::Result;
use color_eyre::eyre::eyre;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::Weights;
use crate::games::warzone::map::{Draft, Map, Strictness, find};
use crate::games::warzone::rules::Rules;
use crate::session::Dice;
use fit::Model;
use self_play::Game;

/// Learn the weights of Warzone's master from self-play
#[derive(Parser)]
struct Args {
    /// The maps to play on: bundled ones or files
    #[arg(required = true)]
    maps: Vec<PathBuf>,
    /// The rules. Those that deal every territory have weights of their own
    #[arg(long, default_value = "warlight")]
    rules: Rules,
    /// Each generation plays with the last one's weights
    #[arg(long, default_value_t = 4)]
    generations: usize,
    /// Games in a generation
    #[arg(long, default_value_t = 300)]
    games: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Weights to start from in place of the present ones, as a run prints them: NAME=VALUE ...
    #[arg(long, default_value = "")]
    from: String,
}

/// The trainer's command line. It prints the weights after each generation.
///
/// # Errors
///
/// If a map cannot be read or played on, or `--from` names no weight.
pub fn train() -> Result<()> {
    let args = Args::parse();
    let maps = args.maps.iter().map(|path| load(path)).collect::<Result<Vec<_>>>()?;
    let (mut weights, mut dice) = (Weights::of(&args.rules), Dice::seed_from_u64(args.seed));
    for setting in args.from.split_whitespace() {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let named = weights.named().into_iter().find(|weight| weight.0 == name);
        *named.ok_or_else(|| eyre!("there is no weight called {name}"))?.1 = value.parse()?;
    }
    let (first, mut games) = (Model::new(weights), Vec::new());
    let mut model = first;
    for generation in 1..=args.generations {
        for _ in 0..args.games {
            let map = maps.choose(&mut dice).expect("a map is required");
            games.push(Game::play(map, args.rules, model.weights, &mut dice)?);
        }
        model = model.fitted(&first, &games);
        let named =
            model.weights.named().into_iter().map(|(name, value)| format!("{name}={value:.3}"));
        println!("{generation}: {}", Vec::from_iter(named).join(" "));
    }
    Ok(())
}

fn load(path: &Path) -> Result<Arc<Map>> {
    let draft = Draft::parse(&find(&path.to_string_lossy(), path)?)?;
    let valid = draft.validate(Strictness::Lenient);
    Ok(Arc::new(valid.map_err(|_| eyre!("{} is not playable", path.display()))?.0))
}

/// Moves a weight by `step` in its log-odds, so that it stays between 0 and its ceiling.
fn nudge(name: &str, weight: &mut f32, step: f32) {
    *weight = ceiling(name) / (1.0 + (-log_odds(name, *weight) - step).exp());
}

fn log_odds(name: &str, weight: f32) -> f32 {
    (weight / (ceiling(name) - weight)).ln()
}

fn ceiling(name: &str) -> f32 {
    match name {
        "bonus_turns" | "expansion_turns" | "focus_income" | "scale" => 500.0,
        "land" | "rivalry" | "cost_share" | "attack_income" | "defence_income" => 4.0,
        _ if name.ends_with("delay") => 4.0,
        _ => 1.0,
    }
}
