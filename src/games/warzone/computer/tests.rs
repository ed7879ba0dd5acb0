use std::sync::Arc;

use rand::SeedableRng;

use super::*;
use crate::games::warzone::map::{Draft, Map, Strictness};
use crate::games::warzone::rules::{Amount, Card, MAX_PLAYERS, PlayerId, Rules, StartCounts, War};

pub fn map(file: &str) -> Arc<Map> {
    Arc::new(file.parse::<Draft>().unwrap().validate(Strictness::Strict).unwrap().0)
}

pub fn world() -> Arc<Map> {
    map(include_str!("../../../../maps/world.map"))
}

/// Territories in a ring, with borders so many steps onwards, and in continents of one each.
fn ring(size: usize, steps: &[usize], bonus: i32) -> Arc<Map> {
    let continents: String = (0..size).map(|id| format!("C{id}={bonus}\n")).collect();
    let line = |id| {
        let borders: String =
            steps.iter().map(|step| format!(",T{}", (id + step) % size)).collect();
        format!("T{id},0,0,C{id}{borders}\n")
    };
    let territories: String = (0..size).map(line).collect();
    map(&format!("[Continents]\n{continents}[Territories]\n{territories}"))
}

pub fn start(map: &Arc<Map>, rules: Rules, players: usize, dice: &mut Dice) -> War {
    let counts = StartCounts::new(&rules, map, players).unwrap();
    let Ok(war) = War::start(Arc::clone(map), rules, counts, dice);
    war
}

/// Plays a game, showing `inspect` each list and the game for which it was written.
pub fn play(
    map: &Arc<Map>,
    rules: Rules,
    players: &[Strategy],
    (seed, turns): (u64, u32),
    mut inspect: impl FnMut(&War, &PlayerView<'_>, &[Order]),
) -> War {
    let mut dice = Dice::seed_from_u64(seed);
    let mut war = start(map, rules, players.len(), &mut dice);
    while !war.is_decided() && war.turn() <= turns {
        let before = war.clone();
        war.play_orders(&mut dice, |view, dice| {
            let orders = players[view.player.index()].plan(view, dice);
            inspect(&before, view, &orders);
            orders
        });
        let Ok(()) = war.next_turn(&mut dice, |_, _| ());
    }
    war
}

fn assert_is_legal(war: &War, view: &PlayerView<'_>, orders: &[Order]) {
    let (mut war, mut forecast) = (war.clone(), view.forecast());
    for &order in orders {
        let (armies, there) = match order {
            Order::Deploy { armies, .. } => (armies, forecast.pool),
            Order::Advance { armies, from, .. } | Order::Airlift { armies, from, .. } => {
                (armies, forecast.movable(from))
            }
            _ => (Amount::All, 1),
        };
        let asked = if armies == Amount::All { there } else { armies.of(u64::MAX) };
        assert!((1..=there).contains(&asked), "{order:?} with {there}");
        assert_eq!(war.view(view.player).check(order), Ok(()), "{order:?}");
        assert_eq!(war.issue(view.player, order), Ok(()), "{order:?}");
        forecast.expect(view, order);
    }
    assert!(orders.is_empty() || forecast.pool == 0, "{orders:?}");
}

#[test]
fn lists_are_legal_and_spend_the_pool_on_maps_of_every_kind() {
    use Strategy::*;
    let one_way = ring(12, &[1, 5], 1);
    let maps = [world(), one_way, ring(MAX_PLAYERS, &[1], -9), ring(14, &[1, 13], i32::MAX)];
    for (map, seed) in maps.iter().zip(0..) {
        for players in [&[Expert, Random][..], &[Expert, Aggressive, Benevolent, Neutral, Random]] {
            play(map, Rules::COURSE, players, (seed, 8), assert_is_legal);
        }
    }
    play(
        &ring(20_000, &[1, 2], 0),
        Rules::COURSE,
        &[Expert, Cheater, Expert],
        (1, 1),
        assert_is_legal,
    );
}

#[test]
fn lists_are_legal_under_every_option() {
    let options = [
        "standard",
        "strategic teams=2v2",
        "standard start=random fog=light cards=fast teams=3v1",
        "standard armies=0 neutrals=0 offers=0 income=0",
        "strategic neutrals=1000000 pool=1000000 starts=3",
        "course stay=on fog=normal luck=50 order=rotating",
    ];
    for (rules, seed) in options.into_iter().zip(0..) {
        let mut strategies = Strategy::ALL.into_iter().cycle();
        for map in [world(), ring(12, &[1, 5], 1), ring(14, &[1, 13], -2)] {
            let players = Vec::from_iter(strategies.by_ref().take(4));
            play(&map, rules.parse().unwrap(), &players, (seed, 6), assert_is_legal);
        }
    }
}

#[test]
fn the_expert_beats_aggressive_players_and_plays_every_card() {
    let mut played = Vec::new();
    // A blockade is worth playing in only one game in ten or so.
    for seed in 0..60 {
        if seed >= 12 && Card::ALL.iter().all(|card| played.contains(card)) {
            break;
        }
        let players = [Strategy::Expert, Strategy::Aggressive, Strategy::Aggressive];
        let war = play(&world(), Rules::COURSE, &players, (seed, 200), |_, view, orders| {
            let is_expert = view.player.index() == 0;
            played.extend(orders.iter().filter_map(|order| order.card()).filter(|_| is_expert));
        });
        assert_eq!(Vec::from_iter(war.survivors().map(PlayerId::index)), [0], "seed {seed}");
    }
    assert_eq!(Card::ALL.map(|card| played.contains(&card)), [true; 5]);
}

/// How many of so many games on `world` the first of two players wins.
fn wins(rules: Rules, players: [Strategy; 2], games: u64) -> usize {
    let map = world();
    let wars = (0..games).map(|seed| play(&map, rules, &players, (seed, 200), |_, _, _| ()));
    wars.filter(|war| war.is_decided() && war.leader().index() == 0).count()
}

#[test]
fn the_low_levels_are_in_order() {
    assert!(wins(Rules::STANDARD, [Strategy::Easy, Strategy::Beginner], 10) > 7);
    assert!(wins(Rules::STANDARD, [Strategy::Medium, Strategy::Easy], 20) > 11);
}

#[test]
fn the_aggressive_player_beats_the_random_one() {
    assert!(wins(Rules::COURSE, [Strategy::Aggressive, Strategy::Random], 10) >= 9);
}

#[test]
fn a_run_of_suggestions_is_one_plan_and_goes_round_the_players_own_orders() {
    let Ok(mut war) = War::deal(world(), 2, &mut Dice::seed_from_u64(1));
    let (adviser, player, dealt) = (Adviser::default(), war.leader(), war.clone());
    let to = war.board().territories_of(player).next().unwrap();
    war.issue(player, Order::Deploy { armies: Amount::UpTo(30), to }).unwrap();
    let plan = Strategy::Expert.plan(&war.view(player), &mut Dice::seed_from_u64(1));
    assert!(adviser.suggest(&dealt.view(player)).is_some());
    while let Some(Hint { order, .. }) = adviser.suggest(&war.view(player)) {
        war.issue(player, order).unwrap();
    }
    assert_eq!(war.view(player).orders[1..], plan);
    assert_is_legal(&dealt, &dealt.view(player), war.view(player).orders);
}
