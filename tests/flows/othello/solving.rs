//! `gameboard othello solve`.

use serde_json::json;

use crate::support::{Home, corpus, objects};

/// A board whose top row is given, and whose other squares are empty.
fn board(top: &str) -> String {
    format!("{top:-<64}")
}

#[test]
fn a_move_a_pass_and_a_finished_game_are_scored_for_the_side_to_move() {
    let (pair, alone) = (board("XO"), board("X"));
    let file = format!("% remark\n{pair} X; C1:-2;\n\n{pair} O\r\n{alone} O;\n");
    let (status, output, _) =
        Home::new().run(&["othello", "solve", "-", "--json", "--threads", "2"], file);
    let answers: Vec<_> =
        objects(&output).iter().map(|it| json!([it["move"], it["score"]])).collect();
    assert_eq!((status, json!(answers)), (0, json!([["C1", 64], ["pass", -64], [null, -64]])));
}

#[test]
fn a_line_with_a_square_too_few_or_too_many_is_named_and_the_rest_is_solved() {
    let pair = board("XO");
    let file = format!("{} X;\n{pair}O X;\n{pair} X;\n", &pair[1..]);
    let (status, output, errors) = Home::new().run(&["othello", "solve", "-"], file);
    assert!(status == 1 && output.starts_with("3: C1 +64 for Black, "), "{output}");
    assert_eq!(errors.matches("is not a position").count(), 2, "{errors}");
    let (status, _, errors) = Home::new().run(&["othello", "solve", "-"], "");
    assert!(status == 1 && errors.contains("no position was found"), "{errors}");
}

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn published_endings_get_their_scores_and_a_best_move() {
    for (set, count) in [("fforum-1-19", 19), ("fforum-20-39", 12), ("hard-20", 6)] {
        let file = std::fs::read_to_string(corpus(&format!("othello/obf/{set}.obf"))).unwrap();
        let lines: Vec<_> = file.lines().take(count).collect();
        let output = Home::new().run(&["othello", "solve", "-", "--json"], lines.join("\n")).1;
        assert_eq!(objects(&output).len(), count);
        for (answer, line) in objects(&output).iter().zip(lines) {
            let scores = line.split(';').filter_map(|field| field.split_once(':')?.1.parse().ok());
            let best: i64 = scores.max().unwrap();
            assert_eq!(answer["score"], best, "{line}");
            assert!(line.contains(&format!("{}:{best:+};", answer["move"].as_str().unwrap())));
        }
    }
}
