//! Orders that have run, shown on the map one after another.
//!
//! The game has already moved on, so the playback starts from the viewer's map wound back.

use std::time::{Duration, Instant};

use crate::games::warzone::engine::{Event, GameView, Step, View};
use crate::games::warzone::map::TerritoryId;
use crate::games::warzone::map_state::MapState;
use crate::games::warzone::renderer::{Flash, Holding};
use crate::games::warzone::rules::{Effect, Sighting, Standing};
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
    /// It waits for the player whose view it shows to take the keyboard.
    Deferred,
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

    /// Takes the running playback. One that is deferred stays.
    pub fn stop(&mut self) -> Option<Box<Playback>> {
        match std::mem::take(self) {
            Self::Running(playback) => return Some(playback),
            Self::Deferred => *self = Self::Deferred,
            Self::Idle | Self::Skipped => {}
        }
        None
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
    pub map: MapState,
    /// How each seat stood as the turn opened.
    pub opening: Vec<Standing>,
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
    step: Step,
    start: f32,
    length: f32,
}

impl Playback {
    /// The playback of the move that led to `view`, if the viewer saw it run any orders.
    pub fn of_move(view: View<'_>, events: &[Event], now: Instant) -> Option<Self> {
        events.iter().find_map(Event::sighting)?;
        let (game, turn) = (view.game()?, view.latest_turn()?);
        let mut playback = Self::new(game, turn, game.turns()[turn].first_of_last_move, now)?;
        if view.winner().is_none() {
            playback.report = report(game, events, &playback.map.holdings);
        }
        Some(playback)
    }

    /// The playback of the whole turn whose orders ran last.
    pub fn of_latest_turn(view: View<'_>, now: Instant) -> Option<Self> {
        Self::new(view.game()?, view.latest_turn()?, 0, now)
    }

    fn new(game: GameView<'_>, turn: usize, first: usize, now: Instant) -> Option<Self> {
        let (log, mut end) = (&game.turns()[turn], 0.0);
        let orders = log.steps[first..].iter().map(|step| {
            let (start, length) = (end, seconds(step.sighting));
            end += length;
            TimedOrder { step: step.clone(), start, length }
        });
        let orders = Some(orders.collect::<Vec<_>>()).filter(|orders| !orders.is_empty())?;
        Some(Self {
            map: MapState::at(game, turn, first),
            opening: log.standings.clone(),
            report: None,
            turn: log.turn,
            spoilers: 0,
            auto_advance: false,
            orders,
            applied: 0,
            time: 0.0,
            animation: Animation::new(now, Duration::from_secs_f32(end.min(MAX_SECONDS))),
        })
    }

    /// Catches up with the clock, and says whether there is more to show.
    pub fn play_until(&mut self, now: Instant) -> bool {
        let whole = self.orders.last().map_or(0.0, |timed| timed.start + timed.length);
        self.time = whole * self.animation.progress(now);
        let has_struck = |timed: &&TimedOrder| timed.start + IMPACT * timed.length <= self.time;
        while let Some(timed) = self.orders.get(self.applied).filter(has_struck) {
            self.map.apply(&timed.step);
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

    pub fn sighting(&self) -> Sighting {
        self.current().step.sighting
    }

    pub fn flash(&self) -> Option<Flash> {
        let TimedOrder { step, start, length } = self.current();
        let progress = (self.time - start) / (IMPACT * length);
        let is_violent = match step.sighting.effect()? {
            Effect::Fought { battle, .. } => battle.defenders > 0,
            effect => matches!(effect, Effect::Bombed { .. }),
        };
        Some(Flash { at: step.sighting.place()?, progress })
            .filter(|_| is_violent && progress < 1.0)
    }

    /// The territory to highlight, until the order has changed it.
    pub fn highlighted(&self) -> Option<TerritoryId> {
        self.sighting().place().filter(|_| self.applied < self.position().0)
    }

    fn current(&self) -> &TimedOrder {
        &self.orders[self.position().0 - 1]
    }
}

fn seconds(sighting: Sighting) -> f32 {
    match sighting.effect() {
        Some(Effect::Deployed { .. } | Effect::Seized { .. }) => 0.25,
        Some(Effect::Moved { .. }) => 0.35,
        Some(Effect::Fought { battle, .. }) if battle.defenders == 0 => 0.45,
        Some(Effect::Picked { .. }) | None => 0.45,
        Some(_) => 0.9,
    }
}

fn report(game: GameView<'_>, events: &[Event], before: &[Holding]) -> Option<Note> {
    let human = game.keyboard().filter(|_| !game.is_hot_seat())?;
    let (mut gained, mut lost) = (0, 0);
    for (before, after) in before.iter().zip(MapState::now(game).holdings) {
        let [had, has] = [before.seat, after.seat].map(|seat| seat == Some(human.index()));
        gained += usize::from(has && !had);
        lost += usize::from(had && !has);
    }
    let drew = events
        .iter()
        .any(|event| matches!(*event, Event::CardReceived { player, .. } if player == human));
    let count = |number| words::count(number, "territory", "territories");
    let (tone, text) = match (gained, lost) {
        (0, 0) => return None,
        (_, 0) => (Tone::Good, format!("You gained {}.", count(gained))),
        (0, _) => (Tone::Warning, format!("You lost {}.", count(lost))),
        _ => (Tone::Plain, format!("You gained {} and lost {lost}.", count(gained))),
    };
    Some(Note::new(
        tone,
        text + if drew { " You drew a card." } else { "" } + " Press i for a replay.",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::warzone::tests::{Play, fresh};
    use crate::session::{Game, Seat};

    #[test]
    fn a_playback_leads_from_the_map_before_to_the_one_after() {
        let now = Instant::now();
        let games = [
            "random random random",
            "aggressive cheater",
            "aggressive aggressive start=random neutrals=1 fog=normal",
            "aggressive random cheater fog=light teams=2v2",
        ];
        for (others, seed) in games.into_iter().zip(0..) {
            let mut game = fresh(seed);
            game.all(&[&format!("new kraken {others}"), "strategy Lion random"]);
            let seat = Seat::FIRST.into();
            let map = |game: &Play| MapState::now(game.engine().view(seat).game().unwrap());
            let mut maps = vec![map(&game)];
            while game.view().winner().is_none() && maps.len() < 30 {
                game.all(&["endturn"]);
                let (view, before) = (game.engine().view(seat), &maps[maps.len() - 1]);
                let Some(mut playback) = Playback::of_latest_turn(view, now) else { break };
                if view.winner().is_none() {
                    assert_eq!(&playback.map, before);
                    assert_eq!(MapState::at(view.game().unwrap(), 0, 0), maps[0]);
                }
                assert!(!playback.play_until(now + Duration::from_secs_f32(MAX_SECONDS)));
                assert_eq!(playback.map, map(&game));
                maps.push(playback.map);
            }
            assert!(maps.len() > 2, "{others}");
        }
    }
}
