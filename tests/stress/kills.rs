//! `kill -9` in the middle of a burst of moves, with a second copy at work on the same files.

use rand::RngExt;

use crate::chance::{dice, rounds};
use crate::support::Home;

const BURST: usize = 60;

#[test]
fn whatever_was_shown_is_saved_whole() {
    let mut dice = dice();
    for _ in 0..rounds(2) {
        let home = Home::new();
        let mut copies =
            [1, 2].map(|player| (player, home.open(&["ownership"]), dice.random_range(0..BURST)));
        let command = |player: u8, index: usize| format!("uc {player} {player} 0 {}", 100 + index);
        for (player, terminal, _) in &mut copies {
            terminal.wait_for("quit").keys("new i 9 9<Enter>").wait_for("9x9");
            terminal.keys(
                &(0..BURST).map(|index| command(*player, index) + "<Enter>").collect::<String>(),
            );
        }
        for (_, terminal, shown) in &mut copies {
            let has_reached = |text: String| {
                (*shown..BURST).any(|index| text.contains(&format!("value {}", 100 + index)))
            };
            terminal.wait_until("the chosen move", |screen| has_reached(screen.contents())).kill();
        }
        let saved = home.saved("ownership");
        for (player, _, shown) in copies {
            let moves: String = (0..=shown).map(|index| command(player, index) + "\n").collect();
            assert!(saved.iter().any(|record| record.contains(&moves)), "{saved:?}");
        }
        saved.into_iter().for_each(|record| assert_eq!(home.run(&["replay", "-"], record).0, 0));
        home.open(&[]).wait_for("Carrying on");
    }
}
