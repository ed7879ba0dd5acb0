use super::rules::{Command, OwnershipGame, Value};
use super::screen::OwnershipScreen;
use super::*;
use crate::plugin::files;
use crate::runtime::Input;
use crate::screen::ConsoleScreen;
use crate::session::Session;
use crate::testing::Harness;

fn answers(setup: &str, lines: &[&str]) -> Vec<Result<String, String>> {
    let mut session = Session::<OwnershipGame>::new(setup.parse().unwrap(), 0);
    let answer = |line: &&str| match session.play_line(line) {
        Ok(reply) => Ok(reply.events[0].to_string()),
        Err(error) => Err(error.to_string()),
    };
    lines.iter().map(answer).collect()
}

#[test]
fn every_case_has_its_message() {
    let cases = [
        ("UC 1 0 1 Ж", "Updated (0,1) cell by player 1 with value Ж"),
        ("uc 2 0 1 x", "Error! You cannot update other player's cells."),
        ("uc 3 0 0 x", "Invalid arguments!"),
        ("uc 257 0 0 x", "Invalid arguments!"),
        ("uc 1 -1 0 x", "Invalid arguments!"),
        ("uc 1 0 99999999999999999999999 x", "Invalid arguments!"),
        ("ucs 0 x", "Error! Wrong Player ID"),
        ("ucs 2 #", "Updated all cells of player 2 with value #"),
        ("ko 0 1", "The owner of the cell is player: 1"),
        ("ko 1 1", "The owner of the cell is player: 0"),
        ("ko 2 0", "Invalid arguments!"),
        ("unc 1 0 2", "Invalid arguments!"),
        ("unc 2 0 1", "Error! You can only unclaim one of your cells."),
        ("unc 1 0 1", "Player 1 has unclaimed his/her (0,1) cell"),
        ("uncs 5", "Error! Wrong Player ID"),
        ("uncs 2", "Player 2 has unclaimed all of their cells"),
    ];
    assert_eq!(
        answers("c 2 2", &cases.map(|case| case.0)),
        cases.map(|case| Ok(case.1.to_owned()))
    );
}

