//! The results of a tournament, counted as they come and laid out as tables.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::lineup::{DRAW, Entrant};
use super::{GameResult, Tournament};
use crate::text::{Note, Tone, clean, words};

/// With more games on a map than this, the table gives totals.
const MAX_LISTED_GAMES: u64 = 10;

/// Who won; `None` for a draw.
type Winner = Option<Entrant>;

pub struct Standings<'a> {
    tournament: &'a Tournament,
    /// Each entrant, once, and then the draw.
    winners: Vec<Winner>,
    /// For each map, how often each of them won.
    counts: Vec<Vec<u64>>,
    /// For each map, the winner of each finished game, if they are few enough to list.
    listed: Vec<Vec<Option<Winner>>>,
    turns: u64,
    forfeits: u64,
}

impl<'a> Standings<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        let Tournament { maps, lineup, games, .. } = tournament;
        let players = &lineup.seats;
        let first_seats =
            (0..players.len()).filter(|&seat| !players[..seat].contains(&players[seat]));
        let winners: Vec<_> = first_seats.map(|seat| Some(players[seat])).chain([None]).collect();
        let listed = if *games <= MAX_LISTED_GAMES { *games as usize } else { 0 };
        Self {
            tournament,
            counts: vec![vec![0; winners.len()]; maps.len()],
            listed: vec![vec![None; listed]; maps.len()],
            winners,
            turns: 0,
            forfeits: 0,
        }
    }

    pub fn add(&mut self, outcome: &GameResult) {
        for (count, &winner) in self.counts[outcome.map].iter_mut().zip(&self.winners) {
            *count += u64::from(winner == outcome.winner);
        }
        if let Some(cell) = self.listed[outcome.map].get_mut(outcome.game as usize) {
            *cell = Some(outcome.winner);
        }
        self.turns += u64::from(outcome.turns);
        self.forfeits += u64::from(outcome.is_forfeit);
    }

    /// The fullest table that fits in `columns`, if any does, and then the win rates.
    pub fn report(&self, columns: usize) -> Vec<Note> {
        let (played, planned) = (self.counts.iter().flatten().sum::<u64>(), self.tournament.len());
        let games = words::count(planned, "game", "games");
        let mut notes = Vec::new();
        if played < planned {
            notes.push(Note::new(Tone::Warning, format!("Stopped after {played} of {games}.")));
        }
        if played == 0 {
            return notes;
        }
        let fits = |table: &Vec<Note>| table.iter().all(|row| row.text.width() <= columns);
        let table = self.by_game().into_iter().chain([self.by_map()]).find(fits);
        notes.extend(table.unwrap_or_else(|| self.in_words()));
        notes.push(Note::new(Tone::Plain, ""));
        notes.extend(self.rates(played));
        if self.forfeits > 0 {
            let games = words::count(self.forfeits, "game was", "games were");
            notes.push(Note::new(Tone::Warning, format!("{games} won by forfeit.")));
        }
        let (turns, seed) = (self.turns as f64 / played as f64, self.tournament.seed);
        notes.push(Note::new(Tone::Muted, format!("{turns:.1} turns a game. Seed {seed}.")));
        notes
    }

    fn by_game(&self) -> Option<Vec<Note>> {
        let games = self.listed.first().map(Vec::len).filter(|&games| games > 0)?;
        let rows = self.listed.iter().map(|row| {
            row.iter().map(|cell| cell.map_or("-", |winner| self.word(winner)).to_owned())
        });
        Some(table(self.beside_maps((1..=games).map(|game| format!("Game {game}")), rows), false))
    }

    fn by_map(&self) -> Vec<Note> {
        let head = self.winners.iter().map(|&winner| self.word(winner).to_owned());
        let rows = self.counts.iter().map(|row| row.iter().map(u64::to_string));
        table(self.beside_maps(head, rows), true)
    }

    /// The totals of each map as a line that can wrap.
    fn in_words(&self) -> Vec<Note> {
        let lines = self.map_names().zip(&self.counts).map(|(name, counts)| {
            let counts = self.winners.iter().zip(counts);
            let counts: Vec<_> =
                counts.map(|(&winner, count)| format!("{} {count}", self.word(winner))).collect();
            Note::new(Tone::Plain, format!("{name}: {}", counts.join(", ")))
        });
        lines.collect()
    }

    fn rates(&self, played: u64) -> Vec<Note> {
        let rows = self.winners.iter().enumerate().map(|(column, &winner)| {
            let count: u64 = self.counts.iter().map(|row| row[column]).sum();
            let seats =
                self.tournament.lineup.seats.iter().filter(|&&player| Some(player) == winner);
            let name = match seats.count() {
                0 | 1 => self.word(winner).to_owned(),
                seats => format!("{} ({seats} seats)", self.word(winner)),
            };
            vec![name, count.to_string(), format!("{:.1}%", 100.0 * count as f64 / played as f64)]
        });
        let head = ["Winner", "Games", "Rate"].map(str::to_owned).into();
        table([head].into_iter().chain(rows).collect(), true)
    }

    fn beside_maps(
        &self,
        head: impl Iterator<Item = String>,
        rows: impl Iterator<Item = impl Iterator<Item = String>>,
    ) -> Vec<Vec<String>> {
        let head = ["Map".to_owned()].into_iter().chain(head).collect();
        let rows =
            self.map_names().zip(rows).map(|(name, row)| [name].into_iter().chain(row).collect());
        [head].into_iter().chain(rows).collect()
    }

    fn map_names(&self) -> impl Iterator<Item = String> {
        self.tournament.maps.iter().map(|(name, _)| {
            let stem = Path::new(name).file_stem().and_then(|stem| stem.to_str());
            clean(stem.unwrap_or(name)).into_owned()
        })
    }

    fn word(&self, winner: Winner) -> &str {
        winner.map_or(DRAW, |entrant| self.tournament.lineup.name(entrant))
    }
}

/// Lines up rows of equal length, of which the first is the head.
fn table(rows: Vec<Vec<String>>, holds_numbers: bool) -> Vec<Note> {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    let lines = rows.iter().enumerate().map(|(place, row)| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let gap = " ".repeat(widths[column] - cell.width());
            if holds_numbers && column > 0 { gap + cell } else { format!("{cell}{gap}") }
        });
        let tone = if place == 0 { Tone::Heading } else { Tone::Plain };
        Note::new(tone, cells.collect::<Vec<_>>().join("  ").trim_end())
    });
    lines.collect()
}
