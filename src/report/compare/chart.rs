//! The log-log chart of time against size, as an SVG that also stands on its own.

use maud::{Markup, html};

use crate::base::text;
use crate::base::units::nanos;
use crate::compare::{Comparison, Point, Standing};

// The picture without its legend, and the edges of the plot within it, in pixels.
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 380.0;
const LEFT: f64 = 78.0;
const RIGHT: f64 = WIDTH - 36.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = HEIGHT - 46.0;
const LEGEND_ROW_HEIGHT: f64 = 20.0;

/// Readable on both light and dark.
const GREY: &str = "#808892";
const LIMIT_COLOUR: &str = "#d9534f";
const VARIANT_COLOURS: [&str; 8] =
    ["#2f81d6", "#e0761a", "#1f9e6e", "#c55aa5", "#b39700", "#8a6fe0", "#d9534f", "#2aa7b8"];

/// The colour of the variant at this index in the ranking.
pub fn colour(index: usize) -> &'static str {
    VARIANT_COLOURS[index % VARIANT_COLOURS.len()]
}

pub fn growth(comparison: &Comparison) -> Markup {
    let chart = Chart::new(comparison);

    // The legend has a row for each curve, and then one for the floor.
    let floor_row = chart.curves.len();
    let height = HEIGHT + LEGEND_ROW_HEIGHT * (floor_row + 1) as f64;

    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(format!("0 0 {WIDTH} {height}")) role="img"
            font-family="system-ui, sans-serif" font-size="13" fill=(GREY)
        {
            title { "Time of one call against " (chart.size_name) ", both on logarithmic scales" }
            (chart.draw_grid())
            @if let Some(limit) = chart.limit { (chart.draw_limit(limit)) }
            @if let Some(points) = chart.floor { (chart.draw_floor(points, floor_row)) }
            @for (row, curve) in chart.curves.iter().enumerate() { (chart.draw_curve(curve, row)) }
        }
    }
}

struct Chart<'a> {
    size_name: &'a str,
    curves: Vec<Curve<'a>>,
    /// The points whose floors are drawn: those of the variant that reached the most sizes.
    floor: Option<&'a [Point]>,
    /// The time limit in nanoseconds, if a variant comes near enough for it to be drawn.
    limit: Option<f64>,
    x: Axis,
    y: Axis,
}

struct Curve<'a> {
    standing: &'a Standing<'a>,
    colour: &'static str,
}

impl<'a> Chart<'a> {
    fn new(comparison: &'a Comparison) -> Self {
        let mut curves = Vec::new();
        for (at, standing) in comparison.standings.iter().enumerate() {
            if !standing.points.is_empty() {
                curves.push(Curve { standing, colour: colour(at) });
            }
        }
        let points: Vec<&Point> = curves.iter().flat_map(|curve| &curve.standing.points).collect();
        let floor = curves.iter().map(|it| &it.standing.points[..]).max_by_key(|it| it.len());

        let limit = comparison.problem.manifest.limits.time.as_nanos() as f64;
        let is_near_limit = points.iter().any(|point| point.time.median > limit / 100.0);

        let sizes: Vec<f64> = points.iter().map(|point| point.size as f64).collect();
        let mut times: Vec<f64> =
            points.iter().flat_map(|it| [it.time.low, it.time.high]).collect();
        times.extend(floor.unwrap_or_default().iter().map(|point| point.floor));
        if is_near_limit {
            // This leaves room for the label above the limit's line.
            times.push(limit * 1.5);
        }

        Self {
            size_name: comparison.sweep.as_ref().map_or("", |sweep| &sweep.name),
            curves,
            floor,
            limit: is_near_limit.then_some(limit),
            x: Axis::over(&sizes, LEFT, RIGHT),
            y: Axis::over(&times, BOTTOM, TOP),
        }
    }

