//! What separates tokens, and what ends a line.

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The length of the separator that `text` starts with, or 0. The separators of several bytes are
/// the no-break and wide spaces of a sample that was copied from a web page.
#[inline]
pub fn gap(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t'..=b'\r' | 0x1a, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x82 | 0x83 | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => 3,
        _ => 0,
    }
}

/// The same before a token, where a byte order mark is skipped too.
#[inline]
pub fn skippable_len(text: &[u8]) -> usize {
    if text.starts_with(BYTE_ORDER_MARK) {
        return BYTE_ORDER_MARK.len();
    }
    gap(text)
}

/// Whether `text` holds no token.
pub fn is_blank(mut text: &[u8]) -> bool {
    while skippable_len(text) > 0 {
        text = &text[skippable_len(text)..];
    }
    text.is_empty()
}

/// The part of `line` without a byte order mark and its line end. It is `None` if the input had
/// ended, so that there was no line.
#[inline]
pub fn line_content(line: &[u8]) -> Option<std::ops::Range<usize>> {
    let start = if line.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
    let ending = match line[start..] {
        [] | [0x1a] => return None,
        [.., b'\r', b'\n' | 0x1a] => 2,
        [.., b'\n' | b'\r' | 0x1a] => 1,
        _ => 0,
    };
    Some(start..line.len() - ending)
}
