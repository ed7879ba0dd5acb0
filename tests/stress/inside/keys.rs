//! Random keys, clicks, pastes and resizes through the whole application.

use std::process::{self, Command};
use std::{env, panic};

use rand::RngExt;
use rand::seq::IndexedRandom;
use ratatui::layout::Position;

use super::chance::{Dice, dice, rounds};
use crate::games;
use crate::runtime::{Click, Input};
use crate::session::Script;
use crate::store::Store;
use crate::testing::Harness;

const IN_SCRATCH_FOLDER: &str = "GAMEBOARD_STRESS_CHILD";

/// Nothing here can spell a path outside the working folder, and `q` would only quit.
pub const LETTERS: &str = "abcdefghijklmnoprstuvwxyzDX0123456789 :;?+-=,<>[]é日";
#[rustfmt::skip]
pub const NAMED: &[&str] = &[
    "<Enter>", "<Enter>", "<Enter>", "<Enter>", "<Esc>", "<Esc>", "<Left>", "<Right>", "<Up>",
    "<Down>", "<Left>", "<Right>", "<Up>", "<Down>", "<Home>", "<End>", "<PageUp>", "<PageDown>",
    "<Backspace>", "<Delete>", "<C-u>", "<S-Up>", "<S-Down>",
];
pub const RARE: &[&str] =
    &["<Tab>", "<BackTab>", "<F1>", "<F2>", "<F2><Enter>", "<F3>", "<F4>", "<A-1>", "<A-6>"];
#[rustfmt::skip]
pub const PASTES: &[&str] = &[
    "new", "new caldera aggressive random", "new skerries random random --rules strategic teams=2v1",
    "issueorder\nissueorder\nendturn", "deploy 3 A1",
    "watch 3", "call", "undo", "addplayer Ann", "strategy 2 cheater", "f5d6c3d3c4",
    "d3c3b3d2e1d6d7e3f4", "44556", "444444333333", "uc 1 0 0 x", "ucs 2 7", "\u{1b}[31m\u{7}\0", "",
    "\n\n", "日本語 e\u{301}", "99999999999999999999",
];
/// These dialogs would reach the network, and this list the machine's folders.
const OUT_OF_BOUNDS: [&str; 4] = ["Invite friends", "Host a game", "Join a game", "../"];

fn act(app: &mut Harness, dice: &mut Dice) {
    let area = app.buffer.area;
    let at =
        Position::new(dice.random_range(0..=area.width), dice.random_range(1..=area.height.max(1)));
    match dice.random_range(0..100) {
        0..38 => app.keys(NAMED.choose(dice).unwrap()),
        38..70 => app.keys(&Vec::from_iter(LETTERS.chars()).choose(dice).unwrap().to_string()),
        70..73 => app.keys(RARE.choose(dice).unwrap()),
        73..84 => app.mouse(Click::Left, at),
        84..89 => app.mouse(
            *[Click::Hover, Click::Drag, Click::Wheel(3), Click::Wheel(-3)].choose(dice).unwrap(),
            at,
        ),
        89..93 => app.input(Input::Paste((*PASTES.choose(dice).unwrap()).to_owned())),
        93..98 => app.advance(dice.random_range(0..300)),
        // A tiny window would hide what is out of bounds, so nothing is typed in one.
        98 => app.resize(dice.random_range(0..70), dice.random_range(0..24)).resize(80, 24),
        _ => app.resize(dice.random_range(60..200), dice.random_range(18..60)),
    };
}

/// Runs again in a process of its own: exports land in a scratch folder, no program can be found
/// to play sound, and a panic on any thread fails the test.
#[test]
fn nothing_panics_and_every_saved_game_opens() {
    if env::var_os(IN_SCRATCH_FOLDER).is_none() {
        let folder = tempfile::tempdir().unwrap();
        let mut child = Command::new(env::current_exe().unwrap());
        child
            .args(["nothing_panics_and_every_saved_game_opens", "--nocapture"])
            .current_dir(folder.path());
        let output = child.env(IN_SCRATCH_FOLDER, "1").env("PATH", folder.path()).output().unwrap();
        let [said, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        return assert!(output.status.success() && said.contains("1 passed"), "{errors}");
    }
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        usual_hook(panic);
        process::exit(101);
    }));

    let (mut dice, tabs) = (dice(), Vec::from_iter(crate::app::App::tab_ids(crate::games::ALL)));
    for tab in tabs.iter().cycle().take(rounds(6) as usize) {
        let mut app = Harness::new(tab);
        for _ in 0..350 {
            act(&mut app, &mut dice);
            while OUT_OF_BOUNDS.iter().any(|text| app.text().contains(text)) {
                app.keys("<Esc>");
            }
        }
        for entry in games::ALL {
            for saved in Store::at(app.home()).saved_games([entry.id]) {
                (entry.replay)(Script::recorded(saved.read().unwrap()), 0).unwrap();
            }
        }
        app.relaunch().resize(80, 24).hides("left as it is");
    }
}
