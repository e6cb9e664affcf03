//! Picking out the unusual values of a list.

/// Puts the `values` that are not `common` at the start of `kept`, and their indices at the start
/// of `indices`. It tells how many they are. No branch depends on the values.
///
/// # Panics
///
/// If there are over 65,536 values, or either output is shorter than `values`.
///
/// ```
/// let (mut indices, mut kept) = ([0; 4], [0; 4]);
/// let count = io_fast::sparse(&[1, 7, 1, 5], 1, &mut indices, &mut kept);
/// assert_eq!((&indices[..count], &kept[..count]), (&[1, 3][..], &[7, 5][..]));
/// ```
pub fn sparse(values: &[u16], common: u16, indices: &mut [u16], kept: &mut [u16]) -> usize {
    assert!(values.len() <= indices.len().min(kept.len()).min(1 << 16));
    #[cfg(not(feature = "simd"))]
    let (taken, mut count) = (0, 0);
    #[cfg(feature = "simd")]
    let super::kernel::Step { taken, given: mut count } =
        super::kernel::sift(values, common, indices, kept);
    for (index, &value) in values.iter().enumerate().skip(taken) {
        (indices[count], kept[count]) = (index as u16, value);
        count += usize::from(value != common);
    }
    count
}
