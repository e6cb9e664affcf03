//! Numbers that break sks solutions.

use crate::Rng;

/// Up to about `size` blocks.
pub fn generate(rng: &mut Rng, size: usize) -> Vec<u64> {
    if rng.u8(..8) == 0 {
        // 2^j - 1, 2^j or 10 1...1, up to the longest that is accepted.
        let longest = 10_u64.saturating_pow(size as u32).min(10_u64.pow(18)) - 2;
        let mut blocks = vec![1; rng.usize(0..=2)];
        blocks.push(if rng.bool() { longest } else { rng.u64(1..=longest) });
        return blocks;
    }
    // Blocks of 1 pass a carry on, and blocks of 2 make the answer's blocks merge.
    let longest = rng.choice([1, 2, 3, 6, 70]).unwrap().min(size as u64 + 1);
    let singles = rng.choice([0.0, 0.5, 0.98]).unwrap();
    let mut blocks: Vec<u64> = (0..rng.usize(1..=size))
        .map(|_| if rng.f64() < singles { 1 } else { rng.u64(1..=longest) })
        .collect();
    if rng.u8(..3) > 0 {
        blocks[0] = 1;
    }
    if rng.bool() {
        // A long block near the end, for the borrow to cross.
        let place = blocks.len().saturating_sub(rng.usize(1..=6));
        blocks[place] += rng.u64(..=200.min(4 * size as u64));
    }
    blocks
}

/// Up to `size` blocks of any length, which sum to exactly 10^18.
pub fn generate_huge(rng: &mut Rng, size: usize) -> Vec<u64> {
    const BITS: u64 = 10_u64.pow(18);
    let mut blocks = Vec::new();
    for _ in 1..rng.usize(1..=size) {
        let longest = if rng.bool() { 2 } else { (BITS / size as u64) >> rng.u32(..50) };
        blocks.push(rng.u64(1..=longest.max(1)));
    }
    blocks.insert(rng.usize(..=blocks.len()), BITS - blocks.iter().sum::<u64>());
    blocks
}
