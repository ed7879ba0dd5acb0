//! Turns and battles in this process; tournaments on the real program. Memory is read from `/proc`.

use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use gameboard::games::warzone::{Amount, Draft, Map, Match, Odds, Order, Rules, Strictness};

use crate::arena::{AGGRESSIVE, EXPERT, Results};
use crate::report::Report;
use crate::support::Home;

const TIMED_GAMES: usize = 20_000;

pub fn measure(report: &mut Report, maps: &[Arc<Map>]) {
    let most = maps.iter().map(|map| map.len()).max().unwrap_or(0);
    let largest: Vec<_> = maps.iter().filter(|map| map.len() == most).cloned().collect();
    for rules in [Rules::COURSE, Rules::STANDARD] {
        turns(report, &format!("{rules}, all maps"), maps, rules, 1);
        turns(report, &format!("{rules}, {most} territories"), &largest, rules, 5);
    }

    let mut battle = huge_battle();
    let start = Instant::now();
    black_box(Odds::of(black_box(1_000_000), 600_000));
    black_box(&mut battle).end_turn();
    report.at_most("ms for the odds and dice of a million armies", ms(start.elapsed()), 1.0);

    let home = Home::new();
    let [one, two] = [1, 2].map(|threads| games_a_second(&home, threads));
    report.at_least("games a second on one core", one, 2000.0);
    report.at_least("times as many on two", two / one, 1.7);
    let [early, late] = peak_memory(&home, [TIMED_GAMES / 10, TIMED_GAMES * 5]);
    report.at_most(&format!("MB after {} games", TIMED_GAMES / 10), early, 12.0);
    report.at_most("MB more after fifty times as many", late - early, 0.5);
}

/// A game in which a million armies are about to attack 600,000, and be attacked in turn.
fn huge_battle() -> Match {
    let file = "[Continents]\nX=1000000\nY=600000\n[Territories]\nA,0,0,X,B\nB,0,0,Y,A";
    let (map, _) = file.parse::<Draft>().unwrap().validate(Strictness::Strict).unwrap();
    let mut game = Match::new(map, 2, 1).unwrap();
    for player in game.players() {
        let view = game.view(player);
        let from = view.board().territories_of(player).next().unwrap();
        let to = view.targets(from).next().unwrap();
        game.issue(player, Order::Deploy { armies: Amount::All, to: from }).unwrap();
        game.issue(player, Order::Advance { armies: Amount::All, from, to }).unwrap();
    }
    game
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn turns(report: &mut Report, name: &str, maps: &[Arc<Map>], rules: Rules, games: usize) {
    let line_ups =
        [&[EXPERT; 2][..], &[EXPERT, AGGRESSIVE], &[EXPERT, AGGRESSIVE, AGGRESSIVE, AGGRESSIVE]];
    let times = line_ups.map(|players| Results::of(maps, rules, players, games).times);
    let means = times.iter().map(|times| ms(times.iter().sum()) / times.len() as f64);
    let worst = times.iter().flatten().copied().map(ms).fold(0.0, f64::max);
    report.at_most(
        &format!("{name}: mean ms a turn, slowest line-up"),
        means.fold(0.0, f64::max),
        5.0,
    );
    report.at_most(&format!("{name}: ms for the worst turn"), worst, 100.0);
}

fn tournament(home: &Home, games: usize) -> Command {
    let line = format!("warzone tournament -M world -P aggressive,aggressive -D 50 -G {games}");
    let mut command = home.process(&Vec::from_iter(line.split(' ')));
    command.args(["--seed", "1"]);
    command
}

fn games_a_second(home: &Home, threads: usize) -> f64 {
    let (mut command, start) = (tournament(home, TIMED_GAMES), Instant::now());
    let output = command.env("RAYON_NUM_THREADS", threads.to_string()).output().unwrap();
    assert!(output.status.success());
    TIMED_GAMES as f64 / start.elapsed().as_secs_f64()
}

/// The megabytes that one endless tournament has needed by the time of each of two games.
fn peak_memory(home: &Home, after: [usize; 2]) -> [f64; 2] {
    let mut command = tournament(home, u32::MAX as usize);
    let mut child = command.arg("--json").stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let peaks = [after[0], after[1] - after[0]].map(|games| {
        lines.nth(games).unwrap().unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<f64>().unwrap() * 1024.0 / 1e6
    });
    child.kill().unwrap();
    child.wait().unwrap();
    peaks
}
