//! Every reader, fed damaged copies of sound input.

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use super::chance::{dice, mutate, rounds};
use crate::fuzz::READERS;
use crate::games;

fn files_in(folder: &str) -> Vec<Vec<u8>> {
    let listing = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = listing.map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().filter_map(|path| fs::read(path).ok()).collect()
}

/// Feeds a reader its seeds and `more`, whole and damaged, and shows the input if it panics.
fn batter(name: &str, more: Vec<Vec<u8>>, copies: u64) {
    let (_, read) = READERS.iter().copied().find(|&(known, _)| known == name).unwrap();
    let (mut dice, mut sound, mut taken) = (dice(), 0, 0);
    for seed in [files_in(&format!("tests/fuzz/seeds/{name}")), more].concat() {
        sound += u64::from(read(&seed));
        for _ in 0..rounds(copies) {
            let damaged = mutate(&seed, &mut dice);
            let Ok(was_taken) = catch_unwind(|| read(&damaged)) else {
                panic!("on this input:\n{}", String::from_utf8_lossy(&damaged));
            };
            taken += u64::from(was_taken);
        }
    }
    assert!(sound > 0 && taken > sound, "{name} took {sound} seeds and {taken} damaged copies");
}

#[test]
fn games() {
    let samples = games::ALL.iter().flat_map(|entry| entry.samples.files());
    let samples = samples.map(|file| file.contents().to_vec());
    batter("game", samples.chain(files_in("tests/fixtures")).collect(), 20);
}

#[test]
fn maps() {
    batter("map", vec![include_bytes!("../../../maps/caldera.map").into()], 60);
}

#[test]
fn stages() {
    batter("stage", files_in("maps/snake"), 20);
}

#[test]
fn settings_scores_and_solved_puzzles() {
    batter("settings", Vec::new(), 40);
    batter("tables", Vec::new(), 100);
    batter("library", Vec::new(), 100);
}

#[test]
fn protocols() {
    for name in ["host", "guest", "gtp", "nboard", "bot", "referee"] {
        batter(name, Vec::new(), 20);
    }
}

#[test]
#[cfg(feature = "ssh")]
fn a_guests_terminal_and_the_file_of_a_table() {
    batter("terminal", Vec::new(), 2000);
    batter("table-file", Vec::new(), 200);
}
