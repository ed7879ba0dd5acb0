//! A served table with OpenSSH's client as each guest, at 200x60 on loopback: the time from a key
//! to its frame, memory, and what one troublesome guest costs the others. It reads `/proc`.
//!
//! The arguments are a game and a number of guests. Without them it is Warzone for six.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::io::Write;
use std::net::TcpStream;
use std::process::{Child, ExitCode, Stdio};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use support::{Home, Invitation, Report, Terminal, milliseconds, percentile};

const WINDOW: (u16, u16) = (200, 60);
/// The keys that open and close each dialog, and a hint that only its key bar has. The message
/// changes every guest's screen.
const DIALOGS: [([&str; 2], &str); 3] = [
    (["<F5>", "<F5>"], "e name"),
    (["<F1>", "<F1>"], "PgDn page"),
    (["<F6>", "hello<Enter>"], "Enter send"),
];
const ROUNDS: usize = 17;
const BETWEEN_KEYS: Duration = Duration::from_millis(20);
const IDLE: Duration = Duration::from_secs(5);
/// Time for a trouble to fill whatever it can fill.
const SETTLING: Duration = Duration::from_secs(3);
const SILENT_CONNECTIONS: usize = 1000;
/// F1, which opens and closes the help.
const FLOOD_KEY: &[u8] = b"\x1bOP";

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let game = arguments.first().map_or("warzone", String::as_str);
    let count = arguments.get(1).map_or(6, |count| count.parse().unwrap());
    let home = Home::new();
    let (host, invitations) = home.serve(game, count, &[]);
    let mut bench = Bench { report: Report::default(), pid: host.pid(), guests: Vec::new() };

    let empty = bench.megabytes();
    for invitation in &invitations {
        let mut guest = invitation.join(WINDOW);
        guest.wait_for("Welcome").keys("<Enter>").wait_for(" help ");
        bench.guests.push(guest);
    }
    bench.time_keys("all quiet");
    bench.report.row(
        "memory for each guest",
        (bench.megabytes() - empty) / count as f64,
        10.0,
        "MB",
    );
    sleep(SETTLING);
    let busy = bench.processor_time();
    sleep(IDLE);
    bench.report.row(
        "processor time in 5 s idle",
        milliseconds(bench.processor_time() - busy),
        1.0,
        "ms",
    );

    bench.guests.pop();
    let last = &invitations[count - 1];
    bench.beside("flood", || flood(last, Stdio::null()));
    bench.beside("no reading", || flood(last, Stdio::piped()));
    bench.beside("65535x65535", || {
        let resize = ["-c", "stty rows 65535 cols 65535 && exec ssh \"$@\"", "ssh"];
        let arguments = [&resize, &last.arguments()[..]].concat();
        let mut guest = Terminal::open(last.folder.path(), "sh", &arguments, (400, 120));
        guest.wait_for(" help ");
        guest
    });
    bench.beside("1,000 silent", || silent_connections(last));
    bench.report.verdict()
}

struct Bench {
    report: Report,
    pid: u32,
    guests: Vec<Terminal>,
}

impl Bench {
    fn time_keys(&mut self, what: &str) {
        let mut times = Vec::new();
        for _ in 0..ROUNDS {
            for guest in &mut self.guests {
                for ([open, close], hint) in DIALOGS {
                    times.push(time_key(guest, open, hint, true));
                    times.push(time_key(guest, close, hint, false));
                }
            }
        }
        self.report.row(
            &format!("{what}: key to frame, median"),
            percentile(times.clone(), 50),
            10.0,
            "ms",
        );
        self.report.row(
            &format!("{what}: key to frame, 99th percentile"),
            percentile(times, 99),
            10.0,
            "ms",
        );
    }

    /// Measures while the trouble that `start` returns goes on.
    fn beside<T>(&mut self, what: &str, start: impl FnOnce() -> T) {
        let before = self.megabytes();
        let _trouble = start();
        sleep(SETTLING);
        let settled = self.megabytes();
        self.time_keys(what);
        self.report.row(&format!("{what}: memory taken"), settled - before, 10.0, "MB");
        self.report.row(
            &format!("{what}: growth after that"),
            self.megabytes() - settled,
            1.0,
            "MB",
        );
    }

    fn megabytes(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid)).unwrap();
        let value = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        value.split_whitespace().next().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
    }

    fn processor_time(&self) -> Duration {
        let tasks = fs::read_dir(format!("/proc/{}/task", self.pid)).unwrap();
        let lines =
            tasks.flat_map(|task| fs::read_to_string(task.unwrap().path().join("schedstat")));
        Duration::from_nanos(
            lines.map(|line| line.split(' ').next().unwrap().parse::<u64>().unwrap()).sum(),
        )
    }
}

/// The time until the key bar, which ends a frame, has `hint` or no longer has it.
fn time_key(guest: &mut Terminal, key: &str, hint: &str, is_shown: bool) -> Duration {
    sleep(BETWEEN_KEYS);
    let sent = Instant::now();
    guest.keys(key).wait_until(hint, |screen| {
        let (columns, last) = (WINDOW.0, WINDOW.1 - 1);
        screen.contents_between(last, 0, last, columns).contains(hint) == is_shown
    });
    sent.elapsed()
}

/// A client that is killed when dropped.
struct Flood(Child);

impl Drop for Flood {
    fn drop(&mut self) {
        assert!(self.0.try_wait().unwrap().is_none(), "the flood ended early");
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Sends keys as fast as they are taken. The frames go to `output`.
fn flood(invitation: &Invitation, output: Stdio) -> Flood {
    let mut command = invitation.command(&["-tt"]);
    let mut client = command.stdin(Stdio::piped()).stdout(output).spawn().unwrap();
    let (mut input, keys) = (client.stdin.take().unwrap(), FLOOD_KEY.repeat(1001));
    thread::spawn(move || while input.write_all(&keys).is_ok() {});
    Flood(client)
}

/// Opens them, and checks that a guest still gets in.
fn silent_connections(invitation: &Invitation) -> Vec<TcpStream> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }).unwrap();
    }
    let connect = |_| TcpStream::connect(format!("127.0.0.1:{}", invitation.port)).unwrap();
    let connections = (0..SILENT_CONNECTIONS).map(connect).collect();
    let started = Instant::now();
    invitation.join(WINDOW).wait_for(" help ");
    println!("a guest joined behind them in {:.0?}", started.elapsed());
    connections
}
