//! Plays back one game: its commands, its board and its output.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::FRAME_WAIT;

use super::seeker::Seeker;
use super::target::file_name;
use crate::plugin::{AnyReplay, GameEntry};
use crate::runtime::{Click, Mouse, PROGRESS_DELAY};
use crate::screen::{Context, Route};
use crate::session::Script;
use crate::ui::{Log, Painter, Scroll, fit};

const MAX_SPEED: u32 = 1 << 16;
/// Beyond this many steps a second, a frame takes several.
const MAX_FRAME_RATE: u32 = 32;
/// A game starts at the slowest speed that shows it in this many seconds.
const TARGET_SECONDS: usize = 60;
/// A comment stays in view for so many steps at most.
const COMMENT_STEPS: usize = 100;

/// The state of the tab while a replay is open.
pub struct Playback {
    pub entry: &'static GameEntry,
    pub log: Log,
    pub script: Arc<Script>,
    pub seeker: Seeker,
    /// The last frame, whose board and output stay in view while a seek has the replay.
    last_frame: Buffer,
    /// Whether to carry on in the game's tab as soon as the seek ends.
    wants_to_carry_on: bool,
    /// Steps a second: a power of two.
    speed: u32,
    /// When the next step is due, while playing.
    due: Option<Instant>,
    commands: Scroll,
    progress: Rect,
}

impl Playback {
    pub fn new(entry: &'static GameEntry, replay: Box<dyn AnyReplay>, now: Instant) -> Self {
        let speed = (replay.script().steps.len() / TARGET_SECONDS)
            .clamp(2, MAX_SPEED as usize)
            .next_power_of_two();
        let mut playback = Self {
            entry,
            log: Log::default(),
            script: Arc::clone(replay.script()),
            seeker: Seeker::new(replay),
            last_frame: Buffer::default(),
            wants_to_carry_on: false,
            speed: speed as u32,
            due: None,
            commands: Scroll::default(),
            progress: Rect::default(),
        };
        playback.toggle(now);
        playback
    }

    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    pub fn deadline(&self, now: Instant) -> Option<Instant> {
        self.seeker.deadline(now).or(self.due)
    }

    pub fn pause(&mut self) {
        self.due = None;
        self.wants_to_carry_on = false;
    }

    /// Whether a jump is under way. The steps of normal play do not count.
    pub fn is_jumping(&self) -> bool {
        !self.is_playing() && self.seeker.has_target()
    }

    /// Pauses, and cancels any seek.
    pub fn stop(&mut self) {
        self.pause();
        self.seeker.cancel();
    }

    /// Pauses, or plays: from the start if it has ended.
    pub fn toggle(&mut self, now: Instant) {
        if self.is_playing() {
            self.stop();
        } else {
            if self.seeker.position() == self.length() {
                self.stop_at(0);
            }
            self.due = Some(now + self.frame_time());
        }
    }

    pub fn change_speed(&mut self, faster: bool, now: Instant) {
        self.speed = if faster { self.speed * 2 } else { self.speed / 2 }.clamp(1, MAX_SPEED);
        self.due = self.due.map(|_| now + self.frame_time());
    }

    /// Goes one command back (negative) or on, passing comments.
    pub fn step(&mut self, direction: isize) {
        let (steps, position) = (&self.script.steps, self.seeker.position());
        let is_command = |index: &usize| steps.get(*index).is_some_and(|step| !step.is_comment());
        let target = match direction < 0 {
            true => (0..position.saturating_sub(1)).rfind(is_command).map_or(0, |index| index + 1),
            false => {
                (position..steps.len()).find(is_command).map_or(steps.len(), |index| index + 1)
            }
        };
        self.stop_at(target);
    }

    pub fn stop_at(&mut self, position: usize) {
        self.pause();
        self.seeker.seek(position.min(self.length()));
        self.log.show_newest();
    }

    pub fn carry_on(&mut self, cx: &mut Context) {
        self.pause();
        self.wants_to_carry_on = true;
        self.update_seek(PROGRESS_DELAY, cx);
    }

    pub fn update(&mut self, cx: &mut Context) {
        if let Some(due) = self.due.filter(|&due| due <= cx.now && !self.seeker.is_seeking()) {
            let stride = self.speed.div_ceil(MAX_FRAME_RATE) as usize;
            let next = (self.seeker.position() + stride).min(self.length());
            self.seeker.seek(next);
            self.due = (next < self.length()).then(|| (due + self.frame_time()).max(cx.now));
        }
        self.update_seek(FRAME_WAIT, cx);
    }

