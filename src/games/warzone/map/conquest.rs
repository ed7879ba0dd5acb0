//! The Conquest format, in which lines refer to each other by name.

use super::draft::{Builder, Draft, DraftContinent, DraftTerritory, number};
use super::problem::Fault;
use crate::session::Text;
use crate::session::text::Line;

pub fn read(text: &Text) -> Draft {
    let mut builder = Builder::default();
    for line in builder.section(text, "Continents") {
        match continent(line) {
            Ok(continent) => builder.continent(&continent.name.clone(), continent),
            Err(cause) => {
                let cause = format!("{cause}; expected Name=bonus");
                builder.bad_line(Fault::BadContinentLine, line, &cause);
            }
        }
    }
    let mut defined = Vec::new();
    for line in builder.section(text, "Territories") {
        let mut fields = line.text.split(',').map(str::trim);
        let [name, x, y, continent] = [(); 4].map(|()| fields.next().unwrap_or_default());
        match territory(line, name, (x, y), continent) {
            Ok(territory) => {
                defined.push((line.number, builder.territory(name, continent, territory), fields));
            }
            Err(cause) => {
                let cause = format!("{cause}; expected Name,x,y,Continent,Neighbour,...");
                builder.bad_line(Fault::BadTerritoryLine, line, &cause);
            }
        }
    }
    for (line, id, neighbours) in defined {
        for neighbour in neighbours.filter(|name| !name.is_empty()) {
            builder.border(line, id, neighbour);
        }
    }
    builder.finish()
}

fn continent(line: Line<'_>) -> Result<DraftContinent, String> {
    let (name, bonus) = line.text.rsplit_once('=').unwrap_or((line.text, ""));
    let bonus = number("the bonus", bonus.trim_end_matches(',').trim())?;
    match name.trim() {
        "" => Err("the name is missing".to_owned()),
        name => Ok(DraftContinent { line: line.number, name: name.to_owned(), bonus }),
    }
}

fn territory(
    line: Line<'_>,
    name: &str,
    coordinates: (&str, &str),
    continent: &str,
) -> Result<DraftTerritory, String> {
    let position = match coordinates {
        ("", "") => None,
        (x, y) => Some((number("x", x)?, number("y", y)?)),
    };
    match (name, continent) {
        ("", _) => Err("the name is missing".to_owned()),
        (_, "") => Err("the continent is missing".to_owned()),
        _ => {
            let name = name.to_owned();
            Ok(DraftTerritory { line: line.number, name, position, continent: None })
        }
    }
}
