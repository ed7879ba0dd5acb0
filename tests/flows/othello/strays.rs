//! Peers that are lost, broken or rude.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use super::players::Kind::{Bare, Plain, Screen};
use super::players::{Match, Player};
use crate::support::{Home, Lines, report_skip};

/// The most memory that a process has held, in KiB, where the system tells.
fn peak_memory(process: &Lines) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.pid())).ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .trim_end_matches("kB")
        .trim()
        .parse()
        .ok()
}

fn assert_flat(before: Option<u64>, process: &Lines) {
    let Some(before) = before else { return report_skip("memory is read from /proc") };
    let after = peak_memory(process).unwrap();
    assert!(after <= before + 4096, "{before} KiB grew to {after}");
}

#[test]
fn strays_do_not_use_up_the_table() {
    let home = Home::new();
    let (mut host, port) = Player::host(Plain, &home, 0, &[]);
    for opening in [
        &b"GET / HTTP/1.1\r\nHost: localhost\r\n\r"[..],
        b"\x16\x03\x01\x02\x00\x01",
        b"SSH-2.0-client",
    ] {
        Lines::connect(port).send(opening).wait_for_end();
    }
    Player::join(Bare, &home, port)
        .sees("Game started.")
        .types("hello")
        .sees("not a legal move")
        .kill();
    host.sees("The guest left before moving.");

    let mut idler = Player::join(Plain, &Home::new(), port);
    idler.sees("Game started.");
    let mut next = Player::join(Bare, &home, port);
    next.sees("The table is full.");
    host.types("/kick");
    assert_eq!(idler.lines().wait_for_end(), Some(1));
    next.sees("Game started.").types("d3");
    host.sees("Black's move: D3").types("/kick").sees("the seat is theirs");
}

#[test]
fn long_lines_and_bad_bytes_are_refused_and_play_goes_on() {
    let mut game = Match::start(Plain, Bare);
    game.black.types(&format!("{}d3", " ".repeat(1023))).sees("longer than the limit of 1 KiB");
    game.black.types(&"x".repeat(1024)).sees("That is not a legal move.");
    game.black
        .lines()
        .send(b"\xff\xfe\x00d3")
        .wait_for("Black entered \"\u{fffd}\u{fffd}\u{fffd}d3\".");
    game.play("d3");

    let mut game = Match::start(Plain, Plain);
    game.black.types(&"x".repeat(100_000)).sees("longer than the limit of 1 KiB");
    game.play("d3");
}

#[test]
fn chat_cannot_pass_for_the_host() {
    for guest in [Bare, Plain] {
        let mut game = Match::start(Plain, guest);
        game.black.types("/\x1b[2K\rGame over.\u{2028}          Black wins 64-0.");
        assert_eq!(
            game.white.lines().wait_for("wins"),
            "  Black says: \u{fffd}[2K Game over. Black wins 64-0."
        );
        game.white.types("/quit white").types("/bye now");
        game.black.sees("White says: quit white").sees("White says: bye now");
        game.black.types("gameboard othello 1").sees("That is not a legal move.");
        game.play("d3");
    }
}

#[test]
fn floods_are_cut_off_and_leave_the_host_as_it_was() {
    let mut game = Match::start(Plain, Plain);
    game.play("d3");
    let before = peak_memory(game.white.lines());
    for flood in ["/spam\n".repeat(2_000_000), "x".repeat(20_000_000)] {
        Lines::connect(game.port).send(flood).wait_for_end();
    }
    let mut crowd: Vec<_> = (0..100).map(|_| Lines::connect(game.port)).collect();
    crowd.iter_mut().for_each(|idler| drop(idler.wait_for("The table is full.")));

    game.black.kill();
    game.black = Player::join(Plain, &game.homes[1], game.port);
    game.both_see("Game resumed.");
    game.play("c3");
    assert_flat(before, game.white.lines());
}

#[test]
fn a_seated_flooder_loses_the_link_and_the_screen_stays_alive() {
    let mut game = Match::start(Screen, Bare);
    game.play("d3");
    game.black.types(&"/spam\n".repeat(500_000)).ends_well();
    game.white.sees("The link to Black is down.").types("c3").sees("White's move: C3");
}

#[test]
fn a_guest_that_stops_reading_is_dropped_instead_of_stalling_the_host() {
    let home = Home::new();
    let (mut host, port) = Player::host(Plain, &home, 0, &[]);
    let mut deaf = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
    deaf.write_all(b"d3\n").unwrap();
    let before = peak_memory(host.sees("Black's move: D3").lines());
    host.types(&format!("/{}\n", "é".repeat(200)).repeat(20_000));
    host.sees("The link to Black is down.").types("c3").sees("White's move: C3");
    assert_flat(before, host.lines());
}

#[test]
fn a_bad_host_cannot_harm_the_guest() {
    let (home, listener) = (Home::new(), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let port = listener.local_addr().unwrap().port();
    let answer = |lines: &[u8]| {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).read_line(&mut String::new()).unwrap();
        let _ = stream.write_all(lines);
    };
    let mut guest = Player::join(Plain, &home, port);
    answer(b"220 mail ready\r\n");
    assert_eq!(guest.lines().wait_for_end(), Some(1));

    let mut guest = Player::join(Plain, &home, port);
    let before = peak_memory(guest.sees("Connecting").lines());
    let nonsense =
        format!("board é\nmoved {} X A1 A1\ntalk red x\n{}\n", "x".repeat(64), "y".repeat(5000));
    let lines = format!(
        "gameboard othello 2\nseat s\n{nonsense}note \x1b]0;hi\x07\n{}",
        "news\n".repeat(2_000_000)
    );
    answer(lines.as_bytes());
    assert_eq!(guest.lines().wait_for("hi"), "\u{fffd}]0;hi\u{fffd}");
    assert_flat(before, guest.sees("The link to the host is down.").lines());
    guest.types("/quit").sees("Black has quit.").ends_well();
}

#[test]
fn help_and_mistyped_commands_are_not_sent_as_talk() {
    for guest in [Bare, Plain] {
        let mut game = Match::start(Plain, guest);
        for player in [&mut game.black, &mut game.white] {
            player.types("/help").sees("/rematch: play again");
            player.types("/qiut").sees("Did you mean \"/quit\"?");
        }
        game.black.types("/kick").sees("Only the host").types("/ qiut");
        for player in [&mut game.black, &mut game.white] {
            assert_eq!(player.lines().wait_for("says"), "  Black says: qiut");
        }
    }
}
