//! Chooses the compiler: the one that the user names, or else the one most like the site's.

use std::cmp::Reverse;
use std::path::Path;

use super::compiler::{Compiler, Dialect};
use super::{driver, probe};
use crate::base::Result;
use crate::build::Builder;
use crate::build::tools::Tool;
use crate::language::Target;

/// Debian and its kin install clang under names like `clang++-19`. Older ones than these cannot
/// compile the ranges of libstdc++.
const CLANG_VERSIONS: std::ops::RangeInclusive<u32> = 16..=40;

pub fn choose<'a>(
    builder: &'a Builder<'a>,
    dialect: &'a Dialect,
    target: Target,
) -> Result<Compiler<'a>> {
    let words = named_by_user(builder, dialect);
    if words.is_empty()
        && target.kind.is_call()
        && let Some(clang) = working_clang(builder, dialect, target)?
    {
        return Ok(clang);
    }

    let (names, arguments) = match words.split_first() {
        Some((name, arguments)) => (&[name.as_str()][..], arguments),
        None => (&dialect.compilers[..], &[][..]),
    };
    let what = format!("the {} compiler", dialect.name.to_uppercase());
    let how_to_set = format!("{}, or `compiler` under [{}]", dialect.variable, dialect.table);
    let tool = builder.tool(&what, names, &how_to_set)?;
    Compiler::new(builder, dialect, tool, arguments, target)
}

/// The compiler that the settings or the environment name, with any arguments, as in `ccache g++`.
fn named_by_user(builder: &Builder, dialect: &Dialect) -> Vec<String> {
    let variable = std::env::var(dialect.variable).unwrap_or_default();
    match &builder.workspace.settings.toolchain(dialect.table).program {
        Some(program) => vec![program.clone()],
        None if Path::new(&variable).is_file() => vec![variable],
        None => variable.split_whitespace().map(str::to_owned).collect(),
    }
}

/// The site compiles functions with clang, and solutions lean on its ways, like the order in which
/// it evaluates arguments. This is the newest one that works here with the user's flags.
fn working_clang<'a>(
    builder: &'a Builder<'a>,
    dialect: &'a Dialect,
    target: Target,
) -> Result<Option<Compiler<'a>>> {
    let names = CLANG_VERSIONS.map(|version| format!("clang++-{version}"));
    let names = ["clang++".to_owned()].into_iter().chain(names);
    let mut tools: Vec<Tool> = names.filter_map(|name| builder.installed(&name)).collect();
    tools.sort_by_cached_key(|tool| {
        let identity = probe::identity(builder, dialect, tool, &[]);
        Reverse(identity.ok().and_then(|identity| identity.clang_version))
    });

    for tool in tools {
        let tried = Compiler::new(builder, dialect, tool, &[], target)
            .and_then(|clang| Ok(driver::works(&clang)?.then_some(clang)));
        match tried {
            Ok(Some(clang)) => return Ok(Some(clang)),
            Err(error) if error.is_cancelled() => return Err(error),
            Ok(None) | Err(_) => {}
        }
    }
    Ok(None)
}
