//! Writing a game with its variations and comments, as PGN or SGF.

use std::fmt::Write;

use super::{Details, pgn};
use crate::games::othello::state::GameState;
use crate::games::othello::{Color, Position, Square};
use crate::session::{MoveTree, NodeId};

/// PGN is broken into lines of about this length, though never inside a comment.
const LINE_WIDTH: usize = 78;

/// The `(` is protected too, since `(;` would look like the start of another game.
fn escape_text(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]").replace('(', "\\(")
}

/// `board` is at the end of the main line.
pub fn write_pgn(tree: &MoveTree<Square>, board: &GameState, details: &Details) -> String {
    let mut writer = PgnWriter { tree, text: pgn::write_tags(board, details), needs_number: true };
    writer.text.push('\n');
    writer.comment(NodeId::ROOT);
    writer.line(NodeId::ROOT);
    writer.word(&pgn::result(board));
    writer.text + "\n\n"
}

struct PgnWriter<'a> {
    tree: &'a MoveTree<Square>,
    text: String,
    /// Whether something stands between the next move and the one before it.
    needs_number: bool,
}

impl PgnWriter<'_> {
    fn word(&mut self, word: &str) {
        let column = self.text.len() - self.text.rfind('\n').map_or(0, |end| end + 1);
        if column > 0 && !self.text.ends_with('(') {
            self.text.push(if column + word.len() < LINE_WIDTH { ' ' } else { '\n' });
        }
        self.text.push_str(word);
    }

    /// PGN cannot escape a brace, so such a comment takes the rest of its line. The empty comment
    /// before it keeps it from being taken for a note among the tags.
    fn comment(&mut self, node: NodeId) {
        match self.tree.comment(node) {
            "" => return,
            text if text.contains(['{', '}']) => self.word(&format!("{{}} ; {text}\n")),
            text => self.word(&format!("{{{text}}}")),
        }
        self.needs_number = true;
    }

    /// Moves are numbered in pairs, as other programs expect.
    fn play(&mut self, node: NodeId) {
        let Some((_, square)) = self.tree.origin(node) else { return };
        let number = self.tree.number(node);
        self.word(&match (number % 2 == 1, self.needs_number) {
            (true, _) => format!("{}. {square}", number.div_ceil(2)),
            (false, true) => format!("{}... {square}", number / 2),
            (false, false) => square.to_string(),
        });
        self.needs_number = false;
        self.comment(node);
    }

    fn line(&mut self, mut node: NodeId) {
        while let [next, variations @ ..] = self.tree.children(node) {
            self.play(*next);
            for &first in variations {
                self.word("(");
                self.needs_number = true;
                self.play(first);
                self.line(first);
                self.text.push(')');
                self.needs_number = true;
            }
            node = *next;
        }
    }
}

/// `board` is at the end of the main line.
pub fn write_sgf(tree: &MoveTree<Square>, board: &GameState, details: &Details) -> String {
    let mut text = "(;GM[2]FF[4]CA[UTF-8]SZ[8]".to_owned();
    let [black, white] = Color::ALL.map(|color| details.player(color));
    for (key, value) in
        [("PB", black), ("PW", white), ("EV", details.event()), ("DT", details.date())]
    {
        if !value.is_empty() {
            let _ = write!(text, "{key}[{}]", escape_text(value));
        }
    }
    if board.position.is_over() {
        let _ = match board.final_counts() {
            [black, white] if black > white => write!(text, "RE[B+{}]", black - white),
            [black, white] if black < white => write!(text, "RE[W+{}]", white - black),
            _ => write!(text, "RE[0]"),
        };
    }
    if board.start != Position::START {
        write_sgf_start(&mut text, &board.start);
    }
    write_sgf_node(&mut text, tree, NodeId::ROOT, &GameState::starting_at(board.start));
    text + ")\n"
}

fn sgf_point(square: Square) -> String {
    String::from_iter([square.column(), square.row()].map(|index| char::from(b'a' + index)))
}

fn sgf_side(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}

fn write_sgf_start(text: &mut String, start: &Position) {
    let usual = Color::ALL.into_iter().flat_map(|color| Position::START.discs(color));
    let emptied = Vec::from_iter(usual.filter(|&square| start.disc(square).is_none()));
    let [black, white] = Color::ALL.map(|color| Vec::from_iter(start.discs(color)));
    for (key, squares) in [("AE", emptied), ("AB", black), ("AW", white)] {
        if !squares.is_empty() {
            let points = Vec::from_iter(squares.into_iter().map(sgf_point));
            let _ = write!(text, "\n{key}[{}]", points.join("]["));
        }
    }
    let _ = write!(text, "PL[{}]", sgf_side(start.turn()));
}

/// Writes the comment of `node`, at which the game stands at `board`, and all that follows it.
fn write_sgf_node(text: &mut String, tree: &MoveTree<Square>, node: NodeId, board: &GameState) {
    if !tree.comment(node).is_empty() {
        let _ = write!(text, "C[{}]", escape_text(tree.comment(node)));
    }
    let children = tree.children(node);
    if let Some(passer) = board.passer().filter(|_| !children.is_empty()) {
        let _ = write!(text, "\n;{}[]", sgf_side(passer));
    }
    let (open, close) = if children.len() > 1 { ("(", ")") } else { ("", "") };
    for (&child, square) in children.iter().zip(tree.moves(children)) {
        let mut next = board.clone();
        if next.play(square).is_ok() {
            let _ =
                write!(text, "\n{open};{}[{}]", sgf_side(board.position.turn()), sgf_point(square));
            write_sgf_node(text, tree, child, &next);
            text.push_str(close);
        }
    }
}

#[cfg(test)]
mod tests;
