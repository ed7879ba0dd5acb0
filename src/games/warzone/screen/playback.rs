//! Orders that have run, shown on the map one after another.
//!
//! The game has already moved on. Every effect says enough to be undone, so the playback winds the
//! final position back and needs nothing from before.

use std::time::{Duration, Instant};

use crate::games::warzone::engine::{Event, GameView, View};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::renderer::{Flash, Holding};
use crate::games::warzone::rules::{Board, Effect, Executed, PlayerId};
use crate::text::{Note, Tone, words};
use crate::ui::Animation;

/// A busier turn is played faster.
const MAX_SECONDS: f32 = 7.0;
/// How far into its time an order changes the map.
const IMPACT: f32 = 0.6;

/// Whether a playback is on screen.
#[derive(Default)]
pub enum PlaybackState {
    #[default]
    Idle,
    Running(Box<Playback>),
    /// The key or click being handled cut a playback short.
    Skipped,
}

impl PlaybackState {
    pub fn running(&self) -> Option<&Playback> {
        match self {
            Self::Running(playback) => Some(playback),
            _ => None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.running().is_some()
    }

    pub fn was_skipped(&self) -> bool {
        matches!(self, Self::Skipped)
    }
}

/// The animation of the orders that one move ran.
pub struct Playback {
    /// The position as far as the playback has got.
    pub holdings: Vec<Holding>,
    /// What a lone human gained and lost, to show afterwards.
    pub report: Option<Note>,
    /// The turn that the orders belong to, which the game may have left.
    pub turn: u32,
    /// How many of the console's newest lines would give the end away.
    pub spoilers: usize,
    /// Whether the computers play another turn when it ends.
    pub auto_advance: bool,
    orders: Vec<TimedOrder>,
    applied: usize,
    /// In seconds at full length.
    time: f32,
    animation: Animation,
}

/// One order, and its time in the animation.
struct TimedOrder {
    executed: Executed,
    /// The territories that it changes, as it leaves them.
    results: Vec<(TerritoryId, Holding)>,
    start: f32,
    length: f32,
}

impl Playback {
    /// The playback of the move that led to `view`, if it ran any orders.
    pub fn of(view: View<'_>, events: &[Event], now: Instant) -> Option<Self> {
        let (game, mut end) = (view.game()?, 0.0);
        let orders = events.iter().filter_map(|event| {
            let Event::Ran(executed @ Executed { outcome: Ok(effect), .. }) = *event else {
                return None;
            };
            let (start, length) = (end, seconds(effect));
            end += length;
            Some(TimedOrder { executed, results: Vec::new(), start, length })
        });
        let mut orders = Some(orders.collect::<Vec<_>>()).filter(|orders| !orders.is_empty())?;
        let mut holdings = holdings(game.board());
        for TimedOrder { executed, results, .. } in orders.iter_mut().rev() {
            let places = [executed.order.origin(), executed.order.place()].into_iter().flatten();
            results.extend(places.map(|place| (place, holdings[place.index()])));
            undo(executed, &mut holdings);
        }
        let animation = Animation::new(now, Duration::from_secs_f32(end.min(MAX_SECONDS)));
        let report = report(game, events, &holdings).filter(|_| view.winner().is_none());
        let turn = game.turn() - u32::from(view.is_taking_orders());
        Some(Self {
            holdings,
            report,
            turn,
            spoilers: 0,
            auto_advance: false,
            orders,
            applied: 0,
            time: 0.0,
            animation,
        })
    }

    /// Catches up with the clock, and says whether there is more to show.
    pub fn play_until(&mut self, now: Instant) -> bool {
        let whole = self.orders.last().map_or(0.0, |timed| timed.start + timed.length);
        self.time = whole * self.animation.progress(now);
        let has_struck = |timed: &&TimedOrder| timed.start + IMPACT * timed.length <= self.time;
        while let Some(timed) = self.orders.get(self.applied).filter(has_struck) {
            for &(place, holding) in &timed.results {
                self.holdings[place.index()] = holding;
            }
            self.applied += 1;
        }
        !self.animation.is_over(now)
    }

    pub fn next_frame(&self, now: Instant) -> Instant {
        self.animation.next_frame(now)
    }

    /// The place of the order being shown, from 1, and how many there are.
    pub fn position(&self) -> (usize, usize) {
        (self.orders.partition_point(|timed| timed.start <= self.time).max(1), self.orders.len())
    }

    pub fn executed(&self) -> &Executed {
        &self.current().executed
    }

