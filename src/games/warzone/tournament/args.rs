//! The arguments of a tournament, which are all checked before its first game.

use std::path::Path;
use std::sync::Arc;

use super::MapSetup;
use super::error::{MapError, TournamentError};
use super::lineup::{BotArgs, Lineup};
use crate::games::warzone::map::{self, Draft, Strictness};
use crate::games::warzone::notation::is_option;
use crate::games::warzone::rules::{Rules, StartCounts};
use crate::text::{clean, words};

#[derive(clap::Args)]
pub struct TournamentArgs {
    /// Bundled maps or map files, between commas or spaces
    #[arg(short = 'M', long, required = true, num_args = 1..)]
    maps: Vec<String>,
    /// From 2 to 6 of beginner, easy, medium, expert, master, aggressive, benevolent, neutral, cheater and random
    #[arg(short = 'P', long, required = true, num_args = 1.., value_name = "STRATEGIES")]
    players: Vec<String>,
    /// The number of games on each map
    #[arg(short = 'G', long, value_parser = positive, allow_negative_numbers = true)]
    pub(super) games: u32,
    /// The number of turns after which a game is a draw
    #[arg(short = 'D', long, required = true, value_parser = positive, allow_negative_numbers = true)]
    pub(super) turns: Option<u32>,
    /// Accept maps with small faults, such as a split continent
    #[arg(long)]
    lenient: bool,
    /// The rules: course (the default), standard, strategic or warlight
    #[arg(long, value_name = "SET")]
    rules: Option<String>,
    /// Changes to those rules, such as fog=light or luck=0
    #[arg(value_name = "OPTION=VALUE")]
    options: Vec<String>,
}

fn positive(word: &str) -> Result<u32, String> {
    let number = word.parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| format!("expected a whole number from 1 to {}", u32::MAX))
}

impl TournamentArgs {
    pub fn lineup(&self, bots: &BotArgs) -> Result<Lineup, TournamentError> {
        Lineup::new(without_options(&self.players).flat_map(|list| items(list, &[',', ' '])), bots)
    }

    /// An option that follows a list is parsed as a part of that list, so it is looked for there too.
    pub fn rules(&self, lineup: &Lineup) -> Result<Rules, TournamentError> {
        let strays = self.maps.iter().chain(&self.players).filter(|word| is_option(word));
        let words = self.rules.iter().chain(strays).chain(&self.options);
        let text = Vec::from_iter(words.map(String::as_str)).join(" ");
        if !lineup.has_programs() {
            return Ok(text.parse()?);
        }
        // The protocol cannot tell a program of any other rules.
        let rules = Rules::WARLIGHT.changed_by(&text)?;
        if rules == Rules::WARLIGHT { Ok(rules) } else { Err(TournamentError::BotRules(rules)) }
    }

    pub(super) fn load_maps(
        &self,
        players: usize,
        rules: &Rules,
        folder: Option<&Path>,
    ) -> Result<Vec<(String, MapSetup)>, Vec<MapError>> {
        // A path may hold a comma or a space, so only what names no file is split.
        let split = |list, separators| match words::locate(list, folder).exists() {
            true => vec![list],
            false => items(list, separators).collect(),
        };
        let names = without_options(&self.maps).flat_map(|list| split(list, &[',']));
        let (mut maps, mut problems) = (Vec::new(), Vec::new());
        for name in names.flat_map(|list| split(list, &[' '])) {
            match self.load_map(name, players, rules, folder) {
                Ok(map) => maps.push((name.to_owned(), map)),
                Err(problem) => problems.push(problem),
            }
        }
        if maps.is_empty() && problems.is_empty() {
            problems.push(MapError::NoneNamed);
        }
        if problems.is_empty() { Ok(maps) } else { Err(problems) }
    }

    fn load_map(
        &self,
        name: &str,
        players: usize,
        rules: &Rules,
        folder: Option<&Path>,
    ) -> Result<MapSetup, MapError> {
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
        match StartCounts::new(rules, &map, players) {
            Ok(counts) => Ok(MapSetup { map: Arc::new(map), counts }),
            Err(mismatch) => Err(MapError::Rules { name, mismatch }),
        }
    }
}

fn without_options(words: &[String]) -> impl Iterator<Item = &str> {
    words.iter().map(String::as_str).filter(|word| !is_option(word))
}

fn items<'a>(list: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    list.split(separators).map(str::trim).filter(|item| !item.is_empty())
}
