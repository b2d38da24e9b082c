//! The same file and seed give the same bytes.

use crate::support::{Folder, Ran, command, run, steelyard};

/// One cell for each kernel: thresholds, slots, one state, many states, and totals of several words.
const KERNELS: [&str; 5] = [
    "capture_character build.saboteur=6",
    "assassinate_elector build.intrigue=3 target.militia=1d20",
    "career build.saboteur=6 with.action=capture_character",
    "research_delay build.saboteur=2 with.within=9",
    "ground_combat build.troops=7 build.dreadnoughts=2 target.troops=6 target.garrison=true target.refinery=true",
];

fn odds(question: &str, flags: &str, vectors: Option<&str>) -> Ran {
    let mut command =
        command(crate::support::project(), &format!("odds {question} --trials 140001 --format csv {flags}"));
    Ran::of(command.envs(vectors.map(|name| ("STEELYARD_VECTORS", name))))
}

#[test]
fn threads_and_vector_widths_change_no_byte() {
    let refusal = odds(KERNELS[0], "", Some("?")).err;
    let offered = refusal.split_once("offers ").unwrap().1.trim().replace(" and ", ", ");
    let offered: Vec<&str> = offered.split(", ").collect();
    assert!(offered.len() >= 2, "{refusal}");
    for question in KERNELS {
        let expected = odds(question, "--threads 1", None).ok();
        for threads in [2, 7] {
            assert_eq!(odds(question, &format!("--threads {threads}"), None).ok(), expected);
        }
        for width in &offered {
            assert_eq!(odds(question, "", Some(width)).ok(), expected, "{width}");
        }
        assert_ne!(odds(question, "--seed 2", None).ok(), expected);
    }
}

#[test]
fn reordering_a_file_changes_no_figure() {
    let builds = ["[builds.a]\nsaboteur = 3", "[builds.b]\nsaboteur = '1d6'"];
    let figures = |first: &str, second: &str, order: &str| {
        let text =
            format!("game = 'characters'\n{first}\n{second}\n[[experiment]]\nmechanic = 'bomb_fleet'\nbuild = {order}");
        let mut lines: Vec<String> = run(&text, "--trials 5000").ok().lines().map(String::from).collect();
        lines.sort();
        lines
    };
    assert_eq!(figures(builds[0], builds[1], "['a', 'b']"), figures(builds[1], builds[0], "['b', 'a']"));
}

#[test]
fn seventeen_trials_are_seventeen() {
    for question in KERNELS {
        let rows = steelyard(&format!("odds {question} --trials 17 --format csv")).rows();
        assert_eq!(rows.with("trials", 17), rows);
        let total = rows.0[0].number("estimate") * 17.0;
        assert!((total - total.round()).abs() < 1e-9, "{total}");
    }
}

#[test]
fn a_variant_that_changes_nothing_moves_nothing() {
    let text = "game = 'characters'\n[variants.same]\noperations.success_cap = '0.95'\n\
                [[experiment]]\nmechanic = 'career'\nbuild.saboteur = 4\nwith.action = 'bomb_fleet'";
    let rows = Folder::with("s.toml", text).run("run s.toml --trials 5000 --format csv").rows();
    let estimates =
        |variant| rows.with("variant", variant).0.iter().map(|row| row.number("estimate")).collect::<Vec<_>>();
    assert!(!estimates("same").is_empty());
    assert_eq!(estimates("same"), estimates("baseline"));
}

#[test]
fn watching_trials_for_curves_changes_no_figure() {
    let scenario = "game = 'characters'\nmetrics.each = 'successes / attempts'\n[[experiment]]\nmechanic = 'campaign'\n\
                    build = 'raiders'\ntarget = 'spies'\nwith.turns = 15\ntrials = 10_300";
    let folder = Folder::with("s.toml", scenario);
    folder.run("report s.toml").ok();
    assert_eq!(folder.read("reports/results.csv"), folder.run("run s.toml --format csv").ok());
}
