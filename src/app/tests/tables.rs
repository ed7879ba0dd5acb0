//! What is the same at every table, played with Connect 4.

use ratatui::layout::Size;

use crate::runtime::{Input, Key, Program};
use crate::screen::TablePlan;
use crate::session::{Record, Seat};
use crate::store::Store;
use crate::testing::{Guest, Harness};

fn hosting(setup: &str, host: &[usize], guests: &[usize]) -> Harness {
    let [host_seats, guest_seats] =
        [host, guests].map(|seats| seats.iter().copied().map(Seat::new).collect());
    let record = Record::new("connect", setup);
    Harness::hosting("connect", TablePlan { record, host_seats, guest_seats })
}

/// Ann hosts as Red, and Bob is Yellow.
fn ann_and_bob() -> (Harness, Guest) {
    let mut ann = hosting("", &[0], &[1]);
    let mut bob = ann.connect(0);
    bob.shows("Welcome").keys(&mut ann, "Bob<Enter>");
    (ann, bob)
}

/// The moves of each saved game, oldest first.
fn saved(app: &Harness) -> Vec<String> {
    let games = Store::at(app.home()).saved_games(["connect"]).into_iter().rev();
    games.map(|game| game.read().unwrap().moves().collect()).collect()
}

#[test]
fn the_dialog_invites_a_friend_and_copies_the_command() {
    let mut ann = Harness::new("connect");
    ann.keys("n<Down><Left><Left><Left><Left>").shows("a friend").keys("<Enter>");
    ann.keys("<Down>x<Enter>").shows("The port is a number").keys("<Backspace><Enter>");
    let code = ann.shows("SHA256:").shows("away").codes()[0];
    let copied = ann.keys("c").shows("Copied").app().take_copied().unwrap();
    assert!(copied.starts_with("ssh -p ") && copied.ends_with(&format!(" {code}@127.0.0.1")));
    let mut bob = ann.connect(0);
    ann.shows(&copied).hides("away");
    bob.keys(&mut ann, "host<Enter>").shows("has that name").keys(&mut ann, "ess<Enter><F5>");
    bob.shows("hostess (you)").hides("ssh -p").hides("close table");
}

#[test]
fn a_takeback_needs_everyone_and_a_move_ends_the_question() {
    let (mut ann, mut bob) = ann_and_bob();
    bob.hides("takeback").keys(&mut ann, "1u").hides("asks");
    ann.keys("4u");
    bob.read(&mut ann).shows("Ann asks to take a move back").keys(&mut ann, "<Esc>");
    ann.shows("Bob says no.").keys("u");
    bob.keys(&mut ann, "3").hides("u agree");
    assert_eq!(saved(&ann), ["43"]);
    ann.keys("u");
    bob.keys(&mut ann, "u").shows("Ann takes a move back.");
    assert_eq!(saved(&ann), [""]);
}

#[test]
fn after_a_resignation_come_the_review_and_a_rematch_with_the_seats_turned() {
    let (mut ann, mut bob) = ann_and_bob();
    ann.keys("4");
    bob.keys(&mut ann, "w").shows("The review waits").keys(&mut ann, "3<C-r>n<C-r>y");
    ann.advance(1000).shows("You win!").keys("<Enter>");
    bob.keys(&mut ann, "w").hides("4 in a row").keys(&mut ann, "<Esc><Esc>");
    ann.keys("<Enter>");
    bob.keys(&mut ann, "<Enter>").shows("Your move").keys(&mut ann, "7");
    assert_eq!(saved(&ann), ["43resign yellow", "7"]);
}

#[test]
fn people_at_one_keyboard_a_friend_and_the_computer_mix() {
    let mut ann = hosting("green human", &[0, 2], &[1]);
    let mut bob = ann.connect(0);
    ann.keys("12");
    bob.keys(&mut ann, "<Enter>34");
    ann.keys("567");
    assert_eq!(saved(&ann), ["1356"]);

    let mut watcher = hosting("red beginner", &[], &[1]);
    let mut bob = watcher.connect(0);
    bob.keys(&mut watcher, "<Enter>");
    watcher.wait_for("Yellow thinks").keys("4");
    assert_eq!(saved(&watcher)[0].len(), 1);
    bob.read(&mut watcher).shows("Your move");
}

#[test]
fn a_turn_or_a_message_marks_the_tab_and_rings_the_guest() {
    let (mut ann, mut bob) = ann_and_bob();
    let rings = |bob: &mut Guest| bob.received.matches('\x07').count();
    assert_eq!(rings(&mut bob), 0);
    ann.keys("4<Tab>").hides("●Connect").hides("+Connect");
    assert_eq!(rings(bob.keys(&mut ann, "/hello<Enter>")), 1);
    ann.shows("+Connect");
    bob.keys(&mut ann, "4");
    ann.shows("●Connect").keys("<BackTab>").shows("Bob: hello").keys("/hi<Enter>");
    assert_eq!(rings(bob.read(&mut ann).shows("Ann: hi")), 2);
}

