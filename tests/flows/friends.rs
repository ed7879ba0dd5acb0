//! Tables with OpenSSH's client as the guest.

mod warzone;

use std::fs;
use std::net::TcpListener;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Home, Invitation, Terminal, has_ssh, project};

const WINDOW: (u16, u16) = (80, 24);
/// That of the key in the fixtures.
const FINGERPRINT: &str = "SHA256:lbmsoA0yIEcEiVDRnMWuzm+nV+3ZEEpVIURqFoeSspg";

/// A whole game that the first seat wins.
struct Script {
    game: &'static str,
    moves: &'static [&'static str],
    /// From the new-game dialog to the one that invites a friend into the second seat.
    invite: &'static str,
}

const SCRIPTS: [Script; 2] = [
    Script {
        game: "connect",
        moves: &["4", "3", "4", "3", "4", "3", "4"],
        invite: "<Down><Right><Right><Right><Enter>",
    },
    Script {
        game: "othello",
        moves: &["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"],
        invite: "<Right><Right><Enter><Enter>",
    },
];

fn first_visit(invitation: &Invitation, name: &str) -> Terminal {
    let mut guest = invitation.join(WINDOW);
    guest.wait_for("Welcome").keys(name).keys("<Enter>").wait_for("F5 table");
    guest
}

/// Makes a move, and waits until the other side has it.
fn play(players: &mut [Terminal; 2], script: &Script, number: usize) {
    let mover = players[number % 2].wait_for("Your move").keys(script.moves[number]);
    mover.wait_until("the turn pass", |screen| !screen.contents().contains("Your move"));
    match number + 1 == script.moves.len() {
        true => players[0].wait_for("You win!"),
        false => players[1 - number % 2].wait_for("Your move"),
    };
}

fn assert_saved(home: &Home, script: &Script) {
    let saved = home.saved(script.game);
    let moves = format!("[moves]\n{}\n[end]\n", script.moves.join("\n"));
    assert!(saved.len() == 1 && saved[0].to_lowercase().ends_with(&moves), "{saved:?}");
}

#[test]
fn a_served_game_goes_on_whoever_is_killed_after_each_move() {
    if !has_ssh() {
        return;
    }
    for script in &SCRIPTS {
        let home = Home::new();
        let (mut host, invitations) = home.serve(script.game, 2, &[]);
        let mut players =
            [(0, "Ann"), (1, "Bob")].map(|(at, name)| first_visit(&invitations[at], name));
        for number in 0..script.moves.len() {
            if number % 3 == 1 {
                host.kill();
                host = home.serve(script.game, 2, &["--resume"]).0;
                players = [0, 1].map(|at| invitations[at].join(WINDOW));
            } else if number > 0 {
                players[number % 2].kill();
                players[number % 2] = invitations[number % 2].join(WINDOW);
            }
            play(&mut players, script, number);
        }
        assert_saved(&home, script);

        players[1].wait_for("rematch").kill();
        players[1] = invitations[1].join(WINDOW);
        players[1].wait_for("This game is over");
        for player in &mut players {
            assert_eq!(player.keys("q").wait_for("The game is over").exit_status(), 0);
            assert!(player.is_restored());
        }
        assert_eq!(host.wait_for_end(), Some(0));
        let (status, _, errors) = home.run(&["serve", script.game, "--resume"], "");
        assert!(status == 1 && errors.contains("That table is finished."), "{errors}");
    }
}

#[test]
fn a_full_screen_host_invites_a_friend_and_is_back_after_a_kill() {
    if !has_ssh() {
        return;
    }
    for script in &SCRIPTS {
        let home = Home::new();
        home.write(
            "settings.toml",
            "[app]\nsound = false\n[friends]\nport = 0\nbind = \"127.0.0.1\"\n",
        );
        let mut host = home.open(&[script.game]);
        host.wait_for("Your move").keys("n").keys(script.invite).wait_for("Invite friends");
        let invitation =
            &Invitation::all_on(&host.keys("Ann<Enter>").wait_for("SHA256:").text())[0];
        let guest = first_visit(invitation, "Bob");
        host.wait_for("Bob").keys("<Enter>");
        let mut players = [host, guest];
        for number in 0..script.moves.len() {
            if number == 3 {
                players[0].kill();
                players[0] = home.open(&[]);
                players[0].wait_for("F5 table");
                players[1] = invitation.join(WINDOW);
            }
            play(&mut players, script, number);
        }
        assert_saved(&home, script);
        assert_eq!(players[0].keys("<C-q>").exit_status(), 0);
        assert_eq!(players[1].wait_for("The game is over").exit_status(), 0);
        assert!(!home.open(&[]).wait_for("quit").text().contains("F5 table"));
    }
}

