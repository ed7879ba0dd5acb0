//! A table in use: its game, its people, the chat and the open proposal.

use std::cell::Ref;
use std::collections::VecDeque;
use std::time::Instant;

use super::game::{AnyGame, Departure, SeatState, TableHooks};
use super::roster::{Person, Roster};
use crate::screen::Context;
use crate::session::{Record, Revision, Seat};
use crate::ssh::Code;
use crate::text::{FileError, Note, Tone};

/// Older lines of the chat are forgotten.
const MAX_LINES: usize = 200;

/// Something that happens once everyone has agreed to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    Takeback,
    Rematch,
}

pub(super) struct Vote {
    pub proposal: Proposal,
    /// The first of them proposed it.
    pub agreed: Vec<usize>,
    /// Any move ends the vote.
    pub revision: Revision,
}

/// Differs whenever anything that the table shows does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Version(Revision, usize);

/// People are known by their place in the roster.
pub struct Table {
    pub(super) game: Box<dyn AnyGame>,
    pub(super) roster: Roster,
    pub(super) chat: VecDeque<Note>,
    /// How many lines the chat has ever had.
    pub(super) lines: usize,
    /// For each person, how many of them call for that person's attention.
    pub(super) messages: Vec<usize>,
    pub(super) vote: Option<Vote>,
}

impl Table {
    pub fn open(
        hooks: &TableHooks,
        record: Record,
        people: Vec<Person>,
        allows_hints: bool,
        cx: &mut Context,
    ) -> Result<Self, FileError> {
        let (file, messages) = (record.origin().to_owned(), vec![0; people.len()]);
        let roster = Roster::new(people, allows_hints);
        let game = (hooks.open)(record, &roster, cx)?;
        let count = game.seats().len();
        if roster.people().iter().flat_map(|one| &one.seats).any(|seat| seat.index() >= count) {
            return Err(FileError::new(&file, None, "its table has a seat that this game lacks"));
        }
        Ok(Self { game, roster, chat: VecDeque::new(), lines: 0, messages, vote: None })
    }

    pub fn record(&self) -> Ref<'_, Record> {
        self.game.record()
    }

    pub fn version(&self) -> Version {
        Version(self.record().revision(), self.lines)
    }

    pub fn people(&self) -> Vec<Person> {
        self.roster.people().clone()
    }

    pub fn allows_hints(&self) -> bool {
        self.roster.allows_hints()
    }

    /// What the game calls a seat.
    pub fn label(&self, seat: Seat) -> String {
        self.game.seats().into_iter().nth(seat.index()).map(|seat| seat.label).unwrap_or_default()
    }

    /// How the game ended, if it has.
    pub fn result(&self) -> Option<String> {
        self.game.result()
    }

    /// Whether the game is over, and every guest who played it out has seen that and left.
    pub fn is_finished(&self) -> bool {
        let people = self.roster.people();
        let mut guests = people.iter().enumerate().filter(|(_, person)| person.code.is_some());
        self.result().is_some()
            && guests.all(|(id, one)| !one.is_present && (one.has_seen_end || !self.plays(id)))
    }

    /// The guest whose code this is.
    pub fn find(&self, code: &Code) -> Option<usize> {
        self.roster.people().iter().position(|one| one.code.is_some_and(|own| own.matches(code)))
    }

    pub fn set_present(&mut self, person: usize, is_present: bool) {
        self.note_who_sees_end();
        self.roster.people_mut()[person].is_present = is_present;
        self.announce(person, if is_present { "is here." } else { "has left." });
    }

    /// Carries out what everyone has agreed to, and makes the moves that are due.
    pub fn update(&mut self, cx: &mut Context) {
        self.count_votes(cx);
        for note in self.game.update(cx) {
            self.post(note);
        }
        self.drop_stale_vote();
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.game.deadline()
    }

    pub(super) fn seats_of(&self, person: usize) -> Vec<Seat> {
        self.roster.people()[person].seats.clone()
    }

    pub(super) fn has_seat_that(&self, person: usize, test: fn(SeatState) -> bool) -> bool {
        let seats = self.game.seats();
        let own = self.seats_of(person);
        own.iter().any(|seat| seats.get(seat.index()).is_some_and(|seat| test(seat.state)))
    }

    pub(super) fn plays(&self, person: usize) -> bool {
        self.has_seat_that(person, |state| state != SeatState::Computer)
    }

    /// The moves to undo for the latest move of any seat of this person.
    pub(super) fn takeback(&self, person: usize) -> Option<usize> {
        self.seats_of(person).into_iter().filter_map(|seat| self.game.takeback(seat)).min()
    }

    pub(super) fn agree(&mut self, person: usize, proposal: Proposal) {
        self.drop_stale_vote();
        if let Some(vote) = &mut self.vote {
            vote.agreed.push(person);
            return self.announce(person, "agrees.");
        }
        let revision = self.record().revision();
        self.vote = Some(Vote { proposal, agreed: vec![person], revision });
        self.call_attention(person);
        match proposal {
            Proposal::Takeback => self.announce(person, "asks to take a move back."),
            Proposal::Rematch => self.announce(person, "asks for a rematch."),
        }
    }

    pub(super) fn depart(&mut self, seat: Seat, how: Departure) {
        if let Some(person) = self.roster.person_in(seat)
            && self.game.depart(seat, how)
        {
            self.call_attention(person);
            match how {
                Departure::Resignation => self.announce(person, "resigns."),
                Departure::Handover => self.announce(person, "is replaced by the computer."),
            }
        }
    }

    pub(super) fn announce(&mut self, person: usize, what: &str) {
        self.post(Note::new(Tone::Muted, format!("{} {what}", self.roster.name_of(person))));
    }

    pub(super) fn post(&mut self, note: Note) {
        if self.chat.len() == MAX_LINES {
            self.chat.pop_front();
        }
        self.chat.push_back(note);
        self.lines += 1;
    }

    /// Marks the tab, or rings the terminal, of everyone but `speaker`.
    pub(super) fn call_attention(&mut self, speaker: usize) {
        for (person, messages) in self.messages.iter_mut().enumerate() {
            *messages += usize::from(person != speaker);
        }
    }

    fn note_who_sees_end(&self) {
        let is_over = self.result().is_some();
        for person in self.roster.people_mut().iter_mut() {
            person.has_seen_end |= is_over && person.is_present;
        }
    }

    fn drop_stale_vote(&mut self) {
        let revision = self.record().revision();
        self.vote.take_if(|vote| vote.revision != revision);
    }

    fn count_votes(&mut self, cx: &mut Context) {
        self.drop_stale_vote();
        let Some(Vote { proposal, agreed, .. }) = &self.vote else { return };
        if (0..self.messages.len()).any(|person| self.plays(person) && !agreed.contains(&person)) {
            return;
        }
        let (proposal, asker) = (*proposal, agreed[0]);
        self.vote = None;
        match proposal {
            Proposal::Takeback => {
                self.game.undo(self.takeback(asker).unwrap_or(0));
                self.announce(asker, "takes a move back.");
            }
            Proposal::Rematch => self.start_rematch(cx),
        }
    }

    fn start_rematch(&mut self, cx: &mut Context) {
        let count = self.game.seats().len();
        for person in self.roster.people_mut().iter_mut() {
            person.has_seen_end = false;
            for seat in &mut person.seats {
                *seat = Seat::new((seat.index() + count - 1) % count);
            }
        }
        self.game.start_rematch(&self.roster, cx);
        self.post(Note::new(Tone::Muted, "A new game begins, with the seats turned round."));
    }
}
