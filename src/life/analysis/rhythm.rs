//! A cheap sign that a world may have settled: some count of it has begun to repeat.

/// Whether the latest counts have come round with a lag of at most `longest`. One alone may be chance,
/// so at least two must have.
pub fn has_rhythm<T: PartialEq>(
    newest_first: impl ExactSizeIterator<Item = T> + Clone,
    longest: usize,
) -> bool {
    (1..=longest).take_while(|&lag| newest_first.len() >= lag + lag.max(2)).any(|lag| {
        let (now, then) = (newest_first.clone(), newest_first.clone().skip(lag));
        now.zip(then).take(lag.max(2)).all(|(now, then)| now == then)
    })
}
