//! The two axes of a line chart or a histogram.

use super::{GAP, MARGIN, muted};
use crate::report::chart::{
    Labels,
    font::{LABEL, SMALL},
    palette::{AXIS, GRID},
    scale::{self, Scale},
    scene::{Align, Scene},
};

impl Scene {
    /// Adds an upright axis with its grid lines. Gives its scale, and where the plot starts on the left.
    pub(super) fn value_axis(&mut self, values: (f64, f64), percent: bool, height: f64) -> (Scale, f64) {
        let ticks = scale::ticks(values, (height / 42.0).max(3.0) as usize, 0.0, percent);
        let left = MARGIN + SMALL.widest(ticks.iter().map(|(_, label)| label)) + GAP;
        let top = self.height + SMALL.leading() / 2.0;
        let scale = Scale { values: (ticks[0].0, ticks[ticks.len() - 1].0), pixels: (top + height, top) };
        for (value, label) in ticks {
            let y = scale.at(value);
            self.rule((left, y), (self.right(), y), if value == 0.0 { AXIS } else { GRID });
            self.text(label, (left - GAP, y), muted(SMALL, Align::Right));
        }
        self.height = top + height;
        (scale, left)
    }

    /// Adds the level axis: each place's own label if there is room, and otherwise round numbers.
    pub(super) fn place_axis(&mut self, places: &Labels, scale: Scale) {
        let own = places.numbers.iter().copied().zip(places.texts.iter().cloned()).collect();
        let whole = places.numbers.iter().all(|number| number.fract() == 0.0);
        let percent = places.texts.iter().any(|text| text.ends_with('%'));
        let round = |about| {
            let mut ticks = scale::ticks(scale.values, about, f64::from(u8::from(whole && !percent)), percent);
            ticks.retain(|(at, _)| (scale.values.0 - 1e-9..=scale.values.1 + 1e-9).contains(at));
            ticks
        };
        let width = self.width;
        let centre = |(at, label): &(f64, String)| {
            let half = SMALL.width(label) / 2.0;
            (scale.at(*at).min(width - 2.0 - half).max(2.0 + half), half)
        };
        let roomy = |ticks: &Vec<(f64, String)>| {
            let centres: Vec<_> = ticks.iter().map(centre).collect();
            centres.windows(2).all(|pair| pair[1].0 - pair[0].0 >= pair[0].1 + pair[1].1 + MARGIN)
        };
        let ticks = [own].into_iter().chain([10, 5, 3, 2, 1].map(round)).find(roomy).unwrap_or_default();
        for tick in &ticks {
            let x = scale.at(tick.0);
            self.rule((x, self.height), (x, self.height + 4.0), AXIS);
            self.text(&tick.1, (centre(tick).0, self.height + 15.0), muted(SMALL, Align::Centre));
        }
        self.height += 25.0;
        self.caption(&places.name, scale.pixels, muted(LABEL, Align::Centre));
    }
}
