//! One person's access to a table: what they can see of it, and do at it.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::game::{Departure, SeatState};
use super::roster::{NameError, read_name};
use super::state::{Proposal, Table};
use crate::screen::{Attention, BoundScreen, Context, GameScreen};
use crate::session::Seat;
use crate::text::{Note, Tone, clean};

pub(super) const MAX_REMARK_CHARACTERS: usize = 240;

/// A remark was not sent.
#[derive(Debug, thiserror::Error)]
#[error("A message has at most {MAX_REMARK_CHARACTERS} characters.")]
pub struct LongRemark;

/// The host or a guest, at a table.
#[derive(Clone)]
pub struct Member {
    table: Rc<RefCell<Table>>,
    pub(super) person: usize,
}

impl Member {
    pub fn new(table: &Rc<RefCell<Table>>, person: usize) -> Self {
        Self { table: Rc::clone(table), person }
    }

    pub(super) fn table(&self) -> Ref<'_, Table> {
        self.table.borrow()
    }

    /// The game's own screen, from this person's seats.
    pub fn screen(&self, cx: &mut Context) -> BoundScreen {
        let table = self.table();
        table.game.screen(&table.seats_of(self.person), cx)
    }

    /// Whether `screen` shows the table's game. After a rematch it no longer does.
    pub fn is_shown_by(&self, screen: &dyn GameScreen) -> bool {
        screen.record().revision().game == self.table().record().revision().game
    }

    /// How the game ended, if it has.
    pub fn result(&self) -> Option<String> {
        self.table().result()
    }

    pub fn attention(&self) -> Attention {
        let table = self.table();
        let is_your_turn = table.has_seat_that(self.person, |state| state == SeatState::ToMove);
        Attention { is_your_turn, messages: table.messages[self.person] }
    }

    pub fn name(&self) -> String {
        self.table().roster.name_of(self.person)
    }

    pub fn has_name(&self) -> bool {
        !self.table().roster.people()[self.person].name.is_empty()
    }

    /// Nothing typed keeps the name that is shown now.
    pub fn rename(&self, typed: &str) -> Result<(), NameError> {
        let (old, typed) = (self.name(), read_name(typed)?);
        let new = if typed.is_empty() { old.clone() } else { typed };
        let mut table = self.table.borrow_mut();
        let mut others = (0..table.messages.len()).filter(|&other| other != self.person);
        if others.any(|other| table.roster.name_of(other).to_lowercase() == new.to_lowercase()) {
            return Err(NameError::Taken);
        }
        if new != old {
            table.announce(self.person, &format!("is now called {new}."));
        }
        table.roster.people_mut()[self.person].name = new;
        Ok(())
    }

    pub fn say(&self, typed: &str) -> Result<(), LongRemark> {
        if typed.chars().count() > MAX_REMARK_CHARACTERS {
            return Err(LongRemark);
        }
        let remark = clean(typed).split_whitespace().collect::<Vec<_>>().join(" ");
        if !remark.is_empty() {
            let note = Note::new(Tone::Plain, format!("{}: {remark}", self.name()));
            let mut table = self.table.borrow_mut();
            table.post(note);
            table.call_attention(self.person);
        }
        Ok(())
    }

    /// What someone else has proposed, and this person has yet to answer.
    pub fn question(&self) -> Option<Proposal> {
        let table = self.table();
        let vote = table.vote.as_ref().filter(|vote| !vote.agreed.contains(&self.person))?;
        let is_open = vote.revision == table.record().revision();
        (is_open && table.plays(self.person)).then_some(vote.proposal)
    }

    pub fn can_propose(&self, proposal: Proposal) -> bool {
        let table = self.table();
        let is_possible = || match proposal {
            Proposal::Takeback => table.takeback(self.person).is_some(),
            Proposal::Rematch => table.result().is_some(),
        };
        table.vote.is_none() && table.plays(self.person) && is_possible()
    }

    /// Proposes it, or agrees if someone else has.
    pub fn agree(&self, proposal: Proposal) {
        if self.question() == Some(proposal) || self.can_propose(proposal) {
            self.table.borrow_mut().agree(self.person, proposal);
        }
    }

    pub fn decline(&self) {
        if self.question().is_some() {
            let mut table = self.table.borrow_mut();
            table.vote = None;
            table.announce(self.person, "says no.");
            table.call_attention(self.person);
        }
    }

    /// A seat of this person's that can resign: `preferred`, or else the one to move, or else any.
    pub fn seat_to_resign(&self, preferred: Option<Seat>) -> Option<Seat> {
        let (mut own, seats) = (self.table().seats_of(self.person), self.table().game.seats());
        own.sort_by_key(|seat| {
            seats.get(seat.index()).is_none_or(|seat| seat.state != SeatState::ToMove)
        });
        preferred.into_iter().chain(own).find(|&seat| self.can_resign(seat))
    }

    fn can_resign(&self, seat: Seat) -> bool {
        let table = self.table();
        table.roster.person_in(seat) == Some(self.person)
            && table.game.can_depart(seat, Departure::Resignation)
    }

    pub fn resign(&self, seat: Seat) {
        if self.can_resign(seat) {
            self.table.borrow_mut().depart(seat, Departure::Resignation);
        }
    }

    /// Only the host can, and only for a guest who is away.
    pub(super) fn can_hand_over(&self, seat: Seat) -> bool {
        let table = self.table();
        let is_host = table.roster.people()[self.person].code.is_none();
        is_host && table.roster.is_away(seat) && table.game.can_depart(seat, Departure::Handover)
    }

    pub fn hand_over(&self, seat: Seat) {
        if self.can_hand_over(seat) {
            self.table.borrow_mut().depart(seat, Departure::Handover);
        }
    }
}
