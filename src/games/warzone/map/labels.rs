//! Short labels that stand for territories on the map and in commands.
//!
//! Records hold labels, so the label of a territory must never change.

use foldhash::{HashMap, HashMapExt};

const LENGTH: usize = 3;
/// No serial label of a file within the size limit is longer.
const MAX_LENGTH: usize = 6;
/// How many letters of a long name are tried in a label.
const MAX_LETTERS: usize = 7;
/// On a larger map nearly every contraction is taken, so none is tried.
const MAX_CONTRACTED: usize = 5000;

/// A label for each name, which must be in lower-case ASCII.
///
/// Typing a label never meant another territory before: it is not another's name, nor the start
/// of just one other name.
pub fn choose(names: &[String]) -> Vec<String> {
    let mut claims = Claims::of(names);
    // Everyone's first choice comes before anyone's second.
    let first_choices: Vec<_> = (names.iter().enumerate())
        .map(|(index, name)| natural(name).filter(|label| claims.take(label, index)))
        .collect();
    let tried = if names.len() <= MAX_CONTRACTED { MAX_LETTERS } else { 1 };
    let mut serials = HashMap::new();
    let labels = first_choices.into_iter().zip(names).enumerate().map(|(index, (label, name))| {
        let letters: Vec<_> =
            name.chars().filter(char::is_ascii_alphanumeric).take(tried).collect();
        let initial = letters.first().unwrap_or(&'x').to_ascii_uppercase();
        let serial = serials.entry(initial).or_insert(0);
        let numbered = std::iter::repeat_with(|| {
            *serial += 1;
            format!("{initial}{}", base_36(*serial))
        });
        let mut others = contractions(initial, &letters).chain(numbered);
        label.or_else(|| others.find(|label| claims.take(label, index))).unwrap_or_default()
    });
    labels.collect()
}

/// `Ala` for Alaska, `NAf` for North Africa, `NSW` for New South Wales, `T08` for Territory08.
fn natural(name: &str) -> Option<String> {
    let name = name.replace('\'', "");
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let joined = words.concat();
    let stem = joined.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &joined[stem.len()..];
    let start = |word: &str, length: usize| {
        let (initial, rest) = word[..length.min(word.len())].split_at(length.min(1));
        initial.to_ascii_uppercase() + rest
    };
    Some(match words[..] {
        [] => return None,
        _ if (1..=LENGTH).contains(&digits.len()) && !stem.is_empty() => {
            start(stem, LENGTH - digits.len()) + digits
        }
        [word] | ["the", word] => start(word, LENGTH),
        [first, last] | [first, "of" | "the" | "and" | "de", last] => {
            start(first, 1) + &start(last, LENGTH - 1)
        }
        [first, second, .., last] => [first, second, last].map(|word| start(word, 1)).concat(),
    })
}

/// The initial with each pair of later letters.
fn contractions(initial: char, letters: &[char]) -> impl Iterator<Item = String> {
    let end = letters.len();
    let pairs =
        (1..end).flat_map(move |second| (second + 1..end).map(move |third| (second, third)));
    pairs.map(move |(second, third)| String::from_iter([initial, letters[second], letters[third]]))
}

fn base_36(number: u32) -> String {
    let higher = if number >= 36 { base_36(number / 36) } else { String::new() };
    higher.chars().chain(char::from_digit(number % 36, 36)).collect()
}

/// What each short text means so far.
struct Claims(HashMap<[u8; MAX_LENGTH], Claim>);

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    /// The start of one name.
    Start(usize),
    /// The start of several, and so free to be given a meaning.
    Ambiguous,
    /// One whole name.
    Name(usize),
    Taken,
}

impl Claims {
    fn of(names: &[String]) -> Self {
        let mut claims = HashMap::with_capacity(2 * names.len());
        for (index, name) in names.iter().enumerate() {
            for length in 1..=name.len().min(MAX_LENGTH) {
                let whole = length == name.len();
                let claim = if whole { Claim::Name(index) } else { Claim::Start(index) };
                let held = claims.entry(packed(&name[..length])).or_insert(claim);
                *held = match (*held, whole) {
                    (held, _) if held == claim => held,
                    (Claim::Name(_) | Claim::Taken, true) => Claim::Taken,
                    (Claim::Name(_) | Claim::Taken, false) => *held,
                    (_, true) => claim,
                    (_, false) => Claim::Ambiguous,
                };
            }
        }
        Self(claims)
    }

    /// Gives `label` to territory `index`, unless it means another.
    fn take(&mut self, label: &str, index: usize) -> bool {
        let claim = self.0.entry(packed(label)).or_insert(Claim::Ambiguous);
        let free = [Claim::Ambiguous, Claim::Start(index), Claim::Name(index)].contains(claim);
        if free {
            *claim = Claim::Taken;
        }
        free
    }
}

fn packed(text: &str) -> [u8; MAX_LENGTH] {
    std::array::from_fn(|at| text.as_bytes().get(at).map_or(0, u8::to_ascii_lowercase))
}
