//! The strength and speed of Warzone's computer players.
//!
//! `cargo bench --bench warzone -- [strength] [speed] [FOLDER]` plays on every valid map in or
//! below FOLDER, or else on the bundled ones.

mod arena;
mod plans;
mod speed;
#[path = "../../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use arena::{AGGRESSIVE, EXPERT, Player, Results};
use gameboard::games::warzone::{Draft, MAX_PLAYERS, Map, Strategy, Strictness};

/// For each line-up, shared evenly among the maps.
const GAMES: usize = 360;

#[derive(Default)]
struct Report {
    misses: usize,
}

impl Report {
    fn at_least(&mut self, what: &str, measured: f64, floor: f64) {
        self.row(what, measured, &format!("at least {floor}"), measured >= floor);
    }

    fn at_most(&mut self, what: &str, measured: f64, limit: f64) {
        self.row(what, measured, &format!("at most {limit}"), measured <= limit);
    }

    fn row(&mut self, what: &str, measured: f64, remark: &str, is_met: bool) {
        self.misses += usize::from(!is_met);
        println!("{what:52}{measured:9.2}  {remark}{}", if is_met { "" } else { "  MISSED" });
    }
}

fn main() -> ExitCode {
    let (parts, folders): (Vec<_>, Vec<_>) = (std::env::args().skip(1))
        .filter(|argument| argument != "--bench")
        .partition(|argument| argument == "strength" || argument == "speed");
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|it| it == part);
    let folder = folders.into_iter().next().unwrap_or_else(|| support::project("maps"));
    let maps: Vec<_> =
        files(Path::new(&folder)).iter().filter_map(|file| valid_map(file)).collect();
    assert!(!maps.is_empty(), "{folder} holds no valid map");
    println!("{} valid maps", maps.len());

    let mut report = Report::default();
    if is_wanted("strength") {
        strength(&mut report, &maps);
    }
    if is_wanted("speed") {
        speed::measure(&mut report, &maps);
    }
    if report.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn strength(report: &mut Report, maps: &[Arc<Map>]) {
    let games = GAMES.div_ceil(maps.len());
    println!("{games} games on each");
    let play = |players: &[Player]| Results::of(maps, players, games);
    report.at_least("% won against aggressive", play(&[EXPERT, AGGRESSIVE]).won(), 90.0);
    let crowd = play(&[EXPERT, AGGRESSIVE, AGGRESSIVE, AGGRESSIVE]);
    report.at_least("% won against three of them", crowd.won(), 60.0);
    report.at_least("% of games between two experts that end", play(&[EXPERT; 2]).ended(), 90.0);

    let others = [Strategy::Benevolent, Strategy::Neutral, Strategy::Random];
    let others = others.map(|strategy| (strategy.name(), Player::Computer(strategy)));
    let plans = plans::PLANS.map(|(name, plan)| (name, Player::Simple(plan)));
    for (name, opponent) in others.into_iter().chain(plans) {
        report.at_least(&format!("% won against {name}"), play(&[EXPERT, opponent]).won(), 50.0);
    }
}

fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.to_owned()] };
    let mut found: Vec<_> = entries.flat_map(|entry| files(&entry.unwrap().path())).collect();
    found.sort();
    found
}

fn valid_map(file: &Path) -> Option<Arc<Map>> {
    let bytes = std::fs::read(file).ok()?;
    let draft: Draft = encoding_rs::WINDOWS_1252.decode(&bytes).0.parse().ok()?;
    let (map, _) = draft.validate(Strictness::Strict).ok()?;
    (map.len() >= MAX_PLAYERS).then(|| Arc::new(map))
}
