//! The maps of the Warlight AI Challenge, which have numbers in place of names and no coordinates.

use serde::Deserialize;

use super::builder::Builder;
use super::draft::{Draft, DraftContinent, DraftTerritory};
use crate::text::{FileError, Text, excerpt};

/// A map as the contest's JSON files and its protocol give it.
#[derive(Debug, Default, Deserialize)]
pub struct NumberedMap {
    #[serde(rename = "SuperRegions", alias = "superRegions", alias = "superregions")]
    pub super_regions: Vec<SuperRegion>,
    #[serde(rename = "Regions", alias = "regions")]
    pub regions: Vec<Region>,
}

#[derive(Debug, Deserialize)]
pub struct SuperRegion {
    pub id: u32,
    pub bonus: i32,
}

#[derive(Debug, Deserialize)]
pub struct Region {
    pub id: u32,
    #[serde(rename = "superRegion", alias = "SuperRegion", alias = "superregion")]
    pub super_region: u32,
    /// A border may be given on one side only.
    #[serde(default, alias = "neighbours")]
    pub neighbors: Vec<u32>,
}

impl NumberedMap {
    /// The territories keep the order of the regions. Problems are all put on `line`.
    pub fn draft(&self, line: usize) -> Draft {
        let mut builder = Builder::default();
        for &SuperRegion { id, bonus } in &self.super_regions {
            let name = format!("Continent {id}");
            builder.continent(&id.to_string(), DraftContinent { line, name, bonus });
        }
        let territories = Vec::from_iter(self.regions.iter().map(|region| {
            let name = format!("Region {}", region.id);
            let territory = DraftTerritory { line, name, position: None, continent: None };
            builder.territory(&region.id.to_string(), &region.super_region.to_string(), territory)
        }));
        for (region, from) in self.regions.iter().zip(territories) {
            for neighbour in &region.neighbors {
                builder.border(line, from, &neighbour.to_string());
            }
        }
        builder.mirror_borders();
        builder.finish()
    }
}

/// JSON has no comments, but people write them, and paste it with its Markdown fence.
fn is_comment(line: &str) -> bool {
    ["#", ";", "//", "```"].iter().any(|start| line.starts_with(start))
}

pub(super) fn is_json_map(text: &Text) -> bool {
    text.lines().find(|line| !is_comment(line.text)).is_some_and(|line| line.text.starts_with('{'))
        && ["egions\"", "\"superRegion\""].iter().any(|key| text.as_str().contains(key))
}

pub(super) fn read(text: &Text) -> Result<Draft, FileError> {
    // Comments become empty lines, so that the parser's line numbers are those of the file.
    let lines = text.as_str().lines().map(str::trim);
    let json = Vec::from_iter(lines.map(|line| if is_comment(line) { "" } else { line }));
    let map: NumberedMap = serde_json::from_str(&json.join("\n")).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = format!(
            "{} at column {}; expected a Warlight map with \"SuperRegions\" and \"Regions\"",
            Vec::from_iter(cause.split(", ").take(2).map(excerpt)).join(", "),
            error.column()
        );
        text.error(Some(error.line()), cause)
    })?;
    Ok(map.draft(text.content().next().map_or(1, |line| line.number)))
}
