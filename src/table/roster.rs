//! The people at a table, and what a game's screen may know of them.

use std::cell::{Ref, RefCell, RefMut};
use std::io;
use std::rc::Rc;

use crate::session::Seat;
use crate::ssh::Code;
use crate::text::clean;
use crate::ui::width;

const MAX_NAME_COLUMNS: u16 = 12;
/// Combining marks take no column, so they have a limit of their own.
const MAX_NAME_BYTES: usize = 64;

/// The host or a guest.
#[derive(Clone)]
pub struct Person {
    /// Empty until they have chosen one.
    pub name: String,
    /// The host has none.
    pub code: Option<Code>,
    /// A guest has one. The host has those of everyone at that keyboard.
    pub seats: Vec<Seat>,
    pub is_present: bool,
    pub has_seen_end: bool,
}

/// Why a name is refused.
#[derive(Debug, thiserror::Error)]
pub enum NameError {
    #[error("A name has at most {MAX_NAME_COLUMNS} characters.")]
    TooLong,
    #[error("Someone at this table has that name.")]
    Taken,
}

impl Person {
    pub fn host(name: String, seats: Vec<Seat>) -> Self {
        Self { name, code: None, seats, is_present: true, has_seen_end: false }
    }

    pub fn guest(name: String, code: Code, seat: Seat) -> Self {
        Self { code: Some(code), is_present: false, ..Self::host(name, vec![seat]) }
    }

    /// A guest with a new code.
    pub fn invite(seat: Seat) -> io::Result<Self> {
        Ok(Self::guest(String::new(), Code::generate()?, seat))
    }
}

/// A name as typed, made safe to show.
pub(super) fn read_name(typed: &str) -> Result<String, NameError> {
    let name = clean(typed).split_whitespace().collect::<Vec<_>>().join(" ");
    let fits = width(&name) <= MAX_NAME_COLUMNS && name.len() <= MAX_NAME_BYTES;
    if fits { Ok(name) } else { Err(NameError::TooLong) }
}

/// Who sits where, as it stands now. A game can read names and presence from it, and no code.
#[derive(Clone)]
pub struct Roster {
    people: Rc<RefCell<Vec<Person>>>,
    allows_hints: bool,
}

impl Roster {
    pub(super) fn new(people: Vec<Person>, allows_hints: bool) -> Self {
        Self { people: Rc::new(RefCell::new(people)), allows_hints }
    }

    /// Whether hints and analysis are allowed, which is for everyone or nobody.
    pub fn allows_hints(&self) -> bool {
        self.allows_hints
    }

    /// The name of the person in `seat`; `None` if it is nobody's.
    pub fn name(&self, seat: Seat) -> Option<String> {
        self.person_in(seat).map(|person| self.name_of(person))
    }

    /// Whether `seat` is that of a guest who is not connected.
    pub fn is_away(&self, seat: Seat) -> bool {
        self.person_in(seat).is_some_and(|person| !self.people()[person].is_present)
    }

    pub(super) fn person_in(&self, seat: Seat) -> Option<usize> {
        self.people().iter().position(|person| person.seats.contains(&seat))
    }

    pub(super) fn name_of(&self, person: usize) -> String {
        let people = self.people();
        let guests = people[..=person].iter().filter(|person| person.code.is_some()).count();
        match &people[person] {
            Person { name, .. } if !name.is_empty() => name.clone(),
            Person { code: None, .. } => "Host".to_owned(),
            _ => format!("Guest {guests}"),
        }
    }

    pub(super) fn people(&self) -> Ref<'_, Vec<Person>> {
        self.people.borrow()
    }

    pub(super) fn people_mut(&self) -> RefMut<'_, Vec<Person>> {
        self.people.borrow_mut()
    }
}
