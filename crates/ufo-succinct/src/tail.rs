//! The low end of a number that is being built from the top.

/// How many of the lowest blocks are held back, so that the correction can be subtracted from them.
/// Its 60 digits cover at most 60 blocks. A borrow then crosses one block of zeros, and changes one
/// of ones. The new last digit of that block may join one more.
pub const HELD: usize = 64;

/// The lowest blocks of a number, from the top. The number may have more blocks above these.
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

    /// Appends `len` copies of `digit`. Zeros at the very top of the number are dropped.
    ///
    /// This runs only a few hundred times, so inlining it would only slow the judge's compiler.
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

    /// Removes up to `most` digits of the last block, and gives that digit and how many went.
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
