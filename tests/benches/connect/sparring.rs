//! Other ways to play, for the computer to be measured against.

use gameboard::games::connect::{Board, COLUMNS, Outcome, ROWS};
use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::seq::{IteratorRandom, SliceRandom};

pub fn after(mut board: Board, column: usize) -> Board {
    board.play(column).unwrap();
    board
}

/// Takes a win in one, blocks one of the next `watched` players, or else plays at random.
pub fn take_and_block(board: &Board, watched: usize, dice: &mut Dice) -> usize {
    let seats = (0..=watched).map(|ahead| (board.to_move() + ahead) % board.rules().players());
    let urgent = seats.flat_map(|seat| board.winning_columns(seat)).next();
    urgent.or_else(|| board.legal_columns().choose(dice)).unwrap()
}

#[derive(Default)]
struct Branch {
    column: usize,
    visits: f32,
    reward: f32,
    children: Vec<Branch>,
}

/// Textbook UCT: random playouts, no proofs, and the most visited move.
pub fn plain_tree_search(board: &Board, playouts: u32, dice: &mut Dice) -> usize {
    let mut root = Branch::default();
    for _ in 0..playouts {
        visit(&mut root, *board, dice);
    }
    root.children.iter().max_by(|a, b| a.visits.total_cmp(&b.visits)).unwrap().column
}

fn visit(branch: &mut Branch, mut board: Board, dice: &mut Dice) -> Outcome {
    branch.visits += 1.0;
    if branch.visits == 1.0 || board.outcome().is_some() {
        while let Some(column) = board.legal_columns().choose(dice) {
            board = after(board, column);
        }
        return board.outcome().unwrap();
    }
    if branch.children.is_empty() {
        let children = board.legal_columns().map(|column| Branch { column, ..Branch::default() });
        branch.children = children.collect();
        branch.children.shuffle(dice);
    }
    let log = branch.visits.ln();
    let urgency = |child: &Branch| match child.visits {
        0.0 => f32::MAX,
        visits => child.reward / visits + (2.0 * log / visits).sqrt(),
    };
    let child =
        branch.children.iter_mut().max_by(|a, b| urgency(a).total_cmp(&urgency(b))).unwrap();
    let outcome = visit(child, after(board, child.column), dice);
    child.reward += match outcome {
        Outcome::Won(seat) => f32::from(seat == board.to_move()),
        Outcome::Drawn => 1.0 / board.rules().players() as f32,
    };
    outcome
}

const WIN: i32 = 1_000_000;

/// Alpha-beta that takes all the others for one enemy, deepened until `nodes` are spent.
pub fn paranoid(board: &Board, nodes: i64, dice: &mut Dice) -> usize {
    let mut search = Paranoid { me: board.to_move(), lines: lines(board.rules().length()), nodes };
    let mut discs = [0; 3];
    for (column, row) in (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row))) {
        if let Some(seat) = board.owner(column, row) {
            discs[seat] |= bit(column, row);
        }
    }
    let mut columns = candidates(board);
    columns.shuffle(dice);
    for depth in 1..42 - board.disc_count() {
        let (mut best, mut alpha) = (0, -2 * WIN);
        for (index, &column) in columns.iter().enumerate() {
            let value = search.value_of(board, discs, column, depth, alpha, 2 * WIN);
            if value > alpha {
                best = index;
                alpha = value;
            }
        }
        // When the two together can always win, the last depth that saw hope is the better guide.
        if search.nodes < 0 || alpha < -WIN / 2 {
            break;
        }
        columns[..=best].rotate_right(1);
    }
    columns[0]
}

struct Paranoid {
    me: usize,
    lines: Vec<u64>,
    nodes: i64,
}

impl Paranoid {
    fn value_of(
        &mut self,
        board: &Board,
        mut discs: [u64; 3],
        column: usize,
        depth: usize,
        mut alpha: i32,
        mut beta: i32,
    ) -> i32 {
        let row = (0..ROWS).find(|&row| board.owner(column, row).is_none()).unwrap();
        discs[board.to_move()] |= bit(column, row);
        let board = after(*board, column);
        self.nodes -= 1;
        match board.outcome() {
            Some(Outcome::Won(seat)) if seat == self.me => return WIN + depth as i32,
            Some(Outcome::Won(_)) => return -WIN - depth as i32,
            Some(Outcome::Drawn) => return 0,
            None if depth == 0 || self.nodes < 0 => return self.evaluate(discs),
            None => {}
        }
        let mine = board.to_move() == self.me;
        for column in candidates(&board) {
            let value = self.value_of(&board, discs, column, depth - 1, alpha, beta);
            if mine {
                alpha = alpha.max(value);
            } else {
                beta = beta.min(value);
            }
            if alpha >= beta {
                break;
            }
        }
        if mine { alpha } else { beta }
    }

    /// Counts the lines that are still open, the fuller the better.
    fn evaluate(&self, discs: [u64; 3]) -> i32 {
        let all = discs[0] | discs[1] | discs[2];
        let worth = |seat: usize| -> i32 {
            let open = self.lines.iter().filter(|&line| line & all & !discs[seat] == 0);
            open.map(|line| (1 << (2 * (line & all).count_ones())) - 1).sum()
        };
        3 * worth(self.me) - (0..3).map(worth).sum::<i32>()
    }
}

fn candidates(board: &Board) -> Vec<usize> {
    let next = (board.to_move() + 1) % board.rules().players();
    let urgent = board.winning_columns(board.to_move()).chain(board.winning_columns(next)).next();
    let mut columns = urgent.map_or_else(|| board.legal_columns().collect(), |column| vec![column]);
    columns.sort_by_key(|column| column.abs_diff(3));
    columns
}

fn bit(column: usize, row: usize) -> u64 {
    1 << (column * ROWS + row)
}

fn lines(length: usize) -> Vec<u64> {
    let line = |start: usize, (across, up): (usize, isize)| {
        (0..length).try_fold(0, |line, i| {
            let column = start / ROWS + i * across;
            let row = (start % ROWS).checked_add_signed(i as isize * up)?;
            (column < COLUMNS && row < ROWS).then(|| line | bit(column, row))
        })
    };
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
    (0..COLUMNS * ROWS).flat_map(|start| directions.map(|way| line(start, way))).flatten().collect()
}
