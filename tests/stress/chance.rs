//! Seeded chance for the stress tests, and the damage that it does to sound input.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub type Dice = Xoshiro256PlusPlus;

/// Values that parsers get wrong.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "0", "-1", "1", "9", "64", "255", "256", "65536", "4294967296", "9223372036854775807",
    "18446744073709551615", "99999999999999999999999", "1e308", "NaN", "inf", "", " ", ",", "\"",
    "[", "]", "(;", ";)", "=", "|", "#", "\n", "\r", "\t", "\0", "\u{1b}[2J", "é", "日本", "İ",
    "\u{301}", "\u{feff}", "pass", "all",
];

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |value| value.parse().unwrap())
}

/// `usual`, times `GAMEBOARD_STRESS` if that is set.
pub fn rounds(usual: u64) -> u64 {
    usual * setting("GAMEBOARD_STRESS", 1)
}

/// The same on every run, unless `GAMEBOARD_STRESS_SEED` is set.
pub fn dice() -> Dice {
    Dice::seed_from_u64(setting("GAMEBOARD_STRESS_SEED", 1))
}

/// `sound` with a few changes to its bytes, words or lines.
pub fn mutate(sound: &[u8], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    for _ in 0..*[1, 1, 1, 2, 3, 8].choose(dice).unwrap() {
        let mut stretch = |is_edge: fn(&u8) -> bool| {
            let at = dice.random_range(0..=bytes.len());
            let start = bytes[..at].iter().rposition(is_edge).map_or(0, |edge| edge + 1);
            start..bytes[at..].iter().position(is_edge).map_or(bytes.len(), |edge| at + edge)
        };
        let [word, other_word] = [(); 2].map(|()| stretch(|byte| !byte.is_ascii_alphanumeric()));
        let [line, other_line] = [(); 2].map(|()| stretch(|&byte| byte == b'\n'));
        let at = dice.random_range(word.start..=word.end);
        let awkward = AWKWARD.choose(dice).unwrap().as_bytes().to_vec();
        let (place, new) = match dice.random_range(0..12) {
            0..3 => (word, awkward),
            3..5 => (word, bytes[other_word].to_vec()),
            5 => (at..at, awkward),
            6 => (at..(at + 1).min(bytes.len()), vec![dice.random()]),
            7 => (line, Vec::new()),
            8 => (line, bytes[other_line].to_vec()),
            9 => (line.start..line.start, [&bytes[other_line], b"\n"].concat()),
            10 => (at..at, bytes[word].repeat(dice.random_range(1..60))),
            _ => (at..bytes.len(), Vec::new()),
        };
        bytes.splice(place, new);
    }
    bytes
}
