//! Matches of the computer against itself and against other ways to play.

use gameboard::games::connect::{Board, Computer, Level, Outcome, Position, Rules, Solver};
use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::sparring::{self, after};
use super::{spread, timed};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Contender {
    /// The top level
    Perfect,
    /// Paranoid alpha-beta of 150,000 nodes a move
    Paranoid,
    /// Plain tree search of 2,000 playouts a move
    Plain,
    /// Takes a win in one, and blocks the next player's
    BlocksNext,
    /// Takes a win in one, and blocks anyone's
    BlocksAll,
}

impl Contender {
    fn choose(self, board: &Board, dice: &mut Dice) -> usize {
        match self {
            Self::Perfect => Computer::new().choose(board, Level::Perfect, dice.random()).unwrap(),
            Self::Paranoid => sparring::paranoid(board, 150_000, dice),
            Self::Plain => sparring::plain_tree_search(board, 2000, dice),
            Self::BlocksNext => sparring::take_and_block(board, 1, dice),
            Self::BlocksAll => sparring::take_and_block(board, 2, dice),
        }
    }
}

fn play(rules: Rules, mut choose: impl FnMut(&Board) -> usize) -> Outcome {
    let mut board = Board::new(rules);
    loop {
        match board.outcome() {
            Some(outcome) => return outcome,
            None => board = after(board, choose(&board)),
        }
    }
}

/// Wins, draws and losses of a player who takes each seat in turn. `choose` is told whose move it is.
fn rotate(rules: Rules, games: usize, mut choose: impl FnMut(&Board, bool) -> usize) -> [usize; 3] {
    let mut results = [0; 3];
    for seat in (0..rules.players()).cycle().take(games) {
        results[match play(rules, |board| choose(board, board.to_move() == seat)) {
            Outcome::Won(winner) if winner == seat => 0,
            Outcome::Drawn => 1,
            Outcome::Won(_) => 2,
        }] += 1;
    }
    results
}

pub fn levels(games: usize, seed: u64) {
    let (mut computer, mut dice) = (Computer::new(), Dice::seed_from_u64(seed));
    for (&lower, &higher) in Level::ALL.iter().zip(&Level::ALL[1..]) {
        let [won, drawn, lost] = rotate(Rules::CLASSIC, games, |board, ours| {
            computer.choose(board, if ours { higher } else { lower }, dice.random()).unwrap()
        });
        let score = (100 * won + 50 * drawn) as f64 / games as f64;
        println!("{higher} against {lower}: {score:.1}% (+{won} ={drawn} -{lost})");
    }
}

pub fn draws(games: usize, seed: u64) {
    const SIZES: [(usize, usize); 8] =
        [(7, 6), (8, 7), (9, 7), (10, 8), (11, 9), (12, 10), (16, 10), (20, 12)];
    let (mut computer, mut dice) = (Computer::new(), Dice::seed_from_u64(seed));
    for (players, length) in [(2, 4), (2, 5), (2, 6), (3, 3), (3, 4), (3, 5), (3, 6)] {
        let shares = SIZES.map(|(columns, rows)| {
            let rules = Rules::new(length, players).unwrap().with_size(columns, rows).unwrap();
            let [_, drawn, _] = rotate(rules, games, |board, _| {
                computer.choose(board, Level::Medium, dice.random()).unwrap()
            });
            format!("{columns}x{rows} {}%", 100 * drawn / games)
        });
        println!("{players} players, {length} in a row: {}", shares.join(", "));
    }
}

pub fn largest(seed: u64) {
    let (mut computer, mut dice) = (Computer::new(), Dice::seed_from_u64(seed));
    let mut seconds = Vec::new();
    rotate(Rules::new(6, 3).unwrap().with_size(20, 12).unwrap(), 1, |board, ours| {
        match ours {
            true => timed(&mut seconds, || computer.choose(board, Level::Perfect, dice.random())),
            false => computer.choose(board, Level::Medium, dice.random()),
        }
        .unwrap()
    });
    println!("perfect on 20x12: {}", spread(seconds));
}

pub fn three(player: Contender, opponent: Contender, games: usize, seed: u64) {
    let (dice, mut seconds) = (&mut Dice::seed_from_u64(seed), Vec::new());
    let [won, drawn, lost] = rotate(Rules::new(4, 3).unwrap(), games, |board, ours| match ours {
        true => timed(&mut seconds, || player.choose(board, dice)),
        false => opponent.choose(board, dice),
    });
    let (share, times) = ((100 * won) as f64 / games as f64, spread(seconds));
    println!("{player:?} against two {opponent:?}: {share:.1}% (+{won} ={drawn} -{lost}); {times}");
}

/// The opponent takes a level at random for each move, leaning more to the top in some games.
pub fn perfect(games: usize, seed: u64) {
    let (mut dice, mut seconds, mut won) = (Dice::seed_from_u64(seed), Vec::new(), 0);
    let (mut opponent, mut judge) = (Computer::new(), Solver::new());
    for _ in 0..games {
        // A new player for each game, which has had no time to ponder.
        let (mut player, skill) = (Computer::new(), dice.random());
        let outcome = play(Rules::CLASSIC, |board| {
            let seed = dice.random();
            if board.to_move() == 1 {
                let any = *Level::ALL.choose(&mut dice).unwrap();
                let level = if dice.random_bool(skill) { Level::Perfect } else { any };
                return opponent.choose(board, level, seed).unwrap();
            }
            let column =
                timed(&mut seconds, || player.choose(board, Level::Perfect, seed).unwrap());
            let position = Position::try_from(board).unwrap();
            let score = judge.score_column(&position, column, &false.into());
            assert_eq!(score, Ok(Some(judge.solve(&position))), "column {column} in {board:?}");
            column
        });
        won += usize::from(outcome == Outcome::Won(0));
    }
    println!("won {won} of {games} and gave away no point; {}", spread(seconds));
}
