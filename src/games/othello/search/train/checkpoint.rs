//! The files of a training run, from which it resumes.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::super::board::Board;
use super::selfplay::Sample;

/// The folder of a run: the samples of each generation, and the latest model.
pub struct CheckpointFolder(pub PathBuf);

impl CheckpointFolder {
    fn games(&self, generation: usize) -> PathBuf {
        self.0.join(format!("generation-{generation:04}.bin"))
    }

    /// How many generations have been played.
    pub fn generations(&self) -> usize {
        (0..usize::MAX).take_while(|&generation| self.games(generation).exists()).count()
    }

    pub fn load_samples(&self, generation: usize) -> io::Result<Vec<Sample>> {
        let bytes = fs::read(self.games(generation))?;
        let sample = |words: &[[u8; 8]; 3]| {
            let [own, other, discs] = words.map(u64::from_le_bytes);
            Sample {
                board: Board { own, other: other & !own },
                discs: f64::from_bits(discs) as f32,
            }
        };
        Ok(bytes.as_chunks().0.as_chunks().0.iter().map(sample).collect())
    }

    pub fn save_samples(&self, generation: usize, samples: &[Sample]) -> io::Result<()> {
        let words = |Sample { board, discs }: &Sample| {
            [board.own, board.other, f64::from(*discs).to_bits()]
        };
        let bytes: Vec<u8> = samples.iter().flat_map(words).flat_map(u64::to_le_bytes).collect();
        replace(&self.games(generation), &bytes)
    }

    /// What `parse` makes of a file, or `None` if it has not been saved.
    pub fn load<T>(&self, name: &str, parse: fn(&[u8]) -> Option<T>) -> io::Result<Option<T>> {
        match fs::read(self.0.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => parse(&bytes?).map(Some).ok_or_else(|| misfit(name)),
        }
    }

    pub fn save(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        replace(&self.0.join(name), bytes)
    }
}

pub fn misfit(name: &str) -> io::Error {
    io::Error::other(format!("{name} does not fit these patterns"))
}

/// A run that is killed leaves the old file or the new one, never half of one.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let unfinished = path.with_extension("part");
    fs::write(&unfinished, bytes)?;
    fs::rename(unfinished, path)
}
