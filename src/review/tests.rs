use std::fs;

use crate::runtime::Input;
use crate::testing::Harness;
use crate::ui::Overrides;

const WIPE_OUT: &str = "d3 c3 b3 d2 e1 d6 d7 e3 f4";

fn save(app: &Harness, name: &str, game: &str, setup: &str, moves: &str) {
    let (folder, moves) = (app.home().join("games").join(game), moves.replace(' ', "\n"));
    fs::create_dir_all(&folder).unwrap();
    let record =
        format!("gameboard record 1\ngame {game}\n[setup]\n{setup}\n[moves]\n{moves}\n[end]\n");
    fs::write(folder.join(name), record).unwrap();
}

fn saved(app: &Harness, game: &str) -> Vec<String> {
    let mut paths: Vec<_> = fs::read_dir(app.home().join("games").join(game))
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// In `4455112`, Red's third disc could have made three in a row with both ends open.
fn connect_for_two(moves: &str) -> Harness {
    let mut app = Harness::with("connect", Overrides { no_colour: true, ..Overrides::default() });
    app.input(Input::Paste(format!("connect 4\n{moves}\n")));
    app
}

#[test]
fn the_review_marks_each_move_and_says_what_a_mistake_cost() {
    let mut app = connect_for_two("4455112");
    app.keys("w")
        .wait_for("Complete: 7 of 7 exact")
        .keys("<Home><Right>")
        .shows("No move is better");
    app.keys("<Down>").shows("Move 3 of 7").keys("<Down>").shows("Yellow plays 5").keys("<Down>");
    insta::assert_snapshot!(app.text());
    app.keys("<Esc>").hides("Move 5").shows("w review");
}

#[test]
fn the_review_opens_on_the_mistake_that_is_easiest_to_understand() {
    let mut app = connect_for_two("42452422746414");
    app.keys("w").wait_for("Move 13 of 14").shows("This leaves Yellow's three in");
}

#[test]
fn a_retry_is_a_copy_against_the_computer() {
    let mut app = connect_for_two("4455112");
    let before = saved(&app, "connect");
    app.keys("w<Home><Right><Right><Right><Right><Right><Enter>").hides("Move 5").shows("hard");
    let after = saved(&app, "connect");
    assert_eq!(after[..1], before);
    assert!(
        after[1]
            .contains("red human\nyellow hard\nfirst red\npractice\n[moves]\n4\n4\n5\n5\n[end]"),
        "{}",
        after[1]
    );
}

#[test]
fn estimates_are_told_from_exact_values() {
    let mut app = Harness::new("othello");
    app.input(Input::Paste(WIPE_OUT.into())).keys("w<Home><Right>").wait_for("about");
    let ending = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X g2";
    app.keys("<Esc>")
        .input(Input::Paste(ending.into()))
        .keys("w")
        .wait_for("Complete: 1 of 1 exact");
    app.shows("?? blunder").shows("White wins by 24.").shows("Best was G8: Black wins by 18.");
}

#[test]
fn what_cannot_be_reviewed_says_why() {
    let mut app = Harness::new("samples");
    app.keys("w").shows("Ownership has no opponent");
    save(&app, "a.txt", "othello", "host 12300\nsecret 1", "d3 c3");
    app.keys("<Tab><BackTab><End>w").shows("this network game is still being played");
    save(&app, "0.txt", "connect", "connect 5", "4 4");
    app.keys("<Tab><BackTab><End>w").shows("only four in a row between two players");

    let mut app = Harness::new("othello");
    app.keys("n<Right><Right><Right><Enter><C-u>0<Down>127.0.0.1<Enter>")
        .shows("Waiting for Black");
    app.keys("<F4>").shows("wait until this network game is over");
}

#[test]
fn a_missed_chance_is_asked_until_it_is_solved_at_the_first_try() {
    let mut app = Harness::new("connect");
    save(&app, "mine.txt", "connect", "yellow easy", "1 7 1 7 1 7 2");
    app.resize(120, 30)
        .keys("z")
        .wait_for("Red to move and win in 1.")
        .shows("From your game of mine.txt")
        .shows(" of the 7 moves ");
    app.keys("2").shows("No: 2 leads to").keys("1").shows("Right! Red wins.").shows("come back");

    let mut app = app.relaunch();
    app.keys("z")
        .wait_for("From your game")
        .shows("0 solved")
        .keys("<Enter>")
        .shows("Right!")
        .shows("1 solved");
    app.relaunch().keys("z").wait_for("1 solved").keys("t").hides("1 leads to a win at");
}

#[test]
fn a_newcomer_gets_puzzles_whose_answers_are_accepted() {
    for game in ["othello", "connect"] {
        let mut app = Harness::new(game);
        app.resize(120, 30).keys("z").wait_for("From a computer's game").keys("t");
        let text = app.text();
        let answer = text.split_once(" leads to a ").unwrap().0.rsplit(' ').next().unwrap();
        app.keys("<Esc>z").wait_for("to move and").keys(answer).shows("Right!").shows("1 solved");
    }
}

#[test]
fn connect_puzzles_grow_longer_and_are_played_out_to_the_win() {
    let mut app = Harness::new("connect");
    save(&app, "mine.txt", "connect", "yellow easy", "4 4 5 5 1");
    fs::create_dir(app.home().join("puzzles")).unwrap();
    let solved = "gameboard puzzles 1\nafter 171717\nafter 272727\n";
    fs::write(app.home().join("puzzles/connect.txt"), solved).unwrap();
    app.resize(120, 30).keys("z").wait_for("to move and win in 1.").shows("a computer's game");

    fs::write(app.home().join("puzzles/connect.txt"), format!("{solved}after 373737\n")).unwrap();
    app.keys("<Esc>z").wait_for("Red to move and win in 2.").shows("From your game");
    app.keys("3").shows("Now win in 1.").shows("3 solved");
    let open_end = if app.text().contains("The reply is 2") { "6" } else { "2" };
    app.keys(open_end).shows("Right! Red wins.").shows("4 solved");
}

#[test]
fn solved_puzzles_of_format_1_still_count() {
    let mut app = Harness::new("connect");
    fs::create_dir(app.home().join("puzzles")).unwrap();
    fs::write(
        app.home().join("puzzles/connect.txt"),
        include_str!("../../tests/fixtures/puzzles-1.txt"),
    )
    .unwrap();
    save(&app, "mine.txt", "connect", "yellow easy", "1 7 1 7 1 7 2");
    app.keys("z").wait_for("1 solved").keys("t").hides("1 leads to a win at");
}

#[test]
fn results_count_whole_games_and_name_a_damaged_one() {
    let mut app = Harness::new("othello");
    save(&app, "1.txt", "othello", "black level 1", WIPE_OUT);
    save(&app, "2.txt", "othello", "white level 3", WIPE_OUT);
    save(&app, "3.txt", "othello", "white level 3", "d3 a1");
    save(&app, "4.txt", "othello", "white level 3", WIPE_OUT);
    save(&app, "5.txt", "othello", "white level 9\npractice", WIPE_OUT);
    save(&app, "6.txt", "othello", "white level 9", "d3");
    save(&app, "7.txt", "connect", "red hard", "1 2 1 2 1 2 1");
    app.keys("s").wait_for("Try hard next.").shows("1 saved game could not be read").shows("3.txt");
    insta::assert_snapshot!(app.text().lines().take(20).collect::<Vec<_>>().join("\n"));
    app.keys("<Enter>").shows("You are Black against level 4.");
}

#[test]
fn every_sample_that_has_a_review_draws_it_at_any_size() {
    for (sample, shown) in
        [("5-whole", "Luck in battle"), ("close.txt", "Move "), ("open-ends", "Move ")]
    {
        for overrides in [
            Overrides::default(),
            Overrides { no_colour: true, ascii: true, ..Overrides::default() },
        ] {
            let mut app = Harness::with("samples", overrides);
            app.resize(160, 48).click_on(sample).keys("w").wait_for(shown);
            for (width, height) in
                [(0, 0), (64, 20), (76, 22), (65, 90), (300, 20), (500, 200), (80, 24)]
            {
                app.resize(width, height).keys("<Left>");
            }
            app.keys("<End>").shows(shown).keys("<Esc>").hides(shown);
        }
    }
}
