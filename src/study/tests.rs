use std::collections::BTreeSet;
use std::fs;

use proptest::prelude::*;

use super::document::Study;
use super::*;
use crate::games::othello::OthelloGame;
use crate::review::MoveHistory;
use crate::runtime::{Click, Input};
use crate::session::Record;
use crate::store::Store;
use crate::testing::Harness;
use crate::text::Source;
use crate::ui::Overrides;

const FIXTURE: &str = include_str!("../../tests/fixtures/study-2.txt");
const WIPE_OUT: &str = "d3 c3 b3 d2 e1 d6 d7 e3 f4";

fn load(text: &str) -> (Study<OthelloGame>, Option<String>) {
    let source = Source::new("file", text.as_bytes().to_vec());
    let record = Record::parse(source.text().unwrap()).unwrap();
    let (study, _, left_out) = Study::load(&Script::recorded(record)).unwrap();
    (study, left_out.map(|fault| fault.cause))
}

/// The files of a game, the oldest first.
fn saved(app: &Harness, game: &'static str) -> Vec<String> {
    let games = Store::at(app.home()).saved_games([game]);
    games.iter().rev().map(|game| fs::read_to_string(game.path()).unwrap()).collect()
}

fn open_file(content: &str) -> Harness {
    let mut app = Harness::with("samples", Overrides { no_colour: true, ..Overrides::default() });
    let path = app.home().join("file.txt");
    fs::write(&path, content).unwrap();
    app.input(Input::Paste(path.display().to_string()));
    app
}

/// Every line of play, as the names of its moves.
fn all_lines(study: &Study<OthelloGame>) -> BTreeSet<String> {
    let tree = study.tree();
    tree.preorder().map(|node| format!("{:?}", tree.moves(&tree.path(node)))).collect()
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn no_sequence_of_moves_jumps_and_undos_loses_a_line(
        actions in prop::collection::vec((0..10_usize, 0..30_usize), 0..45),
    ) {
        let mut study = Study::of(&OthelloGame::default());
        let mut ever_played = all_lines(&study);
        for (action, choice) in actions {
            let (before, legal) = (all_lines(&study), study.position().legal_moves());
            match action {
                0..=3 if !legal.is_empty() => study.play(legal[choice % legal.len()]).unwrap(),
                4 => {
                    let node = study.tree().preorder().nth(choice);
                    study.go_to(node.unwrap_or(study.cursor()));
                }
                5 => study.go_to_move(choice % 4),
                6 => study.promote(),
                7 => study.set_comment(study.cursor(), &format!("# [end] {choice}")),
                8 => {
                    let deleted = study.delete();
                    prop_assert_eq!(all_lines(&study).len() + deleted, before.len());
                    continue;
                }
                _ => study.undo(),
            }
            prop_assert!(all_lines(&study).is_superset(&before));
            ever_played.extend(all_lines(&study));
        }
        let text = study.record().to_string();
        let (reloaded, left_out) = load(&text);
        prop_assert_eq!((reloaded.record().to_string(), left_out), (text, None));
        prop_assert_eq!(all_lines(&reloaded), all_lines(&study));

        while study.can_undo() {
            study.undo();
        }
        prop_assert_eq!(all_lines(&study), ever_played);
    }
}

#[test]
fn a_study_of_format_2_opens_whole() {
    let (study, left_out) = load(FIXTURE);
    assert_eq!((study.record().to_string().as_str(), left_out), (FIXTURE, None));
}

#[test]
fn a_released_record_opens_as_one_line() {
    let text = include_str!("../../tests/fixtures/othello-computer-1.txt");
    let (study, left_out) = load(text);
    let moves = text.split_once("[moves]\n").unwrap().1.to_uppercase();
    assert!(moves.lines().take_while(|&line| line != "[END]").eq(study.record().moves()));
    assert_eq!((study.tree().is_annotated(), left_out), (false, None));
}

#[test]
fn a_study_that_cannot_be_saved_says_so_and_is_saved_later() {
    let mut app = open_file(FIXTURE);
    let obstacle = app.home().join("games");
    fs::write(&obstacle, "").unwrap();
    app.keys("d3").shows("games").hides("Saved study");
    fs::remove_file(obstacle).unwrap();
    app.advance(2000).keys("<Left>").shows("Saved study");
    assert!(saved(&app, "othello")[0].contains("2 F4\n1 D3\n"));
}

#[test]
fn a_long_comment_gets_more_room() {
    let mut app = open_file(&FIXTURE.replace("Three", &"Very many words. ".repeat(15)));
    app.shows("answers to F5");
}

