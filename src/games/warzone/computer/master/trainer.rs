//! Tunes the master's weights by self-play, with simultaneous perturbation stochastic
//! approximation (SPSA): two players whose weights differ at random play a deal from both seats,
//! and the weights move towards the winner's.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Parser;
use color_eyre::Result;
use color_eyre::eyre::eyre;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Effort, Weights, picks, plan_with};
use crate::games::warzone::computer::builder::OrderBuilder;
use crate::games::warzone::map::{Draft, Map, Strictness, find};
use crate::games::warzone::rules::{Order, PlayerId, PlayerView, Rules, StartCounts, War};
use crate::session::Dice;

/// How far the two players' weights lie from the present ones, as a change of their log-odds.
const PERTURBATION: f32 = 0.55;
/// A game is stopped after so many turns, or when one player is so many times as strong.
const TURNS: u32 = 16;
const DECISIVE: f32 = 2.0;
/// A player's strength is the armies on the board, and the income of so many turns.
const INCOME_TURNS: f32 = 4.0;
const PAIRS_PER_REPORT: usize = 100;

/// Tune the weights of Warzone's master by self-play
#[derive(Parser)]
struct Args {
    /// The maps to play on: bundled ones or files
    #[arg(required = true)]
    maps: Vec<PathBuf>,
    /// The rules. Those that deal every territory have weights of their own
    #[arg(long, default_value = "warlight")]
    rules: Rules,
    /// Pairs of games
    #[arg(long, default_value_t = 3000)]
    pairs: usize,
    /// The size of the first step. It shrinks to a third
    #[arg(long, default_value_t = 0.025)]
    rate: f32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Weights to start from in place of the present ones, as a run prints them: NAME=VALUE ...
    #[arg(long, default_value = "")]
    from: String,
}

/// The trainer's command line. It prints the weights as it goes.
///
/// # Errors
///
/// If a map cannot be read or played on.
pub fn train() -> Result<()> {
    let args = Args::parse();
    let load = |path: &PathBuf| -> Result<_> {
        let draft = Draft::parse(&find(&path.to_string_lossy(), path)?)?;
        let valid = draft.validate(Strictness::Lenient);
        Ok(Arc::new(valid.map_err(|_| eyre!("{} is not playable", path.display()))?.0))
    };
    let maps = args.maps.iter().map(load).collect::<Result<Vec<_>>>()?;
    let (mut weights, mut dice) = (Weights::of(&args.rules), Dice::seed_from_u64(args.seed));
    for setting in args.from.split_whitespace() {
        let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
        let named = weights.named().into_iter().find(|weight| weight.0 == name);
        *named.ok_or_else(|| eyre!("there is no weight called {name}"))?.1 = value.parse()?;
    }
    for pair in 1..=args.pairs {
        let signs =
            Vec::from_iter(weights.named().iter().map(|_| if dice.random() { 1.0 } else { -1.0 }));
        let rivals = [PERTURBATION, -PERTURBATION].map(|step| moved(weights, &signs, step));
        let (map, seed) = (maps.choose(&mut dice).expect("a map is required"), dice.random());
        let lead_of = |first: usize| {
            play(map, args.rules, seed, |view, dice| {
                plan(view, rivals[view.player.index() ^ first], dice)
            })
        };
        let rate = args.rate / (1.0 + 2.0 * pair as f32 / args.pairs as f32);
        weights = moved(weights, &signs, rate * (lead_of(0)? - lead_of(1)?));
        if pair % PAIRS_PER_REPORT == 0 {
            let named =
                weights.named().into_iter().map(|(name, value)| format!("{name}={value:.3}"));
            println!("{pair}: {}", Vec::from_iter(named).join(" "));
        }
    }
    Ok(())
}

/// Each weight is moved in its log-odds, so that it stays between 0 and its ceiling.
fn moved(mut weights: Weights, signs: &[f32], step: f32) -> Weights {
    for ((name, weight), sign) in weights.named().into_iter().zip(signs) {
        let ceiling = match name {
            "bonus_turns" | "focus_income" => 500.0,
            "land" | "delay" | "hidden_expansion" | "cost_share" => 3.0,
            _ => 1.0,
        };
        let odds = *weight / (ceiling - *weight) * (sign * step).exp();
        *weight = ceiling * odds / (1.0 + odds);
    }
    weights
}

fn plan(view: &PlayerView<'_>, weights: Weights, dice: &mut Dice) -> Vec<Order> {
    if view.turn == 0 {
        return picks::plan(view, &weights, dice);
    }
    let mut list = OrderBuilder::new(view);
    plan_with(&mut list, weights, Effort::QUICK, dice);
    list.orders
}

/// The first player's lead at the end of a game of two, from -1 to 1.
fn play(
    map: &Arc<Map>,
    rules: Rules,
    seed: u64,
    mut plan: impl FnMut(&PlayerView<'_>, &mut Dice) -> Vec<Order>,
) -> Result<f32> {
    let mut dice = Dice::seed_from_u64(seed);
    let Ok(mut war) =
        War::start(Arc::clone(map), rules, StartCounts::new(&rules, map, 2)?, &mut dice);
    loop {
        war.play_orders(&mut dice, &mut plan);
        let standings = Vec::from_iter(PlayerId::all(2).map(|player| war.board().standing(player)));
        let strength = |seat: usize| {
            standings[seat].armies as f32 + INCOME_TURNS * standings[seat].income() as f32
        };
        let lead = (strength(0) / strength(1)).log(DECISIVE);
        if lead.abs() >= 1.0 || war.turn() >= TURNS {
            return Ok(lead.clamp(-1.0, 1.0));
        }
        let Ok(()) = war.next_turn(&mut dice, |_, _| ());
    }
}
