//! Names that differ from each other, and finding a territory by what someone typed.

use foldhash::{HashMap, HashSet};

use super::territory::{Territory, TerritoryId};
use crate::text::{clean, excerpt, words};

const MAX_CANDIDATES: usize = 8;

/// Why some text names no one territory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct LookupError {
    message: String,
    candidates: Vec<TerritoryId>,
}

impl LookupError {
    /// The territories that the text could mean: several if it is ambiguous, or else none.
    pub fn candidates(&self) -> &[TerritoryId] {
        &self.candidates
    }
}

/// An index of a map's names, for looking territories up.
#[derive(Clone, Debug)]
pub struct NameIndex {
    by_key: HashMap<String, TerritoryId>,
    plain_names: Vec<String>,
}

impl NameIndex {
    pub fn new(names: &[String]) -> Self {
        Self {
            by_key: names.iter().map(|name| key(name)).zip((0..).map(TerritoryId)).collect(),
            plain_names: names.iter().map(|name| plain(name)).collect(),
        }
    }

    /// Each name in lower-case ASCII.
    pub fn plain_names(&self) -> &[String] {
        &self.plain_names
    }

    pub fn find(&self, typed: &str, territories: &[Territory]) -> Result<TerritoryId, LookupError> {
        let typed = typed.trim();
        let unquoted =
            |&(open, close): &(char, char)| typed.strip_prefix(open)?.strip_suffix(close);
        let bare =
            [('"', '"'), ('\'', '\''), ('“', '”')].iter().find_map(unquoted).unwrap_or(typed);
        if let Some(&id) = [typed, bare].iter().find_map(|name| self.by_key.get(&key(name))) {
            return Ok(id);
        }
        let wanted = plain(bare);
        let tests: [&dyn Fn(usize) -> bool; 3] = [
            &|index| self.plain_names[index] == wanted,
            &|index| territories[index].label.eq_ignore_ascii_case(&wanted),
            &|index| self.plain_names[index].starts_with(&wanted),
        ];
        let ids = (0..territories.len() as u32).map(TerritoryId);
        let candidates: Vec<_> = (tests.iter().filter(|_| !wanted.is_empty()))
            .map(|test| ids.clone().filter(|id| test(id.index())).collect::<Vec<_>>())
            .find(|found| !found.is_empty())
            .unwrap_or_default();

        let bare = clean(bare);
        let shown = excerpt(&bare);
        let message = match candidates[..] {
            [only] => return Ok(only),
            [] if bare.is_empty() => "The name of a territory is missing.".to_owned(),
            [] => {
                let hint = words::did_you_mean(&shown, territories.iter().map(Territory::name));
                format!("There is no territory \"{shown}\".{hint}")
            }
            _ => {
                let named = candidates.iter().map(|id| &territories[id.index()]);
                let named = named.map(|each| format!("{} ({})", excerpt(&each.name), each.label));
                format!("\"{shown}\" could be {}.", list(named, MAX_CANDIDATES, "or"))
            }
        };
        Err(LookupError { message, candidates })
    }
}

/// The names in order, with `-2`, `-3` and so on after those that repeat an earlier one.
pub fn made_unique<'n>(names: impl Iterator<Item = &'n str> + Clone) -> Vec<String> {
    let keys: Vec<_> = names.clone().map(key).collect();
    let written: HashSet<&str> = keys.iter().map(String::as_str).collect();
    if written.len() == keys.len() {
        return names.map(str::to_owned).collect();
    }
    let mut copies = HashMap::default();
    let unique = names.zip(&keys).map(|(name, name_key)| {
        let copy = copies.entry(name_key).or_insert(0_usize);
        loop {
            *copy += 1;
            if *copy == 1 {
                return name.to_owned();
            }
            let numbered = format!("{}-{copy}", name.trim_end_matches(['_', ' ']));
            if !written.contains(key(&numbered).as_str()) {
                return numbered;
            }
        }
    });
    unique.collect()
}

/// `a, b or c`; past `most` items, `a, b or 7 more`.
pub fn list(items: impl ExactSizeIterator<Item = String>, most: usize, joint: &str) -> String {
    let left_out = items.len().saturating_sub(most);
    let mut shown: Vec<_> = items.take(most).collect();
    shown.extend((left_out > 0).then(|| format!("{left_out} more")));
    match shown.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {joint} {last}", others.join(", "))
        }
        _ => shown.concat(),
    }
}

/// What tells names apart: not letter case, nor the way that words are separated.
fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for word in name.split(|c: char| c == '_' || c.is_whitespace()).filter(|word| !word.is_empty())
    {
        key.extend([if key.is_empty() { "" } else { " " }, word]);
    }
    key.make_ascii_lowercase();
    if key.is_ascii() { key } else { key.to_lowercase() }
}

fn plain(name: &str) -> String {
    key(&deunicode::deunicode_with_tofu_cow(name, "?"))
}
