//! Warzone at a table, with OpenSSH's client as each guest.

use super::{WINDOW, first_visit};
use crate::support::{Home, Invitation, Terminal, has_ssh};

const NAMES: [&str; 6] = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"];

/// Lists one order on the map, and commits.
fn play(player: &mut Terminal, turn: &str) {
    player.wait_for(turn).wait_for("e Ready").keys("<Enter>");
    if turn != "picks" {
        player.wait_for("Deploy on").keys("<Enter>");
    }
    player.keys("e");
}

/// Ends the playback of a turn, if that is still running.
fn skip_to(player: &mut Terminal, turn: &str) {
    player.wait_until("the turn running", |screen| {
        screen.contents().contains("running") || screen.contents().contains(turn)
    });
    player.keys("+").wait_for(turn);
}

#[test]
fn six_guests_play_a_served_game_through_kills() {
    if !has_ssh() {
        return;
    }
    let home = Home::new();
    let (mut host, invitations) = home.serve("warzone", 6, &["turns=2", "fog=light"]);
    let mut guests =
        Vec::from_iter(invitations.iter().zip(NAMES).map(|(one, name)| first_visit(one, name)));
    for (turn, next) in [("picks", "turn 1/2"), ("turn 1/2", "turn 2/2"), ("turn 2/2", "leads")] {
        for guest in &mut guests[..5] {
            play(guest, turn);
            guest.wait_for("You are ready.");
        }
        if turn == "turn 1/2" {
            host.kill();
            host = home.serve("warzone", 6, &["--resume"]).0;
            guests = invitations.iter().map(|invitation| invitation.join(WINDOW)).collect();
        } else {
            guests[0].kill();
            guests[0] = invitations[0].join(WINDOW);
        }
        for guest in &mut guests[..5] {
            guest.wait_for("You are ready. Waiting for Flo.");
        }
        play(&mut guests[5], turn);
        guests.iter_mut().for_each(|guest| skip_to(guest, next));
    }
    for guest in &mut guests {
        assert_eq!(guest.keys("q").wait_for("The game is over").exit_status(), 0);
    }
    assert_eq!(host.wait_for_end(), Some(0));
    let saved = home.saved("warzone");
    assert_eq!((saved.len(), saved[0].matches("\nready\n").count()), (1, 18));
}

#[test]
fn a_full_screen_host_plays_a_friend_and_is_back_after_a_kill() {
    if !has_ssh() {
        return;
    }
    let home = Home::new();
    home.write(
        "settings.toml",
        "[app]\nsound = false\n[friends]\nport = 0\nbind = \"127.0.0.1\"\n\
         [warzone]\nothers = [\"friend\", \"beginner\"]\nrules = \"standard turns=1\"\n",
    );
    let mut host = home.open(&["warzone"]);
    host.wait_for("new game").keys("<Enter>").wait_for("a friend").keys("<Enter>");
    host.wait_for("Invite friends").keys("Ann<Enter>");
    let invitation = &Invitation::all_on(&host.wait_for("SHA256:").text())[0];
    let mut guest = first_visit(invitation, "Bob");
    play(host.wait_for("Bob").keys("<Enter>"), "picks");
    guest.wait_for("Ann✓");

    host.kill();
    let mut host = home.open(&[]);
    host.wait_for("Waiting for Bob.");
    let mut guest = invitation.join(WINDOW);
    play(&mut guest, "picks");
    for player in [&mut host, &mut guest] {
        skip_to(player, "turn 1/1");
        play(player, "turn 1/1");
    }
    for player in [&mut host, &mut guest] {
        player.wait_for("leads after the last turn");
    }
    assert_eq!(host.keys("<C-q>").exit_status(), 0);
}

#[test]
fn serve_says_what_is_wrong_with_the_setup() {
    for (more, expected, cause) in [
        (&["--guests", "7"][..], 2, "seats for 6"),
        (&["--guests", "2", "--computers", "easy,wizard"], 2, "wizard"),
        (&["--guests", "2", "fog=thick"], 2, "thick"),
        (&["--guests", "2", "--turn-time", "5"], 2, "no time for a turn"),
        (&["--guests", "2", "--map", "wrold"], 1, "world"),
    ] {
        let usual = ["serve", "warzone", "--bind", "127.0.0.1", "--port", "0"];
        let (status, _, errors) = Home::new().run(&[&usual, more].concat(), "");
        assert!(status == expected && errors.contains(cause), "{more:?}: {errors}");
    }
}
