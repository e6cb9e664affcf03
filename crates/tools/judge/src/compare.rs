//! Compares an output with its answer, and describes the first difference.

use crate::excerpt::excerpt;
use serde::Deserialize;

/// The unit in which two texts are compared.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Lines are compared. Blank lines at the end are ignored.
    #[default]
    Lines,
    /// Tokens are compared. The white space between them is ignored.
    Tokens,
}

/// The rules for comparing an output with its answer. By default, lines are compared, and spaces
/// and CRs at the end of a line are ignored.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Comparison {
    /// Whether lines or tokens are compared. A tolerance applies only to tokens.
    pub unit: Unit,
    /// The characters that are ignored at the end of a line.
    pub trailing: String,
    /// Whether a final line that holds only such characters is a difference. An empty final line
    /// never is.
    pub final_spaces_count: bool,
    /// Whether ASCII letters match in either case.
    pub ignore_case: bool,
    /// The allowed error of a number, either absolute or relative to the answer.
    pub tolerance: Option<f64>,
    /// The allowed absolute error. A number passes if it is within any of the tolerances.
    pub absolute_tolerance: Option<f64>,
    /// The allowed error relative to the answer.
    pub relative_tolerance: Option<f64>,
    /// Whether nothing is added to a tolerance for rounding, as on Kattis.
    pub exact_tolerance: bool,
}

impl Default for Comparison {
    fn default() -> Self {
        Comparison {
            unit: Unit::Lines,
            trailing: " \r".into(),
            final_spaces_count: false,
            ignore_case: false,
            tolerance: None,
            absolute_tolerance: None,
            relative_tolerance: None,
            exact_tolerance: false,
        }
    }
}

/// A small way in which a wrong output differs from the answer, which may explain the WA.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum NearMiss {
    /// The output differs only in letter case.
    LetterCase,
    /// The output has the right tokens, with other white space between them.
    Layout,
    /// The real numbers differ only in their last digits, or in how they are written.
    LastDigits,
    /// Another run on the same input printed a different output.
    Varies,
}

impl Comparison {
    /// Describes the first difference between the two texts, or returns `None` if they match.
    pub fn difference(&self, expected: &[u8], got: &[u8]) -> Option<String> {
        match self.unit {
            _ if expected == got => None,
            Unit::Lines => self.line_difference(expected, got),
            Unit::Tokens => self.token_difference(expected, got),
        }
    }

    /// Classifies two texts that have a [`difference`](Self::difference), if that difference is
    /// small.
    pub fn near_miss(&self, expected: &[u8], got: &[u8]) -> Option<NearMiss> {
        if (Comparison { ignore_case: true, ..self.clone() }).difference(expected, got).is_none() {
            return Some(NearMiss::LetterCase);
        }
        if self.token_difference(expected, got).is_none() {
            return Some(NearMiss::Layout);
        }
        let mut differing = side_by_side(tokens(expected), tokens(got))
            .map(|(_, pair)| pair.map(Option::unwrap_or_default))
            .filter(|[expected, got]| !self.same_token(expected, got));
        let has_tolerance =
            self.tolerance.or(self.absolute_tolerance).or(self.relative_tolerance).is_some();
        (!has_tolerance && differing.all(are_close)).then_some(NearMiss::LastDigits)
    }

    fn same_text(&self, expected: &[u8], got: &[u8]) -> bool {
        if self.ignore_case { expected.eq_ignore_ascii_case(got) } else { expected == got }
    }

    fn line_difference(&self, expected: &[u8], got: &[u8]) -> Option<String> {
        let mut pairs = side_by_side(self.lines(expected), self.lines(got));
        let (number, lines) = pairs.find(|(_, pair)| match *pair {
            [Some(expected), Some(got)] => !self.same_text(expected, got),
            // An empty line is not where they part if more follows it.
            [Some(line), None] | [None, Some(line)] => self.final_spaces_count || !line.is_empty(),
            [None, None] => false,
        })?;
        let [expected, got] = lines.map(Option::unwrap_or_default);
        let pairs = expected.chunks(1).zip(got.chunks(1));
        Some(describe(number, pairs.take_while(|(a, b)| self.same_text(a, b)).count(), lines))
    }

