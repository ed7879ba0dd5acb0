//! The rows under a game's screen that show the latest of the chat, and any question.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect, Size};
use ratatui::text::{Line, Span};

use super::member::Member;
use super::state::Proposal;
use crate::text::{Note, Tone};
use crate::ui::{Log, Painter, fit, width};

/// The games are laid out to fill the room of an 80x24 window, so that gives up no row.
const FULL_ROOM: u16 = 22;
/// A room of this height has a framed panel, and a lower one a single row.
const TALL_ROOM: u16 = 40;
const PANEL_ROWS: u16 = 5;

/// It remembers where it was drawn, and how much of the chat it has shown.
#[derive(Default)]
pub struct Strip {
    area: Rect,
    lines: usize,
}

impl Strip {
    /// For someone who arrives late, to whom what has been said is not new.
    pub fn new(member: &Member) -> Self {
        Self { area: Rect::ZERO, lines: member.table().lines }
    }

    /// How many rows it takes from `room`. It leaves a screen what that `needs`.
    pub fn rows(room: Size, needs: Size) -> u16 {
        match room.height.saturating_sub(needs.height) {
            PANEL_ROWS.. if room.height >= TALL_ROOM => PANEL_ROWS,
            spare if room.height > FULL_ROOM => spare.min(1),
            _ => 0,
        }
    }

    pub fn contains(&self, at: Position) -> bool {
        self.area.contains(at)
    }

    /// A new line that a strip of this size cannot show whole, once.
    pub fn take_overflow(&mut self, member: &Member, size: Size) -> Option<Note> {
        let lines = member.table().lines;
        let is_new = std::mem::replace(&mut self.lines, lines) != lines;
        let note = question(member).or_else(|| member.table().chat.back().cloned())?;
        let columns = size.width.saturating_sub(width(&absence(member)) + 3);
        let fits = size.height > 1 || size.height == 1 && width(&note.text) <= columns;
        (is_new && !fits).then_some(note)
    }

    pub fn draw(&mut self, member: &Member, painter: &mut Painter<'_>, area: Rect) {
        self.area = area;
        let (table, question, theme) = (member.table(), question(member), painter.theme);
        let mut newest_first = question.iter().chain(table.chat.iter().rev());
        let (absence, row) = (absence(member), area.inner(Margin::new(1, 0)));
        if area.height > 1 {
            let inside = painter.text_panel(area, "Chat", question.is_some());
            Log::default().draw(painter, inside, newest_first);
        } else if let Some(note) = newest_first.next() {
            let [left, _] = Layout::horizontal([Fill(1), Length(width(&absence) + 1)]).areas(row);
            painter.line(left, Span::styled(fit(&note.text, left.width), theme.tone(note.tone)));
        }
        painter.line(row, Line::from(Span::styled(absence, theme.warning)).right_aligned());
    }
}

fn question(member: &Member) -> Option<Note> {
    let (proposal, table) = (member.question()?, member.table());
    let asker = table.roster.name_of(*table.vote.as_ref()?.agreed.first()?);
    let request = match proposal {
        Proposal::Takeback => "to take a move back: u",
        Proposal::Rematch => "for a rematch: Enter",
    };
    Some(Note::new(Tone::Heading, format!("{asker} asks {request} agrees, Esc declines.")))
}

/// Who is missing from the game.
fn absence(member: &Member) -> String {
    let table = member.table();
    let people = table.roster.people();
    let away = (0..people.len()).filter(|&id| !people[id].is_present && table.plays(id));
    match away.collect::<Vec<_>>()[..] {
        [] => String::new(),
        [person] => format!(" {} is away ", table.roster.name_of(person)),
        ref several => format!(" {} are away ", several.len()),
    }
}
