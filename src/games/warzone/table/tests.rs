//! Warzone at a table, with guests' terminals in memory.

use crate::games::warzone::notation::{COMMANDS, SeatCommand, Verb};
use crate::games::warzone::tests::{DUEL, Opening, Play, dealt, dealt_under, resumed, started};
use crate::runtime::Input;
use crate::screen::{Route, TablePlan};
use crate::session::Seat;
use crate::testing::{Guest, Harness};

/// The first seat has A to C, and sees no further than D. Bob has the rest.
const LONG_ROW: Opening = Opening {
    map: "[Continents]\nWest=2\nEast=3\n[Territories]\nA,0,0,West,B\nB,1,0,West,A,C\n\
        C,2,0,West,B,D\nD,3,0,East,C,E\nE,4,0,East,D,F\nF,5,0,East,E",
    owners: "111222",
    ..DUEL
};
const TRIO: Opening = Opening {
    owners: "112233",
    cards: &["bomb", "airlift", "diplomacy", "blockade", "reinforcement", "reinforcement"],
    ..LONG_ROW
};
/// Long enough for any playback.
const PLAYBACK: u64 = 10_000;

fn plan(game: &Play, host: &[usize], guests: &[usize]) -> TablePlan {
    let seats = |seats: &[usize]| seats.iter().copied().map(Seat::new).collect();
    let record = game.0.session.record().clone();
    TablePlan { record, host_seats: seats(host), guest_seats: seats(guests) }
}

fn arrive(host: &mut Harness, guest: usize, name: &str) -> Guest {
    let mut guest = host.connect(guest);
    guest.keys(host, &format!("{name}<Enter>"));
    guest
}

/// Ann hosts from the first seat, and Bob is her guest.
fn duel(game: &Play) -> (Harness, Guest) {
    let mut ann = Harness::hosting("warzone", plan(game, &[0], &[1]));
    let bob = arrive(&mut ann, 0, "Bob");
    (ann, bob)
}

/// Enters a line in the console, which keeps the focus.
fn enter<'g>(guest: &'g mut Guest, host: &mut Harness, line: &str) -> &'g mut Guest {
    guest.remote.push(Input::Paste(line.to_owned()));
    guest.keys(host, "<Enter>")
}

fn record(host: &mut Harness) -> String {
    host.app().host().0.table().record().to_string()
}

#[test]
fn the_turn_runs_when_the_last_player_commits_and_a_list_reopens_until_then() {
    let (mut ann, mut bob) = duel(&dealt(DUEL));
    bob.keys(&mut ann, "<Enter><Enter>ee").shows("Waiting for Ann.").shows("Bob✓");
    ann.shows("Bob✓").hides("Ann✓").hides("deploy 27");
    bob.keys(&mut ann, ":deploy 1 D<Enter>")
        .shows("Your list is committed")
        .keys(&mut ann, "<Esc>e");

    // Bob's mark comes and goes while Ann is in the middle of an order.
    ann.hides("✓").keys("<Enter>7").shows("Deploy on");
    bob.keys(&mut ann, "u:deploy 9 D<Enter>endturn<Enter>reopen<Enter><Esc>");
    ann.shows("Deploy on").keys("<Enter>ee").shows("Waiting for Bob.").shows("turn 1");
    bob.keys(&mut ann, "ee");
    ann.advance(PLAYBACK).shows("turn 2").hides("✓");
    bob.read(&mut ann).shows("turn 2").keys(&mut ann, ":").shows("Your orders, Bob");
    assert_eq!(resumed(&record(&mut ann)).unwrap().view().game().unwrap().turn(), 2);
}

