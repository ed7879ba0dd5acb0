use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};

use super::evaluator::{Batch, Evaluator};
use super::lanes::LANES;
use super::outcomes::Outcomes;
use super::*;
use crate::games::warzone::computer::expert::simulator::Objective;
use crate::games::warzone::computer::expert::step::SimTerritory;
use crate::games::warzone::computer::tests::{map, play, start, world};
use crate::games::warzone::rules::{Armies, Board, PlayerId, Sight, War};

/// Two continents of three in a row, and a dead end without a bonus.
const ROW: &str = "[Continents]\nWest=4\nEast=4\nWaste=0\n[Territories]\n\
    W1,0,0,West,W2\nW2,0,0,West,W1,W3,X1\nW3,0,0,West,W2,E1\n\
    E1,0,0,East,W3,E2\nE2,0,0,East,E1,E3\nE3,0,0,East,E2\n\
    X1,0,0,Waste,W2,X2\nX2,0,0,Waste,X1\n";

/// The first player's orders for turn 3, with a pool of 5, where each holds some of `ROW`.
fn orders_on_row(options: &str, holdings: [&[(&str, Armies)]; 2]) -> (Board, Vec<Order>) {
    let (row, mut dice) = (map(ROW), Dice::seed_from_u64(1));
    let war = start(&row, format!("standard {options}").parse().unwrap(), 2, &mut dice);
    let (mut board, players) = (war.board().clone(), Vec::from_iter(PlayerId::all(2)));
    for (&player, held) in players.iter().zip(holdings) {
        for &(name, armies) in held {
            board.occupy(row.find(name).unwrap(), Some(player), armies);
        }
    }
    let view = war.view(players[0]);
    let view = PlayerView { board: &board, turn: 3, pool: 5, pools: [5; _], ..view };
    let orders = Strategy::Master.plan(&view, &mut dice);
    (board, orders)
}

fn targets(board: &Board, orders: &[Order]) -> BTreeSet<String> {
    let ends = orders.iter().filter(|order| !order.is_deploy()).filter_map(|order| order.place());
    let foreign = ends.filter(|&to| board.owner(to).is_none_or(|owner| owner.index() > 0));
    foreign.map(|to| board.map().territory(to).name().to_owned()).collect()
}

#[test]
fn it_completes_a_continent_with_the_last_army_that_it_has() {
    let (board, orders) = orders_on_row("", [&[("W2", 2)], &[("E3", 2)]]);
    assert_eq!(Vec::from_iter(targets(&board, &orders)), ["W1", "W3"], "{orders:?}");
}

#[test]
fn it_breaks_a_continent_if_it_can_and_does_not_attack_into_a_stack() {
    let own = [("W1", 1), ("W2", 1), ("W3", 20)];
    for (guards, attacks) in [(1, true), (30, false)] {
        let (board, orders) = orders_on_row("", [&own, &[("E1", guards), ("E2", 1), ("E3", 1)]]);
        assert_eq!(targets(&board, &orders).contains("E1"), attacks, "{orders:?}");
    }
}

#[test]
fn a_huge_army_takes_the_last_territory_that_it_can_attack() {
    let own = [("W1", 1), ("W2", 1), ("W3", 1), ("X1", 1), ("E1", 1), ("E2", 1000)];
    let (board, orders) = orders_on_row("", [&own, &[("E3", 3), ("X2", 1)]]);
    assert!(targets(&board, &orders).contains("E3"), "{orders:?}");
}

#[test]
fn land_without_a_bonus_is_taken_only_when_the_game_is_about_to_be_called() {
    let own = [("W1", 1), ("W2", 1), ("W3", 9)];
    for (options, takes) in [("", false), ("turns=3", true)] {
        let (board, orders) = orders_on_row(options, [&own, &[("E1", 20), ("E2", 1), ("E3", 1)]]);
        assert_eq!(targets(&board, &orders).contains("X1"), takes, "{orders:?}");
    }
}

/// A game between experts, as it stands after some turns.
fn middle_game(rules: Rules) -> War {
    play(&world(), rules, &[Strategy::Expert; 2], (2, 6), |_, _, _| ())
}

#[test]
fn a_seed_fixes_the_plan_and_other_seeds_give_others() {
    let war = middle_game(Rules::STANDARD);
    let plan =
        |seed| Strategy::Master.plan(&war.view(war.leader()), &mut Dice::seed_from_u64(seed));
    let first = plan(0);
    assert_eq!(plan(0), first);
    assert!((1..4).any(|seed| plan(seed) != first));
}

#[test]
fn evaluating_only_what_changed_is_as_good_as_evaluating_everything() {
    let (war, mut dice) = (middle_game(Rules::STANDARD), Dice::seed_from_u64(1));
    let view = war.view(war.leader());
    let evaluator = Evaluator::new(&view, Weights::of(&view.rules));
    let mut board = view.board.clone();
    let value =
        |board: &Board| Outcomes::new(&evaluator, &Batch::of(&evaluator, board), LANES).value();
    let mut outcomes = Outcomes::new(&evaluator, &Batch::of(&evaluator, &board), LANES);
    for at in view.board.map().territories() {
        let (owner, armies) =
            (PlayerId::all(2).nth(dice.random_range(0..3)), dice.random_range(1..20));
        let (lane, mut changed) = (dice.random_range(0..LANES), board.clone());
        changed.occupy(at, owner, armies);
        outcomes.set(lane, at, SimTerritory::new(owner, armies));
        let (gain, true_gain) = (outcomes.try_out(0), value(&changed) - value(&board));
        assert!((gain - true_gain).abs() < 1e-3, "{gain} for {true_gain}");
        if dice.random() {
            (0..LANES).for_each(|lane| outcomes.set(lane, at, SimTerritory::new(owner, armies)));
            outcomes.keep(0);
            board = changed;
        }
    }
}

#[test]
fn the_estimate_agrees_with_what_is_seen_and_is_nearer_the_truth() {
    let [mut estimate_error, mut view_error] = [0, 0];
    for seed in 0..4 {
        play(&world(), Rules::STRATEGIC, &[Strategy::Expert; 2], (seed, 7), |war, view, _| {
            let (Some(opponent), 1..) = (view.opponents().next(), view.turn) else { return };
            let Estimate { board, pools } = Estimate::of(view, &Weights::of(&view.rules));
            for at in board.map().territories().filter(|&at| view.sight(at) == Sight::Full) {
                assert_eq!(board.occupant(at), war.board().occupant(at));
            }
            let income = war.board().standing(opponent).income();
            estimate_error += pools[opponent.index()].abs_diff(income);
            view_error += view.pools[opponent.index()].abs_diff(income);
        });
    }
    assert!(estimate_error < view_error, "{estimate_error} and {view_error}");
}
