//! Reading lists of numbers a batch at a time, with vector instructions where there are any.

#[cfg(feature = "simd")]
use super::kernel::{self, LOOK_BACK};
use super::lists::{grow, BATCH};
use super::{Number, Result, Scanner};
use std::ops::RangeBounds;

impl Scanner<'_> {
    /// Reads `count` numbers that must each lie in `range`.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"2 0 1 3"[..]);
    /// assert_eq!(input.read_vec_in("parent", 3, 0..3)?, [2, 0, 1]);
    /// assert!(input.read_vec_in("parent", 1, 0..3).is_err());
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn read_vec_in<T: Number>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        self.read_batches(name, count, range, |batch| {
            grow(&mut values, count)?;
            values.extend_from_slice(batch);
            Ok(())
        })?;
        Ok(values)
    }

    /// Reads `count` numbers that must each lie in `range`, and hands them to `take` in
    /// batches. This is the fastest way to read a list without keeping it. Each batch but the
    /// last has 1,020 numbers, so no record of up to six is split.
    ///
    /// ```
    /// let mut sum = 0;
    /// io_fast::Scanner::new(&b"5 6 7"[..]).read_batches("term", 3, 0..10, |terms| {
    ///     sum += terms.iter().sum::<i32>();
    ///     Ok(())
    /// })?;
    /// assert_eq!(sum, 18);
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn read_batches<T: Number>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
        take: impl FnMut(&[T]) -> Result<()>,
    ) -> Result<()> {
        self.read_mapped(name, count, range, |value| value, take)
    }

    /// As [`read_batches`](Self::read_batches), but each number goes through `convert` first. If
    /// that gives a `u16`, numbers below 10,000 never pass through a wider type, which saves time.
    ///
    /// ```
    /// let mut input = io_fast::Scanner::new(&b"5 70000"[..]);
    /// input.read_mapped("age", 2, 0_u64.., |age| age.min(999) as u16, |ages| {
    ///     assert_eq!(ages, [5, 999]);
    ///     Ok(())
    /// })?;
    /// # Ok::<(), io_fast::Error>(())
    /// ```
    pub fn read_mapped<T: Number, U: Clone + Default>(
        &mut self,
        name: &str,
        count: usize,
        range: impl RangeBounds<T>,
        mut convert: impl FnMut(T) -> U,
        mut take: impl FnMut(&[U]) -> Result<()>,
    ) -> Result<()> {
        let mut slots = vec![U::default(); BATCH.min(count)];
        for start in (0..count).step_by(BATCH) {
            let batch = &mut slots[..BATCH.min(count - start)];
            // In turns, so many numbers are read `singly`, and then all that vectors can read.
            let (mut done, mut singly) = (0, 1);
            while done < batch.len() {
                let end = batch.len().min(done + singly);
                self.fill_singly(
                    &mut batch[done..end],
                    name,
                    &range,
                    &mut convert,
                    (start + done, count),
                )?;
                done = end;
                #[cfg(feature = "simd")]
                {
                    done += self.fill_with_small(&mut batch[done..], &range, &mut convert);
                }
                // Eight single reads usually get past the number that stopped the vectors. If the
                // vectors read nothing, the list has many large numbers, so wait longer each time.
                singly = if done > end { 8 } else { 4 * singly.max(2) };
            }
            take(batch)?;
        }
        Ok(())
    }

    /// Fills `slots` one number at a time. The first has this `index` in a list of `count`.
    #[allow(unused_variables)]
    #[inline(never)]
    fn fill_singly<T: Number, U>(
        &mut self,
        slots: &mut [U],
        name: &str,
        range: &impl RangeBounds<T>,
        convert: &mut impl FnMut(T) -> U,
        (index, count): (usize, usize),
    ) -> Result<()> {
        for (slot, index) in slots.iter_mut().zip(index..) {
            let value = self.number(name, range);
            #[cfg(feature = "help")]
            let value = value.map_err(|error| error.in_list(index, count));
            *slot = convert(value?);
        }
        Ok(())
    }

    /// Fills as many `slots` as the kernel can with numbers below 10,000, and tells how many. It
    /// fills none unless all those numbers lie in `range`.
    #[cfg(feature = "simd")]
    #[inline(never)]
    pub(super) fn fill_with_small<T: Number, U>(
        &mut self,
        slots: &mut [U],
        range: &impl RangeBounds<T>,
        convert: &mut impl FnMut(T) -> U,
    ) -> usize {
        // The kernel starts after the blank that ends the last token.
        let start = self.position + 1;
        if !self.text[start - 1].is_ascii_whitespace() {
            return 0;
        }
        let mut smalls = [0; BATCH];
        let step = kernel::read_small(&self.text[start - LOOK_BACK..], &mut smalls[..slots.len()]);
        let smalls = &smalls[..step.given];
        // SSE2 can find the least and the greatest of `i16`s, but not of `u16`s.
        let signed = smalls.iter().map(|&small| small as i16);
        let (least, most) = signed.fold((i16::MAX, 0), |(low, high), n| (n.min(low), n.max(high)));
        let fits = |small: i16| T::try_from(small as u16).map_or(false, |n| range.contains(&n));
        if smalls.is_empty() || !fits(least) || !fits(most) {
            return 0;
        }
        for (slot, &small) in slots.iter_mut().zip(smalls) {
            *slot = convert(T::try_from(small).unwrap_or(T::MIN));
        }
        // The last vector may end inside a number, or among blanks. Go back to the last whole one.
        let mut end = start + step.taken - 1;
        while self.text[end] > b' ' || self.text[end - 1] <= b' ' {
            end -= 1;
        }
        (self.position, self.unread) = (end, 0);
        #[cfg(feature = "help")]
        self.count(smalls.len());
        smalls.len()
    }
}
