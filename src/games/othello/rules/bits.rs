//! Moves and flips on bare bitboards, in portable code. Bit `8 * row + column` is a square.

/// A run of discs can lie between the A and H columns only, unless it runs straight down.
const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The step of each line through a square, and where a run along it may lie without wrapping.
const LINES: [(u32, u64); 4] =
    [(1, INNER_COLUMNS), (8, u64::MAX), (7, INNER_COLUMNS), (9, INNER_COLUMNS)];

/// The unbroken runs of `discs` that start next to `from`, going the way that `shift` goes.
#[inline(always)]
fn runs(from: u64, discs: u64, step: u32, shift: impl Fn(u64, u32) -> u64) -> u64 {
    let pairs = discs & shift(discs, step);
    let mut run = discs & shift(from, step);
    run |= discs & shift(run, step);
    run |= pairs & shift(run, 2 * step);
    run | pairs & shift(run, 2 * step)
}

/// The squares where the owner of `own` may play.
#[inline]
pub fn moves(own: u64, other: u64) -> u64 {
    let beyond_runs = LINES.iter().fold(0, |found, &(step, inside)| {
        let forward = runs(own, other & inside, step, |bits, by| bits << by) << step;
        let backward = runs(own, other & inside, step, |bits, by| bits >> by) >> step;
        found | forward | backward
    });
    beyond_runs & !(own | other)
}

/// The discs that the owner of `own` flips by playing on the empty square `placed`.
#[inline]
pub fn flips(own: u64, other: u64, placed: u64) -> u64 {
    LINES.iter().fold(0, |found, &(step, inside)| {
        let forward = runs(placed, other & inside, step, |bits, by| bits << by);
        let backward = runs(placed, other & inside, step, |bits, by| bits >> by);
        let if_closed = |run: u64, beyond: u64| if beyond & own != 0 { run } else { 0 };
        found | if_closed(forward, forward << step) | if_closed(backward, backward >> step)
    })
}
