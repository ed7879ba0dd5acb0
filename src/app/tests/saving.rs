//! Finished games, cut records and a disk that takes nothing.

use std::fs;

use crate::runtime::Input;
use crate::session::Record;
use crate::store::Store;
use crate::testing::Harness;

/// The saved games, newest first.
fn saved(app: &Harness, game: &'static str) -> Vec<String> {
    let saved = Store::at(app.home()).saved_games([game]);
    saved.iter().map(|saved| fs::read_to_string(saved.path()).unwrap()).collect()
}

/// Launches with `content` as the game that was played last.
fn resuming(game: &'static str, content: impl AsRef<[u8]>) -> Harness {
    let app = Harness::new(game);
    fs::create_dir_all(app.home().join("games").join(game)).unwrap();
    fs::write(app.home().join(format!("games/{game}/2020-01-01-120000-000000.txt")), content)
        .unwrap();
    Store::at(app.home()).remember(game, "2020-01-01-120000-000000.txt").unwrap();
    app.relaunch()
}

fn record(game: &str, setup: &str, moves: &str) -> String {
    let moves = moves.replace(' ', "\n");
    Record::new(game, setup).to_string().replace("[end]", &format!("{moves}\n[end]"))
}

fn results(app: &Harness, game: &'static str) -> usize {
    let entry = crate::games::ALL.iter().find(|entry| entry.id == game).unwrap();
    let result = entry.review_hooks.unwrap().levels.unwrap().result;
    let saved = Store::at(app.home()).saved_games([game]);
    saved.iter().filter_map(|saved| result(saved.read().unwrap()).unwrap()).count()
}

#[test]
fn a_finished_game_never_changes_and_counts_once() {
    for (game, moves) in [("connect", "1 2 1 2 1 2 1"), ("othello", "d3 c3 b3 d2 e1 d6 d7 e3 f4")] {
        let entry = crate::games::ALL.iter().find(|entry| entry.id == game).unwrap();
        let new_game = (entry.review_hooks.unwrap().levels.unwrap().new_game)(0, 0);
        let finished = record(game, new_game.setup(), moves);
        let last_move = &moves[moves.rfind(' ').unwrap() + 1..];
        let from_samples = "<A-6><End><Enter>";
        let mut app = resuming(game, &finished);
        let path = Store::at(app.home()).saved_games([game])[0].path();
        app.keys("n<Enter>").hides("play again").input(Input::Paste(path.display().to_string()));
        app.wait_for("play again");
        assert_eq!((saved(&app, game).len(), results(&app, game)), (2, 1));

        for keys in ["un<Enter>", "ur", "uuurrr", &format!("u{last_move}"), from_samples] {
            let mut app = resuming(game, &finished);
            app.keys(keys);
            if keys == from_samples {
                app.wait_for("Esc back").keys("<End>y").wait_for("play again");
            }
            let saved = saved(&app, game);
            assert!(saved.len() > 1 && saved.last() == Some(&finished), "{keys}: {saved:?}");
            assert_eq!(results(&app, game), 1, "{keys}: {saved:?}");
        }
    }
}

#[test]
fn a_cut_or_zero_filled_record_opens_in_its_tab_and_in_samples() {
    let whole = record("othello", "", "d3 c3 b3");
    for ending in ["[en", "d", "\0\0\0\0", "d\0\0\n[end]\n"] {
        let cut = whole.replace("[end]\n", ending);
        let mut app = resuming("othello", &cut);
        app.shows("whole").keys("d2");
        let saved = saved(&app, "othello");
        assert_eq!(saved, [record("othello", "", "d3 c3 b3 D2"), cut]);
        app.keys("<A-6><End><Enter>").wait_for("Esc back").wait_for("whole");
    }
}

#[test]
fn a_full_disk_is_reported_each_time_and_every_game_is_caught_up_with() {
    let mut app = Harness::new("ownership");
    let (games, moved) = (app.home().join("games"), app.home().join("moved"));
    fs::create_dir(&games).unwrap();
    for round in 1..=2 {
        fs::rename(&games, &moved).unwrap();
        fs::write(&games, "").unwrap();
        app.keys(&format!("uc 1 0 {round} a<Enter>")).shows("Cannot save");
        app.keys("new c 4 4<Enter>uc 1 3 3 b<Enter>").advance(5000).hides("Cannot save");
        fs::remove_file(&games).unwrap();
        fs::rename(&moved, &games).unwrap();
        assert!(app.advance(5000).is_idle());
        let saved = saved(&app, "ownership");
        assert_eq!(saved.len(), round + 1);
        assert!(saved[1].ends_with(&format!("uc 1 0 {round} a\n[end]\n")), "{saved:?}");
        assert!(saved[0].ends_with("[moves]\nuc 1 3 3 b\n[end]\n"), "{saved:?}");
    }
    app.relaunch().shows("4x4");
}
