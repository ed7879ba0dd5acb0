//! Whole games in every pairing.

use gameboard::games::othello::{Color, Position};

use super::players::Kind::{Bare, Plain, Screen};
use super::players::{Kind, Match, PASSES, Player, WIPE_OUT};
use crate::support::{Home, Lines};

const PAIRINGS: [(Kind, Kind); 6] = [
    (Screen, Screen),
    (Screen, Plain),
    (Screen, Bare),
    (Plain, Screen),
    (Plain, Plain),
    (Plain, Bare),
];

#[test]
fn every_pairing_plays_a_wipe_out_and_a_rematch_with_passes() {
    for (host, guest) in PAIRINGS {
        let mut game = Match::start(host, guest);
        game.white.types("/out of turn");
        game.both_see("White says: out of turn");
        game.play(WIPE_OUT);
        game.both_see("Game over. Black wins 13-0.");

        game.black.types("/rematch");
        game.white.sees("Black wants a rematch.").types("/rematch");
        game.both_see("Game started.");
        if let Player::Screen(terminal) = &mut game.black {
            terminal.wait_for("Your move");
        }
        game.position = Position::START;
        game.play(PASSES);
        game.finish();
        let winner = game.position.leader().unwrap();
        let [most, least] = [winner, !winner].map(|color| game.position.discs(color).len());
        game.both_see(&format!("Game over. {winner} wins {most}-{least}."));
        assert_eq!(game.homes[0].saved("othello").len(), 2);
        assert_eq!(game.homes[1].saved("othello").len(), if guest == Bare { 0 } else { 2 });
    }
}

#[test]
fn either_side_quits_and_the_port_is_free_at_once() {
    for ((host, guest), quitter) in
        PAIRINGS.into_iter().flat_map(|pair| Color::ALL.map(|color| (pair, color)))
    {
        let mut game = Match::start(host, guest);
        game.play("d3");
        if quitter == Color::Black { &mut game.black } else { &mut game.white }.types("/quit");
        let farewell = format!("{quitter} has quit. Game is over.");
        game.black.sees(&farewell);
        let _next = Player::host(Plain, &Home::new(), game.port, &[]);
        game.white.sees(&farewell).ends_well();
        game.black.ends_well();
    }
}

#[test]
fn every_slip_gets_its_message_and_only_its_maker_hears_it() {
    for guest in [Plain, Bare] {
        let mut game = Match::start(Plain, guest);
        let mut answer = |color, typed: &str, expected: &str| {
            let player = if color == Color::Black { &mut game.black } else { &mut game.white };
            assert_eq!(player.types(typed).lines().wait_for(expected), expected);
        };
        answer(Color::White, "c4", "It is not your turn.");
        answer(Color::White, "/hint", "It is not your turn.");
        answer(Color::Black, "d4", "That location is full. Choose another.");
        answer(Color::Black, "a1", "A1 flips no discs. Try again.");
        answer(
            Color::Black,
            "quit white",
            "Black entered \"quit white\". That is not a legal move. Try again.",
        );
        answer(Color::Black, "/rematch", "A rematch has to wait until this game is over.");
        answer(Color::Black, "/HINT", "Hint: D3 flips 1 disc.");
        answer(
            Color::Black,
            " D3\r",
            "Black's move: D3  Score: Black 4  White 1. It is White's turn...",
        );
        answer(Color::White, "", "Black's move: D3  Score: Black 4  White 1. It is your turn.");
        answer(
            Color::White,
            "QWERTY",
            "White entered \"QWERTY\". That is not a legal move. Try again.",
        );
        game.black.types("/trash");
        game.both_see("Black says: ");
        assert!(!game.white.lines().heard.concat().contains("Hint"));
        assert!(!game.black.lines().heard.concat().contains("QWERTY"));
        assert!(
            game.black.lines().heard.contains(&"3 │   │   │   │ ● │   │   │   │   │".to_owned())
        );
    }
}

#[test]
fn a_game_started_in_the_tab_ends_without_ending_the_program() {
    let homes = [Home::new(), Home::new()];
    let (mut host, mut guest) = (homes[0].open(&["othello"]), homes[1].open(&["othello"]));
    host.resize(130, 30).wait_for("quit").keys("n").wait_for("New game");
    host.keys("<Right><Right><Right><Enter>")
        .wait_for("12300")
        .keys(&"<Backspace>".repeat(5))
        .keys("0<Down>127.0.0.1<Enter>");
    let shown = host.wait_for("-c 127.0.0.1 ").wait_for("Esc cancel").text();
    let port = shown.split_once("-c 127.0.0.1 ").unwrap().1.split(' ').next().unwrap();
    guest
        .wait_for("quit")
        .keys("n<Right><Right><Right><Right><Enter>127.0.0.1<Down>")
        .keys(&"<Backspace>".repeat(5))
        .keys(port)
        .keys("<Enter>");
    guest.wait_for("You are the Black").keys("<Left><Down><Enter>");
    host.wait_for("Black's move: C4").keys("/quit<Enter>");
    for terminal in [&mut host, &mut guest] {
        terminal.wait_for("ended early").keys("n<Enter>").wait_for("against level");
    }
}

#[test]
fn a_port_in_use_and_a_refusal_get_a_sentence() {
    let home = Home::new();
    let (mut host, port) = Player::host(Plain, &home, 0, &[]);
    let port = port.to_string();
    let fails = |arguments: &[&str], sentence: &str| {
        let (status, _, errors) = home.run(&[&["othello"], arguments].concat(), "");
        assert!(status == 1 && errors.contains(sentence), "{errors}");
    };
    fails(&["-s", &port, "--bind", "127.0.0.1"], &format!("Port {port} is already in use."));
    fails(
        &["-s", "0", "--bind", "127.0.0.1", "--resume"],
        "There is no unfinished game to resume.",
    );
    host.kill();
    fails(&["-c", "127.0.0.1", &port], &format!("nobody is hosting on port {port}."));
    // A name with an empty label is turned down without asking any server.
    fails(&["-c", "no..name", &port], "No machine called \"no..name\" could be found.");
    let mut terminal = home.open(&["othello", "-c", "127.0.0.1", &port]);
    assert_eq!(terminal.wait_for("gameboard: The connection").exit_status(), 1);
}

#[test]
fn a_script_whose_input_has_ended_leaves_when_the_game_does() {
    let mut game = Match::start(Plain, Plain);
    game.play(&WIPE_OUT[..16]);
    game.white.lines().end_input();
    game.play(&WIPE_OUT[16..]);
    game.white.sees("Game over. Black wins 13-0.").ends_well();
    game.black.ends_well();
}

#[test]
fn the_tab_is_marked_for_talk_and_for_a_turn_while_another_is_in_view() {
    let home = Home::new();
    let mut host = home.open(&["othello", "-s", "0", "--bind", "127.0.0.1"]);
    let shown = host.resize(130, 30).wait_for("-c 127.0.0.1 ").wait_for("Esc cancel").text();
    let port = shown.split_once("-c 127.0.0.1 ").unwrap().1.split(' ').next().unwrap();
    let mut guest = Lines::connect(port.parse().unwrap());
    guest.wait_for("Black");
    assert!(host.click_on("Samples").wait_for("in1.txt").text().contains(" Othello "));
    guest.send("/ hello");
    host.wait_for("+Othello");
    guest.send("d3");
    host.wait_for("●Othello");
}
