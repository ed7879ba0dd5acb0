//! A game with its variations and comments. It knows no rules, so its moves need not be legal.

use std::fmt::Write;

use crate::text::clean;

/// A longer comment is cut, so that it fits in a text field and on a line of a record.
const MAX_COMMENT_BYTES: usize = 1 << 16;

/// The position after one move of a [`MoveTree`]. It stays valid when its line is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(usize);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(0);

    /// Nodes are numbered from 0 in the order of their making.
    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(Clone, Debug)]
struct Node<M> {
    /// The node before and the move from it. Only the root has none.
    origin: Option<(NodeId, M)>,
    number: usize,
    /// The first continues the line, and the others are its variations.
    children: Vec<NodeId>,
    comment: String,
}

/// Lines of play from one position. No node has the same move twice.
#[derive(Clone, Debug)]
pub struct MoveTree<M>(Vec<Node<M>>);

impl<M> Default for MoveTree<M> {
    fn default() -> Self {
        Self(vec![Node { origin: None, number: 0, children: Vec::new(), comment: String::new() }])
    }
}

impl<M: Copy + PartialEq> MoveTree<M> {
    /// The node before `node`, and the move between them.
    pub fn origin(&self, node: NodeId) -> Option<(NodeId, M)> {
        self.0[node.0].origin
    }

    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        Some(self.origin(node)?.0)
    }

    /// How many moves lead to `node`.
    pub fn number(&self, node: NodeId) -> usize {
        self.0[node.0].number
    }

    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.0[node.0].children
    }

    /// The next node on the line of `node`.
    pub fn next(&self, node: NodeId) -> Option<NodeId> {
        self.children(node).first().copied()
    }

    pub fn child(&self, node: NodeId, played: M) -> Option<NodeId> {
        let mut children = self.children(node).iter().copied();
        children.find(|&child| self.origin(child) == Some((node, played)))
    }

    /// The nodes from the first move to `node`.
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = std::iter::successors(Some(node), |&at| self.parent(at)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The nodes from the first move, through `node`, to the end of its line.
    pub fn line(&self, node: NodeId) -> Vec<NodeId> {
        let mut line = self.path(node);
        line.extend(std::iter::successors(self.next(node), |&at| self.next(at)));
        line
    }

    pub fn moves(&self, nodes: &[NodeId]) -> Vec<M> {
        nodes.iter().filter_map(|&node| Some(self.origin(node)?.1)).collect()
    }

    pub fn is_on_main_line(&self, node: NodeId) -> bool {
        self.path(node)
            .into_iter()
            .all(|at| self.parent(at).and_then(|up| self.next(up)) == Some(at))
    }

    /// Every node, each before its children, starting with the root and the main line.
    pub fn preorder(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![NodeId::ROOT];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(self.children(node).iter().rev());
            Some(node)
        })
    }

    /// The node after `played`. If it is new, it becomes the last variation.
    pub fn add(&mut self, node: NodeId, played: M) -> NodeId {
        self.child(node, played).unwrap_or_else(|| {
            let child = NodeId(self.0.len());
            self.0.push(Node {
                origin: Some((node, played)),
                number: self.number(node) + 1,
                children: Vec::new(),
                comment: String::new(),
            });
            self.0[node.0].children.push(child);
            child
        })
    }

    /// Removes a move and all that follows it.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            self.0[parent.0].children.retain(|&child| child != node);
        }
    }

    /// Moves `node` to `place` among its parent's children, or as near as there are children.
    pub fn reorder(&mut self, node: NodeId, place: usize) {
        if let Some(parent) = self.parent(node) {
            self.remove(node);
            let children = &mut self.0[parent.0].children;
            children.insert(place.min(children.len()), node);
        }
    }

    pub fn comment(&self, node: NodeId) -> &str {
        &self.0[node.0].comment
    }

    pub fn set_comment(&mut self, node: NodeId, text: &str) {
        self.0[node.0].comment.clear();
        self.append_comment(node, text);
    }

    /// A comment is kept as one line, with single spaces between its words.
    pub fn append_comment(&mut self, node: NodeId, text: &str) {
        let comment = &mut self.0[node.0].comment;
        for word in clean(text).split_whitespace() {
            if comment.len() + word.len() >= MAX_COMMENT_BYTES {
                break;
            }
            comment.extend([if comment.is_empty() { "" } else { " " }, word]);
        }
    }

    /// Whether it holds more than a list of moves would.
    pub fn is_annotated(&self) -> bool {
        self.preorder().any(|node| self.children(node).len() > 1 || !self.comment(node).is_empty())
    }

    /// The tree as a record holds it: a line for each node in preorder, with the move's number,
    /// its name and its comment. A comment on the root is written as move `0 start`.
    pub fn write(&self, name: impl Fn(M) -> String) -> String {
        let mut text = String::new();
        for node in self.preorder() {
            let (number, comment) = (self.number(node), self.comment(node));
            let played = match self.origin(node) {
                Some((_, played)) => name(played),
                None if comment.is_empty() => continue,
                None => "start".to_owned(),
            };
            let gap = if comment.is_empty() { "" } else { " " };
            let _ = writeln!(text, "{number} {played}{gap}{comment}");
        }
        text
    }
}
