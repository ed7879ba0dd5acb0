use proptest::prelude::*;
use rand::SeedableRng;

use super::SnakeScreen;
use crate::games::snake::battle::Battle;
use crate::games::snake::computer::Skill;
use crate::games::snake::replay::AnySnakeGame;
use crate::games::snake::rules::arena::{
    Arena, ArenaSnake, Collision, Incident, ROUND_STEPS, RoundResult,
};
use crate::games::snake::{Cell, Direction};
use crate::session::{Dice, Notation, Record, Seat, Session};
use crate::testing::{Harness, seeded};
use crate::text::{FileError, Source};
use Direction::{Down, Left, Right, Up};

const FIXTURE: &str = include_str!("../../../../tests/fixtures/snake-battle-1.txt");
/// Milliseconds, at level 3.
pub const STEP: u64 = 145;
pub const COUNTDOWN: u64 = 1800;

fn open<G: Notation>(record: &str) -> Result<Session<G>, FileError> {
    let text = Source::new("saved.txt", record.as_bytes().to_vec()).into_text()?;
    Session::resume(Record::parse(&text)?, 0)
}

fn snake(x: u16, y: u16, heading: Direction, length: usize) -> ArenaSnake {
    ArenaSnake::new(Cell::new(x, y), heading, length)
}

/// What each snake hits when all go straight on.
fn collisions(snakes: &[ArenaSnake]) -> Vec<Option<Collision>> {
    let mut hit = vec![None; snakes.len()];
    for (index, incident) in Arena::with_snakes(snakes.to_vec()).step(|it| snakes[it].heading) {
        if let Incident::Crashed(collision) = incident {
            hit[index] = Some(collision);
        }
    }
    hit
}

pub fn heads(app: &mut Harness) -> Vec<Cell> {
    app.screen(|it: &mut SnakeScreen| {
        it.battle().arena.snakes().iter().map(|snake| snake.head).collect()
    })
}

#[test]
fn where_heads_meet_or_swap_only_a_longer_snake_lives() {
    let head = |other| Some(Collision::Head(other));
    for x in [6, 7] {
        let meet = |left, right| collisions(&[snake(5, 1, Right, left), snake(x, 1, Left, right)]);
        assert_eq!(meet(3, 3), [head(1), head(0)]);
        assert_eq!(meet(4, 3), [None, head(0)]);
        assert_eq!(meet(3, 4), [head(1), None]);
    }
    let three = [snake(5, 1, Right, 4), snake(7, 1, Left, 4), snake(6, 2, Up, 3)];
    assert_eq!(collisions(&three), [head(1), head(0), head(0)]);
}

#[test]
fn a_tail_makes_way_unless_it_is_growing_and_a_neck_never_does() {
    let crossing = snake(6, 3, Down, 3);
    let body = Some(Collision::Body(1));
    assert_eq!(collisions(&[snake(5, 1, Right, 5), crossing.clone()]), [None, None]);
    let growing = ArenaSnake { growth: 1, ..crossing.clone() };
    assert_eq!(collisions(&[snake(5, 1, Right, 5), growing]), [body, None]);
    assert_eq!(collisions(&[snake(5, 3, Right, 5), crossing]), [body, None]);
}