#[test]
fn a_seat_can_give_only_its_own_orders_and_questions() {
    let (mut ann, mut bob) = duel(&dealt(DUEL));
    let before = record(&mut ann);
    bob.keys(&mut ann, ":");
    let commits = |verb| matches!(verb, Verb::EndTurn | Verb::Done);
    for spec in COMMANDS.iter().filter(|it| !SeatCommand::has_verb(it.verb) && !commits(it.verb)) {
        for line in [spec.word().to_owned(), format!("{} Ann expert", spec.word())] {
            enter(&mut bob, &mut ann, &line)
                .shows(&format!("\"{}\" is not for a seat", spec.word()));
        }
    }
    enter(&mut bob, &mut ann, "rules fog=light").shows("\"rules\" is not for a seat");
    enter(&mut bob, &mut ann, "hint").shows("Hints are off");
    enter(&mut bob, &mut ann, "deck").shows("In the deck or in other hands");
    enter(&mut bob, &mut ann, "help").shows("ready").hides("strategy").hides("hint");
    bob.keys(&mut ann, "<Esc>t").hides("Hint").keys(&mut ann, "p").hides("apply");
    ann.keys(":save game.txt<Enter>").shows("\"save\" is not for a seat").hides("diplomacy");
    assert_eq!(record(&mut ann), before);
}

#[test]
fn hints_are_for_everyone_if_the_table_allows_them() {
    let mut ann = Harness::new("warzone");
    ann.keys("<Enter><Down><Down><Down><Down><Left><Left>")
        .shows("‹ a friend ›")
        .shows("Turn time");
    ann.keys("<Enter>Ann<Up><Right><Enter>").shows("ssh -p").keys("<Esc>t").shows("Hint:");
    arrive(&mut ann, 0, "Kim").keys(&mut ann, "t").shows("Hint:").shows("Kim");
}

#[test]
fn without_hints_the_expert_ranks_nobodys_picks() {
    let (mut ann, mut bob) = duel(&started("world human human --rules standard"));
    ann.keys("e");
    bob.keys(&mut ann, "e");
    ann.advance(PLAYBACK).shows("turn 1");
    assert!(!record(&mut ann).contains("= orders"));
}

/// All that the guest in the first seat is sent, while the host gives these commands.
fn sent_to_guest(game: &Play, commands: &str) -> String {
    let mut host = Harness::hosting("warzone", plan(game, &[1], &[0]));
    let mut guest = arrive(&mut host, 0, "Kim");
    host.keys(":");
    for command in commands.split(',') {
        guest.read(host.keys(&format!("{command}<Enter>")));
    }
    guest.keys(&mut host, ":");
    for line in ["showmap", "players", "cards", "deck", "toattack", "deploy all A", "ready"] {
        enter(&mut guest, &mut host, line);
    }
    for _ in 0..4 {
        guest.read(host.advance(150));
    }
    guest.read(host.advance(PLAYBACK)).keys(&mut host, "<Esc>w<Enter><End><Esc><F5>");
    guest.received
}

#[test]
fn a_guest_is_sent_the_same_bytes_whatever_is_hidden_from_them() {
    let game = dealt(DUEL);
    assert_eq!(
        sent_to_guest(&game, "orders"),
        sent_to_guest(&game, "deploy 9 B,blockade D,move 2 1")
    );

    let fogged = |cards| dealt_under(Opening { cards, ..LONG_ROW }, "fog=normal armies=3");
    let [one, other] = [DUEL.cards, &["bomb", "airlift", "bomb", "airlift"]].map(fogged);
    let quiet = sent_to_guest(&one, "deploy all F,ready");
    assert!(quiet.contains("running"));
    assert_eq!(quiet, sent_to_guest(&other, "deploy all E,airlift 5 E F,advance 2 F E,ready"));
    assert_ne!(quiet, sent_to_guest(&one, "deploy all D,ready"));
}

