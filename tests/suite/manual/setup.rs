//! `init`, `rules`, `completions` and `man`.

use crate::support::{Folder, project, steelyard};

#[test]
fn init_writes_a_scenario_that_runs_and_never_overwrites() {
    let risk = project().join("scenarios/games/risk.toml");
    for game in ["", "intrigue", "invasion", &shlex::try_quote(risk.to_str().unwrap()).unwrap()] {
        let folder = Folder::new();
        folder.run(&format!("init {game}")).ok();
        assert!(folder.read("scenario.toml").starts_with('#'));
        let ran = folder.run("run scenario.toml --trials 100 --format csv");
        assert_eq!(ran.err, "");
        assert!(!ran.rows().0.is_empty());

        folder.write("scenario.toml", "mine").run("init").refused(&["exists already"]);
        assert_eq!(folder.read("scenario.toml"), "mine");
    }
}

#[test]
fn rules_gives_default_origin_and_meaning() {
    let rows = steelyard("rules characters --format csv").rows();
    let penalty = &rows.with("name", "security_master.saboteur_penalty").0[0];
    assert_eq!([penalty.text("default"), penalty.text("origin")], ["8% * level", "stated"]);
    assert!(rows.0.iter().all(|row| !row.text("meaning").is_empty()));
    let picked = steelyard("rules characters 'Bomb Fleet'").ok();
    assert!(picked.contains("bomb_fleet.death_checks") && !picked.contains("conversion.chance"));
}

#[test]
fn completions_and_the_man_page_know_the_commands_and_flags() {
    for line in ["completions bash", "completions zsh", "completions fish", "completions powershell", "man"] {
        let text = steelyard(line).ok();
        assert!(text.contains("sensitivity") && text.contains("precision"), "{line}");
    }
}
