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

/// The whole of `answer` and `output` in two columns, if both are small, and one is more than a
/// short line. A `*` marks each row in which they differ.
pub fn side_by_side(answer: &[u8], output: &[u8]) -> Option<String> {
    let texts = [answer, output].map(<[u8]>::trim_ascii_end);
    let is_short_line = |text: &[u8]| text.len() <= CONTEXT && !text.contains(&b'\n');
    if !texts.into_iter().all(fits_screen) || texts.into_iter().all(is_short_line) {
        return None;
    }
    let [left, right] = texts.map(|text| Vec::from_iter(screenful(text).lines().map(String::from)));
    let width = left.iter().map(|line| line.chars().count()).fold("answer".len(), usize::max);
    let mut table = format!("  {:width$} | output", "answer");
    for row in 0..left.len().max(right.len()) {
        let [left, right] = [&left, &right].map(|lines| lines.get(row).map_or("", String::as_str));
        table += format!("\n{} {left:width$} | {right}", if left == right { ' ' } else { '*' })
            .trim_end();
    }
    Some(table)
}

/// `stderr`, with the backtrace at its end cut to the innermost lines of code outside `std`.
pub fn own_frames(stderr: &str) -> String {
    let Some((message, trace)) = stderr.rsplit_once("stack backtrace:\n") else {
        return stderr.into();
    };
    let places = trace.lines().map(str::trim).filter(|line| line.starts_with("at "));
    let is_in_std = |line: &str| ["/rustc/", "/rustlib/"].iter().any(|part| line.contains(part));
    let mut own: Vec<_> = places.filter(|line| !is_in_std(line)).collect();
    // A recursion would fill the screen with one line.
    own.dedup();
    own.iter()
        .take(SCREEN_LINES - 4)
        .fold(message.into(), |text, place| format!("{text}  {place}\n"))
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
    let dots = if head.chars().count() > columns { "..." } else { "" };
    head.chars().take(columns).map(shown).collect::<String>() + dots
}
