//! Random keys, clicks, pastes and resizes from the guests at each game's table.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rand::RngExt;
use rand::seq::IndexedRandom;
use ratatui::layout::Position;

use super::chance::{Dice, dice, rounds};
use super::keys::{LETTERS, NAMED, PASTES, RARE};
use crate::games;
use crate::plugin::GameEntry;
use crate::runtime::{Click, Input, Mouse};
use crate::testing::{Harness, parse_keys};

/// Shared out among the games.
const INPUTS: u64 = 100_000;
const INPUTS_PER_FRAME: u64 = 125;
const AT_TABLE: &[&str] = &["<F5>", "<F6>", "<C-r>", "<C-r>y", "<C-z>", "<Esc><Esc><Enter>"];
/// The name and the content of a file that the guests know only the folder of.
const PRIVATE: &str = "Unlisted";
/// Each shows only on a screen or in a dialog that is not for guests.
const OUT_OF_BOUNDS: [&str; 6] =
    [PRIVATE, "Ownership", "Sound player", "Invite friends", "ssh -p", "Close the table"];

fn random_inputs(folder: &Path, dice: &mut Dice) -> Vec<Input> {
    let keys = |text: &str| parse_keys(text).into_iter().map(Input::Key).collect();
    match dice.random_range(0..100) {
        0..38 => keys(NAMED.choose(dice).unwrap()),
        38..74 => keys(&Vec::from_iter(LETTERS.chars()).choose(dice).unwrap().to_string()),
        74..80 => keys([RARE, AT_TABLE].concat().choose(dice).unwrap()),
        80..92 => {
            let clicks = [Click::Left, Click::Left, Click::Right, Click::Drag, Click::Wheel(3)];
            let at = Position::new(dice.random_range(0..100), dice.random_range(0..23));
            vec![Input::Mouse(Mouse { click: *clicks.choose(dice).unwrap(), at })]
        }
        92..96 => vec![Input::Paste((*PASTES.choose(dice).unwrap()).to_owned())],
        _ => {
            let command =
                ["", "save ", "load ", "loadmap ", "tournament -M "].choose(dice).unwrap();
            let file = ["", "Un", "new.txt", "known.txt"].choose(dice).unwrap();
            let line = format!("{command}{}/{file}", folder.display());
            [keys(":"), vec![Input::Paste(line)], keys("<Tab><Enter>")].concat()
        }
    }
}

/// Every file under `folder`, with its content.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let read = |path: PathBuf| match path.is_dir() {
        true => files(&path),
        false => [(path.clone(), fs::read(&path).unwrap())].into(),
    };
    paths.flat_map(read).collect()
}

fn batter(entry: &GameEntry, inputs: u64, dice: &mut Dice) {
    let hooks = entry.table_hooks.unwrap();
    let plan = (hooks.plan)(&(hooks.command)().get_matches_from([entry.id]), 2, 1).unwrap();
    let (mut host, folder) = (Harness::hosting(entry.id, plan), tempfile::tempdir().unwrap());
    for name in [PRIVATE, "known.txt"] {
        fs::write(folder.path().join(name), PRIVATE).unwrap();
    }
    let home = host.home().to_owned();
    // The table's own file holds the names, and which record is in play.
    let own = ["games", "tables"].map(|kind| home.join(kind).join(entry.id));
    let other_files = || {
        let mut all = files(&home);
        all.retain(|path, _| {
            !own.iter().chain([&home.join("locks")]).any(|own| path.starts_with(own))
        });
        (all, files(folder.path()))
    };
    let (before, records) = (other_files(), files(&own[0]));

    let mut guests = [0, 1].map(|guest| host.connect(guest));
    for _ in 0..inputs.div_ceil(INPUTS_PER_FRAME) {
        let index = dice.random_range(0..guests.len());
        let guest = &mut guests[index];
        let batch = std::iter::repeat_with(|| random_inputs(folder.path(), dice)).flatten();
        batch.take(INPUTS_PER_FRAME as usize).for_each(|input| guest.remote.push(input));
        if dice.random_ratio(1, 6) {
            guest.resize(&mut host, dice.random_range(1..130), dice.random_range(1..45));
            guest.resize(&mut host, 80, 24);
        }
        guest.read(host.advance(20)).hides(&home.to_string_lossy());
        for text in OUT_OF_BOUNDS {
            guest.hides(text);
        }
        if guest.is_closed {
            *guest = host.connect(index);
        }
    }
    assert_eq!(other_files(), before, "{}", entry.id);
    assert_ne!(files(&own[0]), records, "the guests never moved in {}", entry.id);
    host.shows("F5 table").hides("Esc cancel");
}

#[test]
fn guests_change_only_their_game_and_reach_no_other_screen() {
    let games = Vec::from_iter(games::ALL.iter().filter(|entry| entry.table_hooks.is_some()));
    let mut dice = dice();
    for entry in &games {
        batter(entry, rounds(INPUTS).div_ceil(games.len() as u64), &mut dice);
    }
}
