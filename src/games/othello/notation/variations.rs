//! Reading the variations and comments of a game into a [`MoveTree`].

use super::moves;
use crate::games::othello::Square;
use crate::session::{MoveTree, NodeId};

/// A tree stops growing well past what a study holds, so that a huge file costs little memory.
const MAX_NODES: usize = 50_000;

/// Builds a tree from moves and comments in the order of a file.
pub struct TreeBuilder {
    tree: MoveTree<Square>,
    node: NodeId,
    /// Where to go on when each open variation closes.
    open: Vec<NodeId>,
    /// Comments that stand before the move that they are about.
    waiting: Option<String>,
    moves: usize,
}

impl TreeBuilder {
    pub fn new() -> Self {
        Self {
            tree: MoveTree::default(),
            node: NodeId::ROOT,
            open: Vec::new(),
            waiting: None,
            moves: 0,
        }
    }

    pub fn play(&mut self, square: Square) {
        if self.moves < MAX_NODES {
            self.moves += 1;
            self.node = self.tree.add(self.node, square);
        }
        self.stop_waiting();
    }

    pub fn comment(&mut self, text: &str) {
        match &mut self.waiting {
            Some(waiting) => waiting.extend([text, " "]),
            None => self.tree.append_comment(self.node, text),
        }
    }

    fn stop_waiting(&mut self) {
        if let Some(text) = self.waiting.take() {
            self.comment(&text);
        }
    }

    /// Starts a variation that goes on from the present node.
    pub fn open(&mut self) {
        self.stop_waiting();
        self.open.push(self.node);
    }

    /// Keeps the next comments for the move that follows them.
    pub fn await_move(&mut self) {
        self.stop_waiting();
        self.waiting = Some(String::new());
    }

    pub fn close(&mut self) {
        self.stop_waiting();
        self.node = self.open.pop().unwrap_or(self.node);
    }

    /// Adds PGN's moves. What is no move is kept as a comment.
    fn add_movetext(&mut self, text: &str) {
        let parsed = moves::read(text);
        parsed.plies.iter().flatten().for_each(|&square| self.play(square));
        if parsed.fault.is_some() {
            self.comment(text);
        }
    }

    pub fn finish(mut self) -> Option<Box<MoveTree<Square>>> {
        self.stop_waiting();
        self.tree.is_annotated().then(|| Box::new(self.tree))
    }
}

/// The tree in the lines of a game's movetext; `None` if they hold only moves.
pub fn read_pgn(lines: &[&str]) -> Option<Box<MoveTree<Square>>> {
    const DELIMITERS: [char; 5] = ['{', '}', '(', ')', ';'];
    if !lines.iter().any(|line| line.contains(DELIMITERS)) {
        return None;
    }
    let mut builder = TreeBuilder::new();
    let mut braces = 0_usize;
    for mut rest in lines.iter().copied() {
        while !rest.is_empty() {
            if braces > 0 {
                let end = rest.find(|c| {
                    braces = braces + usize::from(c == '{') - usize::from(c == '}');
                    braces == 0
                });
                builder.comment(&rest[..end.unwrap_or(rest.len())]);
                rest = end.map_or("", |end| &rest[end + 1..]);
                continue;
            }
            let (text, tail) = rest.split_at(rest.find(DELIMITERS).unwrap_or(rest.len()));
            builder.add_movetext(&text.replace('#', " "));
            rest = tail.get(1..).unwrap_or_default();
            match tail.chars().next() {
                Some('{') => braces = 1,
                Some(';') => builder.comment(std::mem::take(&mut rest)),
                Some('(') => {
                    builder.open();
                    builder.node = builder.tree.parent(builder.node).unwrap_or(NodeId::ROOT);
                    builder.await_move();
                }
                Some(')') => builder.close(),
                _ => {}
            }
        }
    }
    builder.finish()
}
