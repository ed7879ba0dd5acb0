//! A small synthesizer: a few beeps in, a WAV file out.

use std::f32::consts::TAU;
use std::io::{Seek, Write};

const SAMPLE_RATE: u32 = 22_050;
/// The loudest sample of every sound, which leaves headroom however beeps overlap.
const PEAK: f32 = 0.4;
/// Beeps fade in and out over this long, or they would click.
const FADE_SECONDS: f32 = 0.004;

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound(pub &'static [Beep]);

/// The waveform of a beep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wave {
    /// A soft chime.
    Bell,
    /// A reedy tone, for refusals and alarms.
    Buzz,
    /// A knock or a rumble, duller at lower pitches.
    Noise,
}

/// One note, which dies away over its length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beep {
    wave: Wave,
    hertz: (f32, f32),
    start_ms: u32,
    length_ms: u32,
}

impl Beep {
    pub const fn new(wave: Wave, hertz: f32, start_ms: u32, length_ms: u32) -> Self {
        Self { wave, hertz: (hertz, hertz), start_ms, length_ms }
    }

    pub const fn sliding_to(self, hertz: f32) -> Self {
        Self { hertz: (self.hertz.0, hertz), ..self }
    }

    fn mix_into(&self, samples: &mut [f32]) {
        let length = to_samples(self.length_ms);
        let mut phase = 0.0_f32;
        let mut noise = 0.0_f32;
        let mut random = 0x2545_f491_u32;
        for (index, sample) in samples[to_samples(self.start_ms)..][..length].iter_mut().enumerate()
        {
            let progress = index as f32 / length as f32;
            let step =
                (self.hertz.0 + (self.hertz.1 - self.hertz.0) * progress) / SAMPLE_RATE as f32;
            phase = (phase + step).fract();
            let harmonic = |number: f32| (phase * TAU * number).sin();
            let level = match self.wave {
                Wave::Bell => harmonic(1.0) + 0.25 * harmonic(2.0),
                Wave::Buzz => harmonic(1.0) + harmonic(3.0) / 3.0 + harmonic(5.0) / 5.0,
                Wave::Noise => {
                    random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                    noise +=
                        (random as i32 as f32 / i32::MAX as f32 - noise) * (step * TAU).min(1.0);
                    3.0 * noise
                }
            };
            let edge = index.min(length - index) as f32 / (FADE_SECONDS * SAMPLE_RATE as f32);
            *sample += level * edge.min(1.0) * (-3.0 * progress).exp();
        }
    }
}

impl Sound {
    pub const WIN: Self = Self(&[
        Beep::new(Wave::Bell, 523.3, 0, 160),
        Beep::new(Wave::Bell, 659.3, 110, 160),
        Beep::new(Wave::Bell, 784.0, 220, 160),
        Beep::new(Wave::Bell, 1046.5, 330, 500),
    ]);
    pub const LOSS: Self = Self(&[
        Beep::new(Wave::Bell, 392.0, 0, 240),
        Beep::new(Wave::Bell, 311.1, 200, 240),
        Beep::new(Wave::Bell, 261.6, 400, 520),
    ]);
    pub const REFUSED: Self =
        Self(&[Beep::new(Wave::Buzz, 155.6, 0, 80), Beep::new(Wave::Buzz, 146.8, 100, 110)]);

    pub(super) fn write_wav(&self, output: impl Write + Seek) -> hound::Result<()> {
        let end_ms = self.0.iter().map(|beep| beep.start_ms + beep.length_ms).max().unwrap_or(0);
        let mut samples = vec![0.0; to_samples(end_ms)];
        for beep in self.0 {
            beep.mix_into(&mut samples);
        }
        let loudest =
            samples.iter().fold(f32::EPSILON, |loudest, sample| sample.abs().max(loudest));

        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = hound::WavWriter::new(output, format)?;
        for sample in samples {
            wav.write_sample((sample / loudest * PEAK * f32::from(i16::MAX)) as i16)?;
        }
        wav.finalize()
    }
}

fn to_samples(ms: u32) -> usize {
    (ms * SAMPLE_RATE / 1000) as usize
}
