//! The shipped scenarios, the chapter's examples, and what `rules` and the reports say.

use crate::support::{Folder, Rows, project, steelyard};

const EXAMPLES: &str = "scenarios/examples/intrigue.toml";
const CONFLICTS: [&str; 4] =
    ["intel.tie", "monitor_troops.pricing", "conceal_troops.pricing", "gather_player_intel.reveals"];

fn solved(file: &str) -> Rows {
    let ran = steelyard(&format!("run {file} --engine exact --format csv"));
    assert_eq!(ran.err, "");
    ran.rows()
}

#[test]
fn a_master_is_worth_what_the_144_pairings_say() {
    // The attacker leads by 3 in 2 x 3 = 6 pairings, by 2 in 2 x 4 + 3 x 3 = 17, by 1 in 30 and by 0 in 38.
    // Past the legions a kill needs a lead of 2, of 1 with a Master owned, and of 0 with one sent.
    let rows = solved("scenarios/intrigue-master-of-assassins.toml").with("experiment", "all 144 pairings");
    for (build, kills) in [("no Master", 23.0), ("Master owned", 53.0), ("Master sent", 91.0)] {
        rows.with("build", build).assert_exact(&[("success", kills / 144.0)]);
    }
}

#[test]
fn the_grid_of_houses_is_twelve_by_twelve() {
    let rows = solved("scenarios/intrigue-houses.toml");
    let grid = rows.with("experiment", "assassins, House against House").with("metric", "success");
    // With no guard a kill needs a lead of 1, which the attacker has in 6 + 17 + 30 pairings.
    assert_eq!((grid.0.len(), grid.with("exact", 1).0.len()), (144, 53));
    // Intrigue 1 allows 3 AP, and Find Asset costs 5.
    let unaffordable = rows.with("experiment", "Find Asset").with("metric", "");
    assert_eq!(unaffordable.0.iter().map(|row| row.text("build")).collect::<Vec<_>>(), ["c3d4i1", "c4d3i1"]);
}

#[test]
fn every_worked_example_holds_but_the_known_conflicts() {
    let file: toml::Table = std::fs::read_to_string(project().join(EXAMPLES)).unwrap().parse().unwrap();
    let examples = file["example"].as_array().unwrap();
    let holds = |rows: &Rows, example: &toml::Value| {
        let rows = rows.with("experiment", example["name"].as_str().unwrap());
        let mut expected = example["expect"].as_table().unwrap().iter();
        expected.all(|(metric, value)| (rows.exact(metric) - value.as_integer().unwrap() as f64).abs() < 1e-9)
    };
    let by_default = solved(EXAMPLES);
    let by_examples = solved(&format!("{EXAMPLES} --set intel.tie=noticed --set monitor_troops.pricing=examples"));
    assert!(!examples.is_empty());
    for example in examples {
        assert_eq!(holds(&by_default, example), example.get("conflict").is_none(), "{example:?}");
        assert!(holds(&by_examples, example), "{example:?}");
    }
}

#[test]
fn rules_lists_the_ten_actions_and_the_four_conflicts() {
    let text = steelyard("rules intrigue").ok();
    let actions = "monitor_troops conceal_troops hide_destination gather_location_intel gather_elector_intel \
                   gather_player_intel assassinate_hero assassinate_elector find_employer find_asset";
    for action in actions.split(' ') {
        assert!(text.lines().any(|line| line.trim_start().starts_with(&format!("{action} "))), "{action}");
    }
    let (_, conflicts) = text.split_once("contradicts itself").unwrap();
    assert!(CONFLICTS.iter().all(|key| conflicts.contains(key)), "{conflicts}");
}

#[test]
fn reports_show_the_144_pairings_and_the_conflicts_that_they_depend_on() {
    let master = std::fs::read(project().join("scenarios/intrigue-master-of-assassins.toml")).unwrap();
    let folder = Folder::with("in/master.toml", master);
    for (name, experiment) in [
        ("spy", "mechanic = 'gather_player_intel'\ntarget = 'starting_house'"),
        ("watch", "mechanic = 'monitor_troops'\nwith.boost = 1"),
        ("move", "mechanic = 'conceal_troops'"),
    ] {
        folder.write(
            &format!("in/{name}.toml"),
            format!("game = 'intrigue'\n[[experiment]]\nbuild = 'c2d3i3'\n{experiment}"),
        );
    }
    folder.run("report in --engine exact --out out").ok();
    let page = |name: &str| folder.read(&format!("out/{name}.html"));
    assert_eq!(["16.0%", "36.8%", "63.2%"].map(|figure| page("master").contains(figure)), [true; 3]);
    let conflicts = ["the target notices", "monitoring two players", "concealing two legions", "only the Faction"];
    for (name, shown) in [
        ("spy", [true, false, false, true]),
        ("watch", [false, true, false, false]),
        ("move", [false, false, true, false]),
        ("master", [false; 4]),
    ] {
        assert_eq!(conflicts.map(|text| page(name).contains(text)), shown, "{name}");
    }
}
