//! The flags and the commands of `gameboard snake`.

mod autoplay;
mod tournament;

use std::path::PathBuf;
use std::str::FromStr;

use color_eyre::Result;

use super::battle::{BattleSetup, DEFAULT_WINS, Player};
use super::computer::Skill;
use super::options::{Background, BoardSize, Level, Options, Pieces, UpTo, Wins, parse_switch};
use super::stage::{Campaign, Stage};
use crate::output::{CliOutput, Status};
use crate::text::{FileError, words};
use autoplay::Autoplay;
use tournament::Tournament;

/// Snake: eat, grow, and keep clear of the walls and yourself
///
/// Flags hold for this run. If they ask for other rules than those of the saved game, a new game
/// starts and the saved one is kept. Any flag from --pass-through to --bonus chooses the classic game.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    /// Speed, number of obstacles and points, from 1 to 10
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    /// Make the snake a little faster with each meal
    #[arg(long, value_name = "on|off", value_parser = parse_switch)]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    speed_up: Option<bool>,
    /// The colour of the board
    #[arg(long, value_name = "COLOUR", ignore_case = true)]
    background: Option<Background>,
    /// Let the snake cross its own body
    #[arg(long, value_name = "on|off", value_parser = parse_switch)]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    pass_through: Option<bool>,
    /// Leave by one edge and come back by the other
    #[arg(long, value_name = "on|off", value_parser = parse_switch)]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    wrap: Option<bool>,
    /// Put obstacles on the board
    #[arg(long, value_name = "on|off", value_parser = parse_switch)]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    obstacles: Option<bool>,
    /// The board in cells, or "fit" to fill the window
    #[arg(long, value_name = "WxH")]
    size: Option<BoardSize>,
    /// Pieces of food on the board at once, from 1 to 99
    #[arg(long, value_name = "N")]
    food: Option<Pieces>,
    /// Put out bonus food that fades
    #[arg(long, value_name = "on|off", value_parser = parse_switch)]
    #[arg(num_args = 0..=1, default_missing_value = "on")]
    bonus: Option<bool>,
    /// Play the stages from this one on, or a stage of your own
    #[arg(long, value_name = "N|FILE")]
    stage: Option<StageChoice>,
    /// Play a battle with this many people at the keyboard
    #[arg(long, value_name = "1|2")]
    people: Option<UpTo<2>>,
    #[command(flatten)]
    battle: BattleArgs,
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
struct BattleArgs {
    /// Play a battle with this many of the computer's snakes, up to 3
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=3))]
    rivals: Option<u8>,
    /// How well they play [default: medium]
    #[arg(long, ignore_case = true, hide_possible_values = true, value_name = "easy|medium|hard")]
    skill: Option<Skill>,
    /// How many rounds win a battle, from 1 to 9 [default: 3]
    #[arg(long, value_name = "N")]
    wins: Option<Wins>,
}

/// A Snake battle for up to four
#[derive(clap::Args)]
pub struct ServeArgs {
    /// The speed, from 1 to 10 [default: 3]
    #[arg(long, value_name = "N")]
    level: Option<Level>,
    #[command(flatten)]
    battle: BattleArgs,
}

#[derive(Clone)]
enum StageChoice {
    Bundled(usize),
    File(PathBuf),
}

#[derive(Debug, thiserror::Error)]
#[error("expected a number from 1 to {}, or a file", Stage::bundled_count())]
struct NoSuchStage;

impl FromStr for StageChoice {
    type Err = NoSuchStage;

    fn from_str(text: &str) -> Result<Self, NoSuchStage> {
        if !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Ok(Self::File(words::locate(text, None)));
        }
        let number =
            text.parse().ok().filter(|number| (1..=Stage::bundled_count()).contains(number));
        number.map(Self::Bundled).ok_or(NoSuchStage)
    }
}

impl BattleArgs {
    /// Someone who would be alone gets one rival.
    fn setup(&self, people: usize, level: Level) -> Result<BattleSetup> {
        let rivals = self.rivals.map_or(usize::from(people < 2), usize::from);
        let rival = Player::Computer(self.skill.unwrap_or(Skill::Medium));
        let players = [vec![Player::Person; people], vec![rival; rivals]].concat();
        BattleSetup::new(players, self.wins.unwrap_or(DEFAULT_WINS), level)
            .map_err(|refusal| CliOutput::wrong_usage(refusal.to_string()))
    }
}

