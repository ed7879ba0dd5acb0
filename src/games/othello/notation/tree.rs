//! The syntax that SGF and GGF share: `(;KEY[value]...)` for each game.

use super::{Fault, ParsedGame, ParsedGames, SyntaxError, Warning};
use crate::text::excerpt;

/// How far to look for the bracket that closes a GGF comment with brackets in it.
const MAX_COMMENT_BYTES: usize = 4096;

/// Reads the properties of one game, as SGF or as GGF.
type Interpret = fn(&Tree<'_>) -> ParsedGame;

/// A part of a game in SGF, on whichever line.
#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    /// The `;` that starts a node.
    Node,
    Property(&'a str, &'a str),
}

/// One game.
#[derive(Default)]
pub struct Tree<'a> {
    /// Everything after the first `(;`, unless it is GGF.
    pub tokens: Vec<Token<'a>>,
    /// The keys and values of the main line in order. A key with several values is repeated.
    pub properties: Vec<(&'a str, &'a str)>,
    /// Whether a property follows a second `;`, which in GGF only ends the game.
    has_nodes: bool,
    has_variations: bool,
    fault: Option<Fault>,
}

impl<'a> Tree<'a> {
    pub fn get(&self, key: &str) -> Option<&'a str> {
        let found = self.properties.iter().find(|(found, _)| found.eq_ignore_ascii_case(key));
        found.map(|(_, value)| value.trim())
    }

    pub fn is_sgf(&self) -> bool {
        let is_numbered = self.get("GM").is_some_and(|game| game.parse::<u32>().is_ok());
        let has_sgf_key = ["FF", "SZ", "AB"].into_iter().any(|key| self.get(key).is_some());
        self.get("BO").is_none() && (is_numbered || has_sgf_key || self.has_nodes)
    }

    fn into_game(self, interpret: Interpret) -> ParsedGame {
        let mut parsed = interpret(&self);
        parsed.fault = parsed.fault.or(self.fault);
        if self.has_variations {
            parsed.warn(Warning::Variations);
        }
        parsed
    }
}

/// What follows `KEY[`, with the key.
fn split_key(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    Some((key, rest.trim_start().strip_prefix('[')?))
}

/// What follows the `(;` that `text` starts with.
fn after_opening(text: &str) -> Option<&str> {
    Some(text.strip_prefix('(')?.trim_start().strip_prefix(';')?.trim_start())
}

/// Where the next game starts. Its first key tells it from a smiley.
fn find_game(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let node = after_opening(&text[at..]).map(|rest| rest.trim_start_matches(';'));
        node.and_then(split_key).is_some_and(|(key, _)| (1..=2).contains(&key.len()))
    })
}

pub fn read(text: &str, interpret: Interpret) -> Option<ParsedGames<'_>> {
    let (before, mut rest) = text.split_at(find_game(text)?);
    let mut line = 1 + before.matches('\n').count();
    let mut before = Some(before);
    Some(Box::new(std::iter::from_fn(move || {
        let (tree, after) = read_tree(after_opening(rest)?);
        let (between, next) = after.split_at(find_game(after).unwrap_or(after.len()));
        let mut parsed = ParsedGame { line: Some(line), ..tree.into_game(interpret) };
        if parsed.fault.is_none() {
            for line in before.into_iter().chain([between]).flat_map(str::lines) {
                parsed.pass_over(line);
            }
        }
        before = None;
        line += rest[..rest.len() - next.len()].matches('\n').count();
        rest = next;
        Some(parsed)
    })))
}

/// Reads from just after `(;` to the matching `)`, and returns the text after that.
fn read_tree(mut text: &str) -> (Tree<'_>, &str) {
    let mut tree = Tree::default();
    let mut depth = 1_usize;
    let mut key = "";
    let mut is_main_line = true;
    let mut is_first_node = true;
    let mut is_ggf = false;
    let cause = loop {
        text = text.trim_start();
        if let Some((found, rest)) = split_key(text) {
            if !found.is_empty() {
                key = found;
            }
            let Some((value, rest)) = split_value(key, rest, is_ggf) else { break None };
            is_ggf |= key.eq_ignore_ascii_case("GM") && value.starts_with(char::is_alphabetic);
            if !is_ggf {
                tree.tokens.push(Token::Property(key, value));
            }
            if is_main_line {
                tree.properties.push((key, value));
                tree.has_nodes |= !is_first_node;
            }
            text = rest;
            continue;
        }
        match text.chars().next() {
            Some(';') => {
                is_first_node = false;
                tree.tokens.push(Token::Node);
            }
            Some('(') if starts_game(text) || is_ggf && !tree.has_nodes => break None,
            Some('(') => {
                depth += 1;
                tree.tokens.push(Token::Open);
                tree.has_variations |= !is_main_line;
            }
            Some(')') if depth == 1 => return (tree, &text[1..]),
            Some(')') => {
                depth -= 1;
                tree.tokens.push(Token::Close);
                is_main_line = false;
            }
            _ if !text.lines().next().is_some_and(|line| line.contains([']', ')'])) => break None,
            _ => break text.split_whitespace().next(),
        }
        text = &text[1..];
    };
    tree.fault = Some(match cause {
        Some(word) => Fault::unexpected(format!("\"{}\"", excerpt(word)), "KEY[value]"),
        None => Fault::AtNextMove(SyntaxError::MissingEnd(if is_ggf { ";)" } else { ")" })),
    });
    (tree, text)
}

/// Whether `text` starts with a key that only the top of a game has.
fn starts_game(text: &str) -> bool {
    after_opening(text).and_then(split_key).is_some_and(|(key, _)| ["GM", "FF"].contains(&key))
}

/// A value, and the text after its `]`. SGF escapes a bracket in a value; GGF has no escapes.
fn split_value<'a>(key: &str, text: &'a str, is_ggf: bool) -> Option<(&'a str, &'a str)> {
    let is_comment = ["C", "CO"].contains(&key);
    let nested = (is_ggf && is_comment).then(|| closing(text, MAX_COMMENT_BYTES, true, true));
    let end = nested.flatten().or_else(|| closing(text, usize::MAX, !is_ggf, false))?;
    Some((&text[..end], &text[end + 1..]))
}

/// Where the value ends, unless another game starts first.
fn closing(text: &str, limit: usize, has_escapes: bool, can_nest: bool) -> Option<usize> {
    let mut depth = 0_usize;
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().take(limit) {
        match byte {
            _ if is_escaped => {}
            b'[' if can_nest => depth += 1,
            b']' if depth == 0 => return Some(at),
            b']' => depth -= 1,
            b'(' if starts_game(&text[at..]) => return None,
            _ => {}
        }
        is_escaped = has_escapes && !is_escaped && byte == b'\\';
    }
    None
}
