//! The arguments of a tournament, which are all checked before its first game.

use std::path::Path;
use std::sync::Arc;

use super::error::{MapError, TournamentError};
use crate::games::warzone::computer::Strategy;
use crate::games::warzone::map::{self, Draft, Map, Strictness};
use crate::games::warzone::rules::MAX_PLAYERS;
use crate::text::{clean, words};

#[derive(clap::Args)]
pub struct TournamentArgs {
    /// Bundled maps or map files, between commas or spaces
    #[arg(short = 'M', long, required = true, num_args = 1..)]
    maps: Vec<String>,
    /// From 2 to 6 of expert, aggressive, benevolent, neutral, cheater and random
    #[arg(short = 'P', long, required = true, num_args = 1.., value_name = "STRATEGIES")]
    players: Vec<String>,
    /// The number of games on each map
    #[arg(short = 'G', long, value_parser = positive, allow_negative_numbers = true)]
    pub(super) games: u32,
    /// The number of turns after which a game is a draw
    #[arg(short = 'D', long, value_parser = positive, allow_negative_numbers = true)]
    pub(super) turns: u32,
    /// Accept maps with small faults, such as a split continent
    #[arg(long)]
    lenient: bool,
}

fn positive(word: &str) -> Result<u32, String> {
    let number = word.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("expected a whole number from 1 to {}", u32::MAX))
}

impl TournamentArgs {
    pub fn players(&self) -> Result<Vec<Strategy>, TournamentError> {
        let words = self.players.iter().flat_map(|list| items(list, &[',', ' ']));
        let players = words.map(strategy).collect::<Result<Vec<_>, _>>()?;
        if !(2..=MAX_PLAYERS).contains(&players.len()) {
            return Err(TournamentError::PlayerCount(players.len()));
        }
        Ok(players)
    }

    pub(super) fn load_maps(
        &self,
        players: usize,
        folder: Option<&Path>,
    ) -> Result<Vec<(String, Arc<Map>)>, Vec<MapError>> {
        // A path may hold a comma or a space, so only what names no file is split.
        let split = |list, separators| match words::locate(list, folder).exists() {
            true => vec![list],
            false => items(list, separators).collect(),
        };
        let names = self.maps.iter().flat_map(|list| split(list, &[',']));
        let (mut maps, mut problems) = (Vec::new(), Vec::new());
        for name in names.flat_map(|list| split(list, &[' '])) {
            match self.load_map(name, players, folder) {
                Ok(map) => maps.push((name.to_owned(), Arc::new(map))),
                Err(problem) => problems.push(problem),
            }
        }
        if maps.is_empty() && problems.is_empty() {
            problems.push(MapError::NoneNamed);
        }
        if problems.is_empty() { Ok(maps) } else { Err(problems) }
    }

    fn load_map(&self, name: &str, players: usize, folder: Option<&Path>) -> Result<Map, MapError> {
        let draft = map::find_beside(name, &words::locate(name, folder), folder)
            .and_then(|text| Draft::parse(&text));
        let (draft, name) = (draft?, clean(name).into_owned());
        let strictness = if self.lenient { Strictness::Lenient } else { Strictness::Strict };
        let (map, _) = draft.validate(strictness).map_err(|problems| {
            let is_forgivable = draft.validate(Strictness::Lenient).is_ok();
            MapError::Invalid { name: name.clone(), problems, is_forgivable }
        })?;
        if map.len() < players {
            return Err(MapError::TooSmall { name, territories: map.len(), players });
        }
        Ok(map)
    }
}

fn items<'a>(list: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    list.split(separators).map(str::trim).filter(|item| !item.is_empty())
}

fn strategy(word: &str) -> Result<Strategy, TournamentError> {
    let found = Strategy::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(word));
    found.ok_or_else(|| TournamentError::UnknownStrategy(word.to_owned()))
}
