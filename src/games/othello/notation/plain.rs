//! Plain text: moves, positions and diagrams, among headings and labels. A game may take one line
//! or many.

use super::line::{self, Fragment};
use super::moves::MAX_PLIES;
use super::{Fault, Listing, Listings, Warning, diagram, position};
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

#[derive(Clone, Default)]
struct Heading {
    lines: usize,
    /// The details that it gives, and the warnings about it.
    listing: Listing,
    /// The first and the last side to move that it names.
    sides: Option<(Color, Color)>,
    /// Whether it has words that are not about the side to move.
    has_title: bool,
}

impl Heading {
    fn add(&mut self, line: &str) {
        self.lines += 1;
        let is_detail =
            line.split_once(':').is_some_and(|(key, value)| self.listing.details.set(key, value));
        match position::side_named_in(line) {
            Some(side) => self.sides = Some((self.sides.map_or(side, |(first, _)| first), side)),
            None => self.has_title |= line.contains(char::is_alphabetic),
        }
        if !is_detail {
            self.listing.pass_over(line);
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
                    Some(drawn(diagram))
                }
                None => line::read(line.text).or_else(|| mistyped(line.text).filter(|_| !is_first)),
            };
            if let Some(mut fragment) = fragment {
                fragment.listing.line = Some(line.number);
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
    let is_slip = fragment.listing.squares() > 0 || !has_word;
    (fragment.listing.fault.is_some() && is_slip && position::side_named_in(line).is_none())
        .then_some(fragment)
}

fn drawn(diagram: diagram::Diagram<'_>) -> Fragment {
    let side = diagram.captions.iter().find_map(|caption| position::side_named_in(caption));
    let mut listing = match diagram.position {
        Ok(discs) => Listing { start: Some(discs), ..Listing::default() },
        Err(bad) => Listing {
            start: Some(Position::START),
            ..Listing::unreadable(Fault::AtNextMove(bad.to_string()))
        },
    };
    for caption in diagram.captions {
        listing.pass_over(caption);
    }
    Fragment { listing, side, is_diagram: true, ..Fragment::default() }
}

fn opens_a_game(listing: &Listing) -> bool {
    let first = listing.plies.first().copied().flatten();
    listing.start.is_some()
        || first.is_some_and(|square| Position::START.legal_moves().contains(square))
}

pub fn read(text: &Text) -> Option<Listings<'_>> {
    if let Some(listing) = wrapped_position(text) {
        return Some(Box::new([listing].into_iter()));
    }
    let parts = || parts(text.content(), MAX_PREAMBLE_LINES);
    let Part { fragment, heading } = parts().next()?;
    let first = fragment?;
    // Other games' files have words and squares too, so after those the game has to look right.
    let is_bare =
        !first.has_label && heading.lines <= MAX_TITLE_LINES && first.listing.squares() > 0;
    if !is_bare && !opens_a_game(&first.listing) && first.listing.squares() < 4 {
        return None;
    }
    let (mut are_all_games, mut balance) = (true, 0_i64);
    for Fragment { listing, .. } in parts().filter_map(|part| part.fragment) {
        are_all_games = are_all_games && listing.replay().is_ok();
        balance += if opens_a_game(&listing) { 1 } else { -1 };
    }
    let layout = Layout { are_all_games, is_one_a_line: balance > 0 };
    let mut parts = parts().peekable();
    Some(Box::new(std::iter::from_fn(move || {
        let mut game = Game::new(parts.next()?)?;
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
fn wrapped_position(text: &Text) -> Option<Listing> {
    let first = text.lines().next()?;
    if text.lines().nth(9).is_some() || position::read_discs(first.text).is_some() {
        return None;
    }
    let Fragment { listing, side, .. } = line::read_position(text.as_str())?;
    let is_sound = side.is_some() && listing.fault.is_none() && !text.as_str().contains('#');
    is_sound.then_some(Listing { line: Some(first.number), ..listing })
}

/// How the lines of the whole file relate to its games.
#[derive(Clone, Copy)]
struct Layout {
    /// Every line is a legal game.
    are_all_games: bool,
    /// Most lines start as a game does.
    is_one_a_line: bool,
}

/// A game whose next line may yet add to it.
struct Game(Fragment);

impl Game {
    fn new(Part { fragment, heading }: Part) -> Option<Self> {
        let mut game = Self(fragment?);
        game.0.side = game.0.side.or(heading.sides.map(|(_, last)| last));
        game.take_notes(&heading.listing);
        Some(game)
    }

    fn take_notes(&mut self, other: &Listing) {
        self.0.listing.details.fill_from(&other.details);
        for warning in &other.warnings {
            self.0.listing.warn(warning.clone());
        }
    }

    fn lacks_side(&self) -> bool {
        self.0.listing.start.is_some() && self.0.side.is_none()
    }

    /// Takes the side to move from the words under a position.
    fn take_side(&mut self, heading: &mut Heading) {
        if self.lacks_side()
            && self.0.listing.plies.is_empty()
            && let Some((first, last)) = heading.sides
        {
            self.0.side = Some(first);
            self.0.is_diagram = true;
            heading.sides = (first != last).then_some((last, last));
        }
    }

    /// Adds the part, unless it is more likely a game of its own. Returns whether it did.
    fn extend(&mut self, part: &Part, layout: Layout) -> bool {
        if let Some(next) = &part.fragment {
            let Some(joined) = self.joined(next) else { return false };
            if !self.is_continued_by(next, &part.heading, &joined, layout) {
                return false;
            }
            self.0 = joined.0;
            self.take_notes(&next.listing);
        }
        self.take_notes(&part.heading.listing);
        true
    }

    fn joined(&self, next: &Fragment) -> Option<Self> {
        let own = &self.0.listing;
        let is_open = own.fault.is_none() && own.plies.len() < MAX_PLIES;
        (is_open && next.listing.start.is_none()).then(|| {
            let mut joined = self.0.clone();
            joined.side = joined.side.or(next.side.filter(|_| own.plies.is_empty()));
            joined.listing.plies.extend(&next.listing.plies);
            joined.listing.fault.clone_from(&next.listing.fault);
            Self(joined)
        })
    }

    fn is_continued_by(
        &self,
        next: &Fragment,
        heading: &Heading,
        joined: &Self,
        layout: Layout,
    ) -> bool {
        let is_legal = || Self(joined.0.clone()).finish().replay().is_ok();
        let (plies, opens) = (self.0.listing.plies.len(), opens_a_game(&next.listing));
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

    fn finish(self) -> Listing {
        let Fragment { mut listing, side, .. } = self.0;
        if let Some(discs) = listing.start {
            let side = side.unwrap_or_else(|| infer_side(&mut listing, discs));
            listing.start = Some(position::with_turn(discs, side));
        }
        listing
    }
}

/// The only side that can move or can play the moves; else the one whose turn it is if nobody has
/// passed, with a warning.
fn infer_side(listing: &mut Listing, discs: Position) -> Color {
    let fits = |color: Color| {
        let start = position::with_turn(discs, color);
        !start.legal_moves().is_empty()
            && Listing { start: Some(start), ..listing.clone() }.replay().is_ok()
    };
    let count: usize = Color::ALL.map(|color| discs.discs(color).len()).iter().sum();
    let usual = Color::ALL[count % 2];
    match (fits(usual), fits(!usual)) {
        (false, true) => return !usual,
        (true, true) => listing.warn(Warning::SideAssumed(usual)),
        _ => {}
    }
    usual
}
