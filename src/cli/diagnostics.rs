//! Prints errors and warnings to standard error, with the line and a caret.

use crate::source::{Place, Problem, Problems};
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Severity};
use std::io::{IsTerminal, Write};

/// A longer line is not quoted.
const WIDEST: usize = 240;

pub fn errors(problems: &Problems) {
    print(problems, Severity::Error);
}

pub fn warnings(problems: &Problems) {
    print(problems, Severity::Warning);
}

/// A line for the user that is not a result.
pub fn say(text: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{}", harmless(text));
}

/// Control characters would steer the terminal. Each becomes as many `?` as it has bytes, so that
/// places still fit the text.
fn harmless(text: &str) -> String {
    let steers = |c: char| {
        c.is_control() && c != '\n' && c != '\t' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if steers(c) { "?".repeat(c.len_utf8()) } else { c.into() }).collect()
}

fn print(problems: &Problems, severity: Severity) {
    let mut text: String = problems.iter().map(|problem| render(problem, severity)).collect();
    if problems.overflowed() {
        text.push_str("There are more, which will show once these are mended.\n");
    }
    let _ = std::io::stderr().write_all(text.as_bytes());
}

/// The part of the place's first line that it covers, if that line is fit to quote.
fn quotable(place: &Place) -> Option<std::ops::Range<usize>> {
    let line = place.source.text.split('\n').nth(place.line() - 1)?;
    let length = place.text().split('\n').next()?.len();
    (line.len() <= WIDEST && place.span != (0..0)).then_some(place.span.start..place.span.start + length)
}

fn render(problem: &Problem, severity: Severity) -> String {
    let word = if severity == Severity::Error { "error" } else { "warning" };
    let at = problem.place.as_ref().map_or(String::new(), |place| match place.source.text.contains('\n') {
        true => format!("{place}: "),
        false => format!("{}: ", place.source.name),
    });
    let mut text = harmless(&format!("{word}: {at}{}\n", problem.message));
    if let Some((place, span)) = problem.place.as_ref().and_then(|place| Some((place, quotable(place)?))) {
        let coloured =
            std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        let theme = if coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let diagnostic = MietteDiagnostic::new("").with_severity(severity).with_label(LabeledSpan::underline(span));
        let report = miette::Report::new(diagnostic).with_source_code(harmless(&place.source.text));
        let mut snippet = String::new();
        if GraphicalReportHandler::new_themed(theme)
            .with_context_lines(0)
            .render_report(&mut snippet, report.as_ref())
            .is_ok()
        {
            // The line above has the message and the place, so only the quote and its caret are kept.
            text.extend(snippet.lines().filter(|line| line.contains(['│', '·'])).map(|line| format!("{line}\n")));
        }
    }
    text.extend(problem.help.iter().map(|help| harmless(&format!("  help: {help}\n"))));
    text
}
