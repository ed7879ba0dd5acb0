//! A screen's access to a session that other screens may share.

use std::cell::{Ref, RefCell};
use std::rc::{Rc, Weak};

use super::game::{Game, Notation, Reply, visible_to};
use super::inputs::Dice;
use super::record::Record;
use super::seat::{Seat, Viewer};
use super::state::Session;
use crate::text::Note;

/// Something that has happened to a game, as one viewer may know it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Update<E> {
    /// A move was made or redone, through this handle or another.
    Moved(Vec<E>),
    /// The answer to a question that was asked through this handle.
    Answered(Vec<E>),
    /// A move was taken back.
    Undone,
    /// Another handle has put a new game in this one's place.
    Replaced,
}

/// One seat's way into a session: it gives that seat's commands, and gets its view and updates.
pub struct SessionHandle<G: Game> {
    shared: Rc<Shared<G>>,
    inbox: Rc<Inbox<G::Event>>,
}

struct Shared<G: Game> {
    session: RefCell<Session<G>>,
    inboxes: RefCell<Vec<Weak<Inbox<G::Event>>>>,
}

struct Inbox<E> {
    /// `None` for a keyboard that all players share, which follows [`Game::acting_seat`].
    seats: Option<Vec<Seat>>,
    updates: RefCell<Vec<Update<E>>>,
}

/// Keeps a session borrowed while its view is in use.
pub struct ViewGuard<'a, G> {
    game: Ref<'a, G>,
    viewer: Viewer,
}

impl<G: Game> ViewGuard<'_, G> {
    pub fn view(&self) -> G::View<'_> {
        self.game.view(self.viewer)
    }

    /// What every player may see, for while a keyboard changes hands.
    pub fn public_view(&self) -> G::View<'_> {
        self.game.view(Viewer::Onlooker)
    }
}

impl<G: Notation> SessionHandle<G> {
    /// A handle for a keyboard that all players share. It acts for whoever is to act.
    pub fn new(session: Session<G>) -> Self {
        let shared = Shared { session: RefCell::new(session), inboxes: RefCell::default() };
        Self::attach(Rc::new(shared), None)
    }

    /// Another handle on the same game, for one seat alone.
    pub fn join(&self, seat: Seat) -> Self {
        self.join_all(&[seat])
    }

    /// The same for the people at one keyboard of several. It acts for whichever of them is to
    /// act, or else for the first. Without a seat it is an onlooker's.
    pub fn join_all(&self, seats: &[Seat]) -> Self {
        Self::attach(Rc::clone(&self.shared), Some(seats.to_vec()))
    }

    /// Another handle on the same game, with the same seats.
    pub fn share(&self) -> Self {
        Self::attach(Rc::clone(&self.shared), self.inbox.seats.clone())
    }

    fn attach(shared: Rc<Shared<G>>, seats: Option<Vec<Seat>>) -> Self {
        let inbox = Rc::new(Inbox { seats, updates: RefCell::default() });
        shared.inboxes.borrow_mut().push(Rc::downgrade(&inbox));
        Self { shared, inbox }
    }

    /// The seat that this handle acts for now.
    pub fn seat(&self) -> Seat {
        self.inbox.seat(self.game().acting_seat()).unwrap_or(Seat::NOBODY)
    }

    fn viewer(&self) -> Viewer {
        self.inbox.viewer(self.game().acting_seat())
    }

    /// The seats that this handle was joined for; `None` if it is shared.
    pub fn seats(&self) -> Option<&[Seat]> {
        self.inbox.seats.as_deref()
    }

    pub fn is_finished(&self) -> bool {
        self.game().is_finished()
    }

    /// One line on how the game stands, which may tell secrets until it is finished.
    pub fn summary(&self) -> String {
        self.game().summary()
    }

    /// Whether this handle acts for all players in turn, and not for one seat.
    pub fn is_shared(&self) -> bool {
        self.inbox.seats.is_none()
    }

    /// The chance that the next move will meet, so that computer players can plan ahead.
    pub fn dice(&self) -> Dice {
        self.shared.session.borrow().dice().clone()
    }