    fn draw_grid(&self) -> Markup {
        html! {
            @for time in self.y.ticks() {
                @let y = self.y.pixel(time);
                line x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) stroke=(GREY) stroke-opacity="0.25" {}
                text x=(LEFT - 8.0) y=(y + 4.0) text-anchor="end" { (nanos(time)) }
            }
            @for size in self.x.ticks() {
                @let x = self.x.pixel(size);
                line x1=(x) x2=(x) y1=(TOP) y2=(BOTTOM) stroke=(GREY) stroke-opacity="0.25" {}
                text x=(x) y=(BOTTOM + 18.0) text-anchor="middle" { (size_label(size)) }
            }
            text x=(LEFT.midpoint(RIGHT)) y=(BOTTOM + 36.0) text-anchor="middle" {
                (self.size_name)
            }
        }
    }

    fn draw_limit(&self, limit: f64) -> Markup {
        let y = self.y.pixel(limit);
        html! {
            line x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) stroke=(LIMIT_COLOUR) stroke-dasharray="8 4" {}
            text x=(LEFT + 6.0) y=(y - 5.0) fill=(LIMIT_COLOUR) { "time limit" }
        }
    }

    fn draw_floor(&self, points: &[Point], legend_row: usize) -> Markup {
        let path = self.path(points, |point| point.floor);
        let y = legend_baseline(legend_row);
        html! {
            polyline points=(path) fill="none"
                stroke=(GREY) stroke-width="1.5" stroke-dasharray="2 4" {}
            line x1=(LEFT) x2=(LEFT + 24.0) y1=(y - 4.0) y2=(y - 4.0)
                stroke=(GREY) stroke-width="1.5" stroke-dasharray="2 4" {}
            text x=(LEFT + 32.0) y=(y) { "floor" }
        }
    }

    fn draw_curve(&self, curve: &Curve, legend_row: usize) -> Markup {
        let points = &curve.standing.points;
        let path = self.path(points, |point| point.time.median);
        let y = legend_baseline(legend_row);
        html! {
            g stroke=(curve.colour) fill=(curve.colour) {
                polyline points=(path) fill="none" stroke-width="2" {}
                @for point in points { (self.draw_point(point)) }
                line x1=(LEFT) x2=(LEFT + 24.0) y1=(y - 4.0) y2=(y - 4.0) stroke-width="3" {}
                text x=(LEFT + 32.0) y=(y) stroke="none" { (legend_label(curve.standing)) }
            }
        }
    }

    /// A dot at the median, on a line that spans the interval.
    fn draw_point(&self, Point { size, time, .. }: &Point) -> Markup {
        let x = self.x.pixel(*size as f64);
        html! {
            line x1=(x) x2=(x) y1=(self.y.pixel(time.low)) y2=(self.y.pixel(time.high)) {}
            circle cx=(x) cy=(self.y.pixel(time.median)) r="2.5" {
                title { (self.size_name) " = " (size) ": " (nanos(time.median)) }
            }
        }
    }

    /// The corners of a polyline.
    fn path(&self, points: &[Point], time_of: fn(&Point) -> f64) -> String {
        let mut path = String::new();
        for point in points {
            let x = self.x.pixel(point.size as f64);
            let y = self.y.pixel(time_of(point));
            path += &format!("{x},{y} ");
        }
        path
    }
}

fn size_label(size: f64) -> String {
    if size < 1e6 { text::grouped(size as u64) } else { format!("{size:e}") }
}

fn legend_baseline(row: usize) -> f64 {
    HEIGHT + 8.0 + LEGEND_ROW_HEIGHT * row as f64
}

fn legend_label(standing: &Standing) -> String {
    let mut label = text::visible(&standing.solution.name);
    if let Some(fit) = &standing.fit {
        label += &format!(": {}", fit.label);
        if let Some(slope) = fit.slope {
            label += &format!(" (slope {slope:.2})");
        }
    }
    label
}

/// Maps the powers of ten from `low` to `high` onto the pixels from `start` to `end`.
struct Axis {
    low: f64,
    high: f64,
    start: f64,
    end: f64,
}

impl Axis {
    /// Keeps `low` finite where there are no values.
    const HIGHEST_LOW: f64 = 30.0;
    const MOST_TICKS: usize = 11;

    /// An axis that starts at a power of ten, spans at least one more, and holds all the `values`.
    fn over(values: &[f64], start: f64, end: f64) -> Self {
        let powers = values.iter().copied().map(power_of_ten);
        let low = powers.clone().fold(Self::HIGHEST_LOW, f64::min).floor();
        let high = powers.fold(low + 1.0, f64::max);
        Self { low, high, start, end }
    }

    /// Where a value lies, to a tenth of a pixel.
    fn pixel(&self, value: f64) -> f64 {
        let share = (power_of_ten(value) - self.low) / (self.high - self.low);
        let pixel = self.start + share * (self.end - self.start);
        (pixel * 10.0).round() / 10.0
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        // A logarithm may fall just short of the whole number that it should be.
        let last = (self.high + 1e-9) as i32;
        let step = 1 + (self.high - self.low) as usize / Self::MOST_TICKS;
        (self.low as i32..=last).step_by(step).map(|power| 10_f64.powi(power))
    }
}

/// Zero has no logarithm, so the smallest values are all drawn at a tenth.
fn power_of_ten(value: f64) -> f64 {
    value.max(0.1).log10()
}
