//! Matches names as people type them, and suggests the nearest one.

/// The one spelling of `Capture Character`, `capture-character` and `capture_character`.
pub fn canonical(name: &str) -> String {
    let part = |part: &str| {
        let words = part.split(|c: char| c.is_whitespace() || c == '-' || c == '_');
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
    };
    name.split('.').map(part).collect::<Vec<_>>().join(".")
}

pub fn same(a: &str, b: &str) -> bool {
    a == b || canonical(a) == canonical(b)
}

/// The known name most like `name`, if any is close enough to be a slip.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The distance is quadratic in the length, and no slip is this long.
    let name: String = canonical(name).chars().take(100).collect();
    let likeness = |candidate: &str| {
        let candidate = canonical(candidate);
        let contained = name.len() > 2 && (candidate.contains(&name) || name.contains(&candidate));
        let likeness = strsim::normalized_damerau_levenshtein(&name, &candidate);
        if contained { likeness.max(0.6) } else { likeness }
    };
    let scored = known.into_iter().take(2_000).map(|candidate| (likeness(candidate), candidate));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|(likeness, _)| *likeness >= 0.5).map(|(_, candidate)| candidate)
}

/// `a`, `a and b`, or `a, b and c`, joined by the word given.
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>, word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `Security Master` for `security_master`.
pub fn title_case(name: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
    };
    name.split('_').map(capital).collect::<Vec<_>>().join(" ")
}

/// `1,000,000`.
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// The start of a text that may be too long for a message.
pub fn shortened(text: &str) -> String {
    const MOST: usize = 80;
    match text.char_indices().nth(MOST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
