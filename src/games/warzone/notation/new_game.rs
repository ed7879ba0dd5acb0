//! The arguments of `new`, in both directions.

use std::fmt;

use super::options::{RULES_FLAG, find_set, is_option};
use super::syntax::{LENIENT, SyntaxError, map_or_default};
use crate::games::warzone::map::{self, Strictness};
use crate::games::warzone::players::Control;
use crate::games::warzone::rules::Rules;
use crate::text::words;

/// The arguments of `new`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub map: String,
    pub strictness: Strictness,
    pub players: Vec<NewPlayer>,
    pub rules: Rules,
}

/// `[NAME:]STRATEGY`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewPlayer {
    /// `None` for a default name.
    pub name: Option<String>,
    pub control: Control,
}

impl From<Control> for NewPlayer {
    fn from(control: Control) -> Self {
        Self { name: None, control }
    }
}

impl NewGame {
    /// Options change `rules`, unless a set is named. The players are read from the end, as a path
    /// may hold spaces.
    pub(super) fn parse(arguments: &str, rules: Rules) -> Result<Self, SyntaxError> {
        let (others, mut rule_words) = take_rule_words(arguments);
        let (mut rest, mut strictness, mut players) = (others.trim(), Strictness::Strict, vec![]);
        while !rest.is_empty() {
            let (before, last) = split_last(rest);
            let (name, strategy) = match last.rsplit_once(':') {
                Some((name, strategy)) => (Some(name.trim_matches('"').trim()), strategy),
                None => (None, last),
            };
            let follows_map = map::bundled_names().contains(&before);
            let is_typo = words::nearest(strategy, Control::all().map(Control::name)).is_some();
            match strategy.parse::<Control>() {
                Ok(control) => players.push(NewPlayer { name: name.map(str::to_owned), control }),
                Err(_) if last.eq_ignore_ascii_case(LENIENT) => strictness = Strictness::Lenient,
                Err(_) if follows_map && find_set(last).is_some() => rule_words.push(last),
                Err(error) if follows_map || is_typo && last != rest => return Err(error.into()),
                Err(error) if is_typo && name.is_some() => return Err(error.into()),
                Err(_) => break,
            }
            rest = before;
        }
        if players.iter().all(|player| player.control != Control::Human) {
            players.push(Control::Human.into());
        }
        players.reverse();
        let rules = rules.changed_by(&rule_words.join(" "))?;
        Ok(Self { map: map_or_default(rest), strictness, players, rules })
    }
}

/// The arguments without `--rules SET` and the options, and those words.
fn take_rule_words(arguments: &str) -> (String, Vec<&str>) {
    let (mut others, mut rule_words) = (Vec::new(), Vec::new());
    let (mut is_quoted, mut continues) = (false, false);
    for word in arguments.split(' ') {
        let name = word.split('=').next().unwrap_or(word);
        if !is_quoted && (continues || name.eq_ignore_ascii_case(RULES_FLAG) || is_option(word)) {
            rule_words.push(word);
            continues =
                word.is_empty() || word.eq_ignore_ascii_case(RULES_FLAG) || word.ends_with(',');
        } else {
            others.push(word);
            is_quoted ^= word.matches('"').count() % 2 == 1;
        }
    }
    (others.join(" "), rule_words)
}

/// Cuts off the last word, of which a quoted name is a part even if it has spaces.
fn split_last(text: &str) -> (&str, &str) {
    let start = text.rfind(' ').map_or(0, |space| space + 1);
    let closing_quote = text[start..].rfind("\":").map(|at| start + at);
    let opening_quote = closing_quote.and_then(|end| text[..end].rfind('"'));
    let (before, last) = text.split_at(opening_quote.unwrap_or(start));
    (before.trim_end(), last)
}

impl fmt::Display for NewGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.map)?;
        if self.strictness == Strictness::Lenient {
            write!(f, " {LENIENT}")?;
        }
        for NewPlayer { name, control } in &self.players {
            match name {
                Some(name) if name.chars().all(char::is_alphanumeric) => write!(f, " {name}:")?,
                Some(name) => write!(f, " \"{name}\":")?,
                None => f.write_str(" ")?,
            }
            f.write_str(control.name())?;
        }
        write!(f, " {RULES_FLAG} {}", self.rules)
    }
}
