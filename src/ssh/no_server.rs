//! Stands for the server in a build without the `ssh` feature. None can be started.

use std::io;
use std::net::IpAddr;

use super::{Arrival, Code, HostKey, ServerError};
use crate::runtime::Waker;

pub struct Server {
    pub port: u16,
    pub addresses: Vec<IpAddr>,
    pub fingerprint: String,
}

impl Server {
    pub fn start(
        _port: u16,
        _bind: Option<&str>,
        _key: &HostKey,
        _codes: Vec<Code>,
        _waker: Waker,
    ) -> Result<Self, ServerError> {
        Err(io::Error::other("this copy was built without the \"ssh\" feature").into())
    }

    pub fn accept(&self) -> Option<Arrival> {
        None
    }
}
