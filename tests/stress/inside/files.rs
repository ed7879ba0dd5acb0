//! Every reader of files, fed damaged copies of sound ones.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Instant;

use rand::RngExt;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::chance::{Dice, dice, mutate, rounds};
use crate::app::files;
use crate::games;
use crate::session::{Record, Script, Source};
use crate::store::Store;
use crate::testing::Harness;
use crate::ui::{Painter, Theme, ThemeName};

const OTHER_FORMATS: [&[u8]; 6] = [
    b"1. f5 d6 2. c3 d3\nd3c3b3d2e1d6d7e3f4 pass\n",
    b"--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X g8 h7\n",
    b"[Event \"a\"]\n[Black \"b\"]\n[Result \"64-0\"]\n1. D3 C3 {so} 2. B3 (C4) D2\n3. E1 D6 4. D7 E3 5. F4\n",
    b"(;GM[Othello]PB[a]RE[+2.0]KM[0.5]TY[8]BO[8 ---------------------------O*------*O--------------------------- *]B[f5//1]W[d6];)",
    b"\x14\x1a\x01\x01\x01\0\0\0\0\0\0\0\x08\0\0\0\0\0\0\0\0\0\x20\x20\x38\x40\x21\0\0",
    b"4453 -2\n44556 18\n",
];
const DOMINATION_MAP: &[u8] =
    b"[continents]\nA 2 red\nB 1\n[countries]\n1 a 1 5 5\n2 b 1 9 9\n3 c 2 1 1\n[borders]\n1 2\n2 1 3\n3 2\n";

fn project_file(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// Feeds `read` damaged copies of `sound`, and shows the copy if it panics.
fn batter(sound: &[u8], count: u64, dice: &mut Dice, mut read: impl FnMut(Vec<u8>, &mut Dice)) {
    for _ in 0..rounds(count) {
        let damaged = mutate(sound, dice);
        let outcome = catch_unwind(AssertUnwindSafe(|| read(damaged.clone(), dice)));
        assert!(outcome.is_ok(), "on this file:\n{}", String::from_utf8_lossy(&damaged));
    }
}

/// Whatever opens must draw, and its record must give the same game again. Returns the moves made.
fn open_games(file: Vec<u8>, dice: &mut Dice) -> usize {
    let source = Source::new("damaged", file);
    let Ok(contents) = files::identify(&source, games::ALL) else { return 0 };
    let entry = contents.entry;
    let replays = contents.scripts().filter_map(|script| (entry.replay)(script, 1).ok());
    replays.fold(0, |moves, mut replay| {
        replay.seek(usize::MAX);
        let mut buffer =
            Buffer::empty(Rect::new(0, 0, dice.random_range(0..100), dice.random_range(0..40)));
        let (area, theme) = (buffer.area, Theme::new(ThemeName::Dark, dice.random()));
        replay.draw(&mut Painter::new(&mut buffer, theme, Instant::now()), area);

        let saved =
            Source::new("saved", replay.record().to_string().into_bytes()).into_text().unwrap();
        let mut again =
            (entry.replay)(Script::recorded(Record::parse(&saved).unwrap()), 2).unwrap();
        again.seek(usize::MAX);
        assert_eq!(again.summary(), replay.summary());
        moves + replay.record().moves().len()
    })
}

#[test]
fn games() {
    let samples = games::ALL
        .iter()
        .flat_map(|entry| entry.samples.files())
        .map(|file| file.contents().to_vec());
    let records = ["warzone", "othello", "othello-computer", "connect", "snake", "ownership"];
    let records = records.map(|game| project_file(&format!("tests/fixtures/{game}-1.txt")));
    let mut dice = dice();
    for sound in samples.chain(records).chain(OTHER_FORMATS.map(<[u8]>::to_vec)) {
        batter(&sound, 20, &mut dice, |file, dice| _ = open_games(file, dice));
    }
}

#[test]
fn maps() {
    let (mut dice, home, mut played) = (dice(), tempfile::tempdir().unwrap(), 0);
    let path = home.path().join("damaged.map");
    let commands =
        "validatemap --lenient\naddplayer a expert\naddplayer b random\nassigncountries\nwatch 2";
    for sound in [&project_file("maps/caldera.map"), DOMINATION_MAP] {
        batter(sound, 60, &mut dice, |map, dice| {
            fs::write(&path, map).unwrap();
            played += usize::from(
                open_games(format!("loadmap {}\n{commands}", path.display()).into(), dice) == 6,
            );
        });
    }
    assert!(played > 10, "only {played} damaged maps got as far as a game");
}

#[test]
fn settings() {
    let sound = b"version = 1\n[app]\ntheme = \"light\"\nascii = true\n[othello]\nlevel = 3\nmove_time_ms = 10\nport = 1\n\
        [connect]\nyellow = \"easy\"\nfirst = \"green\"\n[snake]\nlevel = 4\nsize = \"10x10\"\nfood = 3\nobstacles = true\n";
    batter(sound, 20, &mut dice(), |settings, _| {
        let app = Harness::new("samples");
        fs::write(app.home().join("settings.toml"), settings).unwrap();
        let mut app = app.relaunch();
        for _ in games::ALL {
            app.keys("<Tab><F3><Esc>").shows("quit");
        }
    });
}

#[test]
fn scores_and_solved_puzzles() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    store.add_score("game", "level 1", 7).unwrap();
    store.add_solved_puzzle("game", "after 44").unwrap();
    for folder in ["scores", "puzzles"] {
        let path = home.path().join(folder).join("game.txt");
        batter(&fs::read(&path).unwrap(), 100, &mut dice(), |damaged, _| {
            fs::write(&path, &damaged).unwrap();
            let is_taken = match folder {
                "scores" => store.add_score("game", "another table", 9).is_ok(),
                _ => store.add_solved_puzzle("game", "another puzzle").is_ok(),
            };
            assert_eq!(fs::read(&path).unwrap() != damaged, is_taken);
        });
    }
}