#[test]
fn a_bad_variation_is_named_and_hides_no_other() {
    let (study, left_out) = load(&FIXTURE.replace("2 F6", "2 A1"));
    assert_eq!(left_out.unwrap(), "a variation is left out: move 2, \"A1\", is not legal");
    assert_eq!(study.record().to_string(), FIXTURE.replace("2 F6 The diagonal\n3 E6\n", ""));
}

#[test]
fn lines_are_clicked_promoted_deleted_and_brought_back() {
    let mut app = open_file(FIXTURE);
    app.shows("Three answers to F5").click_on("White  F6").shows("Move 2, in a variation");
    app.shows("The diagonal").keys("]").shows("White plays F4").keys("[+").shows("Move 2 of 3");
    app.keys("<Right>").shows("Black plays E6").keys("<Left><Delete>").shows("Deleted 2 moves");
    assert!(!saved(&app, "othello")[0].contains("F6"));
    app.keys("uu");
    assert_eq!(saved(&app, "othello"), [FIXTURE]);
}

#[test]
fn a_study_is_saved_apart_from_its_game_and_is_no_result() {
    let mut app = Harness::new("samples");
    let (folder, moves) = (app.home().join("games/othello"), WIPE_OUT.replace(' ', "\n"));
    let game = format!(
        "gameboard record 1\ngame othello\n[setup]\nwhite level 3\n[moves]\n{moves}\n[end]\n"
    );
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("0.txt"), &game).unwrap();
    app.keys("<Tab><BackTab><End><Enter>").shows("Playing").advance(1000).shows("Move 2 of 9");
    assert_eq!(saved(&app, "othello"), [game.as_str()]);
    app.keys("c4;Safer<Enter>").shows("Saved study");

    let mut app = app.relaunch();
    app.keys("<End><Enter>").shows("Black  C4").keys("f5").keys("<Esc>s").wait_for("Try ");
    app.shows("level 3     1     0    0");
    let files = saved(&app, "othello");
    assert_eq!((files.len(), &files[0]), (2, &game));
    assert!(
        files[1]
            .ends_with(&format!("3 C4 Safer\n1 F5\n[moves]\n{}\n[end]\n", moves.to_uppercase()))
    );
}

#[test]
fn a_study_goes_to_pgn_and_sgf_and_comes_back() {
    for name in ["out.pgn", "out.sgf"] {
        let mut app = open_file(FIXTURE);
        let path = app.home().join(name).display().to_string();
        app.keys("x<Down><C-u>").input(Input::Paste(path.clone())).keys("<Enter>").shows("Wrote");
        app.keys("<Esc>").input(Input::Paste(path)).shows("Three answers");
        let record = app.screen(|screen: &mut StudyScreen<OthelloGame>| screen.record());
        assert_eq!(record.study(), load(FIXTURE).0.record().study());
    }
}

#[test]
fn analysis_gives_values_from_one_side_and_the_best_line() {
    let mut app = open_file("connect 4\n44553\n");
    // Yellow is to move, and every column is valued by Red's win.
    app.keys("<End>v").wait_for("│ R1  │ R1  │").shows("Best line from move 6");
    app.resize(160, 24)
        .keys("<Left>")
        .wait_for("t best")
        .shows("Red wins in 2")
        .keys("t")
        .shows("Move 5 of 5");
}

#[test]
fn a_position_is_set_up_by_pointing_and_played_on() {
    let mut app = Harness::new("othello");
    app.keys("<Esc>w=").shows("Black 2, White 2");
    let corner = app.find("A ").x;
    let row = app.find("A ").y + 2;
    app.mouse(Click::Left, (corner, row).into()).shows("Black 3, White 2");
    app.keys("<Right>  s").shows("Black 3, White 3").keys("<Enter>").wait_for("The start");
    app.keys("p").shows("You are White against level 5.");
    let files = saved(&app, "othello");
    assert!(files.iter().all(|file| file.contains("position XO------")), "{files:?}");
}

#[test]
fn a_game_that_cannot_be_solved_is_studied_without_marks() {
    let mut app = open_file("connect 4\ngreen human\n337\n# Green starts a column.\n");
    app.shows("No marks").keys("<End>").shows("Green starts a column.").hides("analysis");
    app.keys("1").shows("Move 4 of 4");
}

#[test]
fn a_hint_in_connect_gives_its_reason() {
    let mut app = Harness::new("connect");
    app.input(Input::Paste("connect 4\n141474\n".into())).resize(60, 24).keys("t");
    app.wait_for("This blocks Yellow's three in column 4.");
}
