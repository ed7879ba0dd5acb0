//! The Domination format, in which lines refer to each other by number.

use foldhash::HashSet;

use super::builder::{Builder, FieldError, number};
use super::draft::{Draft, DraftContinent, DraftTerritory, Syntax};
use super::problem::Fault;
use crate::text::{Line, Text, excerpt};

pub fn read(text: &Text, syntax: Syntax) -> Draft {
    let mut builder = Builder::default();
    let continents = builder.section(text, "continents");
    let countries = builder.section(text, "countries");
    let parsed: Vec<_> = countries.iter().map(|&line| country(line)).collect();
    let used: HashSet<i32> = parsed.iter().flatten().map(|&(_, continent, _)| continent).collect();
    let continents = match syntax {
        Syntax::Basic => by_position(continents.into_iter().filter(|line| !line.is_comment())),
        Syntax::Extended => {
            let lines = without_comments(continents, &used);
            by_own_number(&lines, &used).unwrap_or_else(|| by_position(lines))
        }
    };
    for (key, line, continent) in continents {
        match continent {
            Ok(continent) => builder.continent(&key.to_string(), continent),
            Err(cause) => {
                let cause = format!("{cause}; expected Name bonus [colour]");
                builder.bad_line(Fault::BadContinentLine, line, &cause);
            }
        }
    }
    for (line, country) in countries.into_iter().zip(parsed) {
        match country {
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

/// The number that countries know a continent by, its line, and what that says.
type KeyedContinent<'t> = (i32, Line<'t>, Result<DraftContinent, FieldError>);

/// A bad line keeps its number, so that the continents after it keep theirs.
fn by_position<'t>(lines: impl IntoIterator<Item = Line<'t>>) -> Vec<KeyedContinent<'t>> {
    (1..).zip(lines).map(|(key, line)| (key, line, continent(line, &fields(line)))).collect()
}

/// Reads `id Name bonus`, if every line is so. In `7 Seas 5` the number may be part of the name,
/// so the ids must also fit the numbers that countries use at least as well as positions do.
fn by_own_number<'t>(lines: &[Line<'t>], used: &HashSet<i32>) -> Option<Vec<KeyedContinent<'t>>> {
    let numbered = lines.iter().map(|&line| {
        let fields = fields(line);
        let (id, rest) = fields.split_first()?;
        let id = id.trim_end_matches(['.', ')', ':']).parse().ok()?;
        let is_named = rest.first()?.parse::<i64>().is_err();
        is_named.then(|| (id, line, continent(line, rest)))
    });
    let numbered: Vec<KeyedContinent<'t>> = numbered.collect::<Option<_>>()?;
    let ids: HashSet<i32> = numbered.iter().map(|&(id, ..)| id).collect();
    let by_position = used.iter().filter(|&&key| (1..=lines.len() as i32).contains(&key)).count();
    (used.intersection(&ids).count() >= by_position).then_some(numbered)
}

/// `#North 2` may be a continent or one that is commented out. It counts only if the countries
/// need more continents than there are without it, and `#1_North` is tried before `#North`.
fn without_comments<'t>(mut lines: Vec<Line<'t>>, used: &HashSet<i32>) -> Vec<Line<'t>> {
    let needed = used.iter().max().map_or(0, |&highest| highest.max(0) as usize);
    let starts: [fn(char) -> bool; 3] = [|_| false, |c| c.is_ascii_digit(), |c| c != ' '];
    let is_kept = |line: Line<'_>, start: fn(char) -> bool| match line.text.strip_prefix('#') {
        Some(rest) => rest.starts_with(start) && continent(line, &fields(line)).is_ok(),
        None => true,
    };
    let count = |start| lines.iter().filter(|&&line| is_kept(line, start)).count();
    let enough = |needed| starts.into_iter().find(|&start| count(start) >= needed);
    let start = enough(needed).or_else(|| enough(used.len())).unwrap_or(starts[0]);
    lines.retain(|&line| is_kept(line, start));
    lines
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

fn continent(line: Line<'_>, fields: &[&str]) -> Result<DraftContinent, FieldError> {
    let (name, rest) = split_name(fields);
    let bonus = number("the bonus", rest.first().unwrap_or(&""))?;
    Ok(DraftContinent { line: line.number, name, bonus })
}

/// The id, the number of the continent, and the rest.
fn country(line: Line<'_>) -> Result<(i32, i32, DraftTerritory), FieldError> {
    let fields = fields(line);
    let (id, rest) = fields.split_first().unwrap_or((&"", &[]));
    let id = number("the id", id)?;
    let (name, rest) = split_name(rest);
    let continent = number("the continent", rest.first().unwrap_or(&""))?;
    let coordinate = |what, index: usize| rest.get(index).map(|field| number(what, field));
    let position = coordinate("x", 1).transpose()?.zip(coordinate("y", 2).transpose()?);
    Ok((id, continent, DraftTerritory { line: line.number, name, position, continent: None }))
}

fn borders(line: Line<'_>, builder: &mut Builder) -> Result<(), FieldError> {
    let ids = fields(line).into_iter().map(|field| Ok(number("an id", field)?.to_string()));
    let ids = ids.collect::<Result<Vec<_>, FieldError>>()?;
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
