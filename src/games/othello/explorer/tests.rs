use std::fs;

use proptest::prelude::*;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::statistics::Counts;
use super::*;
use crate::games::othello::notation::{self, Details, Format};
use crate::games::othello::state::GameState;
use crate::games::othello::{Color, Position, Square, Squares, file};
use crate::runtime::Input;
use crate::session::Dice;
use crate::testing::{Harness, seeded};
use crate::text::Source;

/// One of the eight images of a square, worked out apart from the code under test.
fn turned(square: Square, way: u8) -> Square {
    let (mut x, mut y) = (square.column(), square.row());
    for _ in 0..way % 4 {
        (x, y) = (7 - y, x);
    }
    Square::new(if way < 4 { x } else { 7 - x }, y).unwrap()
}

fn turned_position(position: Position, way: u8) -> Position {
    let [black, white] = Color::ALL
        .map(|color| Squares(position.discs(color).map(|disc| turned(disc, way).bit()).sum()));
    Position::new(black, white, position.turn()).unwrap()
}

/// Each position of `game` with the move that was made in it.
fn steps(game: &GameState) -> Vec<(Position, Square)> {
    let mut board = GameState::starting_at(game.start);
    let step = |square| {
        let before = board.position;
        board.play(square).unwrap();
        (before, square)
    };
    game.moves().map(step).collect()
}

/// Games that branch off one another, in any orientation. Some start late, and some stop early.
fn random_games(dice: &mut Dice) -> Vec<GameState> {
    let mut games = vec![GameState::default()];
    for _ in 0..24 {
        let (model, way) = (games.iter().choose(dice).unwrap(), dice.random_range(0..8));
        let mut game = GameState::starting_at(turned_position(model.start, way));
        for square in model.moves().take([2, 4, 30, 57][dice.random_range(0..4)]) {
            game.play(turned(square, way)).unwrap();
        }
        if dice.random_ratio(1, 8) && game.turn().is_some() {
            game = GameState::starting_at(game.position);
        }
        for _ in 0..if dice.random_ratio(1, 6) { 3 } else { 60 } {
            let Some(square) = game.position.legal_moves().choose(dice) else { break };
            game.play(square).unwrap();
        }
        games.push(game);
    }
    games
}

fn naive_counts(games: &[GameState], position: Position, square: Square) -> Counts {
    let images: Vec<_> =
        (0..8).map(|way| (turned_position(position, way), turned(square, way))).collect();
    let mut counts = Counts::default();
    for game in games.iter().filter(|game| steps(game).iter().any(|step| images.contains(step))) {
        counts.games += 1;
        match (game.position.is_over(), game.position.leader()) {
            (false, _) => {}
            (true, Some(Color::Black)) => counts.black_wins += 1,
            (true, Some(Color::White)) => counts.white_wins += 1,
            (true, None) => counts.draws += 1,
        }
    }
    counts
}

fn as_pgn(games: &[GameState]) -> Source {
    let mut details = Details::default();
    details.set("black", "Zoë");
    details.set("event", "Open");
    let text = games.iter().map(|game| notation::write(Format::Pgn, game, &details));
    Source::new("games.pgn", text.collect::<String>().into_bytes())
}

fn next_moves(text: &str, after: &str) -> Vec<(String, [usize; 4])> {
    let mut query = PositionQuery::new(notation::read_moves(after).replay().unwrap().position);
    let source = Source::new("games", text.as_bytes().to_vec());
    list(&source).unwrap().for_each(|game| _ = query.add(&game));
    let rows = query.next_moves().into_iter().map(|next| {
        let Counts { games, black_wins, draws, white_wins } = next.counts;
        (next.square.to_string(), [games, black_wins, draws, white_wins])
    });
    rows.collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn counts_agree_with_a_naive_scan(seed: u64) {
        let mut dice = Dice::seed_from_u64(seed);
        let games = random_games(&mut dice);
        let packed: Vec<_> = list(&as_pgn(&games)).unwrap().collect();
        prop_assert_eq!(packed.len(), games.len());
        for (position, _) in steps(games[1..].iter().choose(&mut dice).unwrap()) {
            let position = turned_position(position, dice.random_range(0..8));
            let mut query = PositionQuery::new(position);
            packed.iter().for_each(|game| _ = query.add(game));
            let found = query.next_moves();
            for square in position.legal_moves() {
                let rows = found.iter().filter(|it| it.square == square || it.equivalents.contains(&square));
                let expected = Some(naive_counts(&games, position, square)).filter(|it| it.games > 0);
                prop_assert_eq!(Vec::from_iter(rows.map(|it| it.counts)), Vec::from_iter(expected));
            }
        }
    }

    #[test]
    fn a_packed_game_opens_as_its_file_has_it(seed: u64) {
        let source = as_pgn(&random_games(&mut Dice::seed_from_u64(seed)));
        for (packed, whole) in list(&source).unwrap().zip(file::scripts(&source).unwrap()) {
            let [unpacked, whole] = [unpack(&packed), whole].map(|script| {
                let moves = (0..).map_while(|at| Some(script.steps.get(at)?.command().to_owned()));
                (Vec::from_iter(moves), script.setup, script.title)
            });
            prop_assert_eq!(unpacked, whole);
        }
    }
}

const GAMES: &str = "[Black \"Ann\"]\n[White \"Bob\"]\n[Result \"1-0\"]\n1. f5 d6 2. c3 d3 3. c4 f4\n\n\
    [Black \"Cy\"]\n[White \"Di\"]\n[Result \"20-44\"]\n1. f5 d6 2. c4 d3 3. c3 b3\n\n\
    [Black \"Bad\"]\n[White \"Move\"]\n1. f5 a1\n\n\
    [Black \"Eve\"]\n[White \"Flo\"]\n[Result \"1/2-1/2\"]\n1. e6 f4 2. c3 c4 3. d3 d6\n";

#[test]
fn transpositions_and_symmetries_meet_and_equivalent_moves_are_one() {
    let row = |name: &str, counts| (name.to_owned(), counts);
    assert_eq!(next_moves(GAMES, ""), [row("F5", [3, 1, 1, 1])]);
    assert_eq!(next_moves(GAMES, "f5d6c3d3c4"), [row("F4", [2, 1, 1, 0]), row("B3", [1, 0, 0, 1])]);
    assert_eq!(next_moves(GAMES, "e6"), [row("F4", [3, 1, 1, 1])]);
}

#[test]
fn the_study_board_shows_what_was_played_and_opens_those_games() {
    let mut app = Harness::new("samples");
    let (kept, lost) = (app.home().join("club.pgn"), app.home().join("lost.pgn"));
    for file in [&lost, &kept] {
        fs::write(file, GAMES).unwrap();
        app.input(Input::Paste(file.display().to_string())).shows("4 games, 1 unreadable");
    }
    fs::remove_file(&lost).unwrap();
    let mut app = app.relaunch();
    app.resize(160, 48).keys("/close<Enter><Enter>").wait_for("lost.pgn: no such file");
    app.keys("<Home>").wait_for("Played here: 3 games ─");
    app.keys("f5d6c3d3c4").shows("Played here: 3 games").keys("b3").shows("Played here: 1 game ");
    app.keys("<Left>i").shows("From this position: 3 games").keys("/eve<Enter><Enter>");
    app.shows("Eve - Flo").shows("Move 5 of 6").keys("<Esc>").shows("1 of 3 games");
    app.keys("<Esc><Esc>").shows("Played here: 3 games").keys("r").hides("Played here:");
    app.keys("<Esc>").shows("close.txt");
}
