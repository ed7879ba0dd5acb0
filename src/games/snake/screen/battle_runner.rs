//! A battle as one keyboard plays it: whose keys steer which snake, the names and the sounds.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use super::referee::Referee;
use super::{sounds, steering};
use crate::games::snake::battle::{
    Battle, BattleCommand, BattleEvent, MAX_AT_KEYBOARD, Player, snake_name,
};
use crate::games::snake::rules::arena::{Incident, RoundResult};
use crate::games::snake::rules::{Cell, Direction};
use crate::runtime::{Key, Sound};
use crate::screen::Context;
use crate::session::{Seat, Session, SessionHandle, Update};

/// What two people at one keyboard are called.
const KEY_NAMES: [&str; MAX_AT_KEYBOARD] = ["WASD", "Arrows"];
pub const YOU: &str = "You";

pub struct BattleRunner {
    pub session: SessionHandle<Battle>,
    /// At a table, every screen has the same one.
    pub referee: Rc<RefCell<Referee>>,
    /// The people at this keyboard.
    pub seats: Vec<Seat>,
}

impl BattleRunner {
    /// A battle without a table. In one that began at a table, the computer takes over from those
    /// for whom there are no keys.
    pub fn new(session: Session<Battle>, cx: &mut Context) -> Self {
        let session = SessionHandle::new(session);
        let mut seats = Vec::from_iter(session.view().people());
        for seat in seats.split_off(seats.len().min(MAX_AT_KEYBOARD)) {
            // Refused only when the battle is over.
            let _ = session.join(seat).play(&BattleCommand::HandOver);
        }
        let referee = Referee::new(session.share(), None, cx.seed());
        Self { session, referee: Rc::new(RefCell::new(referee)), seats }
    }

    pub fn at_table(session: SessionHandle<Battle>, referee: Rc<RefCell<Referee>>) -> Self {
        Self { seats: session.seats().unwrap_or_default().to_vec(), session, referee }
    }

    pub fn is_at_table(&self) -> bool {
        self.referee.borrow().roster.is_some()
    }

    pub fn is_over(&self) -> bool {
        self.session.is_finished()
    }

    pub fn is_moving(&self) -> bool {
        !self.referee.borrow().is_waiting()
    }

    /// Whether the battle waits for a key from here.
    pub fn awaits_start(&self) -> bool {
        let is_awaited =
            || self.referee.borrow().awaited().iter().any(|it| self.seats.contains(it));
        !self.is_moving() && !self.is_over() && (!self.is_at_table() || is_awaited())
    }

    /// What the snake of someone at this keyboard is called here.
    pub fn own_name(&self, index: usize) -> Option<&'static str> {
        let place = self.seats.iter().position(|seat| seat.index() == index)?;
        let is_person = self.session.view().entrants[index].player == Player::Person;
        let name = if self.seats.len() == 1 { YOU } else { KEY_NAMES.get(place)? };
        is_person.then_some(name)
    }

    pub fn name(&self, index: usize) -> String {
        let guest = || self.referee.borrow().roster.as_ref()?.name(Seat::new(index));
        match self.session.view().entrants[index].player {
            Player::Computer(skill) => skill.name()[..1].to_uppercase() + &skill.name()[1..],
            Player::Person => {
                let name = self.own_name(index).map(str::to_owned).or_else(guest);
                name.unwrap_or_else(|| snake_name(index))
            }
        }
    }

    pub fn start(&self, cx: &Context) {
        self.referee.borrow_mut().ready(&self.seats, cx.now);
    }

    pub fn press(&self, key: Key, cx: &Context) {
        let seat =
            if steering::WASD.contains(&key) { self.seats.first() } else { self.seats.last() };
        self.steer(seat.copied(), |_, _| steering::direction_of(key), cx);
    }

    /// `turn` gets the head and the way that it will be heading. What starts the countdown turns
    /// nothing.
    pub fn steer(
        &self,
        seat: Option<Seat>,
        turn: impl FnOnce(Cell, Direction) -> Option<Direction>,
        cx: &Context,
    ) {
        let Some(seat) = seat.filter(|_| self.is_moving()) else { return self.start(cx) };
        let head = self.session.view().arena.snakes()[seat.index()].head;
        self.referee.borrow_mut().steer(seat, |heading| turn(head, heading));
    }

    /// A table's referee is run by the table, and its steps wake every screen.
    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        let referee = self.referee.borrow();
        let next_count = referee.count(now).map(|(_, change)| change);
        next_count.or(referee.deadline().filter(|_| !self.is_at_table()))
    }

    pub fn update(&mut self, cx: &mut Context) {
        if !self.is_at_table() {
            self.referee.borrow_mut().update(cx.now);
        }
        for update in self.session.take_updates() {
            if let Update::Moved(events) = update
                && let Some(sound) = events.iter().rev().find_map(|&event| self.sound_of(event))
            {
                cx.sound(sound);
            }
        }
    }

    fn sound_of(&self, event: BattleEvent) -> Option<Sound> {
        let is_own = |index: usize| self.seats.contains(&Seat::new(index));
        match event {
            BattleEvent::Incident(index, Incident::Ate) if is_own(index) => Some(sounds::EAT),
            BattleEvent::Incident(index, _) if is_own(index) => Some(sounds::CRASH),
            BattleEvent::RoundEnded(RoundResult::Won(index)) if is_own(index) => {
                Some(sounds::CLEARED)
            }
            BattleEvent::Won(index) => Some(if is_own(index) { Sound::WIN } else { Sound::LOSS }),
            _ => None,
        }
    }
}
