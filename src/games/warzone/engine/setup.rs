//! The edges that lead up to a game: a map, its validation, the players and the deal.

use std::sync::Arc;

use super::forethought::Forethought;
use super::{Act, DealtGame, Engine, Stage, wording};
use crate::games::warzone::map::{self, Draft, Problem, Strictness, Syntax};
use crate::games::warzone::players::{Control, Player, Players};
use crate::games::warzone::rules::PlayerId;
use crate::session::text::excerpt;
use crate::session::{FileError, Source, Tone, words};

pub const LENIENT: &str = "--lenient";
const DEFAULT_MAP: &str = "world";
/// The last line of a recorded map that is read with [`Syntax::Extended`].
const EXTENDED_MARK: &str = "; gameboard map 2";

impl Engine {
    pub(super) fn load_map(&mut self, typed: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let typed = if typed.is_empty() { DEFAULT_MAP } else { typed };
        let explained = |error: FileError| format!("Cannot load {error}");
        let located = act.facts.locate(typed);
        let folder = act.facts.folder();
        let mut lines = act.facts.lines("map", |_| {
            let text = map::find_beside(typed, &located, folder).map_err(explained)?;
            Ok(text.as_str().lines().chain([EXTENDED_MARK]).map(str::to_owned).collect())
        })?;
        let syntax = match lines.pop_if(|last| last == EXTENDED_MARK) {
            Some(_) => Syntax::Extended,
            None => Syntax::Basic,
        };
        let text =
            Source::new(typed, lines.join("\n").into_bytes()).into_text().map_err(explained)?;
        let draft = Draft::parse_as(&text, syntax).map_err(explained)?;

        let path = words::path(typed);
        self.map_name = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let territories = words::count(draft.territory_count(), "territory", "territories");
        let continents = words::count(draft.continent_count(), "continent", "continents");
        act.say(Tone::Plain, format!("Loaded {}: {territories} in {continents}.", self.map_name));
        self.stage = Stage::Loaded(draft);
        Ok(())
    }

    pub(super) fn validate_map(&mut self, flag: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let strictness = match flag.to_lowercase().as_str() {
            "" => Strictness::Strict,
            LENIENT => Strictness::Lenient,
            _ => {
                return Err(format!("Found \"{}\"; expected {LENIENT} or nothing.", excerpt(flag)));
            }
        };
        let Stage::Loaded(draft) = &self.stage else { return Err("No map is loaded.".to_owned()) };
        let (map, warnings) = draft.validate(strictness).map_err(|problems| {
            let count = words::count(problems.len(), "problem", "problems");
            let mut report = format!("{} has {count}:{}", self.map_name, listed(&problems));
            if strictness == Strictness::Strict && draft.validate(Strictness::Lenient).is_ok() {
                report +=
                    "\nIt can be played all the same: \"validatemap --lenient\" forgives this.";
            }
            report
        })?;
        if warnings.is_empty() {
            act.say(Tone::Good, format!("{} is valid.", self.map_name));
        } else {
            let count = words::count(warnings.len(), "warning", "warnings");
            let (name, warnings) = (&self.map_name, listed(&warnings));
            act.say(Tone::Warning, format!("{name} can be played, with {count}:{warnings}"));
        }
        self.stage = Stage::Seating(Arc::new(map), Players::default());
        Ok(())
    }

    pub(super) fn add_player(&mut self, typed: &str, act: &mut Act<'_, '_>) -> Result<(), String> {
        let (map, seats) = self.seating()?;
        let proposed = seats.propose(typed)?;
        seat(proposed, map.len(), seats, act)
    }

    pub(super) fn assign_countries(&mut self, act: &mut Act<'_, '_>) -> Result<(), String> {
        let (map, seats) = self.seating()?;
        if seats.len() == 1 {
            act.say(Tone::Plain, "One player is too few, so a computer opponent is added.");
            seat(seats.propose(Control::OPPONENT.name())?, map.len(), seats, act)?;
        }
        let table = DealtGame::deal(Arc::clone(map), seats.clone(), act)?;
        self.stage = Stage::Playing(Box::new(table));
        Ok(())
    }

    pub(super) fn change_strategy(
        &mut self,
        arguments: &str,
        act: &mut Act<'_, '_>,
    ) -> Result<(), String> {
        let Player { name, control } = arguments.parse()?;
        let mut hand_over = |seats: &mut Players| -> Result<PlayerId, String> {
            let player = seats.find(&name)?;
            seats.hand_over(player, control);
            let (name, role) = (&seats[player].name, wording::role(control));
            act.say(Tone::Player(player.index()), format!("{name} is now {role}."));
            Ok(player)
        };
        match &mut self.stage {
            Stage::Playing(table) => hand_over(&mut table.seats).map(|player| {
                table.war.forget_attacks_on(player);
                table.forethought = Forethought::default();
                table.keep_keyboard_human();
            }),
            _ => hand_over(self.seating()?.1).map(drop),
        }
    }

    fn seating(&mut self) -> Result<(&Arc<map::Map>, &mut Players), String> {
        match &mut self.stage {
            Stage::Seating(map, seats) => Ok((map, seats)),
            _ => Err("No map is validated.".to_owned()),
        }
    }
}

fn seat(
    proposed: Player,
    territories: usize,
    seats: &mut Players,
    act: &mut Act<'_, '_>,
) -> Result<(), String> {
    if seats.len() >= territories {
        let territories = words::count(territories, "territory", "territories");
        return Err(format!("The map has only {territories}, and each player needs one."));
    }
    // A fact, as the default name, the default strategy and the names of strategies may change.
    let player = seats.add(act.facts.value("player", |_| proposed)?)?;
    let Player { name, control } = &seats[player];
    act.say(Tone::Player(player.index()), format!("{name} joins as {}.", wording::role(*control)));
    Ok(())
}

fn listed(problems: &[Problem]) -> String {
    problems.iter().map(|problem| format!("\n  {problem}")).collect()
}
