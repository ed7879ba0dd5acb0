use std::fs;

use crate::runtime::Input;
use crate::samples::ID;
use crate::store::Store;
use crate::testing::Harness;

const OLDER: &str = "games/othello/2020-03-04-120000-000000.txt";
const WON: &str = "gameboard record 1\ngame othello\n[setup]\nwhite level 3\n[moves]\n\
    E6\nF4\nE3\nF6\nG5\nD6\nE7\nF5\nC5\n[end]\n";

fn write(app: &Harness, name: &str, content: &str) -> Input {
    let path = app.home().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    Input::Paste(path.display().to_string())
}

fn with_own_games() -> Harness {
    let app = Harness::new(ID);
    write(&app, OLDER, WON);
    let connect = include_str!("../../../tests/fixtures/connect-1.txt");
    write(&app, "games/connect/2021-01-01-120000-000000.txt", connect);
    write(&app, "games/snake/2022-01-01-120000-000000.txt", "Dear all");
    app.relaunch()
}

fn pgn(games: &[(&str, &str, &str)]) -> String {
    let game = |(black, year, moves): &(_, _, _)| {
        format!("[Black \"{black}\"]\n[White \"Kim\"]\n[Date \"{year}\"]\n1. {moves}\n\n")
    };
    games.iter().map(game).collect()
}

#[test]
fn own_games_have_columns_and_are_searched_filtered_and_sorted() {
    let mut app = with_own_games();
    app.shows("Ownership").keys("<End>").shows("won 13-0").shows("Othello, level 3");
    insta::assert_snapshot!(app.text());
    app.keys("/LEVEL 3").shows("won 13-0").hides("unfinished").hides("unreadable");
    app.keys("q").shows("Nothing is found").keys("<Esc>").shows("in1.txt");
    app.keys("v<Right><Enter>").hides("in1.txt").shows("your games");
    assert!(app.find("unreadable").y < app.find("won 13-0").y);
    app.click_on("Result");
    assert!(app.find("unreadable").y > app.find("won 13-0").y);
    app.keys("v<Down><Down><Right><Enter>").shows("won 13-0").hides("unreadable");
}

#[test]
fn a_game_is_named_exported_deleted_and_brought_back_unchanged() {
    let mut app = with_own_games();
    app.keys("<End>rMy / first win<Enter>");
    let mut app = app.relaunch();
    let (file, exported) = (app.home().join(OLDER), app.home().join("out"));
    app.keys("/first<Enter>").shows("My / first win").keys("x<Down><C-u>");
    app.input(Input::Paste(exported.display().to_string())).keys("<Enter>");
    let text = fs::read_to_string(exported.with_extension("pgn")).unwrap();
    assert!(text.contains("[Result \"64-0\"]") && text.contains("C5"), "{text}");

    app.keys("d").shows("Deleted My / first win").keys("dd").hides("won 13-0");
    assert!(!file.exists());
    app.keys("u").shows("won 13-0").keys("<Delete>");
    let mut app = app.relaunch();
    app.keys("v<Left><Enter>").shows("My / first win").keys("ddu").shows("is back");
    assert_eq!(fs::read_to_string(file).unwrap(), WON);
}

#[test]
fn a_game_that_is_open_or_about_to_be_resumed_is_not_deleted() {
    let mut app = Harness::new("ownership");
    app.keys("uc 1 0 0 x<Enter><Tab><End>d").shows("That game is open");
    let mut app = app.relaunch();
    app.keys("<End>d").shows("That game is open");
    assert_eq!(Store::at(app.home()).saved_games(["ownership"]).len(), 1);
}

#[test]
fn a_collection_is_searched_and_sorted_and_its_bad_game_hides_no_other() {
    let mut app = Harness::new(ID);
    let games = [("Zoë", "1999", "f5 d6"), ("Bad", "2000", "f5 a1"), ("Al", "1980", "c4 e3")];
    let file = write(&app, "club.pgn", &pgn(&games));
    app.input(file).shows("club.pgn: 3 games, 1 unreadable").shows("game 2, move 2: A1");
    insta::assert_snapshot!(app.text());
    app.click_on("Date").shows("game 3 of club.pgn").click_on("Date").shows("game 2 of club.pgn");
    app.keys("/kim zoe").shows("1 of 3 games").keys("<Enter><Enter>").shows("Zoë - Kim");
}

#[test]
fn a_long_collection_arrives_whole_and_other_games_have_them_too() {
    let mut app = Harness::new(ID);
    let mut games = vec![("Al", "1980", "f5"); 4096];
    games.push(("Last", "1981", "f5"));
    let file = write(&app, "long.pgn", &pgn(&games));
    app.input(file).wait_for("4097 games ─").keys("<End>").shows("Last - Kim");
    let file = write(&app, "four.txt", "1212121\n4444444\n4455\n");
    app.input(file).shows("3 games, 1 unreadable").shows("Red won").keys("<End><Enter><End>");
    app.shows("Move 4 of 4");
}

#[test]
fn collections_are_remembered_and_forgotten_and_a_missing_one_is_named() {
    let mut app = Harness::new(ID);
    let games = pgn(&[("Al", "1980", "f5"), ("Bo", "1981", "c4")]);
    for name in ["a.pgn", "b\u{a0}.pgn", "gone.pgn"] {
        write(&app, &format!("club/{name}"), &games);
    }
    write(&app, "club/notes.txt", "Dear all");
    let folder = app.home().join("club");
    app.input(Input::Paste(folder.display().to_string())).keys("a").shows("Added 3 collections");
    fs::remove_file(folder.join("gone.pgn")).unwrap();
    let mut app = app.relaunch();
    app.resize(200, 30).shows("missing from").keys("<Enter>").wait_for("gone.pgn: no such file");
    app.wait_for("Othello: 4 games ─").keys("<Esc><Down>d").hides("a.pgn").keys("u").shows("a.pgn");
    assert!(folder.join("a.pgn").exists());
}

#[test]
fn the_first_formats_open_and_a_newer_one_is_left_alone() {
    let app = with_own_games();
    write(&app, "collections.txt", include_str!("../../../tests/fixtures/collections-1.txt"));
    write(&app, "names.txt", include_str!("../../../tests/fixtures/names-1.txt"));
    let mut app = app.relaunch();
    app.shows("WTH_1990.wtb").shows("club games.pgn").keys("<End>").shows("Nine moves");
    write(&app, "names.txt", "gameboard names 2\n");
    app.keys("rx<Enter>").shows("newer");
    assert_eq!(fs::read_to_string(app.home().join("names.txt")).unwrap(), "gameboard names 2\n");
}
