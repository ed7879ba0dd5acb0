//! The forms in which people and other programs write games.

use super::tests::games;
use super::*;
use crate::games::othello::game::OthelloGame;
use crate::games::othello::setup::Setup;
use crate::session::Notation as _;

const START: &str = "---------------------------OX------XO---------------------------";

fn first(file: &str) -> ParsedGame {
    read(&Source::new("f", file.as_bytes().to_vec())).unwrap().next().unwrap()
}

#[test]
fn each_form_gives_its_games() {
    let cases: &[(&str, &[&str])] = &[
        ("1. f5 f6\n2. e6 f4", &["f5f6e6f4"]),
        ("1. f5d6c3\n2. d3c3", &["f5d6c3", "d3c3"]),
        ("Final: f5d6\nd3c3", &["f5d6", "d3c3"]),
        ("Game 1\nf5 f6\nGame 2\ne6 f4\nSent from my phone", &["f5f6", "e6f4"]),
        ("+f5-d6+c3: +00 10", &["f5d6c3"]),
        (&format!("{START} X;F5D6"), &["f5d6"]),
        (&format!("{START}\nBlack to move\nf5 d6"), &["f5d6"]),
        ("8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1 f5", &["f5"]),
        ("[Event \"a\"]\n1. f5! d6?! 2. c3 $1 ; best is c4\nd3 *", &["f5d6c3d3"]),
        ("[Event \"a\"]\n1. f5 {:-( } d6 {1) d3}\n[Event \"b\"]\n1. f5 f6", &["f5d6", "f5f6"]),
        ("[Event \"a\"] [Black \"b\"] 1. f5 d6 (1... f6 {)}) 2. c3", &["f5d6c3"]),
        ("1. f5 d6 (1... f6) 2. c3", &["f5d6c3"]),
        ("(;GM[Othello]CO[nice (;-) [1] game]B[f5]W[d6];)", &["f5d6"]),
        ("(;GM[2]C[a \\] b];B[fe](;W[df];B[cc])(;W[ff]))\n(;GM[2];B[d3])", &["f5d6c3", "d3"]),
        ("(;GM[2]AB[dd:ee]AW[dd][ee]PL[B];B[f5])", &["f5"]),
        (
            "(;GM[2];B[f5];W[f6];B[f7];W[g7];B[h7];W[h8];B[c4];W[e7];B[d7];W[g5];B[h5];W[h6];B[];W[f8])",
            &["f5f6f7g7h7h8c4e7d7g5h5h6f8"],
        ),
        (r#"[{"position":{"moves":[{"m":"f5"},{"s":"LOSE"}]}},{"moves":"d3"}]"#, &["f5", "d3"]),
    ];
    for (file, expected) in cases {
        assert_eq!(games(*file), *expected, "{file}");
    }
}

#[test]
fn the_diagram_that_we_print_reads_back() {
    let board = first("f5d6c3").replay().unwrap();
    let game = OthelloGame { board: board.clone(), ..OthelloGame::default() };
    let parsed = first(&game.describe());
    assert_eq!((parsed.start, parsed.warnings), (Some(board.position), vec![]));
    let bare = first(&crate::games::othello::messages::diagram(&board.position, true));
    assert_eq!(bare.start, Some(board.position));
    assert_eq!(bare.warnings, [Warning::SideAssumed(Color::White)]);
}

#[test]
fn what_could_be_a_move_is_not_passed_over_in_silence() {
    for file in [
        "After c4 it went wrong\nf5d6",
        "d3c3\n[Event \"a\"]\n1. f5",
        "[Event \"a\"]\n1. f5 (1. d3)",
        "(;GM[Othello]B[f5];)\nd3c3",
        "(;GM[2](;B[f5])(;B[d3]))",
    ] {
        assert_eq!(first(file).warnings.len(), 1, "{file}");
    }
    for (file, error) in [
        ("1. f5 d6\n2. f5 f6", "game 1, move 3"),
        (&format!("{} X", &START[1..]), "found 63 squares"),
        ("f5x6c3d3\nf5d6", "game 1, move 2"),
        ("[Event \"a\"]\n1. f5 {oops\n[Event \"b\"]\n1. d3 {x}", "never closed"),
        ("[Event \"a\"]\n1. e4 e5 2. Nf3", "looks like chess"),
        ("(;GM[1]SZ[19];B[pd])", "looks like Go"),
    ] {
        assert!(games(file)[0].contains(error), "{file}: {:?}", games(file));
    }
}

#[test]
fn the_details_survive_the_record_and_each_export() {
    let parsed = first("(;GM[2]PB[Kim \"K\"]PW[Lou]EV[Paris Open]DT[1990-05-03];B[f5])");
    assert_eq!(parsed.details.title().unwrap(), "Kim \"K\" - Lou, Paris Open, 1990-05-03");
    let script = crate::games::othello::file::script(&parsed, &Source::new("f", Vec::new()), 1);
    let details = script.setup.parse::<Setup>().unwrap().exported_details();
    for format in [Format::Pgn, Format::Ggf] {
        let file = write(format, &parsed.replay().unwrap(), &details);
        assert_eq!(first(&file).details, parsed.details, "{file}");
    }
}
