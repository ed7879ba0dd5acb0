//! A ring-buffer queue with a constant-time membership test.

use std::borrow::Borrow;
use std::hash::{Hash, Hasher};

use super::QuadraticProbingHashSet;

const INITIAL_CAPACITY: usize = 8;

/// A first-in, first-out queue in a wrap-around array that doubles when full.
///
/// Every operation takes constant time, amortised over the doublings; so does
/// [`contains`](Self::contains), which stays true until the last copy of a value has left.
///
/// ```
/// use gameboard::games::snake::ArrayQueue;
///
/// let mut queue = ArrayQueue::new();
/// "aba".chars().for_each(|letter| queue.enqueue(letter));
/// assert_eq!(queue.dequeue(), Some('a'));
/// assert!(queue.contains(&'a'));
/// assert_eq!(queue.iter().collect::<String>(), "ba");
/// ```
#[derive(Clone, Debug)]
pub struct ArrayQueue<T> {
    /// None, or a power of two of them.
    slots: Vec<Option<T>>,
    front: usize,
    len: usize,
    members: QuadraticProbingHashSet<CountedValue<T>>,
}

impl<T> ArrayQueue<T> {
    /// An empty queue, which has not allocated yet.
    pub const fn new() -> Self {
        Self { slots: Vec::new(), front: 0, len: 0, members: QuadraticProbingHashSet::new() }
    }

    /// The number of values, with every copy counted.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many values it can hold before it doubles.
    pub fn capacity(&self) -> usize {
        self.slots.len()
    }

    /// The value that has waited longest.
    pub fn front(&self) -> Option<&T> {
        self.slots.get(self.front)?.as_ref()
    }

    /// The values from front to back.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        (0..self.len).filter_map(|offset| self.slots[self.index(offset)].as_ref())
    }

    fn index(&self, offset: usize) -> usize {
        (self.front + offset) & (self.slots.len() - 1)
    }

    fn double(&mut self) {
        self.slots.rotate_left(self.front);
        self.front = 0;
        self.slots.resize_with((2 * self.len).max(INITIAL_CAPACITY), || None);
    }
}

impl<T: Hash + Eq + Clone> ArrayQueue<T> {
    /// Adds `value` at the back.
    pub fn enqueue(&mut self, value: T) {
        if self.len == self.capacity() {
            self.double();
        }
        match self.members.get_mut(&value) {
            Some(member) => member.copies += 1,
            None => self.members.insert_new(CountedValue { value: value.clone(), copies: 1 }),
        }
        let back = self.index(self.len);
        self.slots[back] = Some(value);
        self.len += 1;
    }

    /// Takes the value at the front.
    pub fn dequeue(&mut self) -> Option<T> {
        let value = self.slots.get_mut(self.front)?.take()?;
        self.front = self.index(1);
        self.len -= 1;
        self.members.remove_if(&value, |member| {
            member.copies -= 1;
            member.copies == 0
        });
        Some(value)
    }

    /// Whether at least one copy of `value` is in the queue.
    pub fn contains(&self, value: &T) -> bool {
        self.members.contains(value)
    }
}

impl<T> Default for ArrayQueue<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// A value with its count, which hashes and compares as the value alone.
#[derive(Clone, Debug)]
struct CountedValue<T> {
    value: T,
    copies: u32,
}

impl<T> Borrow<T> for CountedValue<T> {
    fn borrow(&self) -> &T {
        &self.value
    }
}

impl<T: Hash> Hash for CountedValue<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T: PartialEq> PartialEq for CountedValue<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for CountedValue<T> {}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::prelude::*;
    use proptest::{collection, option};

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn it_agrees_with_the_standard_queue(
            changes in collection::vec(option::weighted(0.6, 0..12_u8), 0..300),
        ) {
            let (mut ours, mut standard) = (ArrayQueue::new(), VecDeque::new());
            for change in changes {
                match change {
                    Some(value) => {
                        ours.enqueue(value);
                        standard.push_back(value);
                    }
                    None => prop_assert_eq!(ours.dequeue(), standard.pop_front()),
                }
                prop_assert_eq!((ours.len(), ours.front()), (standard.len(), standard.front()));
                prop_assert!(ours.iter().eq(&standard));
                prop_assert!((0..12).all(|any| ours.contains(&any) == standard.contains(&any)));
            }
        }
    }

    #[test]
    fn it_doubles_only_when_full() {
        let mut queue = ArrayQueue::new();
        assert_eq!((queue.dequeue(), queue.front()), (None, None));
        (0..8).for_each(|number| queue.enqueue(number));
        queue.dequeue();
        queue.enqueue(8);
        assert_eq!(queue.capacity(), 8);
        queue.enqueue(9);
        assert_eq!(queue.capacity(), 16);
    }
}
