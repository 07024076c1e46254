//! The log-log chart of time against size, as an SVG that also stands on its own.

use maud::{Markup, html};

use crate::base::text;
use crate::base::units::nanos;
use crate::compare::{Comparison, Point};

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 380.0;
const LEFT: f64 = 78.0;
const RIGHT: f64 = WIDTH - 36.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = HEIGHT - 46.0;
/// Readable on both light and dark.
const GREY: &str = "#808892";

pub fn colour(index: usize) -> &'static str {
    ["#2f81d6", "#e0761a", "#1f9e6e", "#c55aa5", "#b39700", "#8a6fe0", "#d9534f", "#2aa7b8"]
        [index % 8]
}

/// Maps the powers of ten from `low` to `high` onto a stretch of the picture.
struct Axis {
    low: f64,
    high: f64,
    pixels: (f64, f64),
}

impl Axis {
    fn over(values: impl Iterator<Item = f64> + Clone, pixels: (f64, f64)) -> Self {
        let powers = values.map(|value| value.max(0.1).log10());
        let low = powers.clone().fold(f64::INFINITY, f64::min).min(30.0).floor();
        Self { low, high: powers.fold(low + 1.0, f64::max), pixels }
    }

    fn at(&self, value: f64) -> f64 {
        let share = (value.max(0.1).log10() - self.low) / (self.high - self.low);
        ((self.pixels.0 + share * (self.pixels.1 - self.pixels.0)) * 10.0).round() / 10.0
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.low as i32..=(self.high + 1e-9) as i32)
            .step_by(1 + (self.high - self.low) as usize / 11)
            .map(|power| 10_f64.powi(power))
    }
}

pub fn growth(comparison: &Comparison) -> Markup {
    let lines = || {
        comparison.standings.iter().enumerate().filter(|(_, standing)| !standing.points.is_empty())
    };
    let points = || lines().flat_map(|(_, standing)| &standing.points);
    let limit = comparison.problem.manifest.limits.time.as_nanos() as f64;
    let shows_limit = points().any(|point| point.time.median > limit / 100.0);
    let floor = lines().map(|(_, standing)| &standing.points).max_by_key(|points| points.len());
    let times = points()
        .flat_map(|point| [point.time.low, point.time.high])
        .chain(floor.into_iter().flatten().map(|point| point.floor));
    let x = Axis::over(points().map(|point| point.size as f64), (LEFT, RIGHT));
    let y = Axis::over(times.chain(shows_limit.then_some(limit * 1.5)), (BOTTOM, TOP));
    let path = |points: &[Point], time: fn(&Point) -> f64| {
        points
            .iter()
            .map(|it| format!("{},{} ", x.at(it.size as f64), y.at(time(it))))
            .collect::<String>()
    };
    let name = comparison.sweep.as_ref().map_or("", |sweep| &sweep.name);
    let size =
        |size: f64| if size < 1e6 { text::grouped(size as u64) } else { format!("{size:e}") };
    let (legend, height) = (
        |row: usize| HEIGHT + 8.0 + 20.0 * row as f64,
        HEIGHT + 20.0 * (lines().count() + 1) as f64,
    );
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(format!("0 0 {WIDTH} {height}")) role="img" font-family="system-ui, sans-serif" font-size="13" fill=(GREY) {
            title { "Time of one call against " (name) ", both on logarithmic scales" }
            @for tick in y.ticks() {
                line x1=(LEFT) x2=(RIGHT) y1=(y.at(tick)) y2=(y.at(tick)) stroke=(GREY) stroke-opacity="0.25" {}
                text x=(LEFT - 8.0) y=(y.at(tick) + 4.0) text-anchor="end" { (nanos(tick)) }
            }
            @for tick in x.ticks() {
                line x1=(x.at(tick)) x2=(x.at(tick)) y1=(TOP) y2=(BOTTOM) stroke=(GREY) stroke-opacity="0.25" {}
                text x=(x.at(tick)) y=(BOTTOM + 18.0) text-anchor="middle" { (size(tick)) }
            }
            text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 36.0) text-anchor="middle" { (name) }
            @if shows_limit {
                line x1=(LEFT) x2=(RIGHT) y1=(y.at(limit)) y2=(y.at(limit)) stroke="#d9534f" stroke-dasharray="8 4" {}
                text x=(LEFT + 6.0) y=(y.at(limit) - 5.0) fill="#d9534f" { "time limit" }
            }
            @if let Some(floor) = floor {
                polyline points=(path(floor, |point| point.floor)) fill="none" stroke=(GREY) stroke-width="1.5" stroke-dasharray="2 4" {}
                @let row = legend(lines().count());
                line x1=(LEFT) x2=(LEFT + 24.0) y1=(row - 4.0) y2=(row - 4.0) stroke=(GREY) stroke-width="1.5" stroke-dasharray="2 4" {}
                text x=(LEFT + 32.0) y=(row) { "floor" }
            }
            @for (row, (at, standing)) in lines().enumerate() {
                g stroke=(colour(at)) fill=(colour(at)) {
                    polyline points=(path(&standing.points, |point| point.time.median)) fill="none" stroke-width="2" {}
                    @for point in &standing.points {
                        @let across = x.at(point.size as f64);
                        line x1=(across) x2=(across) y1=(y.at(point.time.low)) y2=(y.at(point.time.high)) {}
                        circle cx=(across) cy=(y.at(point.time.median)) r="2.5" { title { (name) " = " (point.size) ": " (nanos(point.time.median)) } }
                    }
                    line x1=(LEFT) x2=(LEFT + 24.0) y1=(legend(row) - 4.0) y2=(legend(row) - 4.0) stroke-width="3" {}
                    text x=(LEFT + 32.0) y=(legend(row)) stroke="none" {
                        (text::visible(&standing.solution.name))
                        @if let Some(fit) = &standing.fit { ": " (fit.label) @if let Some(slope) = fit.slope { (format!(" (slope {slope:.2})")) } }
                    }
                }
            }
        }
    }
}
