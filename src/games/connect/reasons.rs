//! Why a move is good or bad, in words that a child can check on the board.

use super::game::ConnectGame;
use super::rules::{Board, Cells};
use super::setup::Colour;
use crate::session::Turns;

/// A column and a row.
type Cell = (usize, usize);

/// A sentence, with what it is about on the board.
#[derive(Debug)]
pub struct Reason {
    pub sentence: String,
    /// Whose lines these are.
    pub colour: Colour,
    /// The discs of the lines that are already there.
    pub discs: Vec<Cell>,
    /// The cells that would finish the lines.
    pub targets: Vec<Cell>,
}

/// Why `column`, which the computer recommends, is a good move.
pub fn in_favour(game: &ConnectGame, column: usize) -> Reason {
    let (board, after) = (&game.board, &game.board.after(column));
    let (mover, next, number) = (board.to_move(), after.to_move(), column + 1);
    let (length, rival) = (board.rules().length(), game.setup.colour(next));
    let (whole, nearly) = (number_word(length), number_word(length - 1));
    let own = |sentence, targets| reason(game, after, mover, sentence, targets);
    let wins_here = |seat| board.winning_columns(seat).any(|winning| winning == column);
    let mut others =
        (1..board.rules().players()).map(|ahead| (mover + ahead) % board.rules().players());

    if wins_here(mover) {
        own(format!("Column {number} makes {whole} in a row."), vec![landing(board, column)])
    } else if let Some(seat) = others.find(|&seat| wins_here(seat)) {
        let sentence =
            format!("This blocks {}'s {nearly} in column {number}.", game.setup.colour(seat));
        reason(game, board, seat, sentence, vec![landing(board, column)])
    } else if let Some(targets) = double_threat(board, column) {
        own(format!("Column {number} makes two threats at once."), targets)
    } else if let Some(threat) = after.winning_columns(mover).next() {
        let sentence = format!("Column {number} threatens to win in column {}.", threat + 1);
        own(sentence, vec![landing(after, threat)])
    } else if let Some((trap, targets)) = trap_avoided(board, column) {
        let sentence = format!("Column {number} stops {rival} from making two threats at once.");
        reason(game, &trap, next, sentence, targets)
    } else if let Some(target) = new_threat(board, after) {
        let sentence =
            format!("Column {number} makes a {nearly} to finish later in column {}.", target.0 + 1);
        own(sentence, vec![target])
    } else if let Some(unsafe_column) = board.legal_columns().find(|&it| gives_win(board, it)) {
        let sentence = format!(
            "Column {number} is safe, but column {} would let {rival} win.",
            unsafe_column + 1
        );
        let below = board.after(unsafe_column);
        let targets = below.winning_columns(next).map(|winning| landing(&below, winning)).collect();
        reason(game, &below, next, sentence, targets)
    } else {
        own(format!("Column {number} comes out best when you look far ahead."), Vec::new())
    }
}

/// What is plainly wrong with `column`, if anything is.
pub fn against(game: &ConnectGame, column: usize) -> Option<Reason> {
    let (board, after) = (&game.board, &game.board.after(column));
    let (mover, next) = (board.to_move(), after.to_move());
    let (rival, nearly) = (game.setup.colour(next), number_word(board.rules().length() - 1));
    if after.outcome().is_some() {
        None
    } else if let Some(win) = board.winning_columns(mover).next() {
        let sentence = format!("Column {} would have won at once.", win + 1);
        Some(reason(game, board, mover, sentence, vec![landing(board, win)]))
    } else if let Some(loss) = after.winning_columns(next).next() {
        let sentence = match loss == column {
            true => format!("This lets {rival} win on top of it."),
            false => format!("This leaves {rival}'s {nearly} in column {} unblocked.", loss + 1),
        };
        Some(reason(game, after, next, sentence, vec![landing(after, loss)]))
    } else if let Some((trap, targets)) = find_double_threat(after) {
        let sentence =
            format!("Now {rival} can make two threats at once with column {}.", trap + 1);
        Some(reason(game, &after.after(trap), next, sentence, targets))
    } else {
        let (trap, targets) =
            find_double_threat(board).filter(|_| double_threat(board, column).is_none())?;
        let sentence = format!("Column {} would have made two threats at once.", trap + 1);
        Some(reason(game, &board.after(trap), mover, sentence, targets))
    }
}

