//! How far each of several changes pushes a figure, down and up.

use super::{GAP, bars, muted, rows::Rows};
use crate::report::{
    chart::{
        Bar,
        font::SMALL,
        palette::{BLUE, INK, RED},
        scale::{self, Scale},
        scene::{Align, Area, Scene},
    },
    numbers,
};

const THICKNESS: f64 = 16.0;

pub fn draw(scene: &mut Scene, centre: f64, bars: &[(String, [Bar; 2])], percent: bool) {
    // Around 0, the ends are changes.
    let spelt = |value| if centre == 0.0 { numbers::change(percent, value) } else { numbers::value(percent, value) };
    let rows = Rows::new(scene, &bars.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>());
    let ends =
        bars.iter().flat_map(|(_, ends)| ends).flat_map(|end| bars::reading(end, &spelt).reach().collect::<Vec<_>>());
    let reach = scale::ends(ends.map(|value| (value - centre).abs())).1.max(1e-9);
    let along = Scale { values: (centre - reach, centre + reach), pixels: (rows.left, scene.right()) };
    let middle = along.at(centre);
    let now = if centre == 0.0 { "now".into() } else { format!("now {}", spelt(centre)) };
    scene.caption(&now, along.pixels, muted(SMALL, Align::Centre));
    scene.height += GAP;
    for (row, (name, [a, b])) in bars.iter().enumerate() {
        let ends = if a.value <= b.value { [a, b] } else { [b, a] };
        let readings = ends.map(|end| bars::reading(end, &spelt));
        let room = middle - rows.left - GAP;
        let labels = [0, 1].map(|end| SMALL.wrap(&format!("{}: {}", ends[end].label, readings[end].text), room, 2));
        let height = THICKNESS + 2.0 + labels[0].len().max(labels[1].len()) as f64 * SMALL.leading();
        let top = rows.add(scene, row, height);
        // Two ends on one side share the bar's height, so that neither hides the other.
        let one_side = (ends[0].value - centre) * (ends[1].value - centre) > 0.0;
        for (end, (side, align)) in [(-1.0, Align::Right), (1.0, Align::Left)].into_iter().enumerate() {
            let (from, thickness) =
                if one_side { (top + end as f64 * THICKNESS / 2.0, THICKNESS / 2.0 - 0.5) } else { (top, THICKNESS) };
            let bar = Area::across((middle, along.at(ends[end].value)), from, thickness);
            scene.block(bar, if ends[end].value < centre { RED } else { BLUE });
            bars::whisker(scene, &readings[end], along, bar.centre().1);
            scene.lines(&labels[end], (middle + side * GAP, top + THICKNESS + 2.0), muted(SMALL, align));
        }
        scene.rule((middle, top - 2.0), (middle, top + height), INK);
        let details = [0, 1].map(|end| format!("\n{}: {}", ends[end].label, readings[end].detail));
        scene.hovers.push((Area::across(along.pixels, top, height), name.clone() + &details.concat()));
        scene.height += GAP;
    }
}
