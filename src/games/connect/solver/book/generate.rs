//! Makes the book. Only its deepest positions are searched; the others follow from them.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::thread;

use super::super::super::bits;
use super::super::kernel::Kernel;
use super::super::node::SolverNode;
use super::super::search::NullWindowSearch;
use super::super::transposition::{self, TranspositionTable};
use super::{DEPTH, code};

/// Neighbouring positions share most of their search, so a thread takes a run of them.
const BATCH: usize = 64;
/// A search starts from the score of the last position, kept within these bounds near a draw.
const MIN_GUESS: i32 = -2;
const MAX_GUESS: i32 = 3;

/// The score of each position, by its code.
type Scores = BTreeMap<u32, i8>;

/// Returns the bytes of the opening book, calling `progress` with the positions done and in all.
///
/// Each result is appended to `journal`, and a later run carries on from there.
///
/// # Errors
///
/// Fails if the journal cannot be read or written.
pub fn generate_book(
    journal: &Path,
    table_bytes: usize,
    threads: usize,
    progress: impl Fn(usize, usize) + Sync,
) -> io::Result<Vec<u8>> {
    let root = SolverNode::new(0, 0);
    let mut leaves = Vec::new();
    collect_leaves(&root, DEPTH, &mut HashSet::new(), &mut leaves);
    let mut scores =
        solve_all(&leaves, journal, &TranspositionTable::new(table_bytes), threads, progress)?;
    back_up(&root, &mut scores);
    Ok(encode(&scores))
}

/// Moves that lose at once are followed too: a player may make them.
fn children(node: &SolverNode) -> impl Iterator<Item = SolverNode> {
    bits::each(bits::playable(node.occupied) & !node.my_threats).map(|cell| node.after(cell))
}

fn collect_leaves(
    node: &SolverNode,
    depth: i32,
    seen: &mut HashSet<u32>,
    leaves: &mut Vec<SolverNode>,
) {
    if !seen.insert(code(node)) {
        return;
    }
    if node.discs < depth {
        children(node).for_each(|child| collect_leaves(&child, depth, seen, leaves));
    } else if node.immediate_score().is_none() {
        leaves.push(*node);
    }
}

fn solve_all(
    leaves: &[SolverNode],
    journal: &Path,
    main_table: &TranspositionTable,
    threads: usize,
    progress: impl Fn(usize, usize) + Sync,
) -> io::Result<Scores> {
    let mut file = File::options().create(true).append(true).open(journal)?;
    let scores = decode(&fs::read(journal)?);
    // A run that was killed may have left part of an entry.
    file.set_len(file.metadata()?.len() / 4 * 4)?;
    let waiting: Vec<_> = leaves.iter().filter(|leaf| !scores.contains_key(&code(leaf))).collect();
    let batches = Mutex::new(waiting.chunks(BATCH));
    let results = Mutex::new((scores, &mut file));

    let work = || -> io::Result<()> {
        let local_table = TranspositionTable::new(transposition::CACHED_BYTES);
        let never = AtomicBool::new(false);
        let mut search = NullWindowSearch::new(main_table, &local_table, Kernel::fastest(), &never);
        let mut guess = 0;
        let next_batch = || batches.lock().ok()?.next();
        while let Some(batch) = next_batch() {
            let mut solved = Scores::new();
            for leaf in batch {
                let score = search.solve(leaf, guess).ok_or(io::ErrorKind::Interrupted)?;
                solved.insert(code(leaf), score as i8);
                guess = score.clamp(MIN_GUESS, MAX_GUESS);
            }
            let (scores, file) = &mut *results.lock().map_err(|_| io::ErrorKind::Interrupted)?;
            file.write_all(&encode(&solved))?;
            scores.append(&mut solved);
            progress(scores.len(), leaves.len());
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads.max(1)).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().map_err(|_| io::ErrorKind::Other)?)
    })?;
    Ok(results.into_inner().map_err(|_| io::ErrorKind::Other)?.0)
}

/// Scores `node` and all that lies between it and the leaves.
fn back_up(node: &SolverNode, scores: &mut Scores) -> i32 {
    if node.discs < DEPTH && !scores.contains_key(&code(node)) {
        let best = children(node).map(|child| -back_up(&child, scores)).max();
        if let (None, Some(best)) = (node.immediate_score(), best) {
            scores.insert(code(node), best as i8);
        }
    }
    node.immediate_score().unwrap_or_else(|| scores[&code(node)].into())
}

fn encode(scores: &Scores) -> Vec<u8> {
    let entry = |(code, score): (&u32, &i8)| code << 8 | u32::from(score.cast_unsigned());
    scores.iter().map(entry).flat_map(u32::to_be_bytes).collect()
}

fn decode(bytes: &[u8]) -> Scores {
    let (entries, _) = bytes.as_chunks::<4>();
    entries.iter().map(|&entry| (u32::from_be_bytes(entry) >> 8, entry[3].cast_signed())).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{BOOK, look_up};
    use super::*;

    #[test]
    fn an_interrupted_run_ends_in_the_same_book() {
        let mut leaves = Vec::new();
        collect_leaves(&SolverNode::new(0, 0), DEPTH, &mut HashSet::new(), &mut leaves);
        let known = |leaf: &SolverNode| (code(leaf), look_up(BOOK, leaf).unwrap() as i8);
        let mut done: Scores = leaves.iter().map(known).collect();
        let quick_wins = leaves.iter().map(known).filter(|&(_, score)| score == 13);
        for (code, _) in quick_wins.take(3) {
            done.remove(&code);
        }
        let folder = tempfile::tempdir().unwrap();
        let journal = folder.path().join("journal");
        fs::write(&journal, [encode(&done), vec![7, 7]].concat()).unwrap();

        let book = generate_book(&journal, 1 << 20, 2, |done, all| assert_eq!(done, all)).unwrap();
        assert!(book == BOOK);
        assert_eq!(decode(&fs::read(&journal).unwrap()).len(), leaves.len());
    }
}
