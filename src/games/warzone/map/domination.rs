//! The Domination format, in which lines refer to each other by number.

use super::draft::{Builder, Draft, DraftContinent, DraftTerritory, number};
use super::problem::Fault;
use crate::session::Text;
use crate::session::text::{Line, excerpt};

pub fn read(text: &Text) -> Draft {
    let mut builder = Builder::default();
    let continents = builder.section(text, "continents");
    // A bad line keeps its number, so that the continents after it keep theirs.
    for (line, key) in continents.into_iter().filter(|line| !line.is_comment()).zip(1_usize..) {
        match continent(line) {
            Ok(continent) => builder.continent(&key.to_string(), continent),
            Err(cause) => {
                let cause = format!("{cause}; expected Name bonus [colour]");
                builder.bad_line(Fault::BadContinentLine, line, &cause);
            }
        }
    }
    for line in builder.section(text, "countries") {
        match country(line) {
            Ok((id, continent, territory)) => {
                builder.territory(&id.to_string(), &continent.to_string(), territory);
            }
            Err(cause) => {
                let cause = format!("{cause}; expected id Name continent x y");
                builder.bad_line(Fault::BadTerritoryLine, line, &cause);
            }
        }
    }
    for line in builder.section(text, "borders") {
        if let Err(cause) = borders(line, &mut builder) {
            let cause = format!("{cause}; expected a country's id, then its neighbours' ids");
            builder.bad_line(Fault::BadBorderLine, line, &cause);
        }
    }
    builder.finish()
}

/// The words of a line, up to a comment.
fn fields(line: Line<'_>) -> Vec<&str> {
    line.text.split_whitespace().take_while(|field| !field.starts_with(';')).collect()
}

/// Splits off a name. It should be one word, but may run on to the first number.
fn split_name<'f, 't>(fields: &'f [&'t str]) -> (String, &'f [&'t str]) {
    let is_number = |field: &&str| field.parse::<i64>().is_ok();
    let length = 1 + fields.iter().skip(1).position(is_number).unwrap_or(0);
    let (words, rest) = fields.split_at(length.min(fields.len()));
    let written = words.join(" ");
    let spaced: Vec<_> = written.split(['_', ' ']).filter(|word| !word.is_empty()).collect();
    (if spaced.is_empty() { written.clone() } else { spaced.join(" ") }, rest)
}

fn continent(line: Line<'_>) -> Result<DraftContinent, String> {
    let fields = fields(line);
    let (name, rest) = split_name(&fields);
    let bonus = number("the bonus", rest.first().unwrap_or(&""))?;
    Ok(DraftContinent { line: line.number, name, bonus })
}

/// The id, the number of the continent, and the rest.
fn country(line: Line<'_>) -> Result<(i32, i32, DraftTerritory), String> {
    let fields = fields(line);
    let (id, rest) = fields.split_first().unwrap_or((&"", &[]));
    let id = number("the id", id)?;
    let (name, rest) = split_name(rest);
    let continent = number("the continent", rest.first().unwrap_or(&""))?;
    let coordinate = |what, index: usize| rest.get(index).map(|field| number(what, field));
    let position = coordinate("x", 1).transpose()?.zip(coordinate("y", 2).transpose()?);
    Ok((id, continent, DraftTerritory { line: line.number, name, position, continent: None }))
}

fn borders(line: Line<'_>, builder: &mut Builder) -> Result<(), String> {
    let ids = fields(line).into_iter().map(|field| Ok(number("an id", field)?.to_string()));
    let ids = ids.collect::<Result<Vec<_>, String>>()?;
    let Some((country, neighbours)) = ids.split_first() else { return Ok(()) };
    let Some(from) = builder.id(country) else {
        let message =
            format!("borders are given for \"{}\", which is not defined", excerpt(country));
        builder.report(Fault::UnknownNeighbour, Some(line.number), message);
        return Ok(());
    };
    for neighbour in neighbours {
        builder.border(line.number, from, neighbour);
    }
    Ok(())
}