    pub fn flash(&self) -> Option<Flash> {
        let TimedOrder { executed, start, length, .. } = self.current();
        let progress = (self.time - start) / (IMPACT * length);
        let is_violent = match executed.outcome {
            Ok(Effect::Fought { battle, .. }) => battle.defenders > 0,
            outcome => matches!(outcome, Ok(Effect::Bombed { .. })),
        };
        Some(Flash { at: executed.order.place()?, progress })
            .filter(|_| is_violent && progress < 1.0)
    }

    /// The territory to highlight, until the order has changed it.
    pub fn highlighted(&self) -> Option<TerritoryId> {
        self.executed().order.place().filter(|_| self.applied < self.position().0)
    }

    fn current(&self) -> &TimedOrder {
        &self.orders[self.position().0 - 1]
    }
}

/// The owner and the armies of every territory.
pub fn holdings(board: &Board) -> Vec<Holding> {
    let holding =
        |id| Holding { seat: board.owner(id).map(PlayerId::index), armies: board.armies(id) };
    board.map().territories().map(holding).collect()
}

fn seconds(effect: Effect) -> f32 {
    match effect {
        Effect::Deployed { .. } | Effect::Seized { .. } => 0.25,
        Effect::Moved { .. } => 0.35,
        Effect::Fought { battle, .. } if battle.defenders == 0 => 0.45,
        _ => 0.9,
    }
}

/// Puts `holdings` back to where they stood before an order.
fn undo(executed: &Executed, holdings: &mut [Holding]) {
    let Executed { player, order, outcome: Ok(effect), .. } = *executed else { return };
    let Some(place) = order.place() else { return };
    let there = &mut holdings[place.index()];
    let seat = |owner: Option<PlayerId>| owner.map(PlayerId::index);
    let mut left_home = 0;
    match effect {
        Effect::Deployed { armies, total } | Effect::Moved { armies, total } => {
            (there.armies, left_home) = (total.saturating_sub(armies), armies);
        }
        Effect::Fought { defender, battle } => {
            *there = Holding { seat: seat(defender), armies: battle.defenders };
            left_home =
                if battle.is_capture() { battle.attackers } else { battle.losses.attackers };
        }
        Effect::Bombed { killed, left } => there.armies = killed + left,
        Effect::Blockaded { added, total } => {
            *there = Holding { seat: seat(Some(player)), armies: total - added };
        }
        Effect::Seized { loser, .. } => there.seat = seat(loser),
        Effect::Picked { .. } => {
            let armies = executed.place.map_or(0, |change| change.before.armies);
            *there = Holding { seat: None, armies };
        }
        Effect::Truce => {}
    }
    if let Some(from) = order.origin() {
        holdings[from.index()].armies += left_home;
    }
}

fn report(game: GameView<'_>, events: &[Event], before: &[Holding]) -> Option<Note> {
    let human = game.keyboard().filter(|_| !game.is_hot_seat())?;
    let (mut gained, mut lost) = (0, 0);
    for (before, after) in before.iter().zip(holdings(game.board())) {
        let [had, has] = [before.seat, after.seat].map(|seat| seat == Some(human.index()));
        gained += usize::from(has && !had);
        lost += usize::from(had && !has);
    }
    let drew = events.iter().any(|event| matches!(*event, Event::Drew(player) if player == human));
    let count = |number| words::count(number, "territory", "territories");
    let (tone, text) = match (gained, lost) {
        (0, 0) => return None,
        (_, 0) => (Tone::Good, format!("You gained {}.", count(gained))),
        (0, _) => (Tone::Warning, format!("You lost {}.", count(lost))),
        _ => (Tone::Plain, format!("You gained {} and lost {lost}.", count(gained))),
    };
    Some(Note::new(tone, text + if drew { " You drew a card." } else { "" }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::warzone::tests::fresh;

    #[test]
    fn a_playback_leads_from_the_position_before_to_the_one_after() {
        let now = Instant::now();
        for (seed, others) in ["random random random", "aggressive cheater"].into_iter().enumerate()
        {
            let mut game = fresh(seed as u64);
            game.all(&[&format!("new kraken {others}"), "strategy Lion random"]);
            while game.view().winner().is_none() && game.dealt_game().war.turn() < 30 {
                let before = holdings(game.dealt_game().war.board());
                game.all(&["endturn"]);
                let mut playback = Playback::of(game.view(), game.view().last_move(), now).unwrap();
                assert_eq!(playback.holdings, before);
                assert!(!playback.play_until(now + Duration::from_secs_f32(MAX_SECONDS)));
                assert_eq!(playback.holdings, holdings(game.dealt_game().war.board()));
            }
        }
    }
}