/// A reason about the lines that `seat` would finish on `board` at `targets`.
fn reason(
    game: &ConnectGame,
    board: &Board,
    seat: usize,
    sentence: String,
    targets: Vec<Cell>,
) -> Reason {
    let lines = targets.iter().flat_map(|&target| board.line_through(seat, target));
    let discs =
        lines.filter(|&(column, row)| game.board.owner(column, row) == Some(seat)).collect();
    Reason { sentence, colour: game.setup.colour(seat), discs, targets }
}

fn number_word(number: usize) -> String {
    let words = ["two", "three", "four", "five", "six"];
    words.get(number.wrapping_sub(2)).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

fn landing(board: &Board, column: usize) -> Cell {
    (column, (0..).take_while(|&row| board.owner(column, row).is_some()).count())
}

/// Whether the next player can win at once after `column`.
fn gives_win(board: &Board, column: usize) -> bool {
    let after = board.after(column);
    after.winning_columns(after.to_move()).next().is_some()
}

/// The two winning cells that `column` makes, side by side or one on the other, if it does so
/// without losing first.
fn double_threat(board: &Board, column: usize) -> Option<Vec<Cell>> {
    let (mover, after) = (board.to_move(), board.after(column));
    let mut targets = Vec::from_iter(after.winning_columns(mover).map(|it| landing(&after, it)));
    if let [(only, row)] = targets[..]
        && after.after(only).winning_columns(mover).any(|winning| winning == only)
    {
        targets.push((only, row + 1));
    }
    (targets.len() > 1 && !gives_win(board, column)).then_some(targets)
}

fn find_double_threat(board: &Board) -> Option<(usize, Vec<Cell>)> {
    board.legal_columns().find_map(|column| Some((column, double_threat(board, column)?)))
}

/// A double threat that most other moves would allow and `column` does not, on the board where it
/// would stand.
fn trap_avoided(board: &Board, column: usize) -> Option<(Board, Vec<Cell>)> {
    let trap_after = |column| {
        let after = board.after(column);
        find_double_threat(&after).map(|(trap, targets)| (after.after(trap), targets))
    };
    let mut traps = Vec::from_iter(board.legal_columns().filter_map(trap_after));
    let is_likely = 2 * traps.len() > board.legal_columns().count();
    traps.pop().filter(|_| is_likely && trap_after(column).is_none())
}

/// An empty cell that would finish a line of the mover's after the move, and not before it.
fn new_threat(board: &Board, after: &Board) -> Option<Cell> {
    let mover = board.to_move();
    let new = (after.bitboard().threats(mover) & !board.bitboard().threats(mover)).each();
    let mut cells = new.map(|cell| (cell.column(), cell.row()));
    cells.find(|&(column, row)| after.owner(column, row).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::MoveHistory;

    fn game(moves: &str) -> ConnectGame {
        let mut columns = moves.bytes().map(|digit| usize::from(digit - b'1'));
        columns.try_fold(ConnectGame::default(), |game, column| game.with_move(column)).unwrap()
    }

    #[test]
    fn a_good_move_has_the_plainest_reason() {
        for (moves, column, sentence, discs, targets) in [
            ("121212", 1, "Column 1 makes four in a row.", 3, vec![(0, 3)]),
            ("141474", 4, "This blocks Yellow's three in column 4.", 3, vec![(3, 3)]),
            ("4455", 3, "Column 3 makes two threats at once.", 4, vec![(1, 0), (5, 0)]),
            ("1717", 1, "Column 1 threatens to win in column 1.", 2, vec![(0, 3)]),
            (
                "445",
                3,
                "Column 3 stops Red from making two threats at once.",
                4,
                vec![(1, 0), (5, 0)],
            ),
            ("", 4, "Column 4 comes out best when you look far ahead.", 0, vec![]),
        ] {
            let reason = in_favour(&game(moves), column - 1);
            assert_eq!(
                (&*reason.sentence, reason.discs.len(), reason.targets),
                (sentence, discs, targets)
            );
        }
    }

    #[test]
    fn a_bad_move_has_one_only_if_it_can_be_seen() {
        let sentence = |moves, column: usize| Some(against(&game(moves), column - 1)?.sentence);
        assert_eq!(sentence("121212", 7).unwrap(), "Column 1 would have won at once.");
        assert_eq!(
            sentence("141474", 2).unwrap(),
            "This leaves Yellow's three in column 4 unblocked."
        );
        assert_eq!(
            sentence("445", 5).unwrap(),
            "Now Red can make two threats at once with column 3."
        );
        assert_eq!(sentence("4455", 1).unwrap(), "Column 3 would have made two threats at once.");
        assert_eq!(sentence("", 1), None);
    }
}
