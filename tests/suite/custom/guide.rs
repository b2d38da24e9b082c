//! What the pages on game files and formulas quote is what the program prints.

use crate::support::{Folder, assert_close, project, solve};

fn page(name: &str) -> String {
    std::fs::read_to_string(project().join("docs").join(name)).expect("the page")
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Saves a page's files, and holds each quoted line to the last command above it.
fn follow(name: &str) -> Folder {
    let (page, folder, mut line, mut quoted) = (page(name), Folder::new(), "", 0);
    for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match (language, block.lines().next().and_then(|first| first.strip_prefix("# "))) {
            ("toml", Some(name)) => drop(folder.write(name, block)),
            ("sh", _) => {
                line = block.lines().last().and_then(|last| last.strip_prefix("steelyard ")).expect("a command")
            }
            ("text", _) => {
                let printed = words(&folder.run(line).out);
                for quote in block.lines().filter(|quote| *quote != "…") {
                    assert!(printed.contains(&words(quote)), "`{quote}` is not printed by {line}: {printed}");
                    quoted += 1;
                }
            }
            _ => {}
        }
    }
    assert!(quoted > 0, "{name} quotes nothing");
    folder
}

#[test]
fn the_guide_quotes_the_figures_worked_on_paper() {
    let folder = follow("game-guide.md");
    let solved = |line: &str| folder.run(&format!("odds {line} --engine exact --format csv")).rows();
    // 2d6 + 2 reaches 9 in 21 of 36 ways, and misses by 3 or more in 6.
    solved("pick_lock --game margin.toml").assert_exact(&[("success", 21.0 / 36.0), ("noisy", 6.0 / 36.0)]);
    // Of the rolls that do something, 21 in 27 open a door. Three must come before the second noise.
    let success = (21.0f64 / 27.0).powi(3) * (1.0 + 3.0 * 6.0 / 27.0);
    let expected = [("success", success), ("captured", 1.0 - success), ("loot", 70.0 * success)];
    solved("heist --game vault.toml").assert_exact(&expected);
}

#[test]
fn the_references_quote_what_is_printed() {
    follow("game-files.md");
    follow("formulas.md");
}

#[test]
fn each_mean_in_the_tables_of_dice_is_right() {
    let page = page("formulas.md");
    let cells = page.lines().map(|line| line.trim_matches('|').split('|').map(str::trim).collect::<Vec<_>>());
    let rows: Vec<_> =
        cells.filter_map(|row| Some((row[0].strip_prefix('`')?, row.get(2)?.parse::<f64>().ok()?))).collect();
    assert!(rows.len() > 20, "{rows:?}");
    for (dice, mean) in rows {
        let exact = solve(&format!("'{}'", dice.trim_end_matches('`'))).exact("total");
        assert_close((exact * 100.0).round() / 100.0, mean);
    }
}
