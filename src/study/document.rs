//! A study: a tree of legal moves, the node on the board, and the edits that can be undone.

use std::collections::VecDeque;

use crate::review::{Comparison, Reviewable, ReviewedMove};
use crate::session::{MoveTree, NodeId, Record, Replay, Script, Scriptable};
use crate::text::{FileError, excerpt, words};

/// The most moves in one study, which is written whole at every change.
pub const MAX_MOVES: usize = 10_000;
const MAX_UNDOS: usize = 50;

/// Why a move, or a line of a record's study, is left out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    #[error("move {number}, \"{}\", is not legal", excerpt(.name))]
    Illegal { number: usize, name: String },
    #[error("found \"{}\"; expected the number of a move that can follow, and the move", excerpt(.0))]
    Unreadable(String),
    #[error("a study holds {MAX_MOVES} moves at most")]
    Full,
}

/// What is known of a node besides its move.
struct Annotation<G: Reviewable> {
    position: G,
    /// `None` at the root.
    review: Option<ReviewedMove<G>>,
}

/// How to take back one action.
struct Undo<M> {
    /// The tree before an edit. A move has none, since taking it back keeps its line.
    tree: Option<MoveTree<M>>,
    /// The moves to the position that was on the board.
    path: Vec<M>,
}

pub struct Study<G: Reviewable> {
    tree: MoveTree<G::Move>,
    /// By the index of the node.
    annotations: Vec<Annotation<G>>,
    cursor: NodeId,
    move_count: usize,
    undos: VecDeque<Undo<G::Move>>,
    /// Goes up whenever the tree changes.
    revision: u64,
}

impl<G: Reviewable + Scriptable> Study<G> {
    /// The moves of `game` as the main line, with the cursor at the start.
    pub fn of(game: &G) -> Self {
        let mut study = Self {
            tree: MoveTree::default(),
            annotations: vec![Annotation { position: G::start(game.study_setup()), review: None }],
            cursor: NodeId::ROOT,
            move_count: 0,
            undos: VecDeque::new(),
            revision: 0,
        };
        let moves = game.history().1;
        moves.into_iter().try_fold(NodeId::ROOT, |node, played| study.add(node, played).ok());
        study
    }

    /// The study in a script, the game at the end of its main line, and the first thing that had
    /// to be left out.
    pub fn load(script: &Script) -> Result<(Self, G, Option<FileError>), FileError> {
        let mut replay = Replay::<G>::new(script.clone(), 0)?;
        let refused = replay.play_on().err();
        let game = replay.session().game().clone();
        let mut study = Self::of(&game);
        let mut node = NodeId::ROOT;
        for step in (0..script.steps.len()).filter_map(|index| script.steps.get(index)) {
            match step.command().strip_prefix('#') {
                Some(comment) => study.tree.append_comment(node, comment),
                None => node = study.tree.next(node).unwrap_or(node),
            }
        }
        let left_out = study.read_lines(script.study.as_deref().unwrap_or_default()).map(|cause| {
            FileError::new(&script.file, None, format!("a variation is left out: {cause}"))
        });
        Ok((study, game, refused.or(left_out)))
    }

