//! Listening sockets, and the addresses at which a guest can reach them.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use socket2::{Domain, Socket, Type};

const MAX_ADVERTISED: usize = 3;
const BACKLOG: i32 = 1024;

/// Why an address cannot be found or listened on.
#[derive(Debug, thiserror::Error)]
pub enum AddressError {
    #[error("No machine called \"{0}\" could be found. Check the spelling.")]
    UnknownHost(String),
    #[error("Port {0} is already in use. Choose another.")]
    PortInUse(u16),
    #[error("Port {0} needs special rights. Choose one above 1023.")]
    PortIsPrivileged(u16),
    #[error("{0} is not an address of this machine.")]
    ForeignAddress(String),
    #[error("Cannot listen on port {port}: {cause}.")]
    Listen { port: u16, cause: io::Error },
}

/// Listens on every address of `bind`, or else on all interfaces. Port 0 is any free one.
pub fn open(mut port: u16, bind: Option<&str>) -> Result<Vec<(SocketAddr, Socket)>, AddressError> {
    let candidates = match bind {
        Some(name) => resolve(name, port)?.iter().map(SocketAddr::ip).collect(),
        None => vec![Ipv6Addr::UNSPECIFIED.into(), Ipv4Addr::UNSPECIFIED.into()],
    };
    let mut sockets = Vec::<(SocketAddr, Socket)>::new();
    let mut failure = None;
    for ip in candidates {
        // The IPv6 wildcard takes IPv4 too; the other is for a system without IPv6.
        if sockets.iter().any(|(address, _)| address.ip().is_unspecified() || address.ip() == ip) {
            continue;
        }
        match open_one(SocketAddr::new(ip, port)) {
            Ok((address, socket)) => {
                port = address.port();
                sockets.push((address, socket));
            }
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                return Err(AddressError::PortInUse(port));
            }
            Err(error) => failure = Some(bind_error(error, port, bind)),
        }
    }
    failure.filter(|_| sockets.is_empty()).map_or(Ok(sockets), Err)
}

fn open_one(address: SocketAddr) -> io::Result<(SocketAddr, Socket)> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // Windows frees a port at once by itself, and there this option would share it instead.
    socket.set_reuse_address(!cfg!(windows))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok((socket.local_addr()?.as_socket().unwrap_or(address), socket))
}

/// The likeliest addresses for a guest, from the list of interfaces. Nothing is contacted.
pub fn advertised(bound: impl IntoIterator<Item = SocketAddr>) -> Vec<IpAddr> {
    let mut found: Vec<_> = bound.into_iter().map(|address| address.ip()).collect();
    if let Some(wildcard) = found.iter().copied().find(IpAddr::is_unspecified) {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
        let usable =
            interfaces.filter(|interface| !interface.is_loopback() && !interface.is_link_local());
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

pub fn resolve(name: &str, port: u16) -> Result<Vec<SocketAddr>, AddressError> {
    let found: Vec<_> = (name, port).to_socket_addrs().into_iter().flatten().collect();
    if found.is_empty() { Err(AddressError::UnknownHost(name.to_owned())) } else { Ok(found) }
}

fn bind_error(cause: io::Error, port: u16, bind: Option<&str>) -> AddressError {
    match (cause.kind(), bind) {
        (ErrorKind::PermissionDenied, _) => AddressError::PortIsPrivileged(port),
        (ErrorKind::AddrNotAvailable, Some(bind)) => AddressError::ForeignAddress(bind.to_owned()),
        _ => AddressError::Listen { port, cause },
    }
}
