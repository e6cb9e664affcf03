//! Shortens and escapes a program's input and output for display.

/// How many bytes are shown on each side of a place.
const CONTEXT: usize = 30;

/// How much of a text is shown.
#[derive(Clone, Copy)]
pub struct View {
    lines: usize,
    /// The most bytes that are shown of each line.
    width: usize,
}

impl View {
    /// The view of an input or an output.
    pub const SCREEN: View = View { lines: 12, width: 100 };
    /// The view of a program's stderr or dialogue, without `--show`.
    pub const BRIEF: View = View { lines: 12, width: 300 };
    /// The view of a compiler's messages.
    pub const PAGE: View = View { lines: 40, width: 1000 };
    /// The view that `--show` asks for.
    pub const WHOLE: View = View { lines: 400, width: 2000 };

    /// The first and the last lines of `text`, with a line between them that says how many are left
    /// out.
    pub fn of(self, text: &[u8]) -> String {
        self.of_remains(text, 0)
    }

    /// The same as [`of`](Self::of), for a text from whose middle `lost` lines were already
    /// removed.
    pub(crate) fn of_remains(self, text: &[u8], lost: usize) -> String {
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        let (count, cut) = (lines.clone().count(), |line| self.of_line(line));
        let start = count.min(self.lines / 2);
        let end = count.min(self.lines) - start;
        let mut shown: Vec<_> = lines.clone().take(start).map(cut).collect();
        if let left_out @ 1.. = count + lost - start - end {
            shown.push(format!("... {left_out} of {} lines left out ...", count + lost));
        }
        shown.extend(Vec::from_iter(lines.rev().take(end)).into_iter().rev().map(cut));
        shown.join("\n")
    }

    /// Shortens one line, and escapes its control characters so that they cannot affect the
    /// terminal.
    fn of_line(self, line: &[u8]) -> String {
        let escape = |c: char| {
            if c.is_control() && c != '\t' { c.escape_debug().to_string() } else { c.to_string() }
        };
        let shown = |part| String::from_iter(String::from_utf8_lossy(part).chars().map(escape));
        let line = line.trim_ascii_end();
        if line.len() <= self.width {
            return shown(line);
        }
        let [from, to] =
            [self.width / 2, line.len() - self.width / 2].map(|at| next_character(line, at));
        format!(
            "{} ... {} bytes left out ... {}",
            shown(&line[..from]),
            to - from,
            shown(&line[to..])
        )
    }
}

/// The first place from `at` on that is not inside a character.
fn next_character(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take(3).take_while(|&byte| byte & 0xc0 == 0x80).count()
}

/// The part of `text` around `place`, quoted, with whatever is invisible escaped.
pub fn excerpt(text: &[u8], place: usize) -> String {
    let start = if place > CONTEXT { next_character(text, place - CONTEXT) } else { 0 };
    let end = next_character(text, text.len().min(place + CONTEXT));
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

/// Whether [`View::SCREEN`] shows all of `text`.
pub fn fits_screen(text: &[u8]) -> bool {
    let mut lines = text.split_inclusive(|&byte| byte == b'\n').enumerate();
    lines.all(|(index, line)| {
        index < View::SCREEN.lines && line.trim_ascii_end().len() <= View::SCREEN.width
    })
}

/// Shows `answer` and `output` in two columns, with a `*` on each row that differs. It returns
/// `None` if either is too large for a screen, or if both are one short line.
pub fn side_by_side(answer: &[u8], output: &[u8]) -> Option<String> {
    let texts = [answer, output].map(<[u8]>::trim_ascii_end);
    let is_short_line = |text: &[u8]| text.len() <= CONTEXT && !text.contains(&b'\n');
    if !texts.into_iter().all(fits_screen) || texts.into_iter().all(is_short_line) {
        return None;
    }
    let [left, right] =
        texts.map(|text| Vec::from_iter(View::SCREEN.of(text).lines().map(String::from)));
    let width = left.iter().map(|line| line.chars().count()).fold("answer".len(), usize::max);
    let mut table = format!("  {:width$} | output", "answer");
    for row in 0..left.len().max(right.len()) {
        let [left, right] = [&left, &right].map(|lines| lines.get(row).map_or("", String::as_str));
        table += format!("\n{} {left:width$} | {right}", if left == right { ' ' } else { '*' })
            .trim_end();
    }
    Some(table)
}

/// Returns `stderr` with its backtrace reduced to the source lines outside `std`.
pub fn own_frames(stderr: &str) -> String {
    let Some((message, trace)) = stderr.rsplit_once("stack backtrace:\n") else {
        return stderr.into();
    };
    let places = trace.lines().map(str::trim).filter(|line| line.starts_with("at "));
    let is_in_std = |line: &str| ["/rustc/", "/rustlib/"].iter().any(|part| line.contains(part));
    let mut own: Vec<_> = places.filter(|line| !is_in_std(line)).collect();
    // A recursion would fill the screen with one line.
    own.dedup();
    own.iter().fold(message.into(), |text, place| format!("{text}  {place}\n"))
}
