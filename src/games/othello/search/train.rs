//! Learns the weights from self-play: each generation plays with the last one's weights.

mod checkpoint;
mod model;
mod selfplay;

use std::path::PathBuf;
use std::{fs, io};

use clap::Parser;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rayon::prelude::*;

use super::board::DISC;
use super::kernel::{Kernel, with_fastest_kernel};
use super::patterns::INDEXER;
use super::shallow::ShallowSearch;
use super::weights::Weights;
use checkpoint::CheckpointFolder;
use selfplay::Sample;

const GAMES_PER_TASK: usize = 500;

/// Learn the weights of the Othello evaluation from self-play
#[derive(Parser)]
struct Args {
    /// Where the run is kept. It resumes from there, and leaves weights.bin there
    folder: PathBuf,
    /// Stop when the folder holds this many generations
    #[arg(long, default_value_t = 100)]
    generations: usize,
    /// Games in a generation
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// How many moves ahead the players look
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=10))]
    depth: u8,
    /// Fit to the positions of this many earlier generations, besides the new one
    #[arg(long, default_value_t = 30)]
    window: usize,
    /// Steps of gradient descent in a generation
    #[arg(long, default_value_t = 4_000_000)]
    steps: usize,
    /// The size of the first step
    #[arg(long, default_value_t = 0.01)]
    rate: f32,
}

/// The trainer's command line.
///
/// # Errors
///
/// Fails if the folder cannot be read or written, or holds a model for other patterns.
#[cfg(feature = "othello-trainer")]
pub fn train() -> io::Result<()> {
    with_fastest_kernel!(|kernel| Args::parse().run(kernel))
}

impl Args {
    fn run(&self, kernel: impl Kernel) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        let folder = CheckpointFolder(self.folder.clone());
        let mut model = folder.load_model()?;
        let first = folder.generations();
        let mut samples = Vec::new();
        let mut sizes = Vec::new();
        for generation in first.saturating_sub(self.window)..first {
            let loaded = folder.load_samples(generation)?;
            sizes.push(loaded.len());
            samples.extend(loaded);
        }
        for generation in first..self.generations {
            let weights = Weights::new(model.quantised().into());
            let fresh = self.play(kernel, &weights, generation);
            let errors =
                [12, 24, 36, 48].map(|empties| mean_error(kernel, &weights, &fresh, empties));
            println!(
                "generation {generation}: mean error {errors:.2?} at 12, 24, 36 and 48 empties"
            );
            if sizes.len() > self.window {
                samples.drain(..sizes.remove(0));
            }
            sizes.push(fresh.len());
            samples.extend(&fresh);
            model.fit(
                kernel,
                &samples,
                self.steps,
                self.rate,
                &mut SmallRng::seed_from_u64(generation as u64),
            );
            folder.save_model(&model)?;
            folder.save_samples(generation, &fresh)?;
        }
        Ok(())
    }

    fn play(&self, kernel: impl Kernel, weights: &Weights, generation: usize) -> Vec<Sample> {
        let tasks = (0..self.games).into_par_iter().chunks(GAMES_PER_TASK);
        let played = tasks.flat_map_iter(|games| {
            let mut rng = SmallRng::seed_from_u64((generation as u64) << 32 | u64::from(games[0]));
            selfplay::play(
                &mut ShallowSearch::new(kernel, weights),
                games.len(),
                self.depth,
                &mut rng,
            )
        });
        played.collect()
    }
}

/// How far, in discs, the evaluation is from the labels of positions that it was not fitted to.
fn mean_error(kernel: impl Kernel, weights: &Weights, samples: &[Sample], empties: u32) -> f32 {
    let error = |&Sample { board, discs }: &Sample| {
        (weights.evaluate(kernel, board, &INDEXER.patterns(board)) as f32 / DISC as f32 - discs)
            .abs()
    };
    let errors: Vec<f32> =
        samples.iter().filter(|sample| sample.board.empties() == empties).map(error).collect();
    errors.iter().sum::<f32>() / errors.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of blank weights and of the learned ones.
    fn errors_after(args: &Args, kernel: impl Kernel) -> [f32; 2] {
        args.run(kernel).unwrap();
        let learned = fs::read(args.folder.join("weights.bin")).unwrap();
        let weights = [vec![0; learned.len()], learned].map(|bytes| Weights::new(bytes.into()));
        let unseen = args.play(kernel, &weights[1], 99);
        weights.map(|weights| mean_error(kernel, &weights, &unseen, 12))
    }

    #[test]
    fn a_run_resumes_and_learns_about_games_that_it_has_not_seen() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().to_str().unwrap();
        let errors = ["1", "2"].map(|generations| {
            let short = ["--games", "300", "--depth", "1", "--steps", "40000"];
            let args = Args::parse_from(
                ["train", path, "--generations", generations].iter().chain(&short),
            );
            with_fastest_kernel!(|kernel| errors_after(&args, kernel))
        });
        assert!(errors.iter().all(|[blank, learned]| *learned < 0.9 * blank), "{errors:?}");
        assert_eq!(CheckpointFolder(path.into()).generations(), 2);
    }
}
