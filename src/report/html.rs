//! A page that needs nothing else: no script, no font, no network. `maud` escapes all that is put in.

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart;
use super::compare::Summary;
use crate::base::units::nanos;
use crate::base::{files, text};
use crate::compare::Comparison;

pub fn page(comparisons: &[Comparison], root: &Path) -> String {
    let titles: Vec<&str> = comparisons.iter().map(title).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (text::visible(&titles.join(", "))) " · gavel compare" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { main { @for comparison in comparisons { (section(comparison, root)) } } }
        }
    };
    page.into_string() + "\n"
}

fn title<'a>(comparison: &Comparison<'a>) -> &'a str {
    comparison.problem.manifest.title.as_deref().unwrap_or(&comparison.problem.name)
}

fn section(comparison: &Comparison, root: &Path) -> Markup {
    let Summary { workload, headings, rows, notes } = Summary::of(comparison);
    let url = comparison
        .problem
        .manifest
        .url
        .as_deref()
        .filter(|url| url.starts_with("https://") || url.starts_with("http://"));
    let source = |path: &str| {
        let bytes = files::read_source(&root.join(path), path, 1 << 20);
        text::visible_lines(
            &bytes.map_or_else(|error| error.message, |bytes| text::from_bytes(&bytes)),
        )
    };
    html! {
        section {
            h1 { (text::visible(title(comparison))) }
            p.quiet { (text::visible(&comparison.problem.name)) ", " (workload) @if let Some(url) = url { " · " a href=(url) rel="noreferrer" { "statement" } } }
            @for warning in &comparison.warnings { p.warning { (text::visible(warning)) } }
            h2 { "Ranking" }
            div.scroll { table {
                thead { tr { @for heading in &headings { th.figure[heading.starts_with('>')] { (heading.trim_start_matches('>')) } } } }
                tbody { @for row in &rows { tr { @for (at, heading) in headings.iter().enumerate() {
                    @let cell = row.get(at).map_or("", String::as_str);
                    td.figure[heading.starts_with('>')].fails[cell.starts_with("fails: ")] { (text::visible(cell)) }
                } } } }
            } }
            ul { @for note in &notes { li { (text::visible(note)) } } }
            (bars(comparison))
            @if comparison.sweep.is_some() { h2 { "Growth" } div.scroll { (chart::growth(comparison)) } }
            h2 { "Sources" }
            div.sources { @for standing in &comparison.standings {
                figure { figcaption { (text::visible(&standing.solution.name)) } pre { (source(&standing.solution.path)) } }
            } }
        }
    }
}

fn bars(comparison: &Comparison) -> Markup {
    let timed = || {
        comparison
            .standings
            .iter()
            .enumerate()
            .filter(|(_, it)| it.stopped.is_none())
            .filter_map(|(at, it)| Some((at, it, it.time?)))
    };
    let longest = timed().map(|(_, _, time)| time.high).fold(0.0, f64::max);
    let share = |time: f64| format!("{:.2}%", 100.0 * time / longest);
    html! {
        @if longest > 0.0 {
            h2 { "Time" }
            div.bars { @for (at, standing, time) in timed() {
                span { (text::visible(&standing.solution.name)) }
                div.track {
                    div.bar style=(format!("width:{};background:{}", share(time.median), chart::colour(at))) {}
                    div.interval style=(format!("left:{};width:{}", share(time.low), share(time.high - time.low))) {}
                    @if let Some(floor) = standing.floor { div.floor style=(format!("left:{}", share(floor.min(longest)))) {} }
                }
                span.figure { (nanos(time.median)) }
            } }
            p.quiet { "Bars show the median, and whiskers its 95% interval." @if timed().any(|(_, it, _)| it.floor.is_some()) { " The dotted mark is the floor." } }
        }
    }
}
