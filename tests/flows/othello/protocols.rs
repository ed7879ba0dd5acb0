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

fn nboard_answers(script: &str) -> Vec<String> {
    let (status, output, errors) = Home::new().run(&["othello", "engine", "nboard"], script);
    assert_eq!(status, 0, "{errors}");
    output.lines().filter(|line| !line.starts_with("status")).map(str::to_owned).collect()
}

fn move_commands(squares: &[&str]) -> String {
    squares.iter().map(|square| format!("move {square}\n")).collect()
}

#[test]
fn gtp_says_which_game_it_plays() {
    let script = "list_games\nset_game Reversi\nset_game Go\nlist_commands\n";
    let output = Home::new().run(&["othello", "engine", "gtp"], script).1;
    assert!(output.starts_with("= Othello\n\n= \n\n? unsupported game"), "{output}");
    assert!(output.lines().any(|line| line == "list_games"));
}

#[test]
fn the_clock_in_the_game_ends_a_deep_search() {
    let home = Home::new();
    let mut nboard = engine(&home, &["nboard"]);
    nboard.send("set depth 60").send("set game (;GM[Othello]TI[0:01];)").send("go");
    nboard.wait_for("=== ");
    nboard.send("set game (;GM[Othello]TI[9:00:00]B[f5//8:59:59];)").send("move d6").send("go");
    nboard.wait_for("=== ");
}

#[test]
fn quit_and_the_end_of_input_stop_a_search_which_still_answers() {
    let home = Home::new();
    for (command, answer) in [("go", "=== "), ("hint 1", "search "), ("analyze", "analysis 0 ")] {
        let [mut told, mut cut_off] = [(); 2].map(|()| engine(&home, &["nboard"]));
        told.send("set depth 60").send(command).send("quit");
        cut_off.send("set depth 60").send(command).end_input();
        for mut nboard in [told, cut_off] {
            nboard.wait_for(answer);
            assert_eq!(nboard.wait_for_end(), Some(0));
        }
    }
}

#[test]
fn piped_commands_are_searched_to_their_depth() {
    for end in ["", "quit\nlearn\n"] {
        let answers = nboard_answers(&format!("set depth 3\ngo\nhint 1\n{end}"));
        assert!(answers[0].starts_with("=== "), "{answers:?}");
        assert!(answers.last().unwrap().ends_with(" 0 3"), "{answers:?}");
    }
}

#[test]
fn a_hint_on_a_forced_pass_is_the_reply_seen_from_the_other_side() {
    let script = format!("set depth 1\n{}hint 3\nmove PA\nhint 1\n", move_commands(&TO_A_PASS));
    let answers = nboard_answers(&script);
    let value = |line: &str| line.split(' ').nth(2).unwrap().parse::<f32>().unwrap();
    assert!(answers.len() == 2 && answers[0].starts_with("search PA "), "{answers:?}");
    assert_eq!(value(&answers[0]), -value(&answers[1]));
}

#[test]
fn analyze_values_every_position_and_counts_passes() {
    let game: String = TO_A_PASS
        .iter()
        .zip(["B", "W"].iter().cycle())
        .map(|(square, side)| format!("{side}[{square}]"))
        .collect();
    for opening in [move_commands(&TO_A_PASS), format!("set game (;GM[Othello]{game};)\n")] {
        let answers = nboard_answers(&format!("set depth 1\n{opening}move f8\nanalyze\n"));
        let plies =
            answers.iter().map(|line| line.split(' ').nth(1).unwrap().parse::<u8>().unwrap());
        assert!(plies.eq((0..=14).rev()), "{answers:?}");
    }
    let wipe_out = move_commands(&["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"]);
    let answers = nboard_answers(&format!("set depth 1\n{wipe_out}hint 1\nanalyze\n"));
    assert_eq!(answers[..3], ["search PA -64.00 0 100%", "analysis 9 -64.00", "analysis 8 64.00"]);
}
