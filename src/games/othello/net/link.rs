//! One TCP connection as lines, with the limits that keep a bad peer harmless.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use super::wire;
use crate::runtime::{Job, Reporter, Waker};
use crate::text;

pub const MAX_LINE_BYTES: usize = 1024;
const PING_AFTER: Duration = Duration::from_secs(4);
const LOST_AFTER: Duration = Duration::from_secs(12);

/// The system's buffer is the only queue. A peer that lets it fill has stopped reading.
const WRITE_TIMEOUT: Duration = Duration::from_millis(2);
const SEND_BUFFER_BYTES: usize = 64 << 10;

/// The rate limit: a burst of this many lines, then one every `LINE_PACE`.
const BURST_LINES: u32 = 1_000;
const LINE_PACE: Duration = Duration::from_millis(10);

/// What a link receives.
#[derive(Debug)]
pub enum LinkEvent {
    /// Trimmed, and safe to print.
    Line(String),
    /// A line was over the limit, and has been skipped.
    TooLong,
    /// The peer broke the rate limit. Nothing more will be read.
    Flood,
    Lost,
}

/// A connection whose lines are read on a thread of their own.
pub struct Link {
    stream: TcpStream,
    reader: Job<LinkEvent>,
    /// Kept once the peer is known to be a gameboard, which answers pings with its own.
    heartbeat: Option<Heartbeat>,
}

/// When a ping was last sent, and when anything was last heard.
struct Heartbeat {
    sent: Instant,
    heard: Instant,
}

impl Link {
    pub fn new(stream: TcpStream, waker: &Waker) -> std::io::Result<Self> {
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
        socket2::SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES)?;
        let incoming = stream.try_clone()?;
        Ok(Self {
            stream,
            reader: Job::spawn(waker, move |reporter| read_lines(incoming, &reporter)),
            heartbeat: None,
        })
    }

    pub fn start_heartbeat(&mut self, now: Instant) {
        self.heartbeat = Some(Heartbeat { sent: now, heard: now });
    }

    pub fn has_heartbeat(&self) -> bool {
        self.heartbeat.is_some()
    }

    /// A failure shows later as [`LinkEvent::Lost`], after whatever had already arrived.
    pub fn send(&mut self, line: &str) {
        let bytes = format!("{line}\n").into_bytes();
        if self.stream.write(&bytes).ok() != Some(bytes.len()) {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }

    /// The next thing to handle, if there is one. It also keeps the heartbeat.
    pub fn poll(&mut self, now: Instant) -> Option<LinkEvent> {
        while let Some(event) = self.reader.poll() {
            let Some(heartbeat) = &mut self.heartbeat else { return Some(event) };
            heartbeat.heard = now;
            if !matches!(&event, LinkEvent::Line(line) if line == wire::PING) {
                return Some(event);
            }
        }
        let heartbeat = self.heartbeat.as_mut()?;
        if now >= heartbeat.heard + LOST_AFTER {
            return Some(LinkEvent::Lost);
        }
        if now >= heartbeat.sent + PING_AFTER {
            heartbeat.sent = now;
            self.send(wire::PING);
        }
        None
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.heartbeat.as_ref().map(|beat| (beat.sent + PING_AFTER).min(beat.heard + LOST_AFTER))
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // This also ends the reading thread.
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

fn read_lines(stream: TcpStream, reporter: &Reporter<LinkEvent>) {
    let mut reader = BufReader::new(stream);
    let mut paced_until = Instant::now();
    let mut skipping = false;
    let last = loop {
        let mut bytes = Vec::new();
        let limit = (MAX_LINE_BYTES + "\r\n".len()) as u64;
        let Ok(read @ 1..) = reader.by_ref().take(limit).read_until(b'\n', &mut bytes) else {
            break LinkEvent::Lost;
        };
        paced_until = paced_until.max(Instant::now()) + LINE_PACE;
        if paced_until > Instant::now() + LINE_PACE * BURST_LINES {
            break LinkEvent::Flood;
        }
        let is_whole = bytes.ends_with(b"\n");
        if !is_whole && (read as u64) < limit {
            // Half a line from a cut link could be read as something that was never sent.
            break LinkEvent::Lost;
        }
        let event = match bytes.trim_ascii_end() {
            _ if skipping => None,
            line if !is_whole || line.len() > MAX_LINE_BYTES => Some(LinkEvent::TooLong),
            line => {
                Some(LinkEvent::Line(text::clean(&String::from_utf8_lossy(line)).trim().to_owned()))
            }
        };
        skipping = !is_whole;
        if event.is_some_and(|event| !reporter.report(event)) {
            return;
        }
    };
    reporter.report(last);
}