    pub fn borrow(&self) -> ViewGuard<'_, G> {
        ViewGuard { game: self.game(), viewer: self.viewer() }
    }

    /// The view, for a game whose view is a plain reference.
    pub fn view<V>(&self) -> Ref<'_, V>
    where
        G: for<'a> Game<View<'a> = &'a V>,
    {
        let viewer = self.viewer();
        Ref::map(self.game(), |game| game.view(viewer))
    }

    /// For saving and for the review, which see the whole game.
    pub fn record(&self) -> Ref<'_, Record> {
        Ref::map(self.shared.session.borrow(), Session::record)
    }

    /// What has happened since this was last called, oldest first.
    pub fn take_updates(&mut self) -> Vec<Update<G::Event>> {
        self.inbox.updates.take()
    }

    /// Gives a command. What comes of it arrives through [`SessionHandle::take_updates`].
    pub fn play(&mut self, command: &G::Command) -> Result<(), G::Error> {
        let seat = self.seat();
        let reply = self.shared.session.borrow_mut().play(seat, command)?;
        self.deliver(reply);
        Ok(())
    }

    /// The same for a command that was read from `line`, which the record keeps as it was typed.
    pub fn play_typed(&mut self, command: &G::Command, line: &str) -> Result<(), G::Error> {
        let seat = self.seat();
        let reply = self.shared.session.borrow_mut().play_typed(seat, command, line)?;
        self.deliver(reply);
        Ok(())
    }

    pub fn parse(&self, line: &str) -> Result<G::Command, G::Error> {
        self.game().parse(self.seat(), line)
    }

    pub fn spell(&self, command: &G::Command) -> String {
        self.game().spell(command)
    }

    pub fn word(&self, events: &[G::Event]) -> Vec<Note> {
        self.game().word_all(events)
    }

    /// A single seat takes nothing back, since the last move may be someone else's.
    pub fn can_undo(&self) -> bool {
        self.inbox.seats.is_none() && self.shared.session.borrow().can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.inbox.seats.is_none() && self.shared.session.borrow().can_redo()
    }

    /// Takes back the last move, if that is allowed, and returns it as it was recorded.
    pub fn undo(&mut self) -> Option<String> {
        if !self.can_undo() {
            return None;
        }
        let line = self.shared.session.borrow_mut().undo()?;
        self.inboxes().for_each(|inbox| inbox.push(Update::Undone));
        Some(line)
    }

    /// Makes the move that was last taken back, and says whether there was one.
    pub fn redo(&mut self) -> bool {
        if !self.can_redo() {
            return false;
        }
        let Some(events) = self.shared.session.borrow_mut().redo() else { return false };
        self.deliver(Reply::moved(events));
        true
    }

    /// Carries on with another game, on every handle. A handle for some seats leaves the others
    /// their game, and becomes a shared one.
    pub fn replace(&mut self, session: Session<G>) {
        if !self.is_shared() {
            *self = Self::new(session);
            return;
        }
        self.shared.session.replace(session);
        for inbox in self.inboxes() {
            inbox.updates.take();
            if !Rc::ptr_eq(&inbox, &self.inbox) {
                inbox.push(Update::Replaced);
            }
        }
    }

    fn deliver(&self, reply: Reply<G::Event>) {
        if !reply.is_move {
            return self.inbox.push(Update::Answered(reply.events));
        }
        let acting_seat = self.game().acting_seat();
        for inbox in self.inboxes() {
            let viewer = inbox.viewer(acting_seat);
            inbox.push(Update::Moved(visible_to::<G>(viewer, &reply.events)));
        }
    }

    fn inboxes(&self) -> impl Iterator<Item = Rc<Inbox<G::Event>>> + use<G> {
        let mut inboxes = self.shared.inboxes.borrow_mut();
        inboxes.retain(|inbox| inbox.strong_count() > 0);
        Vec::from_iter(inboxes.iter().filter_map(Weak::upgrade)).into_iter()
    }

    fn game(&self) -> Ref<'_, G> {
        Ref::map(self.shared.session.borrow(), Session::game)
    }
}

impl<E> Inbox<E> {
    fn seat(&self, acting: Seat) -> Option<Seat> {
        match &self.seats {
            Some(seats) if !seats.contains(&acting) => seats.first().copied(),
            _ => Some(acting),
        }
    }

    fn viewer(&self, acting: Seat) -> Viewer {
        self.seat(acting).map_or(Viewer::Onlooker, Viewer::Seat)
    }

    fn push(&self, update: Update<E>) {
        self.updates.borrow_mut().push(update);
    }
}
