//! The Conquest format, in which lines refer to each other by name.

use super::builder::{Builder, FieldError, number};
use super::draft::{Draft, DraftContinent, DraftTerritory, Syntax};
use super::problem::Fault;
use crate::text::{Line, Text};

pub fn read(text: &Text, syntax: Syntax) -> Draft {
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
    let mut omits_coordinates = false;
    for line in builder.section(text, "Territories") {
        let mut fields = line.text.split(',').map(str::trim);
        let name = fields.next().unwrap_or_default();
        let mut rest = fields.clone();
        let [x, y, mut continent] = [(); 3].map(|()| fields.next().unwrap_or_default());
        let mut parsed = territory(line, name, (x, y), continent);
        // Once the form is known to be in use, a typo in a continent's name is reported as such.
        let is_typo = omits_coordinates && !line.is_comment() && x.starts_with(char::is_alphabetic);
        if syntax == Syntax::Extended && parsed.is_err() && (is_typo || builder.has_continent(x)) {
            omits_coordinates = true;
            continent = rest.next().unwrap_or_default();
            fields = rest;
            parsed = territory(line, name, ("", ""), continent);
        }
        match parsed {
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

fn continent(line: Line<'_>) -> Result<DraftContinent, FieldError> {
    let (name, bonus) = line.text.rsplit_once('=').unwrap_or((line.text, ""));
    let bonus = number("the bonus", bonus.trim_end_matches(',').trim())?;
    match name.trim() {
        "" => Err(FieldError::Missing("the name")),
        name => Ok(DraftContinent { line: line.number, name: name.to_owned(), bonus }),
    }
}

fn territory(
    line: Line<'_>,
    name: &str,
    coordinates: (&str, &str),
    continent: &str,
) -> Result<DraftTerritory, FieldError> {
    let position = match coordinates {
        ("", "") => None,
        (x, y) => Some((number("x", x)?, number("y", y)?)),
    };
    match (name, continent) {
        ("", _) => Err(FieldError::Missing("the name")),
        (_, "") => Err(FieldError::Missing("the continent")),
        _ => {
            let name = name.to_owned();
            Ok(DraftTerritory { line: line.number, name, position, continent: None })
        }
    }
}