impl ServeArgs {
    pub(super) fn setup(&self, guests: usize) -> Result<BattleSetup> {
        self.battle.setup(guests, self.level.unwrap_or(Options::default().level))
    }
}

#[derive(clap::Subcommand)]
enum Command {
    /// Let the autopilot play whole games on an open board, and count its steps
    Autoplay(Autoplay),
    /// Let the computer's snakes play rounds of a battle, and count their wins
    Tournament(Tournament),
}

impl Args {
    pub(super) fn run(&self, out: &mut CliOutput) -> Option<Result<Status>> {
        let Some(command) = &self.command else {
            return self.check().err().map(Err);
        };
        let names_a_game = self.stage.is_some() || self.names_a_battle();
        let names_a_rule = self.names_a_classic_rule() || self.names_a_speed();
        // Not left to clap, which would also refuse a general option before the command.
        let has_flags = names_a_game || names_a_rule || self.background.is_some();
        Some(match command {
            Command::Autoplay(_) if has_flags => Err(CliOutput::wrong_usage(
                "autoplay has fixed rules; expected only --size and --games, after \"autoplay\"",
            )),
            Command::Tournament(_) if has_flags => Err(CliOutput::wrong_usage(
                "a tournament has fixed rules; expected only levels and --rounds, after \"tournament\"",
            )),
            Command::Autoplay(autoplay) => autoplay.run(out),
            Command::Tournament(tournament) => tournament.run(out),
        })
    }

    /// `options`, with those that the flags name replaced.
    pub(super) fn apply_to(&self, options: Options) -> Options {
        Options {
            level: self.level.unwrap_or(options.level),
            background: self.background.unwrap_or(options.background),
            pass_through: self.pass_through.unwrap_or(options.pass_through),
            wrap: self.wrap.unwrap_or(options.wrap),
            obstacles: self.obstacles.unwrap_or(options.obstacles),
            size: self.size.unwrap_or(options.size),
            food: self.food.unwrap_or(options.food),
            bonus: self.bonus.unwrap_or(options.bonus),
            speed_up: self.speed_up.unwrap_or(options.speed_up),
        }
    }

    pub(super) fn asks_to_fit(&self) -> bool {
        self.size == Some(BoardSize::Fit)
    }

    pub(super) fn names_a_classic_rule(&self) -> bool {
        let switch = self.pass_through.or(self.wrap).or(self.obstacles).or(self.bonus);
        switch.is_some() || self.size.is_some() || self.food.is_some()
    }

    pub(super) fn names_a_speed(&self) -> bool {
        self.level.is_some() || self.speed_up.is_some()
    }

    pub(super) fn campaign(&self) -> Result<Option<Campaign>, FileError> {
        Ok(match &self.stage {
            None => None,
            Some(StageChoice::Bundled(number)) => Campaign::bundled(*number),
            Some(StageChoice::File(path)) => Some(Campaign::new(Stage::read(path)?, None)),
        })
    }

    pub(super) fn battle(&self, level: Level) -> Result<Option<BattleSetup>> {
        let people = self.people.map_or(1, UpTo::get);
        self.names_a_battle().then(|| self.battle.setup(people, level)).transpose()
    }

    fn names_a_battle(&self) -> bool {
        let BattleArgs { rivals, skill, wins } = self.battle;
        self.people.is_some() || rivals.is_some() || skill.is_some() || wins.is_some()
    }

    /// Finds what is wrong with the flags or the stage's file, with or without a terminal.
    fn check(&self) -> Result<()> {
        let names_a_rule = self.names_a_classic_rule() || self.speed_up.is_some();
        if self.stage.is_some() && (names_a_rule || self.level.is_some() || self.names_a_battle()) {
            let cause = "a stage has its own rules; expected only --background with --stage";
            return Err(CliOutput::wrong_usage(cause));
        } else if self.names_a_battle() && names_a_rule {
            let cause = "a battle has its own board; expected only --rivals, --people, --skill, \
                         --wins, --level and --background";
            return Err(CliOutput::wrong_usage(cause));
        }
        self.campaign()?;
        self.battle(Options::default().level).map(drop)
    }
}
