//! Plain text: moves, positions and diagrams, among headings and labels. A game may take one line
//! or many.

use super::line::{self, Fragment};
use super::moves::MAX_PLIES;
use super::{Fault, ParsedGame, ParsedGames, Warning, diagram, position};
use crate::games::othello::{Color, Position};
use crate::text::{Line, MAX_TITLE_LINES, Text};

/// How many lines may stand above a legal game. Above an illegal one, `MAX_TITLE_LINES` may.
const MAX_PREAMBLE_LINES: usize = 40;

/// A fragment, and what the lines of words above it say.
#[derive(Clone)]
struct Part {
    /// `None` for the words that end the file.
    fragment: Option<Fragment>,
    heading: Heading,
}

/// The lines of words between two fragments.
#[derive(Clone, Default)]
struct Heading {
    lines: usize,
    /// The details that it gives, and the warnings about it.
    parsed: ParsedGame,
    /// The first and the last side to move that it names.
    sides: Option<(Color, Color)>,
    /// Whether it has words that are not about the side to move.
    has_title: bool,
}

impl Heading {
    fn add(&mut self, line: &str) {
        self.lines += 1;
        let is_detail =
            line.split_once(':').is_some_and(|(key, value)| self.parsed.details.set(key, value));
        match position::side_named_in(line) {
            Some(side) => self.sides = Some((self.sides.map_or(side, |(first, _)| first), side)),
            None => self.has_title |= line.contains(char::is_alphabetic),
        }
        if !is_detail {
            self.parsed.pass_over(line);
        }
    }
}

fn parts<'a>(
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
    mut max_heading_lines: usize,
) -> impl Iterator<Item = Part> {
    let mut is_first = true;
    std::iter::from_fn(move || {
        let mut heading = Heading::default();
        while heading.lines <= max_heading_lines {
            let diagram = diagram::read(lines.clone());
            let Some(line) = lines.next() else {
                return (heading.lines > 0).then_some(Part { fragment: None, heading });
            };
            let fragment = match diagram {
                Some(diagram) => {
                    lines.nth(diagram.length - 2);
                    Some(from_diagram(diagram))
                }
                None => line::read(line.text).or_else(|| mistyped(line.text).filter(|_| !is_first)),
            };
            if let Some(mut fragment) = fragment {
                fragment.parsed.line = Some(line.number);
                is_first = false;
                max_heading_lines = usize::MAX;
                return Some(Part { fragment: Some(fragment), heading });
            }
            heading.add(line.text);
        }
        None
    })
}

/// A line among the games that is more likely a slip than a heading.
fn mistyped(line: &str) -> Option<Fragment> {
    let fragment = line::read_moves(line);
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 2);
    let is_slip = fragment.parsed.squares() > 0 || !has_word;
    (fragment.parsed.fault.is_some() && is_slip && position::side_named_in(line).is_none())
        .then_some(fragment)
}

fn from_diagram(diagram: diagram::Diagram<'_>) -> Fragment {
    let side = diagram.captions.iter().find_map(|caption| position::side_named_in(caption));
    let mut parsed = match diagram.position {
        Ok(discs) => ParsedGame { start: Some(discs), ..ParsedGame::default() },
        Err(bad) => ParsedGame {
            start: Some(Position::START),
            ..ParsedGame::unreadable(Fault::AtNextMove(bad))
        },
    };
    for caption in diagram.captions {
        parsed.pass_over(caption);
    }
    Fragment { parsed, side, is_diagram: true, ..Fragment::default() }
}

fn opens_a_game(parsed: &ParsedGame) -> bool {
    let first = parsed.plies.first().copied().flatten();
    parsed.start.is_some()
        || first.is_some_and(|square| Position::START.legal_moves().contains(square))
}

pub fn read(text: &Text) -> Option<ParsedGames<'_>> {
    if let Some(parsed) = wrapped_position(text) {
        return Some(Box::new([parsed].into_iter()));
    }
    let parts = || parts(text.content(), MAX_PREAMBLE_LINES);
    let Part { fragment, heading } = parts().next()?;
    let first = fragment?;
    // Other games' files have words and squares too, so after those the game has to look right.
    let is_bare =
        !first.has_label && heading.lines <= MAX_TITLE_LINES && first.parsed.squares() > 0;
    if !is_bare && !opens_a_game(&first.parsed) && first.parsed.squares() < 4 {
        return None;
    }
    let mut are_all_games = true;
    let mut balance = 0_i64;
    for Fragment { parsed, .. } in parts().filter_map(|part| part.fragment) {
        are_all_games = are_all_games && parsed.replay().is_ok();
        balance += if opens_a_game(&parsed) { 1 } else { -1 };
    }
    let layout = FileLayout { are_all_games, is_one_a_line: balance > 0 };
    let mut parts = parts().peekable();
    Some(Box::new(std::iter::from_fn(move || {
        let mut game = PartialGame::new(parts.next()?)?;
        while let Some(part) = parts.peek_mut() {
            game.take_side(&mut part.heading);
            if !game.extend(part, layout) {
                break;
            }
            parts.next();
        }
        Some(game.finish())
    })))
}