    fn update_seek(&mut self, wait: Duration, cx: &mut Context) {
        self.seeker.update(wait, cx);
        if self.wants_to_carry_on
            && !self.seeker.is_seeking()
            && let Some(replay) = self.seeker.replay()
        {
            self.wants_to_carry_on = false;
            cx.navigate(Route::Play(replay.practice_copy()));
        }
    }

    pub fn mouse_input(&mut self, Mouse { click, at }: Mouse) {
        match (click, self.commands.row_at(at)) {
            (Click::Wheel(rows), _) if self.log.contains(at) => self.log.scroll(rows),
            (Click::Wheel(rows), _) => self.step(rows),
            (Click::Left, Some(row)) => self.stop_at(row + 1),
            (Click::Left | Click::Drag, None) if self.progress.contains(at) => {
                let last = usize::from(self.progress.width - 1).max(1);
                self.stop_at(usize::from(at.x - self.progress.x) * self.length() / last);
            }
            _ => {}
        }
    }

    /// The script's latest comment, which is too long to read in the list of commands.
    fn comment(&self) -> Option<&str> {
        let (steps, played) = (&self.script.steps, 0..self.seeker.position());
        let mut recent = played.rev().take(COMMENT_STEPS).filter_map(|index| steps.get(index));
        recent.find(|step| step.is_comment()).map(|step| step.command()[1..].trim())
    }

    fn length(&self) -> usize {
        self.script.steps.len()
    }

    fn frame_time(&self) -> Duration {
        Duration::from_secs(1) / self.speed.min(MAX_FRAME_RATE)
    }

    pub fn draw(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let [main, transport] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        let [top, output] =
            Layout::vertical([Fill(1), Length((main.height * 3 / 10).max(5))]).areas(main);
        let [commands, board] =
            Layout::horizontal([Length((area.width * 3 / 10).min(48)), Fill(1)]).areas(top);

        self.draw_commands(painter, commands);
        let title = self.script.title.as_deref().unwrap_or(self.entry.title);
        let inside = painter.panel(board, title, false);
        let output = painter.text_panel(output, self.comment().unwrap_or("Output"), false);
        if let Some(replay) = self.seeker.replay() {
            replay.draw(painter, inside);
            self.log.draw(painter, output, replay.output().lines().rev());
            self.last_frame.area = painter.buffer.area;
            self.last_frame.content.clone_from(&painter.buffer.content);
        } else if self.last_frame.area == painter.buffer.area {
            for at in inside.positions().chain(output.positions()) {
                painter.buffer[at] = self.last_frame[at].clone();
            }
        }
        self.draw_transport(painter, transport);
    }

    fn draw_commands(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let (theme, script) = (painter.theme, &self.script);
        let inside = painter.text_panel(area, file_name(&script.file), true);
        let current = self.seeker.position().checked_sub(1);
        let shown = self.commands.window(inside, script.steps.len(), current.or(Some(0)));
        for (row, index) in inside.rows().zip(shown) {
            let Some(step) = script.steps.get(index) else { break };
            let (pointer, style) = match Some(index) == current {
                true => ("▸ ", theme.selected),
                false => ("  ", if step.is_comment() { theme.muted } else { Style::new() }),
            };
            let text = format!("{pointer}{}", fit(step.command(), row.width.saturating_sub(2)));
            painter.line(row, Line::styled(text, style));
        }
        self.commands.draw_bar(painter);
    }

    fn draw_transport(&mut self, painter: &mut Painter<'_>, area: Rect) {
        let (theme, length) = (painter.theme, self.length());
        let reached = self.seeker.slow_progress(painter.now);
        let position = reached.unwrap_or(self.seeker.position());
        let count = format!("{position}/{length}");
        let count_width = 2 * length.to_string().len() as u16 + 1;
        let columns = [Length(9), Fill(1), Length(count_width), Length(14)];
        let [state, progress, counter, speed] =
            Layout::horizontal(columns).spacing(1).horizontal_margin(1).areas(area);
        let (label, style) = match self.is_playing() {
            true => ("▶ Playing", theme.good),
            false if reached.is_some() => ("▶ Seeking", theme.warning),
            false if position == length && !self.seeker.is_seeking() => ("■ The end", theme.muted),
            false => ("■ Paused", theme.warning),
        };
        painter.line(state, Span::styled(label, style));
        self.progress = progress;
        painter.gauge(progress, position, length, theme.accent);
        painter.line(counter, Line::from(count).right_aligned());
        painter.line(
            speed,
            Line::styled(format!("{} a second", self.speed), theme.muted).right_aligned(),
        );
    }
}
