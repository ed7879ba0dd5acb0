//! The work behind the commands that set up a game, from the map to the deal.

use std::sync::Arc;

use super::context::CommandContext;
use super::error::{Cause, InvalidMap};
use super::event::Event;
use super::game::DealtGame;
use super::position::{Origin, Position, Stage};
use crate::games::warzone::map::{self, Draft, Strictness, Syntax};
use crate::games::warzone::notation::{Command, MapFile};
use crate::games::warzone::players::{Control, Player, Players};
use crate::games::warzone::rules::{Rules, StartCounts, Teams};
use crate::text::{Source, words};

/// The last line of a recorded map that is read with [`Syntax::Extended`].
const EXTENDED_MARK: &str = "; gameboard map 2";
const MIN_PLAYERS: usize = 2;

type Context<'a, 'c, 'f> = &'a mut CommandContext<'c, 'f>;

/// The commands that lead from `start` to the first orders of a game like the present one.
pub fn rematch_commands(position: &Position) -> Vec<Command> {
    let Origin { map, is_lenient, players } = &position.origin;
    let strictness = if *is_lenient { Strictness::Lenient } else { Strictness::Strict };
    let rules = Rules { idle_orders_take_a_place: false, ..position.rules };
    let mut commands = vec![Command::ReloadMap(map.clone()), Command::ValidateMap(strictness)];
    commands.extend(players.ids().map(|id| Command::AddPlayer(players[id].clone())));
    commands.extend((rules != Rules::default()).then_some(Command::Rules(Some(rules))));
    commands.extend([Command::AssignCountries, Command::IssueOrder(None)]);
    commands
}

/// Loads the map called `name`: from its `known` lines, or else from the bundle or a file.
pub fn load_map(
    position: &mut Position,
    name: &str,
    known: Option<&[String]>,
    cx: Context,
) -> Result<(), Cause> {
    let folder = cx.inputs.folder();
    let lines = cx.lines("map", |_| {
        if let Some(lines) = known {
            return Ok(lines.to_vec());
        }
        let text = map::find_beside(name, &words::locate(name, folder), folder)?;
        Ok(text.as_str().lines().chain([EXTENDED_MARK]).map(str::to_owned).collect())
    })?;
    let (syntax, content) = match lines.split_last() {
        Some((last, content)) if last == EXTENDED_MARK => (Syntax::Extended, content),
        _ => (Syntax::Basic, &lines[..]),
    };
    let text = Source::new(name, content.join("\n").into_bytes()).into_text()?;
    let draft = Draft::parse_as(&text, syntax)?;

    let path = words::path(name);
    position.map_name = path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    position.origin.map = MapFile { name: name.to_owned(), lines: lines.into() };
    let (territories, continents) = (draft.territory_count(), draft.continent_count());
    cx.emit(Event::MapLoaded { territories, continents });
    position.stage = Stage::Loaded(draft);
    Ok(())
}

pub fn validate_map(
    position: &mut Position,
    strictness: Strictness,
    cx: Context,
) -> Result<(), Cause> {
    let Stage::Loaded(draft) = &position.stage else { return Err(Cause::NoMap) };
    let (map, warnings) = draft.validate(strictness).map_err(|problems| {
        let is_forgivable =
            strictness == Strictness::Strict && draft.validate(Strictness::Lenient).is_ok();
        let name = position.map_name.clone();
        Box::new(InvalidMap { name, problems, is_forgivable, new_game: None })
    })?;
    cx.emit(Event::MapValidated { warnings });
    position.origin.is_lenient = strictness == Strictness::Lenient;
    position.stage = Stage::Validated(Arc::new(map), Players::default());
    Ok(())
}

pub fn add_player(position: &mut Position, proposed: Player, cx: Context) -> Result<(), Cause> {
    let (map, players) = position.setup_mut()?;
    if players.len() >= map.len() {
        return Err(Cause::MapTooSmall { territories: map.len() });
    }
    // Recorded, as the default name, the default strategy and the names of strategies may change.
    let player = players.add(cx.value("player", |_| proposed)?)?;
    cx.emit(Event::PlayerJoined { player, control: players[player].control });
    Ok(())
}

/// Refuses rules that would not fit the map however many players were still to join.
pub fn set_rules(position: &mut Position, rules: Rules, cx: Context) -> Result<(), Cause> {
    if position.game().is_some() {
        return Err(Cause::RulesFixed);
    }
    let rules = cx.rules(rules)?;
    if let Ok(map) = position.viewable_map() {
        let seats =
            if rules.teams == Teams::NONE { MIN_PLAYERS } else { rules.teams.sizes().sum() };
        StartCounts::new(&rules, &map, position.players().len().max(seats))?;
    }
    position.rules = rules;
    cx.emit(Event::RulesSet(rules));
    Ok(())
}

pub fn deal(position: &mut Position, cx: Context) -> Result<(), Cause> {
    let rules = cx.rules(position.rules)?;
    let (map, players) = position.setup_mut()?;
    let counts = StartCounts::new(&rules, map, players.len().max(MIN_PLAYERS))?;
    if players.len() < MIN_PLAYERS {
        let opponent = players.unnamed(Control::OPPONENT);
        cx.emit(Event::OpponentNeeded);
        add_player(position, opponent, cx)?;
    }
    let (map, players) = position.setup_mut()?;
    let game = DealtGame::deal(Arc::clone(map), players.clone(), rules, counts, cx)?;
    position.rules = rules;
    position.origin.players = game.seats.clone();
    position.stage = Stage::Dealt(Box::new(game));
    Ok(())
}
