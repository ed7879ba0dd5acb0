//! Limits on how fast a guest may send, and how fast codes may be guessed.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv6Addr};
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, ReadBuf};
use tokio::time::{Instant, Sleep, sleep_until};

const BYTES_PER_SECOND: u32 = 128 << 10;
/// How long an address waits after a wrong code.
const GUESS_DELAY: Duration = Duration::from_secs(1);

/// A token bucket that holds one second's worth.
pub struct RateLimit {
    per_second: u32,
    /// When the bucket would have been empty, had nothing been taken since.
    empty_at: Option<Instant>,
}

impl RateLimit {
    pub fn per_second(per_second: u32) -> Self {
        Self { per_second, empty_at: None }
    }

    /// Takes tokens, on credit if need be, and says until when to wait in that case.
    pub fn take(&mut self, tokens: u32) -> Option<Instant> {
        let (now, second) = (Instant::now(), Duration::from_secs(1));
        let full = now.checked_sub(second).unwrap_or(now);
        let start = self.empty_at.map_or(full, |empty_at| empty_at.max(full));
        self.empty_at = Some(start + second * tokens / self.per_second);
        self.empty_at.filter(|&empty_at| empty_at > now)
    }

    /// Takes one token if there is one.
    pub fn try_take(&mut self) -> bool {
        self.empty_at.is_none_or(|empty_at| empty_at <= Instant::now()) && {
            self.take(1);
            true
        }
    }
}

/// A reader that pauses when its peer sends too fast.
pub struct Throttled<R> {
    reader: R,
    limit: RateLimit,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<R> Throttled<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, limit: RateLimit::per_second(BYTES_PER_SECOND), pause: None }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for Throttled<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(cx));
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.reader).poll_read(cx, buffer))?;
        let until = self.limit.take((buffer.filled().len() - before) as u32);
        self.pause = until.map(|until| Box::pin(sleep_until(until)));
        Poll::Ready(Ok(()))
    }
}

/// When each address that gave a wrong code may try again.
#[derive(Default)]
pub struct Guesses(Mutex<HashMap<IpAddr, Instant>>);

impl Guesses {
    /// Runs `check` in its turn, so that parallel connections guess no faster than one.
    pub async fn attempt<T>(&self, from: IpAddr, check: impl FnOnce() -> Option<T>) -> Option<T> {
        let from = network_of(from);
        while let Some(until) = self.barred_until(from) {
            sleep_until(until).await;
        }
        let found = check();
        if found.is_none() {
            self.lock().insert(from, Instant::now() + GUESS_DELAY);
        }
        found
    }

    fn barred_until(&self, address: IpAddr) -> Option<Instant> {
        let (mut barred, now) = (self.lock(), Instant::now());
        barred.retain(|_, until| *until > now);
        barred.get(&address).copied()
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<IpAddr, Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One IPv6 subscriber has every address that shares the first 64 bits.
fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_guess_bars_its_address_alone_and_a_right_one_nobody() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
        let guesses = Guesses::default();
        let [wrong, right] = [1, 2].map(|last| IpAddr::from([127, 0, 0, last]));
        assert_eq!(runtime.block_on(guesses.attempt(wrong, || None::<()>)), None);
        assert_eq!(runtime.block_on(guesses.attempt(right, || Some(7))), Some(7));
        assert!(guesses.barred_until(wrong).is_some() && guesses.barred_until(right).is_none());
    }

    #[test]
    fn a_burst_passes_and_what_exceeds_it_waits() {
        let mut limit = RateLimit::per_second(10);
        assert_eq!(limit.take(9), None);
        assert!(limit.take(1000).is_some() && !limit.try_take());
    }
}
