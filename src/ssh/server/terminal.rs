//! Carries a seated guest's input to the event loop, and the frames back.

use std::fmt::Display;
use std::future::poll_fn;
use std::time::Duration;

use ratatui::layout::Size;
use russh::server::Msg;
use russh::{ChannelWriteHalf, Error};
use tokio::sync::mpsc::Receiver;
use tokio::time::{sleep, sleep_until, timeout};

use super::rate::RateLimit;
use crate::runtime::Input;
use crate::ssh::input::InputParser;
use crate::ssh::link::Remote;

/// How long a client has to take the last words, and then to hang up.
pub const CLOSING_TIME: Duration = Duration::from_secs(2);
/// An escape that nothing follows for this long is the Esc key.
const ESCAPE_DELAY: Duration = Duration::from_millis(25);
/// Keys, clicks and pastes beyond this are dropped.
const INPUTS_PER_SECOND: u32 = 250;
/// Each wake-up may cost the loop a frame, so input that comes faster is gathered.
const WAKES_PER_SECOND: u32 = 60;
const STANDARD_ERROR: u32 = 1;

pub type Output = ChannelWriteHalf<Msg>;

pub enum Incoming {
    Bytes(Vec<u8>),
    Resize(Size),
}

/// Runs until either end closes.
pub async fn run(output: Output, incoming: Receiver<Incoming>, remote: Remote) {
    let overdue = async {
        poll_fn(|cx| remote.poll_closed(cx)).await;
        sleep(CLOSING_TIME).await;
    };
    tokio::select! {
        () = read(incoming, &remote) => {}
        _ = write(&output, &remote) => {}
        () = overdue => {}
    }
}

pub async fn refuse(output: Output, why: &(impl Display + Sync)) -> Result<(), Error> {
    output.extended_data_bytes(STANDARD_ERROR, format!("{why}\r\n")).await?;
    close(&output, 1).await
}

async fn read(mut incoming: Receiver<Incoming>, remote: &Remote) {
    let mut parser = InputParser::default();
    let mut inputs = RateLimit::per_second(INPUTS_PER_SECOND);
    let mut wakes = RateLimit::per_second(WAKES_PER_SECOND);
    let mut pass_on = |input: Input| {
        if input.is_hover() || inputs.try_take() {
            remote.push(input);
        }
    };
    loop {
        let first = if parser.awaits_sequence() {
            timeout(ESCAPE_DELAY, incoming.recv()).await.ok()
        } else {
            Some(incoming.recv().await)
        };
        let first = match first {
            Some(None) => return,
            Some(message) => message,
            None => {
                parser.flush().into_iter().for_each(&mut pass_on);
                None
            }
        };
        for message in first.into_iter().chain(std::iter::from_fn(|| incoming.try_recv().ok())) {
            match message {
                Incoming::Bytes(bytes) => {
                    bytes.into_iter().filter_map(|byte| parser.push(byte)).for_each(&mut pass_on);
                }
                Incoming::Resize(window) => remote.resize(window),
            }
        }
        remote.notify();
        if let Some(until) = wakes.take(1) {
            sleep_until(until).await;
        }
    }
}

async fn write(output: &Output, remote: &Remote) -> Result<(), Error> {
    while let Some(text) = poll_fn(|cx| remote.poll_output(cx)).await {
        output.data_bytes(text).await?;
    }
    close(output, 0).await
}

async fn close(output: &Output, status: u32) -> Result<(), Error> {
    output.exit_status(status).await?;
    output.eof().await?;
    output.close().await
}
