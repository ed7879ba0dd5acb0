//! Who played a game, where and when.

use crate::games::othello::Color;
use crate::text::clean;

/// Longer values are cut, so that each fits on a line of a record.
const MAX_CHARACTERS: usize = 200;

/// The players, the event and the date. What is not known is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Details {
    players: [String; 2],
    event: String,
    date: String,
}

fn one_line(value: &str) -> String {
    let start: String = value.trim().chars().take(MAX_CHARACTERS).collect();
    clean(&start).trim().to_owned()
}

/// Files write `?` or `????.??.??` for what they do not know.
fn is_placeholder(value: &str) -> bool {
    value.chars().all(|c| "?.- ".contains(c))
}

impl Details {
    pub fn player(&self, color: Color) -> &str {
        &self.players[color as usize]
    }

    pub fn event(&self) -> &str {
        &self.event
    }

    pub fn date(&self) -> &str {
        &self.date
    }

    pub fn set_player(&mut self, color: Color, name: &str) {
        self.players[color as usize] = one_line(name);
    }

    pub fn set_event(&mut self, event: &str) {
        if !is_placeholder(event) {
            self.event = one_line(event);
        }
    }

    pub fn set_date(&mut self, date: &str) {
        if !is_placeholder(date) {
            self.date = one_line(date);
        }
    }

    /// Sets the field that a tag or a label names. Returns whether it names one.
    pub fn set(&mut self, key: &str, value: &str) -> bool {
        match key.trim().to_lowercase().as_str() {
            "black" => self.set_player(Color::Black, value),
            "white" => self.set_player(Color::White, value),
            "event" | "tournament" => self.set_event(value),
            "date" => self.set_date(value),
            _ => return false,
        }
        true
    }

    /// Takes from `other` what is not known here.
    pub fn fill_from(&mut self, other: &Self) {
        let own = self.players.iter_mut().chain([&mut self.event, &mut self.date]);
        for (own, other) in own.zip(other.players.iter().chain([&other.event, &other.date])) {
            if own.is_empty() {
                own.clone_from(other);
            }
        }
    }

    /// The player's name, if it says more than the colour does.
    pub fn real_name(&self, color: Color) -> Option<&str> {
        Some(self.player(color))
            .filter(|name| !is_placeholder(name) && Color::from_name(name) != Some(color))
    }

    /// `Paris Open, 1990`.
    pub fn event_and_date(&self) -> Option<String> {
        join([self.event(), self.date()])
    }

    /// `Kim - Lou, Paris Open, 1990`.
    pub fn title(&self) -> Option<String> {
        let has_players = self.players.iter().any(|name| !name.is_empty());
        let players = if has_players { self.players.join(" - ") } else { String::new() };
        join([&players, self.event(), self.date()])
    }
}

fn join<const N: usize>(parts: [&str; N]) -> Option<String> {
    let known: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    (!known.is_empty()).then(|| known.join(", "))
}
