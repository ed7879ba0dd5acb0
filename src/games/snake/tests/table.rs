use super::SnakeScreen;
use super::battle::{COUNTDOWN, STEP, heads};
use crate::games::snake::Cell;
use crate::screen::TablePlan;
use crate::session::{Record, Seat};
use crate::testing::{Guest, Harness};

/// Ann hosts in the first seat. Everyone has said that they are ready.
fn started<const GUESTS: usize>(wins: u8) -> (Harness, [Guest; GUESTS]) {
    let setup = format!("players {}\nwins {wins}", "person ".repeat(1 + GUESTS));
    let plan = TablePlan {
        record: Record::new("snake", &setup),
        host_seats: vec![Seat::FIRST],
        guest_seats: (1..=GUESTS).map(Seat::new).collect(),
    };
    let mut ann = Harness::hosting("snake", plan);
    assert!(ann.keys(" ").advance(5000).shows("Waiting for Guest 1").is_idle());
    let guests = std::array::from_fn(|index| {
        let mut guest = ann.connect(index);
        guest.keys(&mut ann, "<Enter>").shows("when you are ready").keys(&mut ann, " ");
        guest
    });
    (ann, guests)
}

fn steps(app: &mut Harness) -> u16 {
    app.screen(|screen: &mut SnakeScreen| screen.battle().arena.steps())
}

#[test]
fn four_snakes_keep_time_while_a_guest_reads_nothing_and_the_host_looks_away() {
    let (mut ann, [mut bob, mut cat, _stalled]) = started(3);
    bob.read(&mut ann).shows("Starting in 3").read(ann.advance(600)).shows("Starting in 2");
    bob.keys(&mut ann, "w");
    cat.keys(&mut ann, "<Left>");
    ann.keys("?").advance(COUNTDOWN - 600);
    for step in 1..=6 {
        assert_eq!(steps(ann.advance(STEP - 1)), step);
        assert_eq!(steps(ann.advance(1)), step + 1);
        bob.read(&mut ann).shows("Round 1");
    }
    let expected = [(12, 3), (23, 6), (18, 5), (3, 4)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(heads(&mut ann), expected);
}

#[test]
fn after_a_kill_the_round_waits_for_everyone_and_goes_on() {
    let (mut ann, [bob]) = started(3);
    ann.advance(COUNTDOWN + 10 * STEP);
    drop(bob);
    let mut ann = ann.relaunch();
    let saved = steps(&mut ann);
    assert!(saved >= 11 - 7, "more than a second was lost");
    assert_eq!(steps(ann.keys(" ").advance(5000)), saved);
    let mut bob = ann.connect(0);
    bob.keys(&mut ann, " ");
    assert_eq!(steps(ann.advance(COUNTDOWN)), saved + 1);
}

#[test]
fn a_guest_who_leaves_loses_at_most_the_round() {
    let (mut ann, [mut bob]) = started(3);
    bob.keys(&mut ann, "sq");
    ann.wait_for("You win the round").advance(5000).keys(" ").advance(5000);
    assert_eq!(steps(ann.shows("Round 2").shows("Waiting for Guest 1")), 0);
}

#[test]
fn a_rematch_turns_the_seats_and_a_resignation_ends_it() {
    let (mut ann, [mut bob]) = started(1);
    ann.keys("w").wait_for("Guest 1 (2) wins").keys("<Enter>");
    bob.read(&mut ann).shows("You win").keys(&mut ann, "<Enter>").shows(" 1  You 0/1");
    bob.keys(&mut ann, "<C-r>y").shows("Ann (2) wins");
}