#[test]
fn a_guests_text_stays_text() {
    let (mut ann, mut bob) = ann_and_bob();
    bob.keys(&mut ann, "/").remote.push(Input::Paste("\x1b]0;x\x07\nAnn: I resign".to_owned()));
    bob.keys(&mut ann, "<Enter>");
    ann.shows("Bob: �]0;x� Ann: I resign");
    assert!(!bob.received.contains("\x1b]"));
    bob.keys(&mut ann, "/more<Enter>");
    ann.shows("Bob: more").hides("I resign");
}

#[test]
fn a_guest_has_no_hints_files_sound_or_other_screens() {
    let (mut ann, mut bob) = ann_and_bob();
    ann.keys("4");
    bob.keys(&mut ann, "tvi<Tab><A-1><C-z>m").hides("hint").hides("Try column").shows("Your move");
    for key in ["n", "z", "s"] {
        bob.keys(&mut ann, key).shows("A guest has only the game");
    }
    bob.keys(&mut ann, "x").shows("The moves: 4").keys(&mut ann, "o").hides("Sound").hides("human");
    bob.keys(&mut ann, "<Down><Down><Right><Enter>");
    assert!(bob.text().is_ascii() && !ann.text().is_ascii());
    assert!(ann.connect(0).text().is_ascii(), "the choice outlasts the connection");
    bob.read(&mut ann).shows("another terminal");
}

#[test]
fn frames_tell_nothing_of_the_codes_or_of_what_others_only_consider() {
    let received = ["<Left>/a draft<Esc>", "<F5>c<Esc><Right><Right>?<Esc>"].map(|in_private| {
        let (mut ann, mut bob) = ann_and_bob();
        ann.keys(in_private).keys("4");
        bob.keys(&mut ann, "3<F5>").shows("The table");
        bob.received
    });
    assert_eq!(received[0], received[1]);
}

#[test]
fn a_guest_who_stops_reading_is_owed_one_frame_and_a_huge_window_is_cut() {
    let (mut ann, mut bob) = ann_and_bob();
    let before = bob.received.matches("\x1b[?2026h").count();
    for _ in 0..9 {
        bob.remote.push(Input::Key(Key::function(5)));
        ann.advance(0);
    }
    bob.take_output();
    assert_eq!(bob.received.matches("\x1b[?2026h").count(), before + 1);
    bob.remote.resize(Size::new(u16::MAX, u16::MAX));
    assert!(
        bob.read(&mut ann).received.contains("\x1b[120;") && !bob.received.contains("\x1b[121;")
    );
}

#[test]
fn a_table_outlives_the_program_until_the_host_closes_it() {
    let (mut ann, mut bob) = ann_and_bob();
    let code = ann.keys("4").codes()[0];
    bob.keys(&mut ann, "3");
    let mut ann = ann.relaunch();
    assert!(ann.shows("43").codes()[0].matches(&code));
    assert!(
        !Store::at(ann.home()).saved_games(["connect"])[0]
            .read()
            .unwrap()
            .to_string()
            .contains(&code.to_string())
    );
    let mut bob = ann.connect(0);
    bob.hides("Welcome").shows("Bob");
    ann.keys("n").shows("Close the table?").keys("<Esc>5ny").shows("New game");
    bob.read(&mut ann).shows("The host has closed the table.");
    assert_eq!(saved(&ann), ["435"]);
    assert_eq!(Store::at(ann.home()).tables("connect").len(), 0);
}

#[test]
fn no_window_size_panics_and_an_idle_table_sleeps() {
    let (mut ann, mut bob) = ann_and_bob();
    for keys in ["<F5>", "/", "<Esc>"] {
        bob.keys(ann.keys(keys), keys);
        for (width, height) in [(1, 1), (9, 2), (3, 30), (44, 19), (50, 45), (80, 25)] {
            bob.resize(ann.resize(width, height), width, height);
        }
    }
    assert!(ann.advance(5000).shows("Bob").is_idle());
}

#[test]
fn othello_has_names_no_hints_takebacks_and_a_recorded_resignation() {
    let mut ann = Harness::new("othello");
    ann.keys("n<Right><Right><Enter><Down><Left><Enter>").shows("must be a friend");
    ann.keys("<Right><Enter>Ann<Enter><Esc>d3").shows("White is away");
    let mut bob = ann.connect(0);
    bob.keys(&mut ann, "Bob<Enter>").shows("You are White.").shows("Ann");
    bob.keys(&mut ann, ":/best<Enter>").shows("allows no hints");
    bob.keys(&mut ann, "resign black<Enter>").shows("not your turn").keys(&mut ann, "<Esc>c3u");
    ann.keys("u").hides("Your move").keys("<C-r>y");
    bob.read(&mut ann).shows("Black resigned; White wins");
    let mut ann = ann.relaunch();
    ann.shows("Black resigned")
        .keys("<Enter>")
        .connect(0)
        .keys(&mut ann, "<Enter>")
        .shows("You are Black.");
}
