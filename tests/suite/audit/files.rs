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

const HEIST: &str = r#"
[build]
skill = { default = 3, usual = "1..8" }

[target]
locks = { default = 1, usual = "0..4" }

[rules]
pick = { default = "10%", origin = "assumed" }
lock = "5%"
night_bonus = "10%"
night_risk = "30%"

[mechanics.heist]
with.hour = { default = "day", choices = ["day", "night"], role = "investment" }
roll.opened = "chance(pick * build.skill + if(with.hour.night, night_bonus, 0) + 15% - lock * target.locks)"
roll.seen = "chance(if(with.hour.night, night_risk, 20%))"
metrics = { success = "opened", captured = "seen" }
"#;

#[test]
fn a_game_file_is_audited_through_its_declarations() {
    let folder = Folder::with("my games/heist.toml", HEIST);
    let audit = |flags: &str| folder.run(&format!("audit 'my games/heist.toml' {flags} --format csv")).rows();
    assert_eq!(audit("").0, []);
    // Skill 3 has 45%, which 15% a lock takes away at 3 locks. A safer night is better in both respects.
    let findings = audit("--set lock=15% --set night_risk=10%");
    let row = &findings.with("kind", "shut_out").0[0];
    assert_eq!((row.text("second_at"), row.text("rules"), row.text("basis")), ("3", "pick lock", "assumed"));
    let row = &findings.with("kind", "dominated").0[0];
    assert_eq!((row.text("setting"), row.text("first_at"), row.text("second_at")), ("with.hour", "day", "night"));
    assert_shown(findings, |line| folder.run(line));
}

#[test]
fn a_scenario_of_a_game_file_gives_commands_that_find_the_file() {
    let folder = Folder::with("games/heist.toml", HEIST);
    folder.write("games/s.toml", "game = 'heist.toml'\nrules.lock = '15%'\n[[experiment]]\nmechanic = 'heist'");
    assert_shown(folder.run("audit games/s.toml --format csv").rows(), |line| folder.run(line));
}

#[test]
fn a_report_leaves_out_a_finding_that_its_house_rules_mend() {
    let reports = |rules: &str| {
        let folder = Folder::with("games/heist.toml", HEIST.replace("\"5%\"", "\"15%\""));
        folder.write("s.toml", format!("game = 'games/heist.toml'\n{rules}\n[[experiment]]\nmechanic = 'heist'"));
        folder.run("report s.toml --out out --engine exact").ok();
        folder.read("out/s.md").contains("shuts out Heist")
    };
    assert!(reports("") && reports("rules.night_bonus = '5%'") && !reports("rules.lock = '5%'"));
}
