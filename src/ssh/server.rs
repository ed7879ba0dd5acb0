//! The server's thread: it accepts connections, and bounds those that have no seat yet.

mod connection;
mod rate;
mod terminal;

use std::future::poll_fn;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::oneshot;
use tokio::task::{AbortHandle, JoinSet};
use tokio::time::{sleep, timeout};

use super::{Arrival, Code, HostKey, ServerError};
use crate::runtime::{Waker, listen};
use connection::{Progress, Shared, Stage};

/// How many connections may be without a seat. One more pushes another out.
const MAX_UNSEATED: usize = 64;
/// How long the last words may take when the server stops.
const CLOSING_TIME: Duration = Duration::from_millis(300);
const RETRY_DELAY: Duration = Duration::from_millis(50);

/// Listens until dropped, and then the port is free at once.
pub struct Server {
    pub port: u16,
    /// Where a guest is likeliest to reach it, best first.
    pub addresses: Vec<IpAddr>,
    /// The host key's, as `ssh` shows it.
    pub fingerprint: String,
    arrivals: Receiver<Arrival>,
    /// Dropping the sender stops the thread.
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    pub fn start(
        port: u16,
        bind: Option<&str>,
        key: &HostKey,
        codes: Vec<Code>,
        waker: Waker,
    ) -> Result<Self, ServerError> {
        let (bound, sockets): (Vec<_>, Vec<_>) = listen::open(port, bind)?.into_iter().unzip();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listeners = sockets.into_iter().map(|socket| {
            let _entered = runtime.enter();
            socket.set_nonblocking(true)?;
            TcpListener::from_std(socket.into())
        });
        let listeners = listeners.collect::<Result<_, _>>()?;

        let key = PrivateKey::from(Ed25519Keypair::from_seed(&key.0));
        let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
        let (arrived, arrivals) = mpsc::channel();
        let shared = Arc::new(Shared::new(key, codes, arrived, waker));
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new()
            .name("ssh".to_owned())
            .spawn(move || runtime.block_on(run(listeners, shared, stopped)))?;
        Ok(Self {
            port: bound.first().map_or(port, SocketAddr::port),
            addresses: listen::advertised(bound),
            fingerprint,
            arrivals,
            thread: Some((stop, thread)),
        })
    }

    pub fn accept(&self) -> Option<Arrival> {
        self.arrivals.try_recv().ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

struct Unseated {
    address: IpAddr,
    progress: Arc<Progress>,
    task: AbortHandle,
}

async fn run(listeners: Vec<TcpListener>, shared: Arc<Shared>, mut stopped: oneshot::Receiver<()>) {
    let mut tasks = JoinSet::new();
    let mut unseated = Vec::<Unseated>::new();
    loop {
        let accepted = tokio::select! {
            _ = &mut stopped => None,
            Some(_) = tasks.join_next() => continue,
            accepted = accept(&listeners) => Some(accepted),
        };
        unseated.retain(|one| !one.task.is_finished() && one.progress.get() != Stage::Seated);
        let Some((stream, address)) = accepted else { break };
        if unseated.len() >= MAX_UNSEATED {
            unseated.remove(least_wanted(&unseated)).task.abort();
        }
        let progress = Arc::<Progress>::default();
        let task =
            tasks.spawn(connection::serve(stream, address, shared.clone(), progress.clone()));
        unseated.push(Unseated { address, progress, task });
        // Lets the newcomer say what it is before a crowd behind it can push it out.
        tokio::task::yield_now().await;
    }
    drop(listeners);
    for one in unseated {
        one.task.abort();
    }
    let _ = timeout(CLOSING_TIME, async { while tasks.join_next().await.is_some() {} }).await;
}

async fn accept(listeners: &[TcpListener]) -> (TcpStream, IpAddr) {
    loop {
        let next = poll_fn(|cx| {
            let mut polls = listeners.iter().map(|listener| listener.poll_accept(cx));
            polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
        });
        match next.await {
            Ok((stream, address)) => return (stream, address.ip()),
            // Out of file descriptors, most likely, so wait for some to close.
            Err(_) => sleep(RETRY_DELAY).await,
        }
    }
}

/// Of the address with the most connections, the oldest silent one, or else the oldest.
fn least_wanted(unseated: &[Unseated]) -> usize {
    let rank = |&index: &usize| {
        let Unseated { address, progress, .. } = &unseated[index];
        let others = unseated.iter().filter(|other| other.address != *address).count();
        (others, progress.get())
    };
    (0..unseated.len()).min_by_key(rank).unwrap_or(0)
}
