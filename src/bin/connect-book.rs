//! Generates the opening book of the Connect 4 solver.

use std::path::PathBuf;

use clap::Parser;
use gameboard::games::connect::generate_book;
use indicatif::ProgressBar;

/// Generate the Connect 4 opening book. Run it again to carry on after an interruption.
#[derive(Parser)]
struct Arguments {
    /// Where to write the book
    #[arg(default_value = "src/games/connect/solver/book.bin")]
    book: PathBuf,
    /// Where to keep the results so far
    #[arg(long, default_value = "target/connect-book.journal")]
    journal: PathBuf,
    /// The size of the table
    #[arg(long, default_value_t = 8192)]
    megabytes: usize,
    /// How many positions to solve at a time
    #[arg(long, default_value_t = 2)]
    threads: usize,
}

fn main() -> std::io::Result<()> {
    let Arguments { book, journal, megabytes, threads } = Arguments::parse();
    let bar = ProgressBar::no_length();
    let bytes = generate_book(&journal, megabytes << 20, threads, |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    })?;
    bar.finish();
    std::fs::write(book, bytes)
}
