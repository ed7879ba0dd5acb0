//! Who sits where and who has arrived, with each guest's invitation for the host.

use std::net::IpAddr;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Action;
use crate::runtime::{Click, Input, Key, Mouse};
use crate::screen::keys;
use crate::session::Seat;
use crate::ssh::Code;
use crate::table::game::{SeatState, SeatStatus};
use crate::table::member::Member;
use crate::ui::{Hint, Painter, Theme, cycle, width, wrap};

const HOST_WIDTH: u16 = 72;
const GUEST_WIDTH: u16 = 48;
const NAME_COLUMNS: u16 = 20;

const COPY: Key = Key::char('c');
const ADDRESS: Key = Key::char('a');
const RESIGN: Key = Key::char('r');
const HAND_OVER: Key = Key::char('p');
const RENAME: Key = Key::char('e');
const CLOSE_TABLE: Key = Key::char('x');

/// How guests reach a table.
#[derive(Clone)]
pub struct Invitations {
    pub port: u16,
    /// The likeliest first.
    pub addresses: Vec<IpAddr>,
    pub fingerprint: String,
}

impl Invitations {
    /// What the guest with `code` types.
    pub fn command(&self, code: Code) -> String {
        let address = self.addresses.first().map_or("ADDRESS".to_owned(), ToString::to_string);
        format!("ssh -p {} {code}@{address}", self.port)
    }
}

pub struct SeatsDialog {
    member: Member,
    invitations: Option<Invitations>,
    selected: Seat,
    is_copied: bool,
    /// Where each seat was drawn.
    rows: Vec<Rect>,
}

impl SeatsDialog {
    /// It opens on the first guest who is away if it has invitations, or else on the own seat.
    pub fn new(member: Member, invitations: Option<Invitations>) -> Self {
        let table = member.table();
        let mut seats = (0..table.game.seats().len()).map(Seat::new);
        let away = seats.find(|&seat| invitations.is_some() && table.roster.is_away(seat));
        let selected = away.or(table.seats_of(member.person).pop()).unwrap_or(Seat::FIRST);
        drop(table);
        Self { member, invitations, selected, is_copied: false, rows: Vec::new() }
    }

    pub fn hints(&self) -> Vec<Hint> {
        let addresses = self.invitations.as_ref().map_or(0, |all| all.addresses.len());
        let offered = [
            (self.invitation(self.selected).is_some(), COPY, "copy"),
            (addresses > 1, ADDRESS, "address"),
            (self.seat_to_resign().is_some(), RESIGN, "resign"),
            (self.member.can_hand_over(self.selected), HAND_OVER, "computer plays"),
            (true, RENAME, "name"),
            (self.invitations.is_some(), CLOSE_TABLE, "close table"),
            (true, Key::ESC, "back"),
        ];
        let offered = offered.into_iter().filter(|(applies, ..)| *applies);
        let choose = Hint::new(Key::DOWN, "seat").named("↑↓", keys::UP_DOWN);
        let hints = offered.map(|(_, key, label)| Hint::new(key, label));
        hints.chain(self.invitations.is_some().then_some(choose)).collect()
    }

    pub fn input(&mut self, input: &Input) -> Option<Action> {
        match *input {
            Input::Key(key) => self.press(key.lower_case()),
            Input::Mouse(Mouse { click: Click::Left, at }) => {
                self.selected = Seat::new(self.rows.iter().position(|row| row.contains(at))?);
                self.is_copied = false;
                None
            }
            _ => None,
        }
    }

    fn press(&mut self, key: Key) -> Option<Action> {
        self.is_copied = false;
        match key {
            COPY => {
                let command = self.invitation(self.selected)?;
                self.is_copied = true;
                Some(Action::Copy(command))
            }
            ADDRESS => {
                let addresses = &mut self.invitations.as_mut()?.addresses;
                let step = addresses.len().min(1);
                addresses.rotate_left(step);
                None
            }
            RESIGN => self.seat_to_resign().map(Action::Resign),
            HAND_OVER => {
                self.member.can_hand_over(self.selected).then_some(Action::HandOver(self.selected))
            }
            RENAME => Some(Action::Rename),
            CLOSE_TABLE => self.invitations.is_some().then_some(Action::CloseTable),
            _ if keys::CHAT.contains(&key) => Some(Action::Chat),
            _ if matches!(key, Key::ESC | Key::ENTER) || keys::TABLE.contains(&key) => {
                Some(Action::Close)
            }
            _ => {
                let count = self.member.table().game.seats().len();
                let step = keys::direction(key).1;
                self.selected = Seat::new(cycle(self.selected.index(), step, count));
                None
            }
        }
    }