    /// Adds what [`MoveTree::write`] wrote, as far as it is sound, and returns the first fault.
    fn read_lines(&mut self, text: &str) -> Option<LineError> {
        let mut path = vec![NodeId::ROOT];
        let mut first_fault = None;
        for line in text.lines() {
            match self.read_line(line, &mut path) {
                Ok(()) => {}
                Err(LineError::Full) => return Some(LineError::Full),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        first_fault
    }

    /// `path` holds the latest node of each number. It ends before a fault, so that the moves
    /// after one are left out too.
    fn read_line(&mut self, line: &str, path: &mut Vec<NodeId>) -> Result<(), LineError> {
        let (number, rest) = words::split_first(line);
        let (name, comment) = words::split_first(rest);
        let number =
            number.trim_end_matches('.').parse().ok().filter(|&number| number <= path.len());
        let number = number.ok_or_else(|| LineError::Unreadable(line.to_owned()))?;
        if number > 0 {
            path.truncate(number);
            let before = self.position_at(path[number - 1]);
            let mut legal = before.legal_moves().into_iter();
            let played = legal.find(|&legal| before.move_name(legal).eq_ignore_ascii_case(name));
            let played =
                played.ok_or_else(|| LineError::Illegal { number, name: name.to_owned() })?;
            path.push(self.add(path[number - 1], played)?);
        }
        self.tree.append_comment(path[number], comment);
        Ok(())
    }

    pub fn record(&self) -> Record {
        let start = self.position_at(NodeId::ROOT);
        let name = |played| start.move_name(played);
        let main_line = self.tree.moves(&self.tree.line(NodeId::ROOT)).into_iter().map(name);
        Record::of_study(G::ID, &start.study_setup().to_string(), main_line, self.tree.write(name))
    }

    pub fn tree(&self) -> &MoveTree<G::Move> {
        &self.tree
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn cursor(&self) -> NodeId {
        self.cursor
    }

    /// The position on the board.
    pub fn position(&self) -> &G {
        self.position_at(self.cursor)
    }

    pub fn position_at(&self, node: NodeId) -> &G {
        &self.annotations[node.index()].position
    }

    /// The move that leads to `node`.
    pub fn review(&self, node: NodeId) -> Option<&ReviewedMove<G>> {
        self.annotations[node.index()].review.as_ref()
    }

    pub fn set_comparison(&mut self, node: NodeId, comparison: Comparison<G::Move>) {
        if let Some(review) = &mut self.annotations[node.index()].review {
            review.comparison = Some(comparison);
        }
    }

    /// The moves of the line that the cursor is on, from the first to the last.
    pub fn line(&self) -> Vec<NodeId> {
        self.tree.line(self.cursor)
    }

    pub fn go_to(&mut self, node: NodeId) {
        self.cursor = node;
    }

    /// Goes to the position after so many moves of this line, or to its end.
    pub fn go_to_move(&mut self, number: usize) {
        self.cursor = self.line().into_iter().take(number).next_back().unwrap_or(NodeId::ROOT);
    }

    /// The moves among which the line last had a choice, or has one next, and the one it takes.
    pub fn nearest_branch(&self) -> Option<(&[NodeId], NodeId)> {
        let behind = self.tree.path(self.cursor).into_iter().rev();
        let mut candidates = behind.take(1).chain(self.tree.next(self.cursor));
        let branch = |node| {
            let siblings = self.tree.children(self.tree.parent(node)?);
            (siblings.len() > 1).then_some((siblings, node))
        };
        candidates
            .find_map(branch)
            .or_else(|| self.tree.path(self.cursor).into_iter().rev().find_map(branch))
    }

    fn add(&mut self, node: NodeId, played: G::Move) -> Result<NodeId, LineError> {
        if let Some(known) = self.tree.child(node, played) {
            return Ok(known);
        } else if self.move_count >= MAX_MOVES {
            return Err(LineError::Full);
        }
        let before = self.position_at(node).clone();
        let position = before.with_move(played).ok_or_else(|| LineError::Illegal {
            number: self.tree.number(node) + 1,
            name: before.move_name(played),
        })?;
        let review = Some(ReviewedMove { before, played, comparison: None });
        self.annotations.push(Annotation { position, review });
        self.move_count += 1;
        self.revision += 1;
        Ok(self.tree.add(node, played))
    }

    /// Makes a move on the board. One that is new here starts a variation.
    pub fn play(&mut self, played: G::Move) -> Result<(), LineError> {
        let node = self.add(self.cursor, played)?;
        self.remember(None);
        self.cursor = node;
        Ok(())
    }

    /// Makes the cursor's line the main line.
    pub fn promote(&mut self) {
        self.begin_edit();
        for node in self.tree.path(self.cursor) {
            self.tree.reorder(node, 0);
        }
    }

    /// Deletes the move at the cursor with all that follows it, and returns how many moves went.
    pub fn delete(&mut self) -> usize {
        let Some(parent) = self.tree.parent(self.cursor) else { return 0 };
        self.begin_edit();
        self.tree.remove(self.cursor);
        self.cursor = parent;
        let left = self.tree.preorder().count() - 1;
        std::mem::replace(&mut self.move_count, left) - left
    }

    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        if self.tree.comment(node) != text {
            self.begin_edit();
            self.tree.set_comment(node, text);
        }
    }

    fn begin_edit(&mut self) {
        self.remember(Some(self.tree.clone()));
        self.revision += 1;
    }

    fn remember(&mut self, tree: Option<MoveTree<G::Move>>) {
        if self.undos.len() == MAX_UNDOS {
            // Moves are forgotten first, as the arrows take them back just as well.
            let oldest_move = self.undos.iter().position(|undo| undo.tree.is_none());
            self.undos.remove(oldest_move.unwrap_or(0));
        }
        self.undos.push_back(Undo { tree, path: self.tree.moves(&self.tree.path(self.cursor)) });
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    /// Takes back the last move, deletion, promotion or comment. It never removes a line.
    pub fn undo(&mut self) {
        let Some(Undo { tree, path }) = self.undos.pop_back() else { return };
        if let Some(earlier) = tree {
            self.restore(&earlier);
        }
        let mut moves = path.into_iter();
        let found = moves.try_fold(NodeId::ROOT, |node, played| self.tree.child(node, played));
        self.cursor = found.unwrap_or(self.cursor);
    }

    /// Brings back the lines of `earlier`, in their order and with their comments.
    fn restore(&mut self, earlier: &MoveTree<G::Move>) {
        self.revision += 1;
        let mut waiting = vec![(NodeId::ROOT, NodeId::ROOT)];
        while let Some((old, new)) = waiting.pop() {
            self.tree.set_comment(new, earlier.comment(old));
            let children = earlier.children(old);
            for (place, (&child, played)) in
                children.iter().zip(earlier.moves(children)).enumerate()
            {
                if let Ok(restored) = self.add(new, played) {
                    self.tree.reorder(restored, place);
                    waiting.push((child, restored));
                }
            }
        }
    }
}
