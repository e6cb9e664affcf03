//! Printing lists and tuples, with a space between their items.

use super::{Printable, Writer};
use std::collections::{BTreeSet, VecDeque};

macro_rules! lists {
    ($($list:ty $(, const $len:ident)?;)*) => {$(
        impl<T: Printable $(, const $len: usize)?> Printable for $list {
            fn print(&self, output: &mut Writer) {
                output.join(self, ' ');
            }
        }
    )*};
}
lists! { [T]; [T; N], const N; Vec<T>; VecDeque<T>; BTreeSet<T>; }

macro_rules! tuples {
    ($(($($part:ident $index:tt)*))*) => {$(
        impl<A: Printable, $($part: Printable),*> Printable for (A, $($part),*) {
            #[inline]
            fn print(&self, output: &mut Writer) {
                output.put(&self.0);
                $(
                    output.put(' ');
                    output.put(&self.$index);
                )*
            }
        }
    )*};
}
tuples! { (B 1) (B 1 C 2) (B 1 C 2 D 3) (B 1 C 2 D 3 E 4) (B 1 C 2 D 3 E 4 F 5) }

impl Writer<'_> {
    /// Writes `items` on one line, with spaces between them. With none, the line is empty.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// io_fast::Writer::new(&mut text).words((1..4).map(|n| n * n));
    /// assert_eq!(text, b"1 4 9\n");
    /// ```
    #[inline]
    pub fn words<T: Printable>(&mut self, items: impl IntoIterator<Item = T>) {
        self.join(items, ' ');
        self.put('\n');
    }

    /// Writes each of `items` on a line of its own. With none, it writes nothing.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// io_fast::Writer::new(&mut text).lines([(1, 'a'), (2, 'b')]);
    /// assert_eq!(text, b"1 a\n2 b\n");
    /// ```
    #[inline]
    pub fn lines<T: Printable>(&mut self, items: impl IntoIterator<Item = T>) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            self.join(items, '\n');
            self.put('\n');
        }
    }
}