    fn seat_to_resign(&self) -> Option<Seat> {
        self.member.seat_to_resign(Some(self.selected))
    }

    fn invitation(&self, seat: Seat) -> Option<String> {
        let (invitations, table) = (self.invitations.as_ref()?, self.member.table());
        let code = table.roster.people()[table.roster.person_in(seat)?].code?;
        Some(invitations.command(code))
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, room: Rect) {
        let theme = painter.theme;
        let columns = if self.invitations.is_some() { HOST_WIDTH } else { GUEST_WIDTH };
        let columns = columns.min(room.width.saturating_sub(4));
        let seats = self.member.table().game.seats();
        let label_width = seats.iter().map(|seat| width(&seat.label)).max().unwrap_or(0) + 2;
        let mut lines = vec![Line::default()];
        let mut spans = Vec::new();
        for (index, status) in seats.iter().enumerate() {
            let (seat, start) = (Seat::new(index), lines.len() as u16);
            lines.push(self.seat_line(seat, status, label_width, &theme));
            let command = self.invitation(seat).map(|command| format!("    {command}"));
            lines.extend(command.map(|command| Line::from(Span::styled(command, theme.accent))));
            spans.push(start..lines.len() as u16);
        }
        lines.push(Line::default());
        for (text, style) in self.footnotes(&theme) {
            let rows = wrap(&text, columns).into_iter();
            lines.extend(rows.map(|row| Line::from(Span::styled(row.into_owned(), style))));
        }
        let inside = painter.dialog(room, "The table", columns, lines.len() as u16);
        painter.lines(inside, lines);
        let row = |span: std::ops::Range<u16>| Rect {
            y: inside.y + span.start,
            height: span.end - span.start,
            ..inside
        };
        self.rows = spans.into_iter().map(row).collect();
    }

    fn seat_line(
        &self,
        seat: Seat,
        status: &SeatStatus,
        indent: u16,
        theme: &Theme,
    ) -> Line<'static> {
        let table = self.member.table();
        let is_own = table.roster.person_in(seat) == Some(self.member.person);
        let name = match table.roster.name(seat).filter(|_| status.state != SeatState::Computer) {
            Some(name) if is_own => format!("{name} (you)"),
            Some(name) => name,
            None => "the computer".to_owned(),
        };
        let (presence, style) = match status.state {
            SeatState::Computer => ("", theme.muted),
            _ if table.roster.is_away(seat) => ("away", theme.warning),
            SeatState::ToMove => ("here, to move", theme.good),
            SeatState::Waiting => ("here", theme.good),
        };
        let padded = |text: &str, columns: u16| {
            format!("{text}{}", " ".repeat(columns.saturating_sub(width(text)).into()))
        };
        let is_selected = seat == self.selected && self.invitations.is_some();
        Line::from(vec![
            Span::styled(if is_selected { "▸ " } else { "  " }, theme.heading),
            Span::styled(padded(&status.label, indent), Style::new().bold()),
            padded(&name, NAME_COLUMNS).into(),
            Span::styled(presence, style),
        ])
    }

    fn footnotes(&self, theme: &Theme) -> Vec<(String, Style)> {
        let Some(invitations) = &self.invitations else {
            let hints = if self.member.table().allows_hints() { "on" } else { "off" };
            let note =
                format!("Hints are {hints}. If you leave, the same command brings you back.");
            return vec![(note, theme.muted)];
        };
        let advice = match self.is_copied {
            true => {
                ("Copied, if this terminal allows it. If not, drag with Shift held.", theme.good)
            }
            false => ("Send each friend their own command, and nobody else.", theme.text),
        };
        let key = format!(
            "The first time, ssh asks them to accept this key:\n{}",
            invitations.fingerprint
        );
        vec![(advice.0.to_owned(), advice.1), (key, theme.muted)]
    }
}
