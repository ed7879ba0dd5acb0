//! The threads that accept connections.

use std::net::{IpAddr, Ipv4Addr, Shutdown, SocketAddr, TcpStream};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use socket2::Socket;

use crate::runtime::listen::{self, AddressError};
use crate::runtime::{Job, Waker};

const RETRY_DELAY: Duration = Duration::from_millis(50);

/// Listens on one port until dropped, and then the port is free at once.
pub struct Listeners(Vec<Listener>);

/// One listening socket, and the thread that accepts on it.
struct Listener {
    address: SocketAddr,
    /// The accepting thread owns the socket, so it closes when that thread ends.
    socket: Weak<Socket>,
    incoming: Option<Job<TcpStream>>,
}

impl Listeners {
    /// Listens on every address of `bind`, or else on all interfaces. Port 0 is any free one.
    pub fn open(port: u16, bind: Option<&str>, waker: &Waker) -> Result<Self, AddressError> {
        let sockets = listen::open(port, bind)?.into_iter();
        Ok(Self(sockets.map(|(address, socket)| Listener::new(address, socket, waker)).collect()))
    }

    pub fn port(&self) -> u16 {
        self.0.first().map_or(0, |listener| listener.address.port())
    }

    pub fn accept(&self) -> Option<TcpStream> {
        self.0.iter().find_map(|listener| listener.incoming.as_ref()?.poll())
    }

    pub fn addresses(&self) -> Vec<IpAddr> {
        listen::advertised(self.0.iter().map(|listener| listener.address))
    }
}

impl Listener {
    fn new(address: SocketAddr, socket: Socket, waker: &Waker) -> Self {
        let socket = Arc::new(socket);
        let handle = Arc::downgrade(&socket);
        let incoming = Job::spawn(waker, move |reporter| {
            while !reporter.cancelled().load(Ordering::Relaxed) {
                match socket.accept() {
                    Ok((stream, _)) => {
                        reporter.report(stream.into());
                    }
                    // Out of file descriptors, most likely, so wait for some to close.
                    Err(_) if !reporter.cancelled().load(Ordering::Relaxed) => {
                        thread::sleep(RETRY_DELAY)
                    }
                    Err(_) => {}
                }
            }
        });
        Self { address, socket: handle, incoming: Some(incoming) }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.incoming = None;
        // On Linux a shutdown frees the port and ends a waiting `accept`. Elsewhere a connection must.
        if self.socket.upgrade().is_some_and(|socket| socket.shutdown(Shutdown::Both).is_err()) {
            let own = match self.address.ip() {
                ip if ip.is_unspecified() => Ipv4Addr::LOCALHOST.into(),
                ip => ip,
            };
            let _ =
                TcpStream::connect_timeout(&SocketAddr::new(own, self.address.port()), RETRY_DELAY);
        }
    }
}
