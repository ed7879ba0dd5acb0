//! The strength and speed of Warzone's computer players.
//!
//! `cargo bench --bench warzone -- [strength] [ladder] [balance] [master] [speed] [FOLDER]` plays
//! on every valid map in or below FOLDER, or else on the bundled ones.

mod arena;
mod list;
mod plans;
mod report;
mod speed;
mod strength;
#[path = "../../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use gameboard::games::warzone::{Draft, MAX_PLAYERS, Map, Strictness};
use report::Report;

type Part = fn(&mut Report, &[Arc<Map>]);

const PARTS: [(&str, Part); 5] = [
    ("strength", strength::course),
    ("ladder", strength::ladder),
    ("balance", strength::balance),
    ("master", strength::master),
    ("speed", speed::measure),
];

fn main() -> ExitCode {
    let (parts, folders): (Vec<_>, Vec<_>) = (std::env::args().skip(1))
        .filter(|argument| argument != "--bench")
        .partition(|argument| PARTS.iter().any(|(name, _)| name == argument));
    let is_wanted = |part: &str| parts.is_empty() || parts.iter().any(|it| it == part);
    let folder = folders.into_iter().next().unwrap_or_else(|| support::project("maps"));
    let maps: Vec<_> =
        files(Path::new(&folder)).iter().filter_map(|file| valid_map(file)).collect();
    assert!(!maps.is_empty(), "{folder} holds no valid map");
    println!("{} valid maps", maps.len());

    let mut report = Report::default();
    for (name, measure) in PARTS.into_iter().filter(|(name, _)| is_wanted(name)) {
        println!("\n{name}");
        measure(&mut report, &maps);
    }
    if report.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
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
