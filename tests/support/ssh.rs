//! OpenSSH's client on loopback, with no configuration, keys or known hosts but its own.

use std::process::{Command, Stdio};

use super::{Home, Lines, Terminal, report_skip};

#[rustfmt::skip]
const OPTIONS: [&str; 11] = [
    "-F", "none",
    "-oUserKnownHostsFile=known_hosts", "-oGlobalKnownHostsFile=none",
    "-oStrictHostKeyChecking=accept-new", "-oIdentityAgent=none", "-oIdentityFile=none",
    "-oPubkeyAuthentication=no", "-oBatchMode=yes", "-oLogLevel=INFO", "-oSendEnv=COLORTERM",
];

/// Whether the client is installed. If not, it says so.
pub fn has_ssh() -> bool {
    let is_installed = Command::new("ssh").arg("-V").output().is_ok();
    if !is_installed {
        report_skip("there is no ssh client");
    }
    is_installed
}

/// One guest's invitation, and a folder for their known hosts.
pub struct Invitation {
    pub port: String,
    pub code: String,
    pub folder: Home,
}

impl Invitation {
    pub fn new(port: &str, code: &str) -> Self {
        Self { port: port.to_owned(), code: code.to_owned(), folder: Home::new() }
    }

    /// Those that a host's screen shows.
    pub fn all_on(screen: &str) -> Vec<Self> {
        let commands = screen.split("ssh -p ").skip(1);
        let parts = commands.map(|rest| rest.split_once('@').unwrap().0.split_once(' ').unwrap());
        parts.map(|(port, code)| Self::new(port, code)).collect()
    }

    pub fn arguments(&self) -> Vec<&str> {
        [&OPTIONS[..], &["-p", &self.port, "-l", &self.code, "127.0.0.1"]].concat()
    }

    pub fn join(&self, window: (u16, u16)) -> Terminal {
        Terminal::open(self.folder.path(), "ssh", &self.arguments(), window)
    }

    /// The client without a terminal.
    pub fn command(&self, more: &[&str]) -> Command {
        let mut command = Command::new("ssh");
        command.args(self.arguments()).args(more).current_dir(self.folder.path());
        command.stdin(Stdio::null()).env("TERM", "xterm-256color");
        command
    }
}

impl Home {
    /// Runs `gameboard serve GAME` on a free port of loopback.
    pub fn serve(&self, game: &str, guests: usize, more: &[&str]) -> (Lines, Vec<Invitation>) {
        let count = guests.to_string();
        let usual =
            ["serve", game, "--json", "--bind", "127.0.0.1", "--port", "0", "--guests", &count];
        let mut host = Lines::spawn(self.process(&[&usual, more].concat()));
        let invitations = (0..guests).map(|_| {
            let guest = &super::objects(&host.wait_for("code"))[0];
            Invitation::new(&guest["port"].to_string(), guest["code"].as_str().unwrap())
        });
        let invitations = invitations.collect();
        (host, invitations)
    }
}
