//! What reaches the sound player.

use std::collections::HashSet;

use gameboard::games::othello::Position;

use super::players::Kind::{Plain, Screen};
use super::players::{Match, PASSES, WIPE_OUT};
use crate::support::{Home, Recorder};

#[test]
fn each_event_has_a_sound_of_its_own() {
    let homes = [Home::new(), Home::new()];
    let [white, black] = [&homes[0], &homes[1]].map(Recorder::install);
    let mut game = Match::through(Screen, Plain, homes, |port| port);
    let play = |game: &mut Match, moves: &str| -> Vec<_> {
        let heard = (0..moves.len()).step_by(2).map(|start| {
            game.play(&moves[start..start + 2]);
            (black.next(), white.next())
        });
        heard.collect()
    };

    game.black.types("a1");
    let illegal = black.next();
    game.black.types("/hello");
    let chat = white.next();
    let wipe_out = play(&mut game, WIPE_OUT);
    let (plain_move, (win, loss)) = (&wipe_out[0].0, &wipe_out[8]);

    game.white.types("/rematch");
    game.black.sees("wants a rematch").types("/rematch").sees("Game started.");
    game.position = Position::START;
    let passes = play(&mut game, PASSES);
    let (corner, pass) = (&passes[5].0, &passes[13].0);
    let mut heard =
        HashSet::from([&illegal, &chat, plain_move, win, loss, corner, pass].map(Vec::clone));
    assert_eq!(heard.len(), 7);

    // On the way to the end, somebody flips many discs and somebody falls far behind.
    while let Some(square) = game.position.legal_moves().next() {
        heard.extend(play(&mut game, &square.to_string()).into_iter().flat_map(<[_; 2]>::from));
    }
    assert_eq!(heard.len(), 9);
}
