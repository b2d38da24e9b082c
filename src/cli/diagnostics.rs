//! Prints errors and warnings to standard error, with the line and a caret.

use crate::{
    report::text::harmless,
    source::{Place, Problem, Problems},
};
use std::io::{IsTerminal, Write};
use unicode_width::UnicodeWidthStr;

/// A longer line is not quoted.
const WIDEST: usize = 240;

#[derive(Clone, Copy)]
struct Severity {
    word: &'static str,
    /// An ANSI code.
    colour: u8,
}

pub fn errors(problems: &Problems) {
    print(problems, Severity { word: "error", colour: 31 });
}

pub fn warnings(problems: &Problems) {
    print(problems, Severity { word: "warning", colour: 33 });
}

/// A line for the user that is not a result.
pub fn say(text: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{}", harmless(text));
}

fn print(problems: &Problems, severity: Severity) {
    let mut text: String = problems.iter().map(|problem| render(problem, severity)).collect();
    if problems.overflowed() {
        text.push_str("There are more, which will show once these are mended.\n");
    }
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// The place's first line with a caret under it, if that line is fit to quote.
fn quote(place: &Place, severity: Severity) -> Option<String> {
    let start = place.source.text.get(..place.span.start)?.rfind('\n').map_or(0, |end| end + 1);
    let line =
        place.source.text[start..].split('\n').next().filter(|line| line.len() <= WIDEST && place.span != (0..0))?;
    let shown = |text: &str| harmless(text).replace('\t', "    ");
    let before = shown(&line[..place.span.start - start]);
    let mut mark = "─".repeat(shown(place.text().split('\n').next()?).width().max(1));
    if std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) {
        mark = format!("\x1b[1;{}m{mark}\x1b[0m", severity.colour);
    }
    let number = place.line().to_string();
    let [margin, indent] = [number.len(), before.width()].map(|width| " ".repeat(width));
    Some(format!(" {number} │ {}\n {margin} · {indent}{mark}\n", shown(line)))
}

fn render(problem: &Problem, severity: Severity) -> String {
    let at = problem.place.as_ref().map_or(String::new(), |place| match place.source.text.contains('\n') {
        true => format!("{place}: "),
        false => format!("{}: ", place.source.name),
    });
    let mut text = harmless(&format!("{}: {at}{}\n", severity.word, problem.message));
    text.extend(problem.place.as_ref().and_then(|place| quote(place, severity)));
    text.extend(problem.help.iter().map(|help| harmless(&format!("  help: {help}\n"))));
    text
}
