use rand::SeedableRng;

use super::record::open;
use super::screen::head;
use crate::games::snake::game::{Command, Run, SnakeGame};
use crate::games::snake::setup::Setup;
use crate::games::snake::stage::{Campaign, Stage};
use crate::games::snake::{Autopilot, Cell, Step};
use crate::session::{Dice, Notation as _, Seat, Session};
use crate::testing::Harness;
use crate::text::{FileError, Source};

const FILE: &str = include_str!("../../../../tests/fixtures/snake-stage-1.txt");

fn read(file: &str) -> Result<Stage, FileError> {
    Stage::from_text(Source::new("own.txt", file.as_bytes().to_vec()).text()?)
}

fn start(campaign: Campaign, seed: u64) -> Session<SnakeGame> {
    Session::new(Setup::of_campaign(campaign, &mut Dice::seed_from_u64(seed)), seed)
}

/// Lets the autopilot steer until the snake stops.
fn play_stage(session: &mut Session<SnakeGame>) {
    let mut autopilot = Autopilot::new(&session.game().snake);
    while session.game().can_move() {
        assert!(!autopilot.is_stuck(), "{}", session.game().describe());
        let direction = autopilot.steer(&session.game().snake);
        session.play(Seat::FIRST, &Command::Run(Run { direction, steps: 1 })).unwrap();
    }
}

#[test]
fn every_bundled_stage_is_cleared_in_turn_without_a_crash_and_the_record_replays() {
    let mut session = start(Campaign::bundled(1).unwrap(), 1);
    let mut difficulty = (0, 0);
    assert!(Stage::bundled_count() >= 15);
    for number in 1..=Stage::bundled_count() {
        if number > 1 {
            session.play_line("continue").unwrap();
        }
        play_stage(&mut session);
        let game = session.game();
        let campaign = game.campaign.as_ref().unwrap();
        assert_eq!(campaign.number(), Some(number));
        assert!(campaign.is_cleared(), "{}", game.describe());

        let size = game.snake.size();
        assert!(size.width() <= 39 && size.height() <= 19, "{number} does not fit 80x24");
        let next = (game.variant.level.get(), campaign.stage.goal());
        assert!(next.0 >= difficulty.0 && next.1 >= difficulty.1, "{number} is easier");
        difficulty = next;
    }
    assert_eq!(session.game().ending(), Some(Step::Won));
    assert_eq!(session.game().campaign.as_ref().unwrap().lives, 5);
    let reopened = open(&session.record().to_string()).unwrap();
    assert_eq!(reopened.game().describe(), session.game().describe());
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let edits = [
        ("stage 1", "stage 2", "line 2: format 2 comes from a newer"),
        ("level 2", "level 0", "line 4: found \"level 0\"; expected a number from 1 to 10"),
        ("level 2", "speed 2", "line 4: found \"speed 2\"; expected name, level"),
        ("name The nook", "name", "line 3: a name has from 1 to 24"),
        ("goal 3", "goal 30", "line 8: a goal of 30 needs 60 cells"),
        ("#.#.......", "###.......", "line 8: the snake cannot reach the cell in column 2"),
        ("#.#.......", "#.#......", "line 9: this row has 9 cells; expected 10"),
        ("#.#.......", "#.#..x....", "line 9: column 6 has \"x\""),
        ("#.#.......", "#.#..V....", "line 11: column 5 has a second snake"),
        ("....>.....", "....>#....", "line 11: the snake in column 5 needs floor"),
        ("....>.....", "..........", "line 8: the map has no snake"),
        ("....>.....", &format!("....>.....{}", "\n..........".repeat(200)), "from 4 to 128 rows"),
    ];
    for (old, new, cause) in edits {
        let error = read(&FILE.replace(old, new)).unwrap_err().to_string();
        assert!(error.starts_with("own.txt, line ") && error.contains(cause), "{new}: {error}");
    }
}

#[test]
fn a_file_reads_the_same_as_windows_saves_it_and_as_a_record_holds_it() {
    let stage = read(FILE).unwrap();
    let saved = format!("\u{feff}{}", FILE.replace("[map]", "[MAP]").replace('\n', " \r\n\r\n"));
    assert_eq!(read(&saved).unwrap(), stage);
    assert_eq!(Stage::from_lines(&stage.lines()).unwrap(), stage);
}

#[test]
fn no_food_falls_in_a_dead_end() {
    let stage = read(&FILE.replace("food 1", "food 40")).unwrap();
    let food = start(Campaign::new(stage, None), 1).game().snake.food().to_vec();
    assert_eq!(food.len(), 40);
    assert!(!food.contains(&Cell::new(1, 0)) && !food.contains(&Cell::new(1, 1)));
}

#[test]
fn a_crash_costs_a_life_and_the_third_ends_the_game() {
    let mut session = start(Campaign::new(read(FILE).unwrap(), None), 1);
    assert!(session.play_line("continue").is_err());
    for lives in ["2 lives left", "1 life left"] {
        session.play_line("down 9").unwrap();
        assert!(session.game().summary().ends_with(lives) && session.play_line("left").is_err());
        session.play_line("continue").unwrap();
        assert_eq!(session.game().snake.head(), Cell::new(4, 3));
    }
    session.play_line("down 9").unwrap();
    assert!(session.game().is_over() && session.play_line("continue").is_err());
}

#[test]
fn clearing_a_stage_opens_the_next_and_both_outlive_a_kill() {
    let mut app = Harness::new("snake");
    app.keys("n<Right>").shows("1 Courtyard").keys("<Enter>").shows("Lives 3  To eat 8");
    app.keys("<Up>").wait_for("Hit the wall: 2 lives left").keys("s<Left>").shows("Space goes on");
    app.keys(" ").shows("Press an arrow key");

    // The keys that the autopilot would press, since it opens no stage itself.
    let snake =
        |app: &mut Harness| app.screen(|it: &mut super::SnakeScreen| it.game().snake.clone());
    let mut autopilot = Autopilot::new(&snake(&mut app));
    while !app.text().contains("Cleared") {
        let key = ["k", "l", "j", "h"][autopilot.steer(&snake(&mut app)) as usize];
        app.keys(key).advance(170);
    }
    let mut app = app.relaunch();
    app.shows("Cleared").keys("<Enter>").shows("Stage 2").shows("Lives 3  To eat 10");
    let mut app = app.relaunch();
    app.shows("Rails").keys("s").shows("Stage 1: Courtyard").keys("n").shows("2 Rails");
}

#[test]
fn the_autopilot_opens_no_stage() {
    let mut app = Harness::new("snake");
    app.keys("n<Right><Enter>bfffff").wait_for("Cleared").keys(" ").shows("Stage 2");
    app.keys("n").shows("1 Courtyard").keys("<Down><Right>").shows("from a file");
}

#[test]
fn the_dialog_loads_a_file_and_the_game_no_longer_needs_it() {
    let mut app = Harness::new("snake");
    let path = app.home().join("own.txt");
    std::fs::write(&path, FILE.replace("level 2", "level 11")).unwrap();
    app.keys("n<Right><Down><Right><Enter>").shows("Type the path");
    app.keys(&format!("<Down>{}<Enter>", path.display())).shows("line 4");
    std::fs::write(&path, FILE).unwrap();
    app.keys("<Enter>").shows("To eat 3").keys("j").advance(170).keys("p");
    std::fs::remove_file(path).unwrap();
    assert_eq!(head(&mut app.relaunch()), Cell::new(4, 4));
}