#[test]
fn a_second_connection_takes_the_seat_and_has_its_own_window_and_mouse() {
    if !has_ssh() {
        return;
    }
    let home = Home::new();
    let (mut host, invitations) = home.serve("connect", 2, &[]);
    let mut first = first_visit(&invitations[0], "Ann");
    let mut second = invitations[0].join((40, 10));
    assert_eq!(first.wait_for("another terminal").exit_status(), 0);
    second.wait_for("This one is 40x10").resize(100, 30).click_on("/ chat");
    second.wait_for("a message").keys("\x1b[200~pasted\x1b[201~<Enter>").wait_for("Ann: pasted");
    second.keys("?").wait_for("Connect 4 help").keys("<Esc>").wait_for("1-7 drop");

    kill_process(Pid::from_raw(host.pid() as i32).unwrap(), Signal::TERM).unwrap();
    assert_eq!(second.wait_for("The host has stopped.").exit_status(), 0);
    assert!(second.is_restored() && host.wait_for_end() == Some(0));
}

#[test]
fn all_but_a_shell_with_a_good_code_is_refused() {
    if !has_ssh() {
        return;
    }
    let home = Home::new();
    let (_host, invitations) = home.serve("connect", 1, &[]);
    let target = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = target.local_addr().unwrap().to_string();
    let (good, wrong) =
        (&invitations[0], &Invitation::new(&invitations[0].port, "aaaaaaaaaaaaaaaa"));
    let reverse = format!("127.0.0.1:0:{address}");
    for (invitation, more, answer) in [
        (good, &["true"][..], "it runs no commands"),
        (good, &["-T"], "needs a terminal"),
        (good, &["-s", "sftp"], "subsystem request failed"),
        (good, &["-W", &address], "forwarding failed"),
        (good, &["-N", "-oExitOnForwardFailure=yes", "-R", &reverse], "forwarding failed"),
        (wrong, &["-tt"], "That code is not for a seat at this table."),
    ] {
        let output = invitation.command(more).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && errors.contains(answer), "{more:?}: {errors}");
        assert_eq!(output.stdout, b"");
    }
    target.set_nonblocking(true).unwrap();
    assert!(target.accept().is_err());
}

#[test]
fn the_key_lasts_and_the_secrets_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let home = Home::new();
    let (host, invitations) = home.serve("connect", 1, &[]);
    let table = fs::read_dir(home.path().join("tables/connect")).unwrap().next().unwrap().unwrap();
    for file in [table.path(), home.path().join("tables/host-key.txt")] {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    assert!(!home.saved("connect")[0].contains(&invitations[0].code));
    assert!(!host.heard[0].contains(FINGERPRINT));
    home.write("tables/host-key.txt", fs::read(project("tests/fixtures/host-key-1.txt")).unwrap());
    assert!(home.serve("connect", 1, &[]).0.heard[0].contains(FINGERPRINT));
}

#[test]
fn serve_says_why_it_cannot_start() {
    let (home, taken) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port().to_string();
    for (more, expected, cause) in [
        (&["--guests", "2"][..], 1, "is already in use. Choose another."),
        (&["--guests", "4"], 2, "seats for 3 guests"),
        (&["--resume"], 1, "There is no table to resume."),
    ] {
        let usual = ["serve", "connect", "--bind", "127.0.0.1", "--port", &port];
        let (status, _, errors) = home.run(&[&usual, more].concat(), "");
        assert!(status == expected && errors.contains(cause), "{errors}");
    }
    assert_eq!(home.saved("connect").len(), 0);
}
