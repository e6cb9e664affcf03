//! Short, harmless views of what a program read or printed.

/// How many bytes are shown on each side of a place.
const CONTEXT: usize = 30;
const SCREEN_LINES: usize = 12;
const SCREEN_COLUMNS: usize = 100;

/// The part of `text` around `place`, quoted, with whatever is invisible escaped.
pub fn excerpt(text: &[u8], place: usize) -> String {
    let whole_character =
        |at: usize| at + text[at..].iter().take(3).take_while(|&byte| byte & 0xc0 == 0x80).count();
    let start = if place > CONTEXT { whole_character(place - CONTEXT) } else { 0 };
    let end = whole_character(text.len().min(place + CONTEXT));
    let shown: String = text[start..end]
        .utf8_chunks()
        .map(|chunk| {
            let valid = format!("{:?}", chunk.valid());
            format!("{}{}", &valid[1..valid.len() - 1], chunk.invalid().escape_ascii())
        })
        .collect();
    let dots = |cut| if cut { "..." } else { "" };
    format!("{}\"{shown}\"{}", dots(start > 0), dots(end < text.len()))
}

/// The first lines of `text`, each cut to the width of a screen.
pub fn screenful(text: &[u8]) -> String {
    let lines = text.split_inclusive(|&byte| byte == b'\n');
    let mut shown: Vec<_> = lines.clone().take(SCREEN_LINES).map(one_line).collect();
    if let more @ 1.. = lines.count() - shown.len() {
        shown.push(format!("... and {more} more lines"));
    }
    shown.join("\n")
}

/// Whether [`screenful`] shows all of `text`.
pub fn fits_screen(text: &[u8]) -> bool {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n').enumerate();
    lines.all(|(index, line)| index < SCREEN_LINES && line.trim_ascii_end().len() <= SCREEN_COLUMNS)
}

/// The last lines of `text`, each cut short.
pub fn last_lines(text: &[u8]) -> String {
    let lines = text.trim_ascii().rsplit(|&byte| byte == b'\n').take(SCREEN_LINES);
    let mut shown: Vec<_> = lines.map(|line| cut(line, 3 * SCREEN_COLUMNS)).collect();
    shown.reverse();
    shown.join("\n")
}

/// A line, cut to the width of a screen.
pub fn one_line(line: &[u8]) -> String {
    cut(line, SCREEN_COLUMNS)
}

/// Control characters are escaped, so that they cannot drive the terminal.
fn cut(line: &[u8], columns: usize) -> String {
    let line = line.trim_ascii_end();
    let head = String::from_utf8_lossy(&line[..line.len().min(4 * columns + 4)]);
    let shown = |c: char| {
        if c.is_control() && c != '\t' { c.escape_debug().to_string() } else { c.to_string() }
    };
    let dots = head.chars().nth(columns).map(|_| "...".into());
    head.chars().take(columns).map(shown).chain(dots).collect()
}
