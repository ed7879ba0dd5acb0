//! Damaged lines to a host, a guest, and the engine's two protocols.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};

use crate::chance::{dice, mutate, rounds};
use crate::support::{Home, Lines};

const START: &str = "---------------------------OX------XO---------------------------";

#[test]
fn a_host_outlives_its_guests() {
    let sound = b"gameboard othello 1 0123\ntype /hint\ntype /hello\nping\ntype d3\n/resume 0123\nc4\ntype /rematch\n";
    let mut dice = dice();
    for _ in 0..rounds(4) {
        let home = Home::new();
        let mut host = Lines::spawn(home.process(&["othello", "-s", "0", "--bind", "127.0.0.1"]));
        let port: u16 =
            host.wait_for("othello -c 127.0.0.1 ").rsplit(' ').next().unwrap().parse().unwrap();
        for _ in 0..10 {
            let mut guest = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
            // The host may well hang up first.
            let _ = guest
                .write_all(&mutate(sound, &mut dice))
                .and_then(|()| guest.shutdown(Shutdown::Write));
            let _ = guest.read_to_end(&mut Vec::new());
        }
        assert_eq!(host.send("/quit").wait_for_end(), Some(0));
    }
}

#[test]
fn a_guest_outlives_its_host() {
    let moved = "moved -------------------X-------xX------XO--------------------------- O D3 pass";
    let sound = format!(
        "seat 0123\nboard {START} X\n{moved}\nnote a\ntalk white b\nrefused c\nping\n{moved} C3\n"
    );
    let mut dice = dice();
    for _ in 0..rounds(4) {
        let (home, listener) = (Home::new(), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
        let mut guest = home.open(&[
            "othello",
            "-c",
            "127.0.0.1",
            &listener.local_addr().unwrap().port().to_string(),
        ]);
        let (mut host, _) = listener.accept().unwrap();
        host.write_all(b"gameboard othello 1\nseat 0123\n").unwrap();
        for round in 0..5 {
            let _ = host.write_all(
                &[mutate(sound.as_bytes(), &mut dice), format!("\nnote round {round}\n").into()]
                    .concat(),
            );
            guest.wait_for(&format!("round {round}"));
        }
        assert_eq!(guest.keys("<C-q>").exit_status(), 0);
    }
}

#[test]
fn the_engine_answers_to_the_end() {
    let gtp = "1 boardsize 8\nkomi 0.5\ntime_settings 60 5 2\ntime_left b 3 1\nplay b d3\ngenmove w\nundo\nplay w pass\nshowboard\nfinal_score\n";
    let nboard = format!(
        "nboard 2\nset depth 2\nset game (;GM[Othello]BO[8 {START} X]B[d3];)\nmove c3/1/2\ngo\nhint 2\nmove PA\nping 1\n"
    );
    let mut dice = dice();
    for (protocol, sound, last, answer) in
        [("gtp", gtp, "name", "= gameboard"), ("nboard", &nboard, "ping 77", "pong 77")]
    {
        let mut script: Vec<_> =
            (0..rounds(100)).flat_map(|_| mutate(sound.as_bytes(), &mut dice)).collect();
        script.extend(format!("\n{last}\n").bytes());
        let (status, output, errors) =
            Home::new().run(&["othello", "engine", protocol, "--level", "1"], script);
        assert!(status == 0 && output.trim_end().ends_with(answer), "{errors}");
    }
}
