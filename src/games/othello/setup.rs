//! Who is playing, as a record states it.

use std::fmt;
use std::str::FromStr;

use crate::session::text::excerpt;
use crate::session::words;

/// How a game is played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    /// This end of a network game; `None` at one keyboard.
    pub endpoint: Option<Endpoint>,
    /// What lets the guest take its seat again.
    pub secret: Option<String>,
}

/// One end of a network game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Host { port: u16, bind: Option<String> },
    Guest { port: u16, host: String },
}

impl Endpoint {
    /// Checks an address as typed. Square brackets round an IPv6 address come off.
    pub fn address(typed: &str) -> Result<String, String> {
        let address = typed.trim().trim_start_matches('[').trim_end_matches(']');
        let is_word =
            !address.is_empty() && !address.contains(|c: char| c.is_whitespace() || c.is_control());
        is_word
            .then(|| address.to_owned())
            .ok_or_else(|| "expected a host name or an IP address".to_owned())
    }

    pub fn port(typed: &str) -> Result<u16, String> {
        typed.parse().map_err(|_| {
            format!(
                "\"{}\" is not a port; expected a number up to 65535, such as 12300",
                excerpt(typed)
            )
        })
    }
}

impl FromStr for Setup {
    type Err = String;

    fn from_str(lines: &str) -> Result<Self, String> {
        let mut setup = Self::default();
        for line in lines.lines() {
            let (key, value) = words::split_first(line);
            let (port, address) = words::split_first(value);
            match key.to_lowercase().as_str() {
                "host" => {
                    let bind = Endpoint::address(address).ok();
                    setup.endpoint = Some(Endpoint::Host { port: Endpoint::port(port)?, bind });
                }
                "guest" => {
                    let host = Endpoint::address(address)?;
                    setup.endpoint = Some(Endpoint::Guest { port: Endpoint::port(port)?, host });
                }
                "secret" if !value.is_empty() => setup.secret = Some(value.to_owned()),
                _ => {
                    return Err(format!(
                        "found \"{}\"; expected host, guest or secret, with a value",
                        excerpt(line)
                    ));
                }
            }
        }
        Ok(setup)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.endpoint {
            Some(Endpoint::Host { port, bind: None }) => writeln!(f, "host {port}")?,
            Some(Endpoint::Host { port, bind: Some(bind) }) => writeln!(f, "host {port} {bind}")?,
            Some(Endpoint::Guest { port, host }) => writeln!(f, "guest {port} {host}")?,
            None => {}
        }
        self.secret.iter().try_for_each(|secret| writeln!(f, "secret {secret}"))
    }
}
