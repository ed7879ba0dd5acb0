//! The listening sockets, and the addresses at which a guest can reach them.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use socket2::{Domain, Socket, Type};

use super::error::OpenError;
use crate::runtime::{Job, Waker};

const MAX_ADVERTISED: usize = 3;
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
    pub fn open(mut port: u16, bind: Option<&str>, waker: &Waker) -> Result<Self, OpenError> {
        let candidates = match bind {
            Some(name) => resolve(name, port)?.iter().map(SocketAddr::ip).collect(),
            None => vec![Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()],
        };
        let mut listeners = Vec::<Listener>::new();
        let mut failure = None;
        for ip in candidates {
            // The IPv6 wildcard takes IPv4 too; the other is for a system without IPv6.
            if listeners.iter().any(|listener| {
                listener.address.ip().is_unspecified() || listener.address.ip() == ip
            }) {
                continue;
            }
            match Listener::open(SocketAddr::new(ip, port), waker) {
                Ok(listener) => {
                    port = listener.address.port();
                    listeners.push(listener);
                }
                Err(error) if error.kind() == ErrorKind::AddrInUse => {
                    return Err(OpenError::PortInUse(port));
                }
                Err(error) => failure = Some(bind_error(error, port, bind)),
            }
        }
        failure.filter(|_| listeners.is_empty()).map_or(Ok(Self(listeners)), Err)
    }

    pub fn port(&self) -> u16 {
        self.0.first().map_or(0, |listener| listener.address.port())
    }

    pub fn accept(&self) -> Option<TcpStream> {
        self.0.iter().find_map(|listener| listener.incoming.as_ref()?.poll())
    }

    /// The likeliest addresses for a guest, from the list of interfaces. Nothing is contacted.
    pub fn addresses(&self) -> Vec<IpAddr> {
        let mut found: Vec<_> = self.0.iter().map(|listener| listener.address.ip()).collect();
        if let Some(wildcard) = found.iter().copied().find(IpAddr::is_unspecified) {
            let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
            let usable = interfaces
                .filter(|interface| !interface.is_loopback() && !interface.is_link_local());
            found = usable
                .map(|interface| interface.ip())
                .filter(|ip| ip.is_ipv4() || wildcard.is_ipv6())
                .collect();
            found.push(Ipv4Addr::LOCALHOST.into());
        }
        found.sort_by_key(|ip| (ip.is_loopback(), ip.is_ipv6()));
        found.truncate(MAX_ADVERTISED);
        found
    }
}

impl Listener {
    fn open(address: SocketAddr, waker: &Waker) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        // Windows frees a port at once by itself, and there this option would share it instead.
        socket.set_reuse_address(!cfg!(windows))?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        socket.bind(&address.into())?;
        socket.listen(128)?;
        let address = socket.local_addr()?.as_socket().unwrap_or(address);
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
        Ok(Self { address, socket: handle, incoming: Some(incoming) })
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

pub fn resolve(name: &str, port: u16) -> Result<Vec<SocketAddr>, OpenError> {
    let found: Vec<_> = (name, port).to_socket_addrs().into_iter().flatten().collect();
    if found.is_empty() { Err(OpenError::UnknownHost(name.to_owned())) } else { Ok(found) }
}

fn bind_error(cause: io::Error, port: u16, bind: Option<&str>) -> OpenError {
    match (cause.kind(), bind) {
        (ErrorKind::PermissionDenied, _) => OpenError::PortIsPrivileged(port),
        (ErrorKind::AddrNotAvailable, Some(bind)) => OpenError::ForeignAddress(bind.to_owned()),
        _ => OpenError::Listen { port, cause },
    }
}
