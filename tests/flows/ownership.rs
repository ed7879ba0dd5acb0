//! `gameboard ownership run`.

use crate::support::{Home, corpus, objects, project};

const CLOSING: &str = "Deallocating memory and ending program...\n";

#[test]
#[ignore = "needs GAMEBOARD_CORPUS"]
fn the_samples_give_the_reference_transcripts() {
    for number in 1..=3 {
        let expected =
            std::fs::read_to_string(corpus(&format!("ownership/run{number}.expected"))).unwrap();
        let sample = project(&format!("samples/ownership/in{number}.txt"));
        assert_eq!(
            Home::new().run(&["ownership", "run", &sample], ""),
            (0, expected, String::new())
        );
    }
}

#[test]
fn a_bad_line_is_reported_and_the_run_goes_on() {
    let (status, output, errors) =
        Home::new().run(&["ownership", "run", "-"], "i\n1 2\nuc 1 0 0 abc\nuc 1 0 1 7\nd");
    let expected = "Updated (0,1) cell by player 1 with value 7\n\
        Displaying the board: Each cell is shown as tuple (CURRENT OWNER ID, VALUE):\n\t0\t1\n0\t(0,-1)\t(1,7)\n\
        The numbers of the owned cells by the two players are: \nPlayer1: 1\tPlayer2: 0\n\n";
    assert_eq!((status, output), (1, format!("{expected}{CLOSING}")));
    assert!(errors.starts_with("gameboard: standard input, line 3: \"abc\" is not"), "{errors}");
}

#[test]
fn it_asks_for_a_file_until_one_opens() {
    let home = Home::new();
    home.write("board.txt", "c\n1 1\n");
    let (status, output, errors) = home.run(&["ownership", "run"], "nothing.txt\nboard.txt\n");
    assert_eq!((status, output), (0, "Please enter the file name: ".repeat(2) + CLOSING));
    assert_eq!(errors, "Cannot open nothing.txt: no such file or folder\n");
    assert_eq!(home.run(&["ownership", "run"], "").0, 1);
}

#[test]
fn json_has_an_object_for_each_command() {
    let (_, output, _) =
        Home::new().run(&["ownership", "run", "-", "--json"], "c\n1 1\nko 0 0\nzap");
    let answers = objects(&output);
    assert_eq!(
        answers.iter().map(|answer| answer["ok"].as_bool()).collect::<Vec<_>>(),
        [Some(true), Some(false)]
    );
    assert_eq!(answers[0]["output"], "The owner of the cell is player: 0");
}
