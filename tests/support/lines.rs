//! A conversation in lines of text, with a process on pipes or over a socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Lines {
    input: Box<dyn Write>,
    output: Receiver<String>,
    /// Everything that has been read so far.
    pub heard: Vec<String>,
    other_end: OtherEnd,
}

enum OtherEnd {
    Process(Child),
    Socket(TcpStream),
}

impl Lines {
    pub fn spawn(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self::new(
            child.stdout.take().unwrap(),
            child.stdin.take().unwrap(),
            OtherEnd::Process(child),
        )
    }

    /// Connects to a port on loopback.
    pub fn connect(port: u16) -> Self {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self::new(
            stream.try_clone().unwrap(),
            stream.try_clone().unwrap(),
            OtherEnd::Socket(stream),
        )
    }

    fn new(
        reader: impl Read + Send + 'static,
        writer: impl Write + 'static,
        other_end: OtherEnd,
    ) -> Self {
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { input: Box::new(writer), output, heard: Vec::new(), other_end }
    }

    pub fn send(&mut self, line: impl AsRef<[u8]>) -> &mut Self {
        // The other end may have closed on purpose, which the test then sees in what it reads.
        let _ = self.input.write_all(&[line.as_ref(), b"\n"].concat());
        self
    }

    pub fn end_input(&mut self) {
        self.input = Box::new(std::io::sink());
    }

    /// Reads on to the next line that holds `text`, and returns it.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        while let Ok(line) = self.output.recv_timeout(PATIENCE) {
            self.heard.push(line.clone());
            if line.contains(text) {
                return line;
            }
        }
        panic!("never read {text:?} after\n{}", self.heard.join("\n"));
    }

    /// Waits for the other end to close, and returns its exit status if it is a process.
    #[track_caller]
    pub fn wait_for_end(&mut self) -> Option<i32> {
        loop {
            match (self.output.recv_timeout(PATIENCE), &mut self.other_end) {
                (Ok(line), _) => self.heard.push(line),
                (Err(RecvTimeoutError::Timeout), _) => {
                    panic!("still open after\n{}", self.heard.join("\n"))
                }
                (Err(_), OtherEnd::Process(child)) => return child.wait().unwrap().code(),
                (Err(_), OtherEnd::Socket(_)) => return None,
            }
        }
    }

    pub fn pid(&self) -> u32 {
        let OtherEnd::Process(child) = &self.other_end else { panic!("this is a socket") };
        child.id()
    }

    /// Kills the process, or cuts the connection.
    pub fn kill(&mut self) {
        let _ = match &mut self.other_end {
            OtherEnd::Process(child) => child.kill().and_then(|()| child.wait().map(drop)),
            OtherEnd::Socket(stream) => stream.shutdown(Shutdown::Both),
        };
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.kill();
    }
}