#[test]
fn when_time_is_up_the_longest_wins() {
    for (length, result) in [(3, RoundResult::Drawn), (4, RoundResult::Won(1))] {
        let mut arena = Arena::with_snakes([snake(4, 0, Right, 3), snake(24, 0, Right, length)]);
        for step in 0..ROUND_STEPS {
            assert_eq!(arena.result(), None);
            arena.step(|_| [Down, Left, Up, Right][usize::from(step) % 4]);
        }
        assert_eq!(arena.result(), Some(result));
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_order_of_the_snakes_never_matters_and_survivors_never_overlap(
        starts in prop::collection::vec((3..7_u16, 3..7_u16, 0..4_usize, 2..4_usize, 0..2_usize), 2..=4),
        turns in prop::array::uniform4(0..4_usize),
    ) {
        let mut snakes: Vec<ArenaSnake> = Vec::new();
        for (x, y, heading, length, growth) in starts {
            let new = ArenaSnake { growth, ..snake(x, y, Direction::ALL[heading], length) };
            if snakes.iter().all(|old| new.body.iter().all(|cell| !old.body.contains(cell))) {
                snakes.push(new);
            }
        }
        let last = snakes.len() - 1;
        let mut forwards = Arena::with_snakes(snakes.clone());
        let mut backwards = Arena::with_snakes(snakes.into_iter().rev());
        forwards.step(|index| Direction::ALL[turns[index]]);
        backwards.step(|index| Direction::ALL[turns[last - index]]);
        for (one, other) in forwards.snakes().iter().zip(backwards.snakes().iter().rev()) {
            prop_assert_eq!((one.head, one.out_at), (other.head, other.out_at));
        }
        let cells = Vec::from_iter(forwards.alive().flat_map(|(_, snake)| snake.body.iter()));
        prop_assert_eq!(std::collections::HashSet::<_>::from_iter(&cells).len(), cells.len());
    }
}

#[test]
fn above_easy_the_computer_keeps_away_from_a_longer_head() {
    // The food at 14,8 is next to both.
    let arena = Arena::with_snakes([snake(13, 8, Right, 4), snake(15, 8, Left, 5)]);
    let takes_it = |skill: Skill| {
        (0..10).any(|seed| skill.steer(&arena, 0, &mut Dice::seed_from_u64(seed)) == Right)
    };
    assert_eq!(Skill::ALL.map(takes_it), [true, false, false]);
}

#[test]
fn a_record_opens_and_an_edited_one_is_refused_with_its_fault() {
    let summary = open::<AnySnakeGame>(FIXTURE).unwrap().game().summary();
    assert_eq!(summary, "Snake 1 wins the battle, 2-0-0");
    let edits = [
        ("person person hard", "person", "from 2 to 4 snakes"),
        ("person person hard", "person person best", "expected person, easy"),
        ("wins 2", "wins 0", "from 1 to 9"),
        ("go rld 6", "go rl 6", "for each snake"),
        ("go rld 6", "go r-d 6", "for each snake"),
        ("go rld 6", "round", "the round is not over"),
        ("\nround\n", "\n", "expected \"round\""),
        ("= seat 2", "= seat 9", "no person is playing"),
        ("= food 2,2", "= food 14,8", "not a free cell"),
    ];
    for (old, new, cause) in edits {
        let error = open::<AnySnakeGame>(&FIXTURE.replace(old, new)).err().unwrap().to_string();
        assert!(error.contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_resigned_snake_stays_out_of_later_rounds() {
    let mut session = Session::<Battle>::new("players person person person".parse().unwrap(), 1);
    session.play(Seat::new(1), &session.game().parse(Seat::FIRST, "resign").unwrap()).unwrap();
    for line in ["go u-d 9", "round"] {
        session.play_line(line).unwrap();
    }
    assert_eq!(Vec::from_iter(session.game().arena.alive().map(|(index, _)| index)), [0, 2]);
    assert_eq!(session.game().summary(), "Round 2 of a battle, 0-0-1");
}

#[test]
fn two_people_steer_their_own_snakes_and_the_battle_outlives_a_kill() {
    let mut app = Harness::new("snake");
    app.keys("n<Right><Right><Down><Down><Down><Left><Down><Left><Left><Enter>");
    app.shows("keys for two people").keys("<Left><Enter>").shows("Press Space to start");
    let text = app.keys("w").advance(600).text();
    insta::assert_snapshot!(text.split_once('\n').unwrap().1);

    app.keys("ws<Up>").advance(COUNTDOWN - 600 + STEP).keys("p");
    assert_eq!(heads(&mut app), [Cell::new(5, 5), Cell::new(23, 11)]);
    let mut app = app.relaunch();
    assert!(app.shows("Paused").is_idle());
    app.keys(" ").advance(COUNTDOWN).keys("a").wait_for("Arrows (2) wins the round");
    app.wait_for("Starting in 3").shows("Round 2").shows("Arrows 1/3");
}

#[test]
fn a_battle_against_the_computer_ends_and_replays_from_its_record() {
    let mut app = Harness::new("snake");
    app.keys("n<Right><Right><Up><Left><Left><Enter> ").wait_for("Out of this round");
    assert!(app.wait_for("Enter plays again").is_idle());
    let (record, board) = app.screen(|screen: &mut SnakeScreen| {
        (crate::screen::GameScreen::record(screen).to_string(), screen.battle().describe())
    });
    assert_eq!(open::<AnySnakeGame>(&record).unwrap().game().describe(), board);
    app.keys("<Enter>").shows("Press Space to start").shows("Medium 0/1");
}
