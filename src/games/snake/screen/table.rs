//! A battle at a table.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use color_eyre::Result;

use super::battle_runner::BattleRunner;
use super::referee::Referee;
use super::{Play, SAVE_DELAY, SnakeScreen};
use crate::games::snake::battle::{Battle, BattleCommand, BattleSetup, Player, snake_name};
use crate::games::snake::cli::ServeArgs;
use crate::screen::{Context, TablePlan};
use crate::session::{Seat, Session, SessionHandle};
use crate::table::{Roster, SeatState, SeatStatus, TableGame};
use crate::text::Note;

pub struct BattleTable {
    session: SessionHandle<Battle>,
    referee: Rc<RefCell<Referee>>,
}

/// A table with a friend in each person's seat for which `is_friend` holds.
pub fn plan(setup: BattleSetup, is_friend: impl Fn(Seat) -> bool) -> TablePlan {
    let session = Session::<Battle>::new(setup, 0);
    let (guest_seats, host_seats) = session.game().people().partition(|&seat| is_friend(seat));
    TablePlan { record: session.record().clone(), host_seats, guest_seats }
}

impl BattleTable {
    fn if_playing(&self, seat: Seat, command: BattleCommand) -> Option<BattleCommand> {
        self.session.view().people().any(|person| person == seat).then_some(command)
    }
}

impl TableGame for BattleTable {
    type Game = Battle;
    type Screen = SnakeScreen;
    type Args = ServeArgs;

    const SAVE_DELAY: Duration = SAVE_DELAY;

    fn plan(args: &ServeArgs, guests: usize, _: u64) -> Result<TablePlan> {
        Ok(plan(args.setup(guests)?, |_| true))
    }

    fn new(session: SessionHandle<Battle>, roster: Roster, cx: &mut Context) -> Self {
        let referee = Referee::new(session.share(), Some(roster), cx.seed());
        Self { session, referee: Rc::new(RefCell::new(referee)) }
    }

    fn screen(&self, session: SessionHandle<Battle>, cx: &mut Context) -> SnakeScreen {
        let runner = BattleRunner::at_table(session, Rc::clone(&self.referee));
        SnakeScreen::with_play(Play::Battle(runner), cx)
    }

    fn seats(&self) -> Vec<SeatStatus> {
        let battle = self.session.view();
        let is_waiting = self.referee.borrow().is_waiting() && !self.session.is_finished();
        let seats = battle.entrants.iter().enumerate().map(|(index, entrant)| {
            let state = match entrant.player {
                Player::Computer(_) => SeatState::Computer,
                _ if is_waiting && !entrant.is_ready && !entrant.has_resigned => SeatState::ToMove,
                _ => SeatState::Waiting,
            };
            SeatStatus { label: snake_name(index), state }
        });
        seats.collect()
    }

    fn update(&mut self, cx: &mut Context) -> Vec<Note> {
        self.referee.borrow_mut().update(cx.now);
        self.session.take_updates();
        Vec::new()
    }

    fn deadline(&self) -> Option<Instant> {
        self.referee.borrow().deadline()
    }

    fn resignation(&self, seat: Seat) -> Option<BattleCommand> {
        self.if_playing(seat, BattleCommand::Resign)
    }

    fn handover(&self, seat: Seat) -> Option<BattleCommand> {
        self.if_playing(seat, BattleCommand::HandOver)
    }

    fn rematch(&self, seed: u64) -> Session<Battle> {
        Session::new(self.session.view().setup().rotated(), seed)
    }
}
