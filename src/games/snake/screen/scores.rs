//! The tables of high scores. Those of the stages also say how far the player has come.

use std::collections::BTreeMap;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::games::snake::game::SnakeGame;
use crate::games::snake::options::{Level, Variant};
use crate::games::snake::stage::{Campaign, Stage};
use crate::screen::Context;
use crate::session::Game;
use crate::store::Score;
use crate::ui::Theme;

const PLACES_SHOWN: usize = 5;
/// The stored names of tables, and the starts of names. They must not change.
const CAMPAIGN: &str = "stages";
const STAGE: &str = "stage ";
const OWN_STAGE: &str = "own stage ";

/// One table, best first, and the place in it that the game has just taken.
pub struct HighScores {
    pub table: Vec<Score>,
    new_place: Option<usize>,
}

impl HighScores {
    pub fn load(game: &SnakeGame, cx: &mut Context) -> Self {
        let table = cx.store.scores(SnakeGame::ID, &table_of(game)).unwrap_or_else(|problem| {
            cx.report(&problem);
            Vec::new()
        });
        Self { table, new_place: None }
    }

    /// Enters the score of a game that has ended, if it counts.
    pub fn enter(&mut self, game: &SnakeGame, cx: &mut Context) {
        if game.ranked && game.score() > 0 {
            let new_place = add_score(&table_of(game), game.score(), cx);
            *self = Self { new_place, ..Self::load(game, cx) };
        }
    }

    pub fn best(&self) -> u64 {
        self.table.first().map_or(0, |score| score.points)
    }

    pub fn has_new_best(&self) -> bool {
        self.new_place == Some(0)
    }

    /// The first places, and this game's wherever it is.
    pub fn lines(&self, theme: &Theme) -> Vec<Line<'static>> {
        let rows = self.table.iter().enumerate().filter_map(|(place, score)| {
            let is_new = self.new_place == Some(place);
            let style = if is_new { theme.selected } else { Style::new() };
            (is_new || place < PLACES_SHOWN)
                .then(|| Line::from(Span::styled(row(place, score) + " ", style)).centered())
        });
        rows.collect()
    }
}

/// A table as it is listed, with the fields in the order of the list.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Heading {
    group: Group,
    pub title: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Arcade(usize),
    Classic,
    Campaign,
    Stage(usize),
    OwnStage,
}

pub fn heading(table: &str) -> Heading {
    let mut arcade =
        Level::all().flat_map(|level| [false, true].map(|on| Variant::arcade(level, on)));
    let (group, title) = if let Some(variant) = arcade.find(|it| it.to_string() == table) {
        let (level, more) = (variant.level.get(), if variant.speed_up { ", speed up" } else { "" });
        (Group::Arcade(level), format!("Arcade, level {level}{more}"))
    } else if table == CAMPAIGN {
        (Group::Campaign, "Stages, whole game".to_owned())
    } else if let Some(campaign) = stage_number(table).and_then(Campaign::bundled) {
        (Group::Stage(campaign.number().unwrap_or(0)), campaign.title())
    } else if let Some(name) = table.strip_prefix(OWN_STAGE) {
        (Group::OwnStage, format!("Own stage: {name}"))
    } else {
        let rules = table.trim_start_matches("size ").split(", ");
        let named = rules.filter(|rule| !rule.ends_with(" off") && *rule != "food 1");
        let named = Vec::from_iter(named.map(|rule| rule.trim_end_matches(" on")));
        (Group::Classic, format!("Classic {}", named.join(", ")))
    };
    Heading { group, title }
}

pub fn row(place: usize, score: &Score) -> String {
    format!("{:>2}. {:>6}   {}", place + 1, score.points, score.date)
}

/// The name of the table that a game competes for.
pub fn table_of(game: &SnakeGame) -> String {
    match &game.campaign {
        None => game.variant.to_string(),
        Some(campaign) if campaign.numbers.is_some() => CAMPAIGN.to_owned(),
        Some(campaign) => format!("{OWN_STAGE}{}", campaign.stage.name().to_lowercase()),
    }
}

pub fn all_tables(cx: &mut Context) -> BTreeMap<String, Vec<Score>> {
    cx.store.score_tables(SnakeGame::ID).unwrap_or_else(|problem| {
        cx.report(&problem);
        BTreeMap::new()
    })
}

/// Enters the points of a bundled stage that has just been cleared, which opens the next one.
pub fn enter_stage(game: &SnakeGame, cx: &mut Context) {
    if let Some(campaign) = game.campaign.as_ref().filter(|_| game.ranked)
        && let Some(number) = campaign.number()
    {
        add_score(&format!("{STAGE}{number}"), campaign.points, cx);
    }
}

/// 0 if there is none.
pub fn last_cleared_stage(cx: &mut Context) -> usize {
    let cleared = all_tables(cx).into_keys().filter_map(|table| stage_number(&table));
    cleared.max().unwrap_or(0).min(Stage::bundled_count())
}

fn stage_number(table: &str) -> Option<usize> {
    table.strip_prefix(STAGE)?.parse().ok()
}

fn add_score(table: &str, points: u64, cx: &mut Context) -> Option<usize> {
    cx.store.add_score(SnakeGame::ID, table, points).unwrap_or_else(|problem| {
        cx.report_unsaved(&problem);
        None
    })
}
