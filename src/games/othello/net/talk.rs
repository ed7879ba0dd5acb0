//! Chat between the players, which the game calls table talk.

use rand::seq::IndexedRandom;

use super::error::{CommandError, MAX_REMARK_CHARACTERS};

pub const TAUNTS: [&str; 24] = [
    "Lovely discs. I'll take them all.",
    "Keep that corner warm for me.",
    "Your discs look better in my colour.",
    "I have seen pancakes flip with more of a plan.",
    "Was that a move, or did your sleeve do it?",
    "Enjoy the lead. It is only a loan.",
    "I would pass too, in your position.",
    "Sixty-four squares, and you chose that one.",
    "Your discs have been asking me for a transfer.",
    "Take your time. The result will keep.",
    "Thank you for setting that up so neatly.",
    "Every disc has two sides, and both are on mine.",
    "I admire anyone who can play without a plan.",
    "That edge was a gift? You shouldn't have.",
    "I am running out of room for all these discs.",
    "Shall I count your discs? It won't take long.",
    "Bold. Not good, but bold.",
    "You build them, I flip them. Teamwork.",
    "The corners called. They would like to stay with me.",
    "There is a /hint command. Just mentioning it.",
    "I hope your discs don't get dizzy.",
    "A minute to learn, they say. Shall I wait?",
    "That move will look great in my highlights.",
    "Don't get attached to the middle.",
];

pub fn taunt() -> String {
    TAUNTS.choose(&mut rand::rng()).copied().unwrap_or_default().to_owned()
}

/// A remark without the runs of spaces that could push part of it to a line of its own.
pub fn remark(typed: &str) -> Result<String, CommandError> {
    match typed.split_whitespace().collect::<Vec<_>>().join(" ") {
        remark if remark.is_empty() => Err(CommandError::EmptyRemark),
        remark if remark.chars().count() > MAX_REMARK_CHARACTERS => Err(CommandError::LongRemark),
        remark => Ok(remark),
    }
}
