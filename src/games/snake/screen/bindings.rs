//! The keys of the tab, and its help.

use super::runner::GameRunner;
use super::steering::WASD;
use super::{Play, SnakeScreen};
use crate::runtime::Key;
use crate::screen::{Binding, Help, Lifecycle, keys};

const RULES: &str = "Steer the snake to the round food. Each piece makes it one longer and scores ten \
    times the level. A wall, a red obstacle or its own body ends the game, though the head may follow \
    right behind the tail. A diamond is a bonus, which is worth less the longer you take.\n\n\
    Two quick turns are both made, one step after the other. A click turns the snake towards the \
    pointer. The autopilot takes over at any point and shows the path that it plans. A game that it \
    has played in sets no high score and opens no stage.";
const BATTLE_RULES: &str = "All snakes move at once. A wall or any body puts a snake out of the round. \
    When two heads meet, the shorter snake is out, or both if they are as long. Food makes a snake \
    three longer. The last one alive wins the round, or the longest when the time is up.\n\n\
    Of two people at one keyboard, the first steers with WASD and the second with the arrows.";
const MODES: [(&str, &str); 4] = [
    ("Arcade", "three pieces of food and bonuses, on one board for every window"),
    ("Stages", "mazes, each cleared by eating so much; a crash costs a life"),
    ("Battle", "up to four snakes: the computer, two people here, or friends"),
    ("Classic", "the board and rules that the options set; fill the board to win"),
];
const STAGE_FILE: [(&str, &str); 5] = [
    ("gameboard stage 1", "the first line"),
    ("name TEXT, wrap on", "optional lines"),
    (
        "level N, goal N, food N",
        "optional too: the speed, the meals that clear it, the pieces out at once",
    ),
    ("[map]", "then a line for each row"),
    ("# . ^ > v <", "a wall, the floor, and the head of the snake"),
];

const PAUSE: &[Key] = &[Key::SPACE, Key::char('p'), Key::ENTER, Key::ESC];
const GO: &[Key] = &[Key::SPACE, Key::char('p'), Key::ENTER];
const READY: &[Key] = &[Key::SPACE];
const AUTOPILOT: &[Key] = &[Key::char('b')];
const FAST_FORWARD: &[Key] = &[Key::char('f')];
const SPEED: &[Key] = &[Key::char('+'), Key::char('-'), Key::char('=')];

pub fn help(screen: &SnakeScreen) -> Help {
    match &screen.play {
        Play::Battle(runner) if runner.is_at_table() => Help::new(BATTLE_RULES),
        Play::Battle(_) => Help::new(BATTLE_RULES).table("Games", MODES),
        Play::Solo(runner) => {
            let scores = runner.scores.table.iter();
            let rows = scores.map(|score| (score.points.to_string(), score.date.to_string()));
            Help::new(RULES)
                .table("High scores with these options", rows)
                .table("Games", MODES)
                .table("A stage of your own", STAGE_FILE)
        }
    }
}

pub fn all() -> Vec<Binding<SnakeScreen>> {
    let can_steer: fn(&SnakeScreen) -> bool = |screen| match &screen.play {
        Play::Solo(runner) => runner.session.view().can_move(),
        Play::Battle(runner) => !runner.is_over() && !runner.seats.is_empty(),
    };
    let first = [
        Binding::keyed(keys::MOVE, "steer", SnakeScreen::steer)
            .when(can_steer)
            .named("←↑↓→")
            .explained("steer; hjkl do too"),
        Binding::new(PAUSE, "pause", SnakeScreen::pause)
            .when(|screen| screen.is_moving() && !screen.is_at_table()),
        Binding::new(GO, "go", SnakeScreen::go)
            .when(|screen| !screen.is_over() && !screen.is_at_table())
            .explained("start or carry on, straight ahead"),
        Binding::new(READY, "ready", SnakeScreen::go)
            .when(|screen| matches!(&screen.play, Play::Battle(runner) if runner.awaits_start()))
            .explained("say that you are ready")
            .under("In a battle with friends"),
        Binding::new(keys::CONFIRM, "play again", SnakeScreen::play_again)
            .when(|screen| screen.is_over() && !screen.is_at_table()),
    ];
    let last = [
        Binding::new(keys::NEW, "new", |screen: &mut SnakeScreen, cx| {
            super::new_game::ask(screen, cx)
        })
        .explained("new game: arcade, stages, battle or classic"),
        // It comes before WASD, which has the same key.
        Binding::new(keys::RESULTS, "scores", SnakeScreen::show_scores)
            .when(|screen| match &screen.play {
                Play::Solo(runner) => !runner.controls.is_moving(),
                Play::Battle(runner) => runner.is_over() && !runner.is_at_table(),
            })
            .explained("every table of high scores, while the snake stands still"),
        Binding::keyed(WASD, "steer", SnakeScreen::steer)
            .when(can_steer)
            .named("wasd")
            .in_help_only(),
    ];
    first.into_iter().chain(autopilot()).chain(last).collect()
}

fn autopilot() -> [Binding<SnakeScreen>; 6] {
    let is_on: fn(&SnakeScreen) -> bool =
        |screen| screen.solo().and_then(GameRunner::active_autopilot).is_some();
    [
        Binding::new(AUTOPILOT, "autopilot", |screen: &mut SnakeScreen, cx| {
            screen.with_solo(|runner| runner.start_autopilot(cx));
        })
        .when(|screen| {
            screen
                .solo()
                .is_some_and(|it| it.controls.autopilot().is_none() && it.session.view().can_move())
        })
        .explained("let the autopilot play, except in a battle"),
        Binding::simple(AUTOPILOT, "take back", |screen: &mut SnakeScreen| {
            screen.with_solo(|runner| runner.controls.stop_autopilot());
        })
        .when(is_on)
        .explained("take the snake back; steering does too"),
        Binding::new(FAST_FORWARD, "faster", |screen: &mut SnakeScreen, cx| {
            screen.with_solo(|runner| runner.change_speed(1, cx));
        })
        .when(|screen| {
            screen
                .solo()
                .and_then(GameRunner::active_autopilot)
                .is_some_and(|it| !it.is_at_top_speed())
        })
        .explained("fast-forward the autopilot, more each time"),
        Binding::new(FAST_FORWARD, "slow", |screen: &mut SnakeScreen, cx| {
            screen.with_solo(|runner| runner.change_speed(isize::MIN, cx));
        })
        .when(is_on)
        .explained("at top speed, go back to the level's speed"),
        Binding::keyed(SPEED, "speed", |screen: &mut SnakeScreen, key, cx| {
            let change = if key == Key::char('-') { -1 } else { 1 };
            screen.with_solo(|runner| runner.change_speed(change, cx));
        })
        .when(is_on)
        .named("+-")
        .in_help_only()
        .explained("speed the autopilot up, or slow it down"),
        Binding::simple(keys::ANALYSIS, "path", |screen: &mut SnakeScreen| {
            screen.board.shows_path = !screen.board.shows_path;
        })
        .when(is_on)
        .explained("show or hide the autopilot's path"),
    ]
}
