//! The file from which a table is opened again, with the same port and codes.

use std::fmt;
use std::num::NonZeroU8;

use super::roster::{Person, read_name};
use crate::session::Seat;
use crate::text::{FileError, Text, words};

const KIND: &str = "table";
const VERSION: u32 = 1;
pub const DEFAULT_PORT: u16 = 2222;
/// More than any game has seats.
const MAX_PEOPLE: usize = 16;
/// Stands for the seats of a host who only watches.
const NO_SEATS: &str = "-";

/// Where a table listens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address {
    pub port: u16,
    /// `None` for every interface.
    pub bind: Option<String>,
}

/// All of a table but its game and its chat.
#[derive(Default)]
pub struct SavedTable {
    /// The name of the game's file among the saved games.
    pub record: String,
    pub address: Address,
    pub allows_hints: bool,
    /// Whether the game is over and every guest has seen that.
    pub is_finished: bool,
    pub people: Vec<Person>,
}

impl SavedTable {
    /// An error quotes nothing, since the line may hold a code.
    pub fn parse(text: &Text) -> Result<Self, FileError> {
        let mut table = Self::default();
        for line in text.after_header(KIND, VERSION)?.filter(|line| !line.is_comment()) {
            let refuse = |expected| text.error(Some(line.number), format!("expected {expected}"));
            table.read_line(line.text).map_err(refuse)?;
        }
        let has_guest = table.people.iter().any(|person| person.code.is_some());
        if table.record.is_empty() || table.address.port == 0 || !has_guest {
            return Err(text.error(None, "expected a record, a port and at least one guest"));
        }
        Ok(table)
    }

    /// Whether it was opened on the full screen, and not by `gameboard serve`.
    pub fn has_host(&self) -> bool {
        self.people.iter().any(|person| person.code.is_none())
    }

    /// The error is what the line should have been.
    fn read_line(&mut self, line: &str) -> Result<(), &'static str> {
        let (key, value) = words::split_first(line);
        match key.to_lowercase().as_str() {
            "record" => value.clone_into(&mut self.record),
            "port" => self.address.port = value.parse().or(Err("a port up to 65535"))?,
            "bind" => self.address.bind = Some(value.to_owned()),
            "hints" => self.allows_hints = true,
            "finished" => self.is_finished = true,
            "host" => self.add(read_host(value).ok_or("\"host SEATS NAME\"")?)?,
            "guest" => self.add(read_guest(value).ok_or("\"guest SEAT CODE NAME\"")?)?,
            _ => return Err("record, port, bind, hints, finished, host or guest"),
        }
        Ok(())
    }

    fn add(&mut self, person: Person) -> Result<(), &'static str> {
        let mut taken = self.people.iter().flat_map(|other| &other.seats);
        if self.people.len() >= MAX_PEOPLE || taken.any(|seat| person.seats.contains(seat)) {
            return Err("a seat that nobody else has");
        }
        self.people.push(person);
        Ok(())
    }
}

fn read_seat(number: &str) -> Option<Seat> {
    Some(Seat::new(usize::from(number.parse::<NonZeroU8>().ok()?.get() - 1)))
}

fn read_host(line: &str) -> Option<Person> {
    let (seats, name) = words::split_first(line);
    let seats = seats.split(',').filter(|&seat| seat != NO_SEATS).take(MAX_PEOPLE).map(read_seat);
    Some(Person::host(read_name(name).ok()?, seats.collect::<Option<_>>()?))
}

fn read_guest(line: &str) -> Option<Person> {
    let (seat, rest) = words::split_first(line);
    let (code, name) = words::split_first(rest);
    Some(Person::guest(read_name(name).ok()?, code.parse().ok()?, read_seat(seat)?))
}

impl fmt::Display for SavedTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Address { port, bind } = &self.address;
        writeln!(f, "gameboard {KIND} {VERSION}\nrecord {}\nport {port}", self.record)?;
        if let Some(bind) = bind {
            writeln!(f, "bind {bind}")?;
        }
        for (is_set, word) in [(self.allows_hints, "hints"), (self.is_finished, "finished")] {
            if is_set {
                writeln!(f, "{word}")?;
            }
        }
        for Person { name, code, seats, .. } in &self.people {
            let numbers: Vec<_> = seats.iter().map(|seat| (seat.index() + 1).to_string()).collect();
            let seats = if seats.is_empty() { NO_SEATS.to_owned() } else { numbers.join(",") };
            let line = match code {
                Some(code) => format!("guest {seats} {code} {name}"),
                None => format!("host {seats} {name}"),
            };
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Source;

    const FIXTURE: &str = include_str!("../../tests/fixtures/table-1.txt");

    fn parse(text: &str) -> Result<SavedTable, FileError> {
        SavedTable::parse(Source::new("table", text.as_bytes().to_vec()).text().unwrap())
    }

    #[test]
    fn format_1_is_read_whole_however_it_was_saved() {
        let resaved =
            format!("\u{feff}{}", FIXTURE.replace("guest", " GUEST\t").replace('\n', "\r\n\r\n"));
        for text in [FIXTURE, &resaved] {
            assert_eq!(parse(text).unwrap().to_string(), FIXTURE);
        }
    }

    #[test]
    fn a_fault_is_named_without_quoting_a_code() {
        for (from, to, cause) in [
            ("guest 2", "guest 1", "a seat that nobody else has"),
            ("guest 2", "guest two", "guest SEAT CODE NAME"),
            ("port 2222", "", "a record, a port"),
        ] {
            let error = parse(&FIXTURE.replace(from, to)).err().unwrap().to_string();
            assert!(error.contains(cause) && !error.contains("abcd"), "{error}");
        }
    }
}
