//! Numbers of things, in words.

use crate::games::warzone::rules::Armies;
use crate::text::words;

pub fn armies(number: Armies) -> String {
    words::count(number, "army", "armies")
}

pub fn territories(number: usize) -> String {
    words::count(number, "territory", "territories")
}
