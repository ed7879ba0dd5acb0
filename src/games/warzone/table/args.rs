//! The options of `gameboard serve warzone`.

use color_eyre::Result;
use color_eyre::eyre::eyre;

use crate::games::warzone::computer::Strategy;
use crate::games::warzone::rules::{MAX_PLAYERS, Rules};
use crate::games::warzone::screen::{
    OtherPlayer, Preferences, SeatChoice, StoredRules, TurnTime, table_plan,
};
use crate::games::warzone::tournament::strategy;
use crate::output::CliOutput;
use crate::screen::TablePlan;

/// Warzone for two to six, of whom the guests are the first
#[derive(clap::Args)]
pub struct ServeArgs {
    /// A bundled map or a map file
    #[arg(long, default_value = "world")]
    map: String,
    /// The computer players, between commas; a lone guest gets an expert
    #[arg(long, value_name = "STRATEGIES", value_delimiter = ',')]
    computers: Vec<String>,
    /// The rules: standard, course, strategic or warlight
    #[arg(long, value_name = "SET", default_value = "standard")]
    rules: String,
    /// The time for a turn, such as 90s, 5m, 12h or 2d
    #[arg(long, value_name = "TIME", default_value = "none")]
    turn_time: TurnTime,
    /// Changes to the rules, such as fog=light or teams=2v2
    #[arg(value_name = "OPTION=VALUE")]
    options: Vec<String>,
}

impl ServeArgs {
    pub fn plan(&self, guests: usize, seed: u64) -> Result<TablePlan> {
        let computers = self.computers.iter().map(|word| strategy(word.trim()));
        let mut computers =
            computers.collect::<Result<Vec<_>, _>>().map_err(CliOutput::wrong_usage)?;
        if guests == 1 && computers.is_empty() {
            computers.push(Strategy::OPPONENT);
        }
        if guests + computers.len() > MAX_PLAYERS {
            return Err(CliOutput::wrong_usage(format!(
                "this game has seats for {MAX_PLAYERS}, guests and computers together"
            )));
        }
        let rules = format!("{} {}", self.rules, self.options.join(" "));
        let rules = Rules::STANDARD.changed_by(rules.trim()).map_err(CliOutput::wrong_usage)?;
        let friends = (1..guests).map(|_| SeatChoice::Friend);
        let others = friends.chain(computers.into_iter().map(SeatChoice::Computer));
        let chosen = Preferences {
            map: self.map.clone(),
            name: String::new(),
            is_onlooker: true,
            others: others.map(|choice| OtherPlayer { name: String::new(), choice }).collect(),
            rules: StoredRules(rules),
            turn_time: self.turn_time,
        };
        table_plan(&chosen, seed).map_err(|error| eyre!("{error}"))
    }
}
