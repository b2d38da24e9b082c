//! Prints errors and warnings to standard error, with the line and a caret.

use crate::{
    report::text::steers,
    source::{Place, Problem, Problems},
};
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
    text.chars()
        .map(|c| if steers(c) && c != '\n' && c != '\t' { "?".repeat(c.len_utf8()) } else { c.into() })
        .collect()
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
    // Empty lines stand in for those above, so that the number is right and nothing else is shown.
    let above = place.line() - 1;
    let span = (above + place.span.start - start, place.text().split('\n').next()?.len());
    let diagnostic = MietteDiagnostic::new("").with_severity(severity).with_label(LabeledSpan::underline(span));
    let report = miette::Report::new(diagnostic).with_source_code("\n".repeat(above) + &harmless(line));
    let coloured = std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let theme = if coloured { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let mut drawn = String::new();
    GraphicalReportHandler::new_themed(theme).render_report(&mut drawn, report.as_ref()).ok()?;
    let lines: Vec<&str> = drawn.lines().filter(|line| line.contains(['│', '·'])).collect();
    lines.last_chunk().map(|[line, caret]| format!("{line}\n{caret}\n"))
}

fn render(problem: &Problem, severity: Severity) -> String {
    let word = if severity == Severity::Error { "error" } else { "warning" };
    let at = problem.place.as_ref().map_or(String::new(), |place| match place.source.text.contains('\n') {
        true => format!("{place}: "),
        false => format!("{}: ", place.source.name),
    });
    let mut text = harmless(&format!("{word}: {at}{}\n", problem.message));
    text.extend(problem.place.as_ref().and_then(|place| quote(place, severity)));
    text.extend(problem.help.iter().map(|help| harmless(&format!("  help: {help}\n"))));
    text
}