/// A short file that is one position, however its lines are broken.
fn wrapped_position(text: &Text) -> Option<ParsedGame> {
    let first = text.lines().next()?;
    if text.lines().nth(9).is_some() || position::read_discs(first.text).is_some() {
        return None;
    }
    let Fragment { parsed, side, .. } = line::read_position(text.as_str())?;
    let is_sound = side.is_some() && parsed.fault.is_none() && !text.as_str().contains('#');
    is_sound.then_some(ParsedGame { line: Some(first.number), ..parsed })
}

/// How the lines of the whole file relate to its games.
#[derive(Clone, Copy)]
struct FileLayout {
    /// Every line is a legal game.
    are_all_games: bool,
    /// Most lines start as a game does.
    is_one_a_line: bool,
}

/// A game whose next line may yet add to it.
struct PartialGame(Fragment);

impl PartialGame {
    fn new(Part { fragment, heading }: Part) -> Option<Self> {
        let mut game = Self(fragment?);
        game.0.side = game.0.side.or(heading.sides.map(|(_, last)| last));
        game.add_details_and_warnings(&heading.parsed);
        Some(game)
    }

    fn add_details_and_warnings(&mut self, other: &ParsedGame) {
        self.0.parsed.details.fill_from(&other.details);
        for warning in &other.warnings {
            self.0.parsed.warn(warning.clone());
        }
    }

    fn lacks_side(&self) -> bool {
        self.0.parsed.start.is_some() && self.0.side.is_none()
    }

    /// Takes the side to move from the words under a position.
    fn take_side(&mut self, heading: &mut Heading) {
        if self.lacks_side()
            && self.0.parsed.plies.is_empty()
            && let Some((first, last)) = heading.sides
        {
            self.0.side = Some(first);
            self.0.is_diagram = true;
            heading.sides = (first != last).then_some((last, last));
        }
    }

    /// Adds the part, unless it is more likely a game of its own. Returns whether it did.
    fn extend(&mut self, part: &Part, layout: FileLayout) -> bool {
        if let Some(next) = &part.fragment {
            let Some(joined) = self.joined(next) else { return false };
            if !self.is_continued_by(next, &part.heading, &joined, layout) {
                return false;
            }
            self.0 = joined.0;
            self.add_details_and_warnings(&next.parsed);
        }
        self.add_details_and_warnings(&part.heading.parsed);
        true
    }

    fn joined(&self, next: &Fragment) -> Option<Self> {
        let own = &self.0.parsed;
        let is_open = own.fault.is_none() && own.plies.len() < MAX_PLIES;
        (is_open && next.parsed.start.is_none()).then(|| {
            let mut joined = self.0.clone();
            joined.side = joined.side.or(next.side.filter(|_| own.plies.is_empty()));
            joined.parsed.plies.extend(&next.parsed.plies);
            joined.parsed.fault.clone_from(&next.parsed.fault);
            Self(joined)
        })
    }

    fn is_continued_by(
        &self,
        next: &Fragment,
        heading: &Heading,
        joined: &Self,
        layout: FileLayout,
    ) -> bool {
        let is_legal = || Self(joined.0.clone()).finish().replay().is_ok();
        let plies = self.0.parsed.plies.len();
        let opens = opens_a_game(&next.parsed);
        if plies == 0 && (self.0.is_diagram || self.lacks_side() || next.has_label) {
            return !opens || is_legal();
        }
        let is_move_number = next.number.is_some_and(|number| {
            self.0.number == Some(1) && number > 1 && plies.div_ceil(2) < number
        });
        if is_move_number {
            return !next.is_move_string || !opens || is_legal();
        }
        let is_announced = heading.has_title || next.number == Some(1) && plies > 0;
        if layout.are_all_games || opens && is_announced {
            return false;
        }
        !(layout.is_one_a_line || opens || next.has_label && next.is_move_string) || is_legal()
    }

    fn finish(self) -> ParsedGame {
        let Fragment { mut parsed, side, .. } = self.0;
        if let Some(discs) = parsed.start {
            let side = side.unwrap_or_else(|| infer_side(&mut parsed, discs));
            parsed.start = Some(position::with_turn(discs, side));
        }
        parsed
    }
}

/// The only side that can move or can play the moves; else the one whose turn it is if nobody has
/// passed, with a warning.
fn infer_side(parsed: &mut ParsedGame, discs: Position) -> Color {
    let fits = |color: Color| {
        let start = position::with_turn(discs, color);
        !start.legal_moves().is_empty()
            && ParsedGame { start: Some(start), ..parsed.clone() }.replay().is_ok()
    };
    let count: usize = Color::ALL.map(|color| discs.discs(color).len()).iter().sum();
    let usual = Color::ALL[count % 2];
    match (fits(usual), fits(!usual)) {
        (false, true) => return !usual,
        (true, true) => parsed.warn(Warning::SideAssumed(usual)),
        _ => {}
    }
    usual
}
