//! Solves and samples one cell.

use super::{CellResult, Engine, Options, derived::Derived};
use crate::{
    engine::{BLOCK, Figure, Model, Moments, Sampling},
    limits,
    mechanic::Metric,
    scenario::{Cell, Scenario},
    source::{Problem, names},
};
use std::sync::Arc;

/// Direct trials that check each solved cell, since the table sampler trusts the solver's table.
const CHECK_TRIALS: u64 = 2_000;
/// The most trials behind a curve or histogram, for a solved cell and for one that is not.
const SERIES_TRIALS: [u64; 2] = [50_000, 10_000];

/// The result, and a warning if the solver and a sampler disagree.
pub fn measure(
    scenario: &Scenario,
    metrics: Arc<[Metric]>,
    cell: Cell,
    options: &Options,
    progress: &(dyn Fn(u64) + Sync),
) -> (CellResult, Option<Problem>) {
    let play = match &cell.play {
        Ok(play) => play,
        Err(reason) => {
            progress(cell.trials);
            let notes = vec![format!("not legal: {reason}")];
            return (
                CellResult { cell, metrics, figures: Vec::new(), notes, series: Vec::new(), advice: Vec::new() },
                None,
            );
        }
    };
    let model = Model::new(play);
    let derived = Derived::new(scenario, &cell, &metrics);
    let mut notes = model.notes();
    let figures = |sample: Option<&Moments>| figures(&model, &derived, &cell, scenario, sample);

    let mut sample = None;
    let solving_is_enough =
        options.engine == Engine::Exact || options.engine == Engine::Either && model.solution().is_some();
    if !solving_is_enough && play.fault().is_none() {
        let (affordable, reason) = model.affordable_trials(scenario.seed).unzip();
        let most =
            affordable.or(options.most_trials).unwrap_or(limits::TRIALS).min(options.most_trials.unwrap_or(u64::MAX));
        let counted: &(dyn Fn(u64) + Sync) = if options.precision.is_some() { &|_| {} } else { progress };
        let sampling = |trials| Sampling {
            seed: scenario.seed,
            trials,
            pairs: derived.pairs(),
            width: options.width,
            progress: counted,
        };
        let draw = if options.direct { Model::sample_directly } else { Model::sample };
        let mut moments = draw(&model, &sampling(0..options.precision.map_or(cell.trials, |_| BLOCK).min(most)));
        while let Some(wanted) =
            options.precision.and_then(|precision| trials_wanted(&figures(Some(&moments)), moments.trials, precision))
        {
            if moments.trials >= most {
                notes.push(format!("not that precise after {} trials", names::grouped(most)));
                break;
            }
            moments = draw(&model, &sampling(moments.trials..wanted.min(most))).merged(moments);
        }
        notes.extend(reason.filter(|_| moments.trials == most));
        sample = Some(moments);
    }
    progress(if options.precision.is_some() {
        cell.trials
    } else {
        cell.trials - sample.as_ref().map_or(0, |sample| sample.trials)
    });

    let mut figures = figures(sample.as_ref());
    if options.engine == Engine::Sample {
        figures.iter_mut().flatten().for_each(|figure| figure.exact = None);
    }
    let warning = sample
        .as_ref()
        .filter(|_| options.engine == Engine::Both)
        .and_then(|sample| disagreement(&model, sample, scenario, &cell));
    let (mut series, mut advice) = (Vec::new(), Vec::new());
    if options.details {
        let trials =
            sample.map_or(0, |sample| sample.trials).min(SERIES_TRIALS[usize::from(model.solution().is_none())]);
        (series, advice) = (model.series(scenario.seed, trials, options.engine != Engine::Sample), model.advice());
    }
    drop((model, derived));
    (CellResult { cell, metrics, figures, notes, series, advice }, warning)
}

fn figures(
    model: &Model,
    derived: &Derived,
    cell: &Cell,
    scenario: &Scenario,
    sample: Option<&Moments>,
) -> Vec<Option<Figure>> {
    let declared = cell.mechanic(scenario).metrics.len();
    let mut figures: Vec<_> = (0..model.play.metrics.len())
        .map(|column| (!model.play.is_omitted(column)).then(|| model.figure(column, sample)))
        .collect();
    figures.extend(derived.figures(&figures, sample));
    // Where the engine added `unfinished`, it is shown only if it happens.
    if model.play.metrics.len() > declared {
        figures[declared]
            .take_if(|figure| figure.value().unwrap_or(0.0) == 0.0 && (figure.certain || figure.exact.is_none()));
    }
    figures
}

/// How many trials in all should narrow every interval to `precision`; `None` once they have.
pub fn trials_wanted(figures: &[Option<Figure>], trials: u64, precision: f64) -> Option<u64> {
    let estimates = figures.iter().flatten().filter_map(|figure| figure.sampled);
    let excesses =
        estimates.map(|estimate| (estimate.high - estimate.low) / (precision * estimate.value.abs().max(1.0)));
    let excess = excesses.filter(|excess| excess.is_finite()).fold(0.0, f64::max);
    // Widths fall with the root of the trials, but faster for a rare event, so no leap is too long.
    let wanted = trials as f64 * (excess * excess * 1.01).min(16.0);
    (excess > 1.0).then(|| (wanted as u64).max(trials + 1).next_multiple_of(BLOCK))
}

fn disagreement(model: &Model, sample: &Moments, scenario: &Scenario, cell: &Cell) -> Option<Problem> {
    model.solution()?;
    let direct = model.sample_directly(&Sampling::first(sample.trials.min(CHECK_TRIALS), scenario.seed));
    let (column, sample) =
        [sample, &direct].into_iter().find_map(|sample| Some((*model.disagreements(sample).first()?, sample)))?;
    let figure = model.figure(column, Some(sample));
    let (metric, sampled, solved) = (&model.play.metrics[column].name, figure.sampled?.value, figure.exact?);
    let message = format!(
        "`{metric}` of `{}` is {sampled} in {} trials, but solves to {solved}",
        cell.key.mechanic, sample.trials
    );
    Some(
        Problem::at(&scenario.experiments[cell.experiment].place, message)
            .help("luck cannot explain that, so trust neither figure"),
    )
}
