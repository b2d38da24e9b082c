//! What the tutorial quotes is what the program prints.

use crate::support::{Folder, project};

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_quoted_line_is_printed_by_the_command_above_it() {
    let page = std::fs::read_to_string(project().join("docs/tutorial.md")).expect("the tutorial");
    let (folder, mut printed, mut last) = (Folder::new(), String::new(), "");
    for (language, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match (language, block.lines().next().and_then(|first| first.strip_prefix("# "))) {
            ("toml", Some(name)) => drop(folder.write(name, block)),
            ("sh", _) => {
                last = block.strip_prefix("steelyard ").expect("one command");
                let ran = folder.run(last);
                assert_eq!(ran.status, Some(last.contains("# exits 1").into()), "{last}{}", ran.err);
                printed = words(&ran.out);
            }
            _ => {
                for line in block.lines().filter(|line| *line != "…") {
                    assert!(printed.contains(&words(line)), "`{line}` is not printed by {last}{printed}");
                }
            }
        }
    }
    assert!(last.starts_with("check") && printed.contains("Passed"), "the tutorial ends with {last}");
}