#[test]
fn the_clock_waits_for_everyone_and_then_runs_the_lists_as_they_stand() {
    let mut game = dealt(DUEL);
    game.all(&["turntime 60"]);
    let mut ann = Harness::hosting("warzone", plan(&game, &[0], &[1]));
    ann.advance(100_000).shows("turn 1").hides("1:00");
    let mut bob = arrive(&mut ann, 0, "Bob");
    bob.shows("1:00")
        .keys(&mut ann, ":deploy 7 B<Enter><Esc>")
        .read(ann.advance(59_000))
        .shows("0:01");
    bob.read(ann.advance(1_000)).shows("Time is up for Ann and Bob.");
    ann.advance(PLAYBACK).shows("turn 2").shows("0:50");
    assert_eq!(resumed(&record(&mut ann)).unwrap().view().game().unwrap().turn_seconds(), 60);
}

#[test]
fn the_host_hands_an_absent_seat_to_the_computer() {
    let mut ann = Harness::hosting("warzone", plan(&dealt(DUEL), &[0], &[1]));
    ann.keys("ee").shows("Waiting for Guest 1.").keys("<F5>py").advance(PLAYBACK).shows("turn 2");
    let mut bob = arrive(&mut ann, 0, "Bob");
    bob.shows("The computer has your seat").keys(&mut ann, ":ready<Enter>").shows("Only a human");
}

#[test]
fn a_resignation_leads_to_the_review_and_a_rematch_with_the_seats_turned_round() {
    let mut game = started("skerries human human --rules course");
    game.all(&["turntime 300"]);
    let (mut ann, mut bob) = duel(&game);
    bob.keys(&mut ann, "<C-r>y").shows("Ann wins").keys(&mut ann, "w").shows("Luck");
    ann.keys("<Enter>");
    bob.keys(&mut ann, "<Esc><Enter>").shows("turn 1").shows("5:00");
    let next = resumed(&record(&mut ann)).unwrap();
    assert_eq!(["Bob", "Ann"].map(|name| next.player(name).index()), [0, 1]);
}

#[test]
fn a_game_without_humans_is_called() {
    let (mut ann, mut bob) = duel(&started("skerries human human easy easy"));
    ann.keys("<C-r>y").shows("You are out.");
    bob.keys(&mut ann, "<C-r>y").shows("the game is called");
}

#[test]
fn two_people_at_the_hosts_keyboard_take_turns_behind_a_cover() {
    let mut host = Harness::hosting("warzone", plan(&dealt(TRIO), &[0, 1], &[2]));
    let mut cy = arrive(&mut host, 0, "Cy");
    host.resize(160, 48).shows("Ann, take the keyboard").hides("bomb");
    host.keys("<Enter>").shows("bomb").keys("<Enter><Enter>ee");
    host.shows("Bob, take the keyboard").hides("bomb").hides("diplomacy").hides("deploy");
    cy.keys(&mut host, "<C-r>y");
    host.hides("diplomacy").keys("<Enter>").shows("diplomacy").hides("bomb");
    host.keys("ee").advance(PLAYBACK).shows("turn 2");
}

#[test]
fn odd_names_and_a_committed_list_survive_a_restart_and_no_path_shows() {
    let mut ann = Harness::new("warzone");
    let file = ann.home().join("row.map");
    std::fs::write(&file, DUEL.map).unwrap();
    let game = started(&format!("{} human human", file.display()));
    ann.with_screen(|_: &mut super::WarzoneScreen, cx| {
        cx.navigate(Route::Invite(plan(&game, &[0], &[1])))
    });
    ann.advance(0).keys("Ann<Enter><Esc>");
    arrive(&mut ann, 0, "\"B\" = #1").keys(&mut ann, "ee");
    std::fs::remove_file(&file).unwrap();

    let mut ann = ann.relaunch();
    let mut bob = ann.connect(0);
    bob.resize(&mut ann, 160, 48)
        .shows("'B' = #1✓")
        .shows("row · turn 1")
        .keys(&mut ann, ":rules<Enter>");
    bob.hides("row.map").hides(&ann.home().to_string_lossy());
    ann.keys("ee").advance(PLAYBACK).shows("turn 2");
}
