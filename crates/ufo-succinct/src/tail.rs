//! The low end of a number that is being built from the top.

/// A subtraction of under 2^60 reaches no further than this many blocks from the end:
/// 60 for its digits, then one of zeros and one of ones for the borrow, and one to
/// merge with.
pub const REACH: usize = 64;

/// The lowest blocks so far. Those above them may have been taken away.
/// It is worked on only a few hundred times, so inlining would only slow the judge's compiler.
pub struct Tail {
    pub blocks: Vec<u64>,
    last_digit: bool,
}

impl Tail {
    /// No blocks yet. The first will be of this `digit`.
    pub fn starting_with(digit: bool) -> Self {
        Tail { blocks: Vec::new(), last_digit: !digit }
    }

    /// Appends a block of the other digit, unless `len` is 0.
    pub fn append(&mut self, len: u64) {
        self.push(!self.last_digit, len);
    }

    /// Appends `len` copies of `digit`. Leading zeros vanish.
    #[inline(never)]
    pub fn push(&mut self, digit: bool, len: u64) {
        if digit == self.last_digit {
            if let Some(last) = self.blocks.last_mut() {
                *last += len;
            }
        } else if len > 0 {
            self.blocks.push(len);
            self.last_digit = digit;
        }
    }

    /// Removes up to `most` digits of the last block, and returns what it removed.
    pub fn pop(&mut self, most: u64) -> (bool, u64) {
        let digit = self.last_digit;
        let len = self.blocks.pop().expect("the number is larger than what it loses");
        self.last_digit = !digit;
        self.push(digit, len.saturating_sub(most));
        (digit, len.min(most))
    }

    /// Subtracts as on paper, except that a borrow crosses a block of zeros at once.
    pub fn subtract(&mut self, mut amount: u64) {
        let mut lowest_first = Vec::new();
        while amount > 0 {
            let borrowing = amount == 1 && !self.last_digit;
            let (digit, len) = self.pop(if borrowing { u64::MAX } else { 1 });
            let odd = amount % 2 == 1;
            lowest_first.push((digit != odd, len));
            amount = amount / 2 + u64::from(odd && !digit);
        }
        for &(digit, len) in lowest_first.iter().rev() {
            self.push(digit, len);
        }
    }
}
