use super::kidnap;
use crate::support::{Folder, command, project, run, steelyard};
use std::process::Stdio;

#[test]
fn several_mistakes_are_reported_together_with_lines_and_nearest_names() {
    let text = "game = 'characters'\ntitel = 'x'\n[builds.a]\nsabotuer = 3\n[rules]\noperations.succes_cap = '90%'\n\
                [[experiment]]\nmechanic = 'capture_caracter'\n[[experiment]]\nmechanic = 'conversion'\nbuild = 'aa'\nwith.luxry = 5";
    run(text, "").refused(&[
        "s.toml:2",
        "`title`",
        "s.toml:4",
        "`saboteur`",
        "s.toml:6",
        "`operations.success_cap`",
        "s.toml:8",
        "`capture_character`",
        "s.toml:11",
        "`a`",
        "s.toml:12",
        "`luxury`",
        "sabotuer = 3",
    ]);
}

#[test]
fn each_mistake_names_its_cause() {
    let agent = "build.saboteur = 2";
    let cases: &[(&str, &str, &[&str])] = &[
        ("[rules]\noperations.success_cap = 90", agent, &["s.toml:3", "\"90%\""]),
        ("[rules]\noperations.success_cap = 90%", agent, &["s.toml:3", "in quotes"]),
        (
            "[rules]\ncapture_character.success = '1 / (saboteur - 2)'",
            agent,
            &["s.toml:3", "capture_character.success", "divides by zero", "saboteur = 2"],
        ),
        ("[rules]\ncapture_character.success = '5% * sabotuer'", agent, &["`saboteur`"]),
        ("[rules]\ncapture_character.success = '5% * (spy'", agent, &["closing bracket"]),
        ("[rules]\noperations.fumble_roll = 'seperate_roll'", agent, &["`separate_roll`"]),
        ("[rules]\noperations.fumble = '1%'\n'operations.fumble' = '2%'", agent, &["s.toml:4", "twice"]),
        ("[parameters]\nlevel = 3", agent, &["would hide"]),
        ("[variants.baseline]", agent, &["reserved"]),
        ("[variants.v]\nparameters.nothing = 1", agent, &["unknown parameter"]),
        ("format = 2\nnew_key = 1", agent, &["format 2"]),
        ("trials = 0", agent, &["number of trials"]),
        ("seed = -1", agent, &["not a seed"]),
        ("[builds.a]\nlike = 'b'\n[builds.b]\nlike = 'a'", "build = 'a'", &["built from itself"]),
        ("[[experiment]]\nname = 'E'\nmechanic = 'conversion'", agent, &["another experiment"]),
        ("", "build.saboteur = 2.5", &["whole number"]),
        ("", "build.saboteur = -1", &["at least 0"]),
        ("", "build.saboteur = '1d4 - 2'", &["can roll that"]),
        ("", "build.saboteur = true", &["expected a number"]),
        ("", "build = []", &["lists nothing"]),
        ("", "build.saboteur = { one_of = [1, 2], weights = [1] }", &["2 options but 1 weights"]),
        ("", "build.saboteur = { one_of = [1], weights = [0] }", &["above 0"]),
        ("", "build.saboteur = 1\nwith.luxury = 5", &["luxury"]),
        ("", "sweep = { 'build.saboteur' = '5..1' }", &["ends before it starts"]),
        ("", "sweep = { 'build.saboteur' = '1..5 by 0' }", &["step"]),
        ("", "sweep = { 'build.saboteur' = [1, 1] }", &["listed twice"]),
        ("", "sweep = { 'build.saboteur' = [1], build.saboteur = [2] }", &["twice"]),
        ("", "sweep = { 'saboteur' = [1] }", &["`build.saboteur`"]),
        ("", "build.saboteur = 1\nvariants = ['nope']", &["unknown variant"]),
    ];
    for (top, experiment, words) in cases {
        run(&kidnap(top, experiment), "").refused(words);
    }
}

#[test]
fn files_that_are_no_scenario_are_refused() {
    run("", "").refused(&["needs `game`"]);
    run("game = 'charactres'", "").refused(&["`characters`"]);
    run("game = 'characters'", "").refused(&["no [[experiment]]"]);
    Folder::new().run("run missing.toml").refused(&["missing.toml"]);
    Folder::new().run("run .").refused(&["no scenario file"]);
    Folder::with("s.toml", b"PK\x03\x04\0\0\0\0").run("run s.toml").refused(&["not a text file"]);
}

#[test]
fn a_mistake_in_one_file_prints_no_result_of_another() {
    let folder = Folder::with("a.toml", kidnap("", "build.saboteur = 1"));
    folder.write("b.toml", kidnap("", "build.sabot = 1")).run("run .").refused(&["b.toml"]);
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    steelyard("odds capture").refused(&["did you mean"]);
    steelyard("odds capture_character saboteur=3").refused(&["`build.saboteur`"]);
    steelyard("odds capture_character build.saboteur").refused(&["KEY=VALUE"]);
    steelyard("odds capture_character build.saboteur=1 build.saboteur=2").refused(&["twice"]);
    steelyard("odds capture_character build.saboteur=1 build.saboteur=2..3").refused(&["twice"]);
    steelyard("odds conversion --trials many").refused(&["number of trials"]);
    steelyard("rules characters zzzz").refused(&["unknown mechanic or key"]);
}

#[test]
fn a_message_cannot_steer_the_terminal() {
    let ran = run(&kidnap("", "build = \"\\u001b[2Jx\""), "");
    assert!(ran.err.contains("[2Jx") && !ran.err.contains('\u{1b}'), "{:?}", ran.err);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    // More than a pipe holds, so the writer is sure to meet the closed end.
    let line = "odds conversion build.spy=1..40 with.within=1..40 --engine exact --format json";
    let mut child = command(project(), line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
}
