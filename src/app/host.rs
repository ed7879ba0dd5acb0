//! Runs a table: its server, its guests and its files. The full screen and `serve` both use this.

mod files;
mod guest;

use std::cell::RefCell;
use std::collections::HashMap;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::plugin::GameEntry;
use crate::screen::{Appearance, Context};
use crate::session::Record;
use crate::ssh::{Arrival, HostKey, Server, ServerError};
use crate::table::{
    Address, Hosting, Invitations, Member, Person, SavedTable, Table, TableHooks, Version,
};
use crate::text::FileError;
use files::TableFiles;
pub use files::{FoundTable, saved_tables};
use guest::Guest;

/// The longest that a guest's frame gives way to the keys of others.
const MAX_POSTPONEMENT: Duration = Duration::from_millis(30);

/// Why a table is not open.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("{0} cannot be played at a table.")]
    NoTables(&'static str),
    #[error("Another copy of gameboard is hosting that table.")]
    InUse,
    #[error("The system gave no random numbers for the codes: {0}.")]
    Random(#[from] io::Error),
    #[error(transparent)]
    Server(#[from] ServerError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// An open table. Dropping it sends the guests away, and leaves it saved.
pub struct Host {
    /// Before the server, which sends their last words when it is dropped.
    guests: Vec<Guest>,
    server: Server,
    bind: Option<String>,
    entry: &'static GameEntry,
    table: Rc<RefCell<Table>>,
    files: TableFiles,
    /// What each guest who has left had chosen in the options.
    appearances: HashMap<usize, Appearance>,
    /// The table as it was last saved.
    saved: Option<Version>,
    /// Since when some guests' frames have given way to the keys of others.
    postponed_since: Option<Instant>,
}

impl Host {
    pub fn open(
        entry: &'static GameEntry,
        hosting: Hosting,
        cx: &mut Context,
    ) -> Result<Self, HostError> {
        let Hosting { plan, host_name, address, allows_hints } = hosting;
        let host = host_name.map(|name| Ok(Person::host(name, plan.host_seats)));
        let guests = plan.guest_seats.into_iter().map(Person::invite);
        let people = host.into_iter().chain(guests).collect::<io::Result<_>>()?;
        let saved = SavedTable { address, allows_hints, people, ..SavedTable::default() };
        let files = TableFiles::new(&cx.store, entry.id, hooks(entry)?.save_delay);
        let mut host = Self::start(entry, plan.record, saved, files, cx)?;
        files::remove_finished(&cx.store, entry.id);
        host.save(cx);
        Ok(host)
    }

    /// Opens a saved table again, with the same codes.
    pub fn resume(
        entry: &'static GameEntry,
        found: FoundTable,
        cx: &mut Context,
    ) -> Result<Self, HostError> {
        let mut files = TableFiles::new(&cx.store, entry.id, hooks(entry)?.save_delay);
        let record = files.resume(&found)?.ok_or(HostError::InUse)?;
        Self::start(entry, record, found.table, files, cx)
    }

    fn start(
        entry: &'static GameEntry,
        record: Record,
        saved: SavedTable,
        files: TableFiles,
        cx: &mut Context,
    ) -> Result<Self, HostError> {
        let SavedTable { address: Address { port, bind }, allows_hints, people, .. } = saved;
        let codes = people.iter().filter_map(|person| person.code).collect();
        let table = Table::open(&hooks(entry)?, record, people, allows_hints, cx)?;
        let key = cx.store.host_key(HostKey::generate()?, |text| text.parse().ok())?;
        Ok(Self {
            guests: Vec::new(),
            server: Server::start(port, bind.as_deref(), &key, codes, cx.waker.clone())?,
            bind,
            entry,
            table: Rc::new(RefCell::new(table)),
            files,
            appearances: HashMap::new(),
            saved: None,
            postponed_since: None,
        })
    }

    pub fn table(&self) -> std::cell::Ref<'_, Table> {
        self.table.borrow()
    }

    /// The person at this machine, if there is one.
    pub fn member(&self) -> Option<Member> {
        let person = self.table().people().iter().position(|person| person.code.is_none())?;
        Some(Member::new(&self.table, person))
    }

    pub fn invitations(&self) -> Invitations {
        let Server { port, addresses, fingerprint, .. } = &self.server;
        Invitations { port: *port, addresses: addresses.clone(), fingerprint: fingerprint.clone() }
    }

    /// Takes the guests' input, makes the moves that are due, saves, and only then shows them.
    pub fn update(&mut self, cx: &mut Context) {
        while let Some(arrival) = self.server.accept() {
            self.seat(arrival, cx);
        }
        for guest in &mut self.guests {
            guest.read_inputs(cx.now);
        }
        for mut guest in self.guests.extract_if(.., |guest| guest.has_left()) {
            self.table.borrow_mut().set_present(guest.person, false);
            self.appearances.insert(guest.person, guest.appearance());
        }
        // A rematch is about to take the place of the game.
        self.save(cx);
        self.table.borrow_mut().update(cx);
        self.save(cx);
        self.show_guests(cx.now);
    }

    /// Those who pressed a key come first. The others give way to a key that arrives meanwhile,
    /// whose wake-up brings the loop back here.
    fn show_guests(&mut self, now: Instant) {
        let version = self.table().version();
        let since = self.postponed_since.take().unwrap_or(now);
        self.guests.sort_by_key(|guest| !guest.awaits_answer());
        for index in 0..self.guests.len() {
            let can_wait = !self.guests[index].awaits_answer() && now < since + MAX_POSTPONEMENT;
            if can_wait && self.guests.iter().any(Guest::has_unread_inputs) {
                self.postponed_since = Some(since);
                return;
            }
            self.guests[index].show(version, now);
        }
    }

    /// When [`Host::update`] is next needed, if nothing wakes the loop.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let (table, guests) = (self.table(), self.guests.iter().filter_map(Guest::deadline));
        let has_changed = self.saved != Some(table.version());
        guests
            .chain(table.deadline())
            .chain(self.files.deadline())
            .chain(has_changed.then_some(now))
            .min()
    }

    /// Saves for the last time. The table can be resumed.
    pub fn suspend(mut self, cx: &mut Context) -> Result<(), FileError> {
        for mut guest in std::mem::take(&mut self.guests) {
            guest.send_away("The host has stopped. The same command rejoins once it is back.");
            self.table.borrow_mut().set_present(guest.person, false);
        }
        self.save(cx);
        self.files.close(&self.table.borrow().record())
    }

    /// Ends the table for good. Its game stays among the saved games.
    pub fn close(mut self, cx: &mut Context) -> Result<(), FileError> {
        for guest in &mut self.guests {
            guest.set_farewell("The host has closed the table.");
        }
        self.save(cx);
        self.files.remove_table()?;
        self.files.close(&self.table.borrow().record())
    }

    /// Gives a guest their seat, which an earlier connection loses.
    pub fn seat(&mut self, Arrival { code, link }: Arrival, cx: &mut Context) {
        let Some(person) = self.table().find(&code) else { return };
        if let Some(mut earlier) = self.guests.extract_if(.., |guest| guest.person == person).next()
        {
            earlier
                .set_farewell("Your code was used from another terminal, which now has the seat.");
            self.appearances.insert(person, earlier.appearance());
        } else {
            self.table.borrow_mut().set_present(person, true);
        }
        let (member, appearance) =
            (Member::new(&self.table, person), self.appearances.get(&person));
        self.guests.push(Guest::new(self.entry, person, member, link, appearance, cx));
    }

    fn save(&mut self, cx: &mut Context) {
        let table = self.table.borrow();
        let mut outcome = self.files.save_record(&table.record(), cx.now);
        if self.saved.replace(table.version()) != Some(table.version()) || self.files.is_behind() {
            outcome = outcome.and(self.files.save_table(SavedTable {
                record: String::new(),
                address: Address { port: self.server.port, bind: self.bind.clone() },
                allows_hints: table.allows_hints(),
                is_finished: table.is_finished(),
                people: table.people(),
            }));
        }
        if let Err(problem) = outcome {
            cx.report_unsaved(&problem);
        }
    }
}

fn hooks(entry: &GameEntry) -> Result<TableHooks, HostError> {
    entry.table_hooks.ok_or(HostError::NoTables(entry.title))
}
