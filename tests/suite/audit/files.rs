//! Audits of scenario files and of game files.

use super::commands::assert_shown;
use crate::support::{Folder, Rows};

const KILLING: &str = r#"
game = "characters"
[[experiment]]
mechanic = "assassinate_character"
build = { saboteur = 3 }
"#;

fn findings(text: &str) -> Rows {
    Folder::with("s.toml", text).run("audit s.toml --format csv").rows()
}

#[test]
fn a_scenario_is_audited_on_its_own_mechanics_under_its_house_rules() {
    let plain = findings(KILLING);
    assert_eq!(plain.with("mechanic", "assassinate_character"), plain);
    assert_eq!(plain.with("kind", "dominated").0.len(), 1);
    let mended = findings(&format!("{KILLING}\n[rules]\nassassinate_character.capture = \"1%\""));
    assert_eq!(mended.with("kind", "dominated").0, []);
}

#[test]
fn a_rule_of_only_some_experiments_is_no_house_rule() {
    let mended = "[[experiment]]\nname = 'safer'\nmechanic = 'assassinate_character'\nbuild = { saboteur = 3 }\n\
                  rules.assassinate_character.capture = '1%'";
    assert_eq!(findings(&format!("{KILLING}{mended}")).with("kind", "dominated").0.len(), 1);
}

#[test]
fn a_scenarios_own_examples_are_judged() {
    let example = |expected: &str| {
        let table = "[[example]]\nname = 'a novice'\nmechanic = 'learn_tech_level'\nbuild = { spy = 2 }";
        findings(&format!("{KILLING}{table}\nexpect.success = '{expected}'")).with("kind", "example").0
    };
    assert_eq!(example("40%"), []);
    let row = &example("45%")[0];
    assert_eq!(
        (row.number("first"), row.text("rules"), row.text("command")),
        (0.45, "learn_tech_level.success", "steelyard check s.toml")
    );
}
