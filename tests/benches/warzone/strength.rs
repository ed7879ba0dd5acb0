//! Who beats whom, and whether two experts get a good game.

use std::sync::Arc;
use std::time::Duration;

use gameboard::games::warzone::{Draft, Map, Rules, Strategy, Strictness};

use crate::arena::{AGGRESSIVE, EXPERT, Player, Results, TURNS};
use crate::plans;
use crate::report::Report;

/// For each line-up, shared evenly among the maps.
const GAMES: usize = 360;
const MASTER_GAMES: usize = 120;
const MASTER_PLAN_GAMES: usize = 20;
/// Enough to tell 45% from 50%.
const BALANCE_GAMES: usize = 1000;

/// The expert against everything simple, and `aggressive`, under the `course` rules.
pub fn course(report: &mut Report, maps: &[Arc<Map>]) {
    for (place, maps) in [("world", &[world()][..]), ("all maps", maps)] {
        let play = |players: &[Player]| {
            Results::of(maps, Rules::COURSE, players, GAMES.div_ceil(maps.len()))
        };
        let mut at_least = |what: &str, measured, floor| {
            report.at_least(&format!("{place}: {what}"), measured, floor)
        };
        at_least("% won against aggressive", play(&[EXPERT, AGGRESSIVE]).won(), 90.0);
        let crowd = play(&[EXPERT, AGGRESSIVE, AGGRESSIVE, AGGRESSIVE]);
        at_least("% won against three of them", crowd.won(), 60.0);
        at_least("% of games between two experts that end", play(&[EXPERT; 2]).ended(), 90.0);

        let others = [Strategy::Benevolent, Strategy::Neutral, Strategy::Random];
        let others = others.map(|strategy| (strategy.name(), Player::Computer(strategy)));
        let plans = plans::PLANS.map(|(name, plan)| (name, Player::Simple(plan)));
        for (name, opponent) in others.into_iter().chain(plans) {
            at_least(&format!("% won against {name}"), play(&[EXPERT, opponent]).won(), 80.0);
        }

        let random = Player::Computer(Strategy::Random);
        at_least("% that aggressive wins against random", play(&[AGGRESSIVE, random]).won(), 90.0);
        at_least(
            "% of games between two aggressive that end",
            play(&[AGGRESSIVE; 2]).ended(),
            90.0,
        );
    }
}

/// Each level against the one below.
pub fn ladder(report: &mut Report, maps: &[Arc<Map>]) {
    let levels = [Strategy::Beginner, Strategy::Easy, Strategy::Medium, Strategy::Expert];
    for rules in [Rules::STANDARD, Rules::STRATEGIC] {
        let won = |players: [Player; 2]| {
            Results::of(maps, rules, &players, GAMES.div_ceil(maps.len())).won()
        };
        let newcomer = [Player::Simple(plans::one_continent), Player::Computer(Strategy::Beginner)];
        report.at_least(
            &format!("{rules}: % that one continent wins against beginner"),
            won(newcomer),
            50.0,
        );
        for (&lower, &higher) in levels.iter().zip(&levels[1..]) {
            let what = format!("{rules}: % that {} wins against {}", higher.name(), lower.name());
            report.at_least(&what, won([higher, lower].map(Player::Computer)), 65.0);
        }
    }
}

/// The top of the ladder, apart from the rest because it takes so much longer.
pub fn master(report: &mut Report, maps: &[Arc<Map>]) {
    let master = Player::Computer(Strategy::Master);
    let mut slowest = Duration::ZERO;
    let mut won = |maps: &[Arc<Map>], rules, opponent, games: usize| {
        let results = Results::of(maps, rules, &[master, opponent], games.div_ceil(maps.len()));
        slowest = results.times.iter().copied().fold(slowest, Duration::max);
        results.won()
    };
    for rules in [Rules::STANDARD, Rules::STRATEGIC] {
        let what = format!("{rules}: % won against expert");
        report.at_least(&what, won(maps, rules, EXPERT, MASTER_GAMES), 65.0);
    }
    let some_maps =
        Vec::from_iter(maps.iter().step_by(maps.len().div_ceil(MASTER_PLAN_GAMES)).cloned());
    for (place, maps) in [("world", &[world()][..]), ("some maps", &some_maps)] {
        for (name, plan) in plans::PLANS {
            let measured = won(maps, Rules::COURSE, Player::Simple(plan), MASTER_PLAN_GAMES);
            report.at_least(&format!("course, {place}: % won against {name}"), measured, 90.0);
        }
    }
    report.at_most("ms for the worst turn", slowest.as_secs_f64() * 1e3, 300.0);
}

/// Two experts under the `standard` rules: on `world`, and as the median over the maps.
pub fn balance(report: &mut Report, maps: &[Arc<Map>]) {
    let play = |map: Arc<Map>, games| Results::of(&[map], Rules::STANDARD, &[EXPERT; 2], games);
    let on_world = play(world(), BALANCE_GAMES);
    let longest = on_world.games.iter().map(|game| game.opening_orders).max().unwrap_or(0);
    report.at_most("world: most orders in turn 1", longest as f64, 8.0);

    // An even number, so that a map can come out at 50%.
    let games = BALANCE_GAMES.div_ceil(maps.len()).next_multiple_of(2);
    let on_each = Vec::from_iter(maps.iter().map(|map| play(Arc::clone(map), games)));
    for (place, results) in [("world", &[on_world][..]), ("median map", &on_each)] {
        let typical = |figure: fn(&Results) -> f64| median(results.iter().map(figure));
        let turns = typical(|it| median(it.games.iter().map(|game| game.turns.into())));
        report.between(&format!("{place}: median turns"), turns, 12.0, 40.0);
        report.at_least(
            &format!("{place}: % that end within {TURNS}"),
            typical(Results::ended),
            95.0,
        );
        report.between(
            &format!("{place}: % won by the first to pick"),
            typical(first_picker_won),
            45.0,
            55.0,
        );
    }
    let mean = on_each.iter().map(first_picker_won).sum::<f64>() / on_each.len() as f64;
    report.between("all maps: % won by the first to pick", mean, 45.0, 55.0);
}

/// An undecided game counts as a half.
fn first_picker_won(results: &Results) -> f64 {
    results.percent(|game| game.winner == game.first_picker) + (100.0 - results.ended()) / 2.0
}

fn median(figures: impl Iterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[(figures.len() - 1) / 2].midpoint(figures[figures.len() / 2])
}

fn world() -> Arc<Map> {
    let draft: Draft = include_str!("../../../maps/world.map").parse().unwrap();
    Arc::new(draft.validate(Strictness::Strict).unwrap().0)
}
