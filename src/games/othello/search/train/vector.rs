//! Short vectors of floats, which the compiler keeps in vector registers.

/// It starts on a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Vector<const LENGTH: usize>(pub [f32; LENGTH]);

impl<const LENGTH: usize> Default for Vector<LENGTH> {
    fn default() -> Self {
        Self([0.0; LENGTH])
    }
}

impl<const LENGTH: usize> Vector<LENGTH> {
    #[inline(always)]
    pub fn add(&mut self, times: f32, other: &Self) {
        let mut sum = self.0;
        for (value, other) in sum.iter_mut().zip(other.0) {
            *value += times * other;
        }
        self.0 = sum;
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f32 {
        self.0.iter().zip(other.0).map(|(value, other)| value * other).sum()
    }
}