    fn lines<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let trim = |text: &'a [u8], free: &str| {
            let counts = |byte: &u8| *byte != b'\n' && free.bytes().all(|free| free != *byte);
            &text[..text.iter().rposition(counts).map_or(0, |last| last + 1)]
        };
        let text = trim(text, if self.final_spaces_count { "\r" } else { &self.trailing });
        text.split_inclusive(|&byte| byte == b'\n').map(move |line| trim(line, &self.trailing))
    }

    fn token_difference(&self, expected: &[u8], got: &[u8]) -> Option<String> {
        let (number, pair) = side_by_side(tokens(expected), tokens(got)).find(|(_, pair)| {
            !matches!(*pair, [Some(expected), Some(got)] if self.same_token(expected, got))
        })?;
        let [expected, got] = pair.map(|token| token.map_or(END.into(), |token| excerpt(token, 0)));
        let mut message = format!("token {number}: expected {expected}, got {got}");
        let kinds = [
            ("", self.tolerance),
            ("absolute ", self.absolute_tolerance),
            ("relative ", self.relative_tolerance),
        ];
        for (kind, tolerance) in kinds {
            message.extend(tolerance.map(|size| format!(" (the {kind}tolerance is {size:e})")));
        }
        Some(message)
    }

    fn same_token(&self, expected: &[u8], got: &[u8]) -> bool {
        if self.same_text(expected, got) {
            return true;
        }
        let Some((expected, got)) = finite_number(expected).zip(finite_number(got)) else {
            return false;
        };
        let error = (expected - got).abs();
        let is_within = |tolerance: Option<f64>, scale: f64| {
            let slack = if self.exact_tolerance { 0.0 } else { ROUNDING_SLACK };
            let with_slack = |tolerance: f64| tolerance + tolerance.min(slack);
            tolerance.is_some_and(|tolerance| error <= with_slack(tolerance) * scale)
        };
        is_within(self.tolerance, expected.abs().max(1.0))
            || is_within(self.absolute_tolerance, 1.0)
            || is_within(self.relative_tolerance, expected.abs())
    }
}

/// testlib adds this to a tolerance, since a difference of decimals is not exact in binary.
const ROUNDING_SLACK: f64 = 1e-15;
const END: &str = "the end of the output";

/// Numbered pairs, from 1, until both sides have ended.
fn side_by_side<T>(
    mut left: impl Iterator<Item = T>,
    mut right: impl Iterator<Item = T>,
) -> impl Iterator<Item = (usize, [Option<T>; 2])> {
    let pairs = (1..).map(move |number| (number, [left.next(), right.next()]));
    pairs.take_while(|(_, pair)| pair.iter().any(Option::is_some))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|token| !token.is_empty())
}

fn finite_number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether both tokens are numbers, at least one has a decimal point, and rounding or a usual
/// tolerance would explain their difference.
fn are_close(pair: [&[u8]; 2]) -> bool {
    let [Some(expected), Some(got)] = pair.map(finite_number) else { return false };
    let decimals = |token: &[u8]| token.iter().rev().position(|&byte| byte == b'.');
    let last_place = match pair.map(decimals) {
        [None, None] => return false,
        // With only one decimal each, the last digit is most of the answer.
        [Some(a), Some(b)] if a.max(b) > 1 => 0.1_f64.powi(a.min(b) as i32),
        _ => 0.0,
    };
    (expected - got).abs() <= (1.5 * last_place).max(1e-4 * expected.abs().max(1.0))
}

/// Whether `byte` separates tokens in a message. Commas and parentheses do, so that a tuple of a
/// million numbers is not shown as one token.
fn is_gap(byte: &u8) -> bool {
    matches!(byte, b' ' | b',' | b'(' | b')')
}

fn describe(number: usize, column: usize, lines: [Option<&[u8]>; 2]) -> String {
    let both = lines.map(Option::unwrap_or_default);
    let mut start = column;
    if both.iter().any(|line| line.get(column).is_some_and(|byte| !is_gap(byte))) {
        start = both[0][..column].iter().rposition(is_gap).map_or(0, |gap| gap + 1);
    }
    let token = 1 + both[0][..start].split(is_gap).filter(|token| !token.is_empty()).count();
    let [expected, got] = lines.map(|line| match line.map(|line| &line[start..]) {
        None => END.into(),
        Some([]) => "the end of the line".into(),
        Some(rest) => {
            let gap = rest.iter().take_while(|byte| is_gap(byte)).count();
            let len = gap + rest[gap..].iter().take_while(|byte| !is_gap(byte)).count();
            excerpt(&rest[..len], column - start)
        }
    });
    let [expected_line, got_line] = both.map(|line| excerpt(line, column));
    format!(
        "line {number}, token {token}: expected {expected}, got {got}\n\
         expected: {expected_line}\n     got: {got_line}"
    )
}
