//! The rules as text, in both directions: a named set, and `OPTION=VALUE` words that change it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::option_table::{OPTIONS, OptionSpec};
use crate::games::warzone::rules::Rules;
use crate::text::{excerpt, words};

pub const RULES_FLAG: &str = "--rules";

pub const RULE_SETS: [(&str, Rules); 4] = [
    ("course", Rules::COURSE),
    ("standard", Rules::STANDARD),
    ("strategic", Rules::STRATEGIC),
    ("warlight", Rules::WARLIGHT),
];

/// Why some text does not describe [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseRulesError(#[from] Fault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error(
        "\"{}\" is not a set of rules; expected one of {}, or OPTION=VALUE.{}",
        excerpt(.0),
        Vec::from_iter(set_names()).join(", "),
        words::did_you_mean(.0, set_names())
    )]
    UnknownSet(String),
    #[error("{RULES_FLAG} needs one of {}.", Vec::from_iter(set_names()).join(", "))]
    MissingSet,
    #[error("Both {0} and {1} are named; expected one set of rules.")]
    TwoSets(&'static str, &'static str),
    #[error(
        "\"{}\" is not an option; expected one of {}.{}",
        excerpt(.0),
        Vec::from_iter(option_names()).join(", "),
        words::did_you_mean(.0, option_names())
    )]
    UnknownOption(String),
    #[error("{option} needs a value, as in {option}={example}; expected {expected}.")]
    MissingValue { option: &'static str, example: String, expected: String },
    #[error("\"{}\" is no value for {option}; expected {expected}.{advice}", excerpt(.typed))]
    BadValue { option: &'static str, typed: String, expected: String, advice: String },
}

fn set_names() -> impl Iterator<Item = &'static str> {
    RULE_SETS.into_iter().map(|(name, _)| name)
}

fn option_names() -> impl Iterator<Item = &'static str> {
    OPTIONS.iter().map(|option| option.name)
}

pub fn find_set(word: &str) -> Option<(&'static str, Rules)> {
    RULE_SETS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(word))
}

/// Whether a word is meant as an option, where it could also be the path of a map.
pub fn is_option(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, value)| {
        let is_path = value.contains(['.', '/', '\\']) || !name.chars().all(char::is_alphabetic);
        OptionSpec::find(name).is_some() || !is_path
    })
}

impl OptionSpec {
    pub fn find(name: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    /// As in `luck=16%`.
    pub fn spell(&self, rules: &Rules) -> String {
        format!("{}={}", self.name, (self.write)(rules))
    }

    /// The values that it takes, in words.
    fn expected(&self) -> String {
        let range = |range: &RangeInclusive<u32>| {
            format!("a whole number from {} to {}", range.start(), range.end())
        };
        let mut values = Vec::from_iter(self.words.iter().map(|&word| word.to_owned()));
        values.extend(self.numbers.as_ref().map(range));
        values.extend(self.other_values.map(str::to_owned));
        match values.pop() {
            Some(last) if !values.is_empty() => format!("{} or {last}", values.join(", ")),
            only => only.unwrap_or_default(),
        }
    }

    fn set(&self, rules: &mut Rules, typed: &str) -> Result<(), Fault> {
        let (option, value) = (self.name, typed.to_lowercase());
        if value.is_empty() {
            let example = (self.write)(&Rules::STANDARD);
            return Err(Fault::MissingValue { option, example, expected: self.expected() });
        }
        let digits = if option == "luck" { value.strip_suffix('%') } else { None };
        let number = digits.unwrap_or(&value).parse().ok();
        let number = number.filter(|n| self.numbers.as_ref().is_some_and(|all| all.contains(n)));
        (self.read)(rules, &value, number).ok_or_else(|| {
            let unknown = value.split(',').find(|item| !self.words.contains(item));
            let advice = words::did_you_mean(unknown.unwrap_or(""), self.words.iter().copied());
            Fault::BadValue { option, typed: typed.to_owned(), expected: self.expected(), advice }
        })
    }
}

impl Rules {
    /// These rules, or the set that `text` names, with the options that it gives.
    pub(crate) fn changed_by(self, text: &str) -> Result<Self, ParseRulesError> {
        let text = close_up(text);
        let (mut set, mut settings) = (None, Vec::new());
        let mut words = text.split_whitespace();
        while let Some(word) = words.next() {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            let set_name = match OptionSpec::find(name) {
                Some(option) => {
                    settings.push((option, value.trim_end_matches(',')));
                    continue;
                }
                None if word.eq_ignore_ascii_case(RULES_FLAG) => {
                    words.next().ok_or(Fault::MissingSet)?
                }
                None if name.eq_ignore_ascii_case(RULES_FLAG) => value,
                None if name == word => word.trim_end_matches(','),
                None => return Err(Fault::UnknownOption(name.to_owned()).into()),
            };
            let named = find_set(set_name).ok_or_else(|| Fault::UnknownSet(set_name.to_owned()))?;
            if let Some((earlier, _)) = set.replace(named).filter(|earlier| *earlier != named) {
                return Err(Fault::TwoSets(earlier, named.0).into());
            }
        }
        let mut rules = set.map_or(self, |(_, rules)| rules);
        for (option, value) in settings {
            option.set(&mut rules, value)?;
        }
        Ok(rules)
    }

    /// The named set that is most like these rules, and the options that differ from it.
    pub(crate) fn nearest_set(&self) -> (&'static str, Vec<String>) {
        let sets = RULE_SETS.map(|(name, set)| {
            let differing = OPTIONS.iter().filter(|it| (it.write)(self) != (it.write)(&set));
            (name, Vec::from_iter(differing.map(|option| option.spell(self))))
        });
        sets.into_iter().min_by_key(|(_, changes)| changes.len()).expect("there are named sets")
    }
}

/// Drops the spaces round each `=`, and those inside a list of cards.
fn close_up(text: &str) -> String {
    let text = Vec::from_iter(text.split('=').map(str::trim)).join("=");
    let mut closed = String::new();
    for word in text.split_whitespace() {
        let continues_list = closed.ends_with(',') && !word.contains('=');
        if !continues_list && !word.starts_with([',', '%']) {
            closed.push(' ');
        }
        closed.push_str(word);
    }
    closed
}

/// Reads a named set and options, as in `standard fog=light`. Without a set, it is `course`.
impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, ParseRulesError> {
        Self::COURSE.changed_by(text)
    }
}

/// The nearest named set and the options that differ from it; with `{:#}`, every option and no set.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let options = Vec::from_iter(OPTIONS.iter().map(|option| option.spell(self)));
            return f.write_str(&options.join(" "));
        }
        let (set, changes) = self.nearest_set();
        f.write_str(set)?;
        changes.iter().try_for_each(|change| write!(f, " {change}"))
    }
}
