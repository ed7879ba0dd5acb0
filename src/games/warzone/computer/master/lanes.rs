//! A number for each of several scenarios, with arithmetic that the compiler vectorizes.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Sub};

use crate::games::warzone::computer::expert::step::one_if;

pub const LANES: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Lanes(pub [f32; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);
    pub const ONE: Self = Self([1.0; LANES]);

    #[inline(always)]
    pub fn max(self, other: impl Into<Self>) -> Self {
        self.zip(other.into(), |a, b| if a > b { a } else { b })
    }

    /// 1 in the lanes that hold `value`, and 0 in the others.
    #[inline(always)]
    pub fn equals(self, value: f32) -> Self {
        self.zip(value.into(), |a, b| one_if(a == b))
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        self.zip(self, |a, _| a.sqrt())
    }

    /// One less each lane: the opposite of a probability, or of a 0 or 1.
    #[inline(always)]
    pub fn complement(self) -> Self {
        Self::ONE - self
    }

    pub fn sum(self) -> f32 {
        self.0.iter().sum()
    }

    #[inline(always)]
    fn zip(self, other: Self, op: impl Fn(f32, f32) -> f32) -> Self {
        // Written out, as a loop is ten times slower in a build that is optimized less.
        let (Self([a, b, c, d, e, f, g, h]), Self([s, t, u, v, w, x, y, z])) = (self, other);
        Self([op(a, s), op(b, t), op(c, u), op(d, v), op(e, w), op(f, x), op(g, y), op(h, z)])
    }
}

impl From<f32> for Lanes {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self([value; LANES])
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Into<Lanes>> $operator<T> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                self.zip(other.into(), f32::$method)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl MulAssign for Lanes {
    #[inline(always)]
    fn mul_assign(&mut self, other: Self) {
        *self = *self * other;
    }
}
