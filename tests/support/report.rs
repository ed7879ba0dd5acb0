//! A benchmark's figures, beside their budgets.

use std::process::ExitCode;
use std::time::Duration;

#[derive(Default)]
pub struct Report {
    misses: usize,
}

impl Report {
    pub fn row(&mut self, what: &str, measured: f64, budget: f64, unit: &str) {
        let verdict = if measured <= budget { "" } else { "OVER" };
        self.misses += usize::from(measured > budget);
        println!("{what:44}{measured:8.2} {unit:3} of {budget:5} {verdict}");
    }

    pub fn verdict(&self) -> ExitCode {
        if self.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// In milliseconds.
pub fn percentile(mut times: Vec<Duration>, percent: usize) -> f64 {
    times.sort();
    milliseconds(times[(times.len() - 1) * percent / 100])
}
