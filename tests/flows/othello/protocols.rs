//! The engine behind GTP and NBoard, with this test as the controller.

use gameboard::games::othello::{Color, Position};

use crate::support::{Home, Lines};

/// After these moves Black has to pass.
const TO_A_PASS: [&str; 12] =
    ["f5", "f6", "f7", "g7", "h7", "h8", "c4", "e7", "d7", "g5", "h5", "h6"];

fn engine(home: &Home, arguments: &[&str]) -> Lines {
    Lines::spawn(home.process(&[&["othello", "engine"], arguments].concat()))
}

/// Plays the opening and then a whole game, checking each move of the engine against the rules.
fn referee(mut play: impl FnMut(Color, Option<&str>) -> String) -> Position {
    let (mut position, mut opening) = (Position::START, TO_A_PASS.into_iter());
    while !position.is_over() {
        match play(position.turn(), opening.next()).to_lowercase().as_str() {
            "pass" | "pa" => position.pass().unwrap(),
            square => drop(position.play(square.parse().unwrap()).unwrap()),
        }
    }
    position
}

#[test]
fn a_whole_game_over_gtp() {
    let home = Home::new();
    let mut gtp = engine(&home, &["gtp", "--level", "2"]);
    let mut ask = |command: &str| {
        gtp.send(format!("7 {command}"))
            .wait_for("7 ")
            .split_once("=7 ")
            .map(|(_, answer)| answer.trim().to_owned())
            .unwrap()
    };
    let end = referee(|color, given| match given {
        Some(square) => ask(&format!("play {color} {square}")) + square,
        None => ask(&format!("genmove {color}")),
    });
    assert_eq!(ask("final_score").starts_with("B+"), end.leader() == Some(Color::Black));
    assert_eq!(gtp.send("quit").wait_for_end(), Some(0));
}

#[test]
fn gtp_takes_passes_sent_or_left_out_and_refuses_nonsense() {
    let opening: String = TO_A_PASS
        .iter()
        .zip(["b", "w"].iter().cycle())
        .map(|(square, side)| format!("play {side} {square}\n"))
        .collect();
    let script = format!(
        "{opening}play w f8\nundo\nplay b pass\nplay w f8\nplay b a1\nplay b z9\nboardsize 10\nfly\nknown_command undo\n"
    );
    let output = Home::new().run(&["othello", "engine", "gtp"], script).1;
    let answers: Vec<_> =
        output.split_terminator("\n\n").skip(TO_A_PASS.len()).map(str::trim).collect();
    assert_eq!(
        answers,
        [
            "=",
            "=",
            "=",
            "=",
            "? illegal move",
            "? syntax error",
            "? unacceptable size",
            "? unknown command",
            "= true"
        ]
    );
}

#[test]
fn a_whole_game_over_nboard() {
    let home = Home::new();
    let mut nboard = engine(&home, &["nboard"]);
    nboard.send("nboard 2").send("set depth 2").send("nonsense").wait_for("set myname");
    nboard.send("set game (;GM[Othello];)").send("hint 1").wait_for("search ");
    referee(|_, given| {
        let chosen = given.map_or_else(
            || nboard.send("go").wait_for("=== ").rsplit_once("=== ").unwrap().1[..2].to_owned(),
            str::to_owned,
        );
        nboard.send(format!("move {chosen}"));
        chosen
    });
    nboard.send("learn").wait_for("learned");
}

#[test]
fn a_ping_stops_a_search() {
    let home = Home::new();
    let mut nboard = engine(&home, &["nboard"]);
    nboard.send("set depth 60").send("hint 3").wait_for("search ");
    assert!(nboard.send("ping 4").wait_for("pong").contains("pong 4"));
}
