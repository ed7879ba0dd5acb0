//! Finds random starts in which neither side is ahead.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::super::Engine;
use crate::games::othello::rules::OpeningLine;

const MOVES: usize = 8;
/// How far from even a start may be, in discs.
const MAX_LEAD: f32 = 2.0;
/// A shallow search spares most lines the deep one.
const SCREENING_DEPTH: u8 = 4;
const SCREENING_LEAD: f32 = 3.5;

/// The contents of `starts.txt`: so many lines, no two of which end in images of one position.
pub fn balanced(count: usize, depth: u8, rng: &mut impl Rng) -> String {
    let (mut engine, never) = (Engine::new(1), AtomicBool::new(false));
    let mut is_within = |line: &OpeningLine, depth, lead| {
        let best = engine.choose_at_depth(&line.position, depth, Duration::MAX, &never);
        best.is_some_and(|best| best.value.discs.abs() <= lead)
    };
    let random_line = || {
        (0..MOVES).try_fold(OpeningLine::START, |line, _| {
            let square = line.position.legal_moves().choose(rng)?;
            line.then(square)
        })
    };
    let mut seen = HashSet::new();
    let lines = std::iter::repeat_with(random_line).flatten().filter(|line| {
        seen.insert(line.position.canonical())
            && is_within(line, SCREENING_DEPTH, SCREENING_LEAD)
            && is_within(line, depth, MAX_LEAD)
    });
    let heading = format!(
        "# Made by othello-trainer. Random moves, within {MAX_LEAD} discs of even at depth {depth}.\n"
    );
    lines.take(count).fold(heading, |text, line| text + &format!("{line}\n"))
}
