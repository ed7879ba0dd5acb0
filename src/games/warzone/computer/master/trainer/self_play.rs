//! Games between two masters, kept turn by turn.

use std::sync::Arc;

use color_eyre::Result;
use rand::RngExt;

use super::nudge;
use crate::games::warzone::computer::builder::OrderBuilder;
use crate::games::warzone::computer::master::{Effort, Weights, picks, plan_with};
use crate::games::warzone::map::Map;
use crate::games::warzone::rules::{Order, PlayerId, PlayerView, Rules, StartCounts, War};
use crate::session::Dice;

/// How far each player's weights may lie from the present ones, so that the games vary.
const EXPLORATION: f32 = 0.4;
const PICK_NOISE: f32 = 0.7;
/// A game is stopped after so many turns, or when one player is so many times as strong.
const TURNS: u32 = 16;
const DECISIVE: f32 = 2.5;
/// A player's strength is the armies on the board, and the income of so many turns.
const INCOME_TURNS: f32 = 4.0;

pub struct Game {
    /// As each turn opened, without fog.
    pub turns: Vec<War>,
    /// 1 if the first player won, 0 if the second did, and `None` if it was stopped undecided.
    pub result: Option<f32>,
}

impl Game {
    pub fn play(map: &Arc<Map>, rules: Rules, weights: Weights, dice: &mut Dice) -> Result<Self> {
        let mut players = [weights; 2];
        for (name, weight) in players.iter_mut().flat_map(Weights::named) {
            nudge(name, weight, dice.random_range(-EXPLORATION..EXPLORATION));
        }
        let Ok(mut war) =
            War::start(Arc::clone(map), rules, StartCounts::new(&rules, map, 2)?, dice);
        let mut turns = Vec::new();
        loop {
            let mut clear = war.clone();
            clear.lift_fog();
            turns.push(clear);
            if war.turn() > TURNS {
                return Ok(Self { turns, result: None });
            }
            war.play_orders(dice, |view, dice| plan(view, players[view.player.index()], dice));
            let lead = strength(&war, 0) / strength(&war, 1);
            if !(DECISIVE.recip()..DECISIVE).contains(&lead) {
                return Ok(Self { turns, result: Some(f32::from(lead > 1.0)) });
            }
            let Ok(()) = war.next_turn(dice, |_, _| ());
        }
    }
}

pub fn player(seat: usize) -> PlayerId {
    PlayerId::all(2).nth(seat).expect("there are two seats")
}

pub fn strength(war: &War, seat: usize) -> f32 {
    let standing = war.board().standing(player(seat));
    standing.armies as f32 + INCOME_TURNS * standing.income() as f32
}

fn plan(view: &PlayerView<'_>, weights: Weights, dice: &mut Dice) -> Vec<Order> {
    if view.turn == 0 {
        return picks::plan_with_noise(view, &weights, PICK_NOISE, dice);
    }
    let mut list = OrderBuilder::new(view);
    plan_with(&mut list, weights, Effort::QUICK, dice);
    list.orders
}
