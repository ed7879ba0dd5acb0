//! The commands and conventions that belong to no one game.

use std::process::Stdio;

use crate::support::{Home, PROGRAM, objects, project};

#[test]
fn without_a_terminal_it_names_the_commands_that_need_none() {
    let (status, output, errors) = Home::new().run(&[], "");
    assert_eq!((status, output.as_str()), (1, ""));
    for wanted in ["no terminal", "gameboard ownership run", "gameboard replay"] {
        assert!(errors.contains(wanted), "{errors}");
    }
}

#[test]
fn wrong_usage_is_2_and_bad_input_is_1() {
    let home = Home::new();
    assert_eq!(home.run(&["chess"], "").0, 2);
    assert_eq!(home.run(&["replay", "-", "--seed", "x"], "").0, 2);
    assert_eq!(home.run(&["--help"], "").0, 0);
    let missing = "gameboard: gone\u{fffd}.txt: no such file or folder\n";
    assert_eq!(home.run(&["replay", "gone\x1b.txt"], ""), (1, String::new(), missing.to_owned()));
    let (status, _, errors) =
        home.run(&["replay", "-"], "gameboard record 1\ngame go\n[setup]\n[moves]\n[end]");
    assert!(status == 1 && errors.contains("this is a game of go"), "{errors}");
}

#[test]
fn replay_prints_the_final_position() {
    let (home, record) = (Home::new(), project("tests/fixtures/ownership-1.txt"));
    let (status, output, _) = home.run(&["replay", &record], "");
    assert!(
        status == 0 && output.contains("0\t(1,7)\t(0,-1)\t(0,-1)\n1\t(0,-1)\t(1,7)\t(0,-9)\n"),
        "{output}"
    );
    let answers = objects(&home.run(&["--json", "replay", &record], "").1);
    assert_eq!(
        (answers.len(), &answers[0]["game"], &answers[0]["moves"]),
        (1, &"ownership".into(), &5.into())
    );
}

/// Held all at once, these would take several times the memory that is allowed here.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_file_of_many_small_games_or_bad_lines_is_read_in_little_memory() {
    let home = Home::new();
    let many = |line: &str| line.repeat(1_000_000);
    for (command, file, last) in [
        ("replay", many("d3\n"), "8"),
        ("replay", many("4\n"), "1"),
        ("othello replay", many("(;GM[Othello];)\n"), "1: "),
        ("othello replay", many("[Event \"\"]\n"), "1: "),
        ("replay", format!("c\n1 1\n{}", many("ko 0 0\n")), "Displaying"),
    ] {
        let script = format!("ulimit -v 150000; \"$0\" {command} many.txt | head -n 20");
        home.write("many.txt", file);
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &script, PROGRAM]).current_dir(home.path()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command}");
        assert!(String::from_utf8_lossy(&output.stdout).contains(last), "{command}");
    }
}

#[test]
fn a_solver_says_that_its_file_is_empty() {
    for game in ["connect", "othello"] {
        let (status, _, errors) = Home::new().run(&[game, "solve", "-"], "# nothing\n");
        assert!(status == 1 && errors.contains("no position was found"), "{errors}");
    }
}

#[test]
fn completions_and_the_manual_cover_the_games() {
    let home = Home::new();
    assert!(home.run(&["completions", "bash"], "").1.contains("ownership"));
    let manual = home.run(&["man"], "").1;
    assert!(
        manual.contains(".TH gameboard 1") && manual.contains("gameboard ownership run"),
        "{manual}"
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let home = Home::new();
    home.write("big.txt", "c\n500 500\nd\n");
    for arguments in [&["ownership", "run", "big.txt"][..], &["replay", "big.txt", "--json"]] {
        let mut child =
            home.process(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}
