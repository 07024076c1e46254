//! A page that needs nothing else: no script, no font, no network. `maud` escapes all that is put in.

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart;
use super::summary::{Cell, Summary};
use crate::base::units::nanos;
use crate::base::{files, text};
use crate::compare::{Comparison, Estimate, Standing};
use crate::report::table::{Align, Column};

const SECURITY_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// The most bytes of a variant's source that the page will hold.
const LARGEST_SOURCE: u64 = 1 << 20;

/// `root` is the workspace's folder, from which the variants' sources are read.
pub fn page(comparisons: &[Comparison], root: &Path) -> String {
    let titles: Vec<&str> = comparisons.iter().map(title).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(SECURITY_POLICY);
                title { (text::visible(&titles.join(", "))) " · gavel compare" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main {
                    @for comparison in comparisons { (section(comparison, root)) }
                }
            }
        }
    };
    page.into_string() + "\n"
}

fn title<'a>(comparison: &Comparison<'a>) -> &'a str {
    comparison.problem.manifest.title.as_deref().unwrap_or(&comparison.problem.name)
}

fn section(comparison: &Comparison, root: &Path) -> Markup {
    let summary = Summary::of(comparison);
    html! {
        section {
            (header(comparison, &summary.workload))

            h2 { "Ranking" }
            div.scroll { (table(&summary)) }
            ul {
                @for note in &summary.notes { li { (text::visible(note)) } }
            }

            (time_bars(comparison))

            @if comparison.sweep.is_some() {
                h2 { "Growth" }
                div.scroll { (chart::growth(comparison)) }
            }

            h2 { "Sources" }
            div.sources {
                @for standing in &comparison.standings { (source(standing, root)) }
            }
        }
    }
}

fn header(comparison: &Comparison, workload: &str) -> Markup {
    // A link with another scheme could run a script.
    let is_web_address = |url: &&str| url.starts_with("https://") || url.starts_with("http://");
    let url = comparison.problem.manifest.url.as_deref().filter(is_web_address);

    html! {
        h1 { (text::visible(title(comparison))) }
        p.quiet {
            (text::visible(&comparison.problem.name)) ", " (workload)
            @if let Some(url) = url { " · " a href=(url) rel="noreferrer" { "statement" } }
        }
        @for warning in &comparison.warnings { p.warning { (text::visible(warning)) } }
    }
}

fn table(Summary { columns, rows, .. }: &Summary) -> Markup {
    html! {
        table {
            thead {
                tr {
                    @for column in columns {
                        th.figure[column.align == Align::Right] { (column.heading) }
                    }
                }
            }
            tbody {
                @for row in rows {
                    tr {
                        @for (at, column) in columns.iter().enumerate() {
                            (table_cell(column, row.get(at)))
                        }
                    }
                }
            }
        }
    }
}

fn table_cell(column: &Column, cell: Option<&Cell>) -> Markup {
    html! {
        td.figure[column.align == Align::Right].fails[cell.is_some_and(Cell::is_failure)] {
            @if let Some(cell) = cell { (text::visible(&cell.text())) }
        }
    }
}

fn source(standing: &Standing, root: &Path) -> Markup {
    let path = &standing.solution.path;
    let source = match files::read_source(&root.join(path), path, LARGEST_SOURCE) {
        Ok(bytes) => text::from_bytes(&bytes),
        Err(error) => error.message,
    };

    html! {
        figure {
            figcaption { (text::visible(&standing.solution.name)) }
            pre { (text::visible_lines(&source)) }
        }
    }
}

/// The bar of a variant that was timed to its end.
struct TimeBar<'a> {
    name: &'a str,
    colour: &'static str,
    time: Estimate,
    floor: Option<f64>,
}

fn time_bars(comparison: &Comparison) -> Markup {
    let mut bars = Vec::new();
    for (at, standing) in comparison.standings.iter().enumerate() {
        if let Some(time) = standing.time
            && standing.stopped.is_none()
        {
            let name = &standing.solution.name;
            bars.push(TimeBar { name, colour: chart::colour(at), time, floor: standing.floor });
        }
    }
    let longest = bars.iter().map(|bar| bar.time.high).fold(0.0, f64::max);
    let has_floor = bars.iter().any(|bar| bar.floor.is_some());

    html! {
        @if longest > 0.0 {
            h2 { "Time" }
            div.bars {
                @for bar in &bars { (bar.draw(longest)) }
            }
            p.quiet {
                "Bars show the median, and whiskers its 95% interval."
                @if has_floor { " The dotted mark is the floor." }
            }
        }
    }
}

impl TimeBar<'_> {
    /// `longest` is the time that fills the whole track.
    fn draw(&self, longest: f64) -> Markup {
        let share = |time: f64| format!("{:.2}%", 100.0 * time / longest);
        let Estimate { median, low, high } = self.time;

        html! {
            span { (text::visible(self.name)) }
            div.track {
                div.bar style=(format!("width:{};background:{}", share(median), self.colour)) {}
                div.interval style=(format!("left:{};width:{}", share(low), share(high - low))) {}
                @if let Some(floor) = self.floor {
                    div.floor style=(format!("left:{}", share(floor.min(longest)))) {}
                }
            }
            span.figure { (nanos(median)) }
        }
    }
}
