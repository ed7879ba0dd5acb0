//! Commands that stand for several edges.

use super::setup::LENIENT;
use super::{Act, Engine, Event};
use crate::games::warzone::command::{self, Verb};
use crate::games::warzone::machine::{State, Trigger};
use crate::games::warzone::map;
use crate::games::warzone::players::Control;
use crate::session::{Tone, words};

/// Computers may never finish, so `watch` always has an end.
const WATCHED_TURNS: u64 = 100;
const MAX_WATCHED_TURNS: u64 = 1000;
/// Turns times territories. On a vast map `watch` stops sooner, so that the screen does not freeze.
const MAX_WATCHED_WORK: u64 = 1_000_000;

impl Engine {
    /// `new`. It works on an engine of its own, so that a late refusal changes nothing.
    pub(super) fn set_up(&mut self, arguments: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let Plan { map, flag, controls } = Plan::parse(arguments)?;
        let mut fresh = Self::default();
        fresh.take_aloud(Trigger::LoadMap, map, act)?;
        fresh.take_aloud(Trigger::ValidateMap, flag, act).map_err(|cause| {
            cause.replace("\"validatemap --lenient\"", &format!("\"new {map} {LENIENT}\""))
        })?;
        for control in controls {
            fresh.take_aloud(Trigger::AddPlayer, control.name(), act)?;
        }
        fresh.take_aloud(Trigger::AssignCountries, "", act)?;
        fresh.take_aloud(Trigger::IssueOrder, "", act)?;
        *self = fresh;
        Ok(())
    }

    pub(super) fn end_turn(&mut self, act: &mut Act<'_, '_>) -> Result<(), String> {
        self.reach_execution(act)?;
        self.take_aloud(Trigger::EndExecOrders, "", act)?;
        match self.state {
            State::AssignReinforcement => self.take_aloud(Trigger::IssueOrder, "", act),
            _ => Ok(()),
        }
    }

    pub(super) fn call(&mut self, act: &mut Act<'_, '_>) -> Result<(), String> {
        self.reach_execution(act)?;
        self.take_aloud(Trigger::Win, "", act)
    }

    /// Plays turn after turn, with a line for each but the last, which is told in full.
    pub(super) fn watch(&mut self, arguments: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let [turns] = if arguments.is_empty() {
            [WATCHED_TURNS]
        } else {
            command::numbers(Verb::Watch, arguments)?
        };
        if !(1..=MAX_WATCHED_TURNS).contains(&turns) {
            return Err(format!("Expected from 1 to {MAX_WATCHED_TURNS} turns."));
        }
        let affordable = MAX_WATCHED_WORK.div_ceil(self.map().map_or(1, map::Map::len) as u64);
        for left in (0..turns.min(affordable)).rev() {
            let told = act.notes.len();
            act.events.clear();
            self.end_turn(act)?;
            if left == 0 || matches!(act.events.last(), Some(Event::Won(_))) {
                break;
            }
            act.notes.truncate(told);
            act.say(Tone::Plain, self.table_mut()?.scoreline());
        }
        Ok(())
    }

    fn reach_execution(&mut self, act: &mut Act<'_, '_>) -> Result<(), String> {
        if self.state == State::AssignReinforcement {
            self.take_aloud(Trigger::IssueOrder, "", act)?;
        }
        if self.state == State::IssueOrders {
            self.take_aloud(Trigger::EndIssueOrders, "", act)?;
        }
        Ok(())
    }
}

/// The arguments of `new`. They are read from the end, as a path may hold spaces.
struct Plan<'a> {
    map: &'a str,
    flag: &'a str,
    controls: Vec<Control>,
}

impl<'a> Plan<'a> {
    fn parse(arguments: &'a str) -> Result<Self, String> {
        let mut plan = Self { map: arguments, flag: "", controls: Vec::new() };
        while !plan.map.is_empty() {
            let (before, last) = plan.map.rsplit_once(' ').unwrap_or(("", plan.map));
            let before = before.trim_end();
            let meant_as_strategy = map::bundled_names().contains(&before)
                || words::nearest(last, Control::all().map(Control::name)).is_some();
            match last.parse() {
                Ok(control) => plan.controls.push(control),
                Err(_) if last.eq_ignore_ascii_case(LENIENT) => plan.flag = LENIENT,
                Err(cause) if meant_as_strategy && !before.is_empty() => return Err(cause),
                Err(_) => break,
            }
            plan.map = before;
        }
        if !plan.controls.contains(&Control::Human) {
            plan.controls.push(Control::Human);
        }
        plan.controls.reverse();
        Ok(plan)
    }
}
