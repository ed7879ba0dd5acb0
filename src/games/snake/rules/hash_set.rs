//! An open-addressing hash set whose removals leave no tombstones.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};

const INITIAL_CAPACITY: usize = 16;
/// The table doubles before more than one slot in this many is taken.
const SLOTS_PER_VALUE: usize = 4;

/// A set with open addressing and quadratic probing.
///
/// Removal leaves no tombstone. Each slot counts the values that had to probe past it, a search
/// ends at the first slot that none has passed, and a removal takes its own counts back. So the
/// table's size and speed depend on what is in it, and not on what has been.
///
/// The hash function is fast and fixed: it is no defence against keys chosen to collide.
///
/// ```
/// use gameboard::games::snake::QuadraticProbingHashSet;
///
/// let mut set = QuadraticProbingHashSet::new();
/// assert!(set.insert("rock"));
/// assert!(!set.insert("rock"));
/// assert!(set.remove("rock"));
/// assert!(!set.contains("rock"));
/// ```
#[derive(Clone, Debug)]
pub struct QuadraticProbingHashSet<T> {
    /// None, or a power of two of them.
    slots: Vec<Slot<T>>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Slot<T> {
    value: Option<T>,
    /// How many stored values probed this slot and went on to a later one.
    passed_by: u32,
}

impl<T> QuadraticProbingHashSet<T> {
    /// An empty set, which has not allocated yet.
    pub const fn new() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }

    /// The number of values.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many values it can hold before it grows.
    pub fn capacity(&self) -> usize {
        self.slots.len() / SLOTS_PER_VALUE
    }

    /// The values, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| slot.value.as_ref())
    }
}

impl<T: Hash + Eq> QuadraticProbingHashSet<T> {
    /// Whether `value` is in the set.
    pub fn contains<Q: Hash + Eq + ?Sized>(&self, value: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.find(value).is_some()
    }

    /// Adds `value`, and says whether it was new.
    pub fn insert(&mut self, value: T) -> bool {
        let is_new = !self.contains(&value);
        if is_new {
            self.insert_new(value);
        }
        is_new
    }

    /// Takes `value` out, and says whether it was there.
    pub fn remove<Q: Hash + Eq + ?Sized>(&mut self, value: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.remove_if(value, |_| true)
    }

    /// Removes the stored value if `predicate` returns true. `predicate` may change the value, but not
    /// how it hashes or compares.
    pub(super) fn remove_if<Q: Hash + Eq + ?Sized>(
        &mut self,
        value: &Q,
        predicate: impl FnOnce(&mut T) -> bool,
    ) -> bool
    where
        T: Borrow<Q>,
    {
        let Some(found) = self.find(value) else { return false };
        if self.slots[found].value.take_if(predicate).is_none() {
            return false;
        }
        for index in probes(value, self.slots.len()).take_while(|&index| index != found) {
            self.slots[index].passed_by -= 1;
        }
        self.len -= 1;
        true
    }

    /// The stored value. The caller must not change how it hashes or compares.
    pub(super) fn get_mut<Q: Hash + Eq>(&mut self, value: &Q) -> Option<&mut T>
    where
        T: Borrow<Q>,
    {
        let index = self.find(value)?;
        self.slots[index].value.as_mut()
    }

    /// Adds a value that is known not to be in the set.
    pub(super) fn insert_new(&mut self, value: T) {
        if self.len == self.capacity() {
            self.grow();
        }
        for index in probes(&value, self.slots.len()) {
            let slot = &mut self.slots[index];
            if slot.value.is_none() {
                slot.value = Some(value);
                self.len += 1;
                return;
            }
            slot.passed_by += 1;
        }
    }

    #[inline]
    fn find<Q: Hash + Eq + ?Sized>(&self, wanted: &Q) -> Option<usize>
    where
        T: Borrow<Q>,
    {
        for index in probes(wanted, self.slots.len()) {
            let slot = &self.slots[index];
            if slot.value.as_ref().is_some_and(|value| value.borrow() == wanted) {
                return Some(index);
            } else if slot.passed_by == 0 {
                break;
            }
        }
        None
    }

    fn grow(&mut self) {
        let count = (2 * self.slots.len()).max(INITIAL_CAPACITY);
        let slots = (0..count).map(|_| Slot { value: None, passed_by: 0 }).collect();
        let old = std::mem::replace(self, Self { slots, len: 0 });
        old.slots.into_iter().filter_map(|slot| slot.value).for_each(|kept| self.insert_new(kept));
    }
}

impl<T> Default for QuadraticProbingHashSet<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// The slots to try: 0, 1, 3, 6, 10... past the hash, which visits each of a power of two once.
#[inline]
fn probes<Q: Hash + ?Sized>(value: &Q, slots: usize) -> impl Iterator<Item = usize> + use<Q> {
    let mut hasher = FoldingHasher(0);
    value.hash(&mut hasher);
    (0..slots).scan(hasher.finish() as usize, move |index, stride| {
        *index = index.wrapping_add(stride) & (slots - 1);
        Some(*index)
    })
}

/// Multiplies, and folds the high half of the product onto the low half.
struct FoldingHasher(u64);

/// This many consecutive numbers hash to consecutive slots, and so share a fetch from memory.
const NEIGHBOURS: u64 = 16;

#[inline]
fn fold(word: u64) -> u64 {
    const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(word) * GOLDEN_RATIO;
    (product >> 64) as u64 ^ product as u64
}

impl Hasher for FoldingHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = fold(fold(self.0 ^ (word / NEIGHBOURS))).wrapping_add(word % NEIGHBOURS);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// A key with only three different hashes, so that probes run long.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Colliding(u8);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, state: &mut H) {
            state.write_u8(self.0 % 3);
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn it_agrees_with_the_standard_set(changes in vec((any::<bool>(), 0..60_u8), 0..400)) {
            let (mut ours, mut standard) = (QuadraticProbingHashSet::new(), HashSet::new());
            for (insert, number) in changes {
                let key = Colliding(number);
                prop_assert_eq!(ours.contains(&key), standard.contains(&key));
                match insert {
                    true => prop_assert_eq!(ours.insert(key), standard.insert(key)),
                    false => prop_assert_eq!(ours.remove(&key), standard.remove(&key)),
                }
                prop_assert_eq!(ours.len(), standard.len());
            }
            prop_assert_eq!(ours.iter().copied().collect::<HashSet<_>>(), standard);
        }
    }

    #[test]
    fn endless_removals_neither_grow_the_table_nor_lengthen_searches() {
        let mut set = QuadraticProbingHashSet::new();
        (0..1000).for_each(|number| assert!(set.insert(number)));
        let capacity = set.capacity();
        for number in 0..200_000 {
            assert!(set.remove(&number) && set.insert(number + 1000));
        }
        assert_eq!(set.capacity(), capacity);
        let passed = set.slots.iter().filter(|slot| slot.passed_by > 0).count();
        assert!(passed < set.slots.len() / 8, "{passed} slots make a search go on");
    }
}
