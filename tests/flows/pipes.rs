//! Commands that are driven a line at a time, and scripts that leave the game to the computer.

use crate::support::{Home, Lines, objects};

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    let ending = format!("{}O- X", "X".repeat(62));
    let conversations: [(_, &[_]); 4] = [
        (["warzone", "run", "-"], &[("loadmap", "Loaded world"), ("validatemap", "is valid")]),
        (["ownership", "run", "-"], &[("c\n2 2\nd", "-"), ("d", "-")]),
        (["connect", "solve", "-"], &[("4", "4 -1"), ("ddee", "4455 18")]),
        (["othello", "solve", "-"], &[(&ending, "1: H8"), (&ending, "2: H8")]),
    ];
    for (arguments, exchanges) in conversations {
        let home = Home::new();
        let mut program = Lines::spawn(home.process(&arguments));
        for (line, answer) in exchanges {
            program.send(line).wait_for(answer);
        }
        program.end_input();
        assert_eq!(program.wait_for_end(), Some(0), "{arguments:?}");
    }
}

#[test]
fn a_seed_may_arrive_after_the_first_commands() {
    let home = Home::new();
    let (before, after) = ("loadmap\nvalidatemap\naddplayer", "# seed 7\ngamestart\nshowmap");
    let mut program = Lines::spawn(home.process(&["warzone", "run", "-"]));
    program.send(before).wait_for("joins");
    program.send(after).end_input();
    program.wait_for_end();
    let (_, whole, _) =
        home.run(&["warzone", "run", "-", "--seed", "7"], format!("{before}\n{after}"));
    assert_eq!(program.heard, whole.lines().collect::<Vec<_>>());
}

#[test]
fn solve_says_when_possible_moves_were_read_as_a_score() {
    let (status, output, errors) = Home::new().run(&["connect", "solve", "-"], "1 2\n4 4\n");
    assert_eq!((status, output.as_str(), errors.lines().count()), (0, "1 2\n4 -1\n", 1));
    assert!(errors.contains("line 2: the 4 at the end was read as a score"), "{errors}");
}

#[test]
fn replay_tells_cells_of_connect_4_from_moves_of_othello() {
    let replay = |moves: &str| Home::new().run(&["replay", "-"], moves);
    assert!(replay("1. d1 d2 2. e1 c1").1.contains("Moves: 4453"));
    assert!(replay("f5 d6 a1").2.contains("A1 flips no discs"));
    assert!(replay("https://example.org/game/3").2.contains("looks like a web address"));
}

const GAME: &str = "loadmap skerries\nvalidatemap\naddplayer \"Kim Lee\"\naddplayer Lou\ngamestart";

#[test]
fn replay_and_quit_have_the_computer_finish_the_game() {
    let script =
        format!("# seed 1\nreplay\n{GAME}\nREPLAY\n{GAME}\nissueorder\nissueorder\nquit\nnonsense");
    let (status, output, errors) = Home::new().run(&["warzone", "run", "-", "--json"], &*script);
    assert_eq!((status, errors.as_str()), (0, ""));
    let steps = objects(&output);
    assert_eq!((steps.len(), steps[0]["state"].as_str()), (15, Some("start")));
    for (step, state, edge) in [(6, "start", "[play → start]"), (14, "end", "[end → end]")] {
        let told = steps[step]["output"].as_str().unwrap();
        assert_eq!(steps[step]["state"], state);
        assert!(told.contains("[win → win]") && told.contains(edge), "{told}");
    }
    let (status, output, errors) = Home::new().run(&["replay", "-"], script);
    assert!(status == 0 && output.starts_with("skerries, won by"), "{output}{errors}");
}

#[test]
fn a_game_that_nobody_can_win_is_called() {
    let peaceful = GAME.replace("\"Kim Lee\"", "benevolent").replace("Lou", "benevolent");
    let (status, output, _) = Home::new().run(&["warzone", "run", "-"], peaceful + "\nquit");
    assert!(status == 0 && output.contains("The game is called in turn 101"), "{output}");
}

#[test]
fn quit_ends_a_script_at_the_start_but_play_and_end_stay_strict() {
    let run = |script: &str| Home::new().run(&["warzone", "run", "-"], script);
    assert_eq!(run("quit\nloadmap"), (0, "> quit\nGoodbye.\n".to_owned(), String::new()));
    let (status, output, errors) = run(&format!("end\n{GAME}\nplay\nend"));
    assert_eq!((status, errors.matches("is not valid").count()), (1, 3));
    assert!(!output.contains("wins"));
}