#[test]
fn a_line_that_is_no_command_names_its_fault() {
    let cases = [
        ("c", "ucx 1 a", "Did you mean"),
        ("c", "uc 1 0 0", "expected uc PLAYER ROW COLUMN VALUE"),
        ("c", "d 1", "wrong number of arguments"),
        ("c", "uc 1 0 0 hello", "\"hello\" is not one printable character"),
        ("c", "ko 1.5 0", "\"1.5\" is not a whole number"),
        ("c", "ko 99999999999999999999x 0", "is not a whole number"),
        ("i", "ucs 1 abc", "\"abc\" is not a 64-bit integer"),
        ("i", "ucs 1 9223372036854775808", "not a 64-bit integer"),
    ];
    for (kind, line, cause) in cases {
        let error = answers(&format!("{kind} 2 2"), &[line]).remove(0).unwrap_err();
        assert!(error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_command_is_spelled_as_it_is_read() {
    for line in ["uc 1 2 3 -4", "ucs 2 7", "unc 1 2 3", "uncs 2", "ko 4 5", "d"] {
        let command = notation::parse_command(rules::ValueKind::Integers, line);
        assert_eq!(command.unwrap().to_string(), line);
    }
}

#[test]
fn an_event_keeps_the_board_that_was_asked_for() {
    let mut game = OwnershipGame::new("c 1 1".parse().unwrap());
    let shown = game.run(Command::Display);
    game.run(Command::Update { player: 1, row: 0, column: 0, value: Value::Character('x') });
    assert!(shown.to_string().contains("(0,-)"));
    assert!(game.run(Command::Display).to_string().contains("(1,x)"));
}

#[test]
fn an_integer_is_as_wide_as_its_text() {
    for number in [0, 9, 10, -1, -10, i64::MIN, i64::MAX] {
        assert_eq!(Value::Integer(number).width(), number.to_string().len());
    }
}

#[test]
fn headers_are_read_as_people_write_them() {
    let setup = |file: &'static str| {
        file::script(&Source::new("f", file.as_bytes()).into_text().unwrap()).map(|s| s.setup)
    };
    for file in ["i\n2 3", "INT\n2x3", "My board\n\n# note\nInteger\n# size\n2 , 3\nd"] {
        assert_eq!(setup(file).unwrap(), "i 2 3");
    }
    for (file, line) in
        [("x\n2 3", 1), ("i", 1), ("i\n\n0 3", 3), ("i\n2 2001", 2), ("i\n2", 2), ("i\n1 2 3", 2)]
    {
        assert_eq!(setup(file).unwrap_err().line, Some(line), "{file:?}");
    }
}

#[test]
fn the_tab_plays_by_console_cursor_and_mouse() {
    let mut app = Harness::new("ownership");
    app.keys("uc 1 2 3 x<Enter><Esc><Right><Enter>p<Down><Enter>");
    insta::assert_snapshot!(app.text());
    let mut app = app.relaunch();
    app.shows("Carrying on: 5x10 characters, cells 2 to 1");
    app.keys("<Esc>uu").shows("Took back: uc 1 2 4 x").keys("r").shows("2 cells");
    app.click_on("●x").shows("Player 1 has unclaimed his/her (2,3) cell");
}

#[test]
fn a_saved_board_loads_again_and_other_files_are_kept() {
    let mut app = Harness::new("ownership");
    let (board, letter) = (app.home().join("my board.txt"), app.home().join("letter.txt"));
    std::fs::write(&letter, "Dear all").unwrap();
    let lines = format!(
        "new i 2x2\nuc 2 1 1 -7\nsave {0}\nsave {1}\nnew c 1 1\nload {0}",
        board.display(),
        letter.display()
    );
    app.input(Input::Paste(lines)).hides("2x2 integers").keys("<Enter>");
    app.shows("Replace the file?").keys("n").shows("2x2 integers");
    assert_eq!(std::fs::read_to_string(board).unwrap(), "i\n2 2\nuc 2 1 1 -7\nd\n");
    assert_eq!(std::fs::read_to_string(letter).unwrap(), "Dear all");
    assert_eq!(crate::store::Store::at(app.home()).saved_games(["ownership"]).len(), 2);
}

#[test]
fn a_large_board_scrolls_to_the_last_move() {
    let mut app = Harness::new("ownership");
    app.keys("new c 2000 2000<Enter>uc 1 1999 1999 z<Enter>").shows("1999 ").shows("●z");
    app.keys("lod x<Enter>").shows("\"load\"?");
}

#[test]
fn the_samples_hold_only_commands() {
    for sample in OwnershipPlugin::SAMPLES.files() {
        let (_, output) =
            files::load::<OwnershipPlugin>(sample.path().to_str().unwrap(), 0, &Default::default())
                .unwrap();
        assert!(!output.to_string().contains("Line "), "{:?}", sample.path());
        assert!(output.to_string().ends_with("ending program...\n"));
    }
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn the_tab_prints_the_reference_transcripts() {
    for number in 1..=3 {
        let mut app = Harness::new("ownership");
        app.keys(&format!("load in{number}<Enter>"));
        let output =
            app.screen(|screen: &mut OwnershipScreen| screen.console().transcript.to_string());
        let expected = std::fs::read_to_string(crate::testing::corpus(&format!(
            "ownership/run{number}.expected"
        )));
        assert_eq!(output.split_once(&format!("load in{number}\n")).unwrap().1, expected.unwrap());
    }
}

#[test]
fn an_answer_too_long_for_the_console_says_how_to_see_the_rest() {
    let mut app = Harness::new("ownership");
    app.keys("ko 0 0<Enter>").hides("PgUp for more");
    app.keys("help<Enter>").shows("claim a cell").hides("load FILE").shows("PgUp for more");
    app.keys("<PageUp><PageUp>").shows("load FILE").hides("PgUp for more");
}

#[test]
fn a_board_that_does_not_fit_says_what_is_out_of_view() {
    let mut app = Harness::new("ownership");
    app.keys("new c 3 24<Enter>").hides("More:");
    app.keys("new c 3 25<Enter>").shows("More: →1").keys("uc 1 0 24 x<Enter>").shows("More: ←1");
    app.keys("new c 30 30<Enter>").shows("More: →7 ↓21");
}
