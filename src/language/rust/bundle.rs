//! One Rust file: with its modules and included files put in, and for a function, in the site's form.

use std::path::{Path, PathBuf};

use proc_macro2::{Group, Literal, TokenStream, TokenTree};

use super::items::{self, Edit, Item};
use super::{KEY, site_form};
use crate::base::units::MIB;
use crate::base::{Context, Error, Result, files, text};
use crate::build::Builder;
use crate::language::{Bundle, Target};
use crate::model::Kind;

const LARGEST_FILE: u64 = 16 * MIB;
/// Files that include each other are cut off here.
const DEEPEST: usize = 32;

pub fn bundle(builder: &Builder, target: Target, source: &str) -> Result<Bundle> {
    let file = builder.root().join(target.path);
    let mut inliner = Inliner { depth: 0 };
    let mut bundle =
        Bundle { text: inliner.inline(&file, source, folder_of(&file))?, ..Bundle::default() };

    if let Kind::Call(signature) = target.kind {
        site_form::rewrite(&mut bundle, signature)?;
    }

    let crates =
        used_crates(&bundle.text, &builder.workspace.settings.toolchain(KEY).dependencies)?;
    if !crates.is_empty() {
        let needed = format!(
            "{} {}",
            if crates.len() == 1 { "crate" } else { "crates" },
            text::and_list(&crates)
        );
        bundle.warnings.push(format!("the bundle needs the {needed}, which a site may not have"));
    }
    Ok(bundle)
}

/// Each of `dependencies` is a line of TOML that starts with a name in quotes.
fn used_crates(code: &str, dependencies: &[String]) -> Result<Vec<String>> {
    let names =
        dependencies.iter().filter_map(|line| Some(line.split('"').nth(1)?.replace('-', "_")));
    let names: Vec<String> = names.collect();

    items::with_tokens(code, |tokens| {
        let is_used = |name: &String| {
            let mut is_used = false;
            items::walk(tokens.clone(), &mut |rest| {
                let starts = |words: &[&str]| {
                    rest.len() >= words.len()
                        && words.iter().zip(rest).all(|(word, token)| items::is(token, word))
                };
                is_used |=
                    starts(&[name, ":", ":"]) || starts(&["use", name]) || starts(&["crate", name]);
            });
            is_used
        };
        names.into_iter().filter(is_used).collect()
    })
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

struct Inliner {
    depth: usize,
}

/// Where a file's text stands in for some of another's.
struct Reference {
    span: std::ops::Range<usize>,
    file: PathBuf,
    way: Way,
}

enum Way {
    /// It takes the place of the `;` of `mod name;`, and has its own modules in this folder.
    Module(PathBuf),
    Items,
    Expression,
    Text,
    Bytes,
}

impl Inliner {
    /// `modules` is the folder in which the file's own modules are looked for.
    fn inline(&mut self, file: &Path, source: &str, modules: &Path) -> Result<String> {
        if self.depth == DEEPEST {
            return Err(Error::new(format!("{} is {DEEPEST} files deep", file.display())));
        }

        let references = items::with_tokens(source, |tokens| references(tokens, file, modules));
        let (references, mut edits) = references.map_err(|error| error.within(file.display()))?;

        self.depth += 1;
        // A file that is missing is under a condition that does not hold, as the source builds.
        for reference in references.into_iter().filter(|reference| reference.file.is_file()) {
            edits.push((reference.span.clone(), self.text_for(&reference)?));
        }
        self.depth -= 1;
        Ok(items::edited(source, edits))
    }

    fn text_for(&mut self, Reference { file, way, .. }: &Reference) -> Result<String> {
        let name = file.to_string_lossy();
        let exact = || {
            files::read_at_most(std::fs::File::open(file).on("read", file)?, &name, LARGEST_FILE)
        };
        let mut code =
            |modules| self.inline(file, &files::read_text(file, &name, LARGEST_FILE)?, modules);

        Ok(match way {
            Way::Module(modules) => format!(" {{\n{}\n}}", code(modules)?.trim_end()),
            Way::Items => code(folder_of(file))?.trim_end().to_owned() + "\n",
            Way::Expression => format!("({}\n)", code(folder_of(file))?.trim_end()),
            Way::Text => Literal::string(&String::from_utf8_lossy(&exact()?)).to_string(),
            Way::Bytes => Literal::byte_string(&exact()?).to_string(),
        })
    }
}

/// With the edits that remove each `#[path]`.
fn references(tokens: TokenStream, file: &Path, modules: &Path) -> (Vec<Reference>, Vec<Edit>) {
    let mut found = Vec::new();
    let mut edits = Vec::new();
    let mut scopes =
        vec![(items::items(tokens.clone()), folder_of(file).to_owned(), modules.to_owned())];

    while let Some((members, base, modules)) = scopes.pop() {
        for item in &members {
            let stated =
                item.attributes.iter().find_map(|it| Some((it, base.join(stated_path(it)?))));
            if let Some((attribute, _)) = stated {
                let span = attribute.span().byte_range();
                edits.push((span.start - 1..span.end, String::new()));
            }

            let stated = stated.map(|(_, path)| path);
            if item.is("mod") && item.body().is_some() {
                let folder = stated.unwrap_or_else(|| modules.join(item.name()));
                scopes.push((item.members(), folder.clone(), folder));
            } else if item.is("mod") {
                found.push(module(item, stated, &modules));
            } else if let Some(included) =
                inclusion(&item.tokens, file).filter(|_| item.is("include"))
            {
                found.push(Reference {
                    span: included.span.start..item.span.end,
                    way: Way::Items,
                    ..included
                });
            }
        }
    }

    let starts: Vec<usize> = found.iter().map(|reference| reference.span.start).collect();
    items::walk(tokens, &mut |rest| {
        found.extend(inclusion(rest, file).filter(|it| !starts.contains(&it.span.start)))
    });
    (found, edits)
}

fn module(item: &Item, stated: Option<PathBuf>, modules: &Path) -> Reference {
    let folder = modules.join(item.name());
    let (file, modules) = match stated {
        Some(file) => (file.clone(), folder_of(&file).to_owned()),
        None if folder.with_extension("rs").is_file() => (folder.with_extension("rs"), folder),
        None => (folder.join("mod.rs"), folder),
    };
    Reference { span: item.span.end - 1..item.span.end, file, way: Way::Module(modules) }
}

/// The `include!("..")` or its like that the tokens start with.
fn inclusion(tokens: &[TokenTree], file: &Path) -> Option<Reference> {
    let [TokenTree::Ident(name), mark, TokenTree::Group(argument), ..] = tokens else {
        return None;
    };
    let way = match &*name.to_string() {
        "include" => Way::Expression,
        "include_str" => Way::Text,
        "include_bytes" => Way::Bytes,
        _ => return None,
    };

    let path = string(argument.stream().into_iter().next()?).filter(|_| items::is(mark, "!"))?;
    let span = name.span().byte_range().start..argument.span().byte_range().end;
    Some(Reference { span, file: folder_of(file).join(path), way })
}

fn stated_path(attribute: &Group) -> Option<String> {
    let mut tokens = attribute.stream().into_iter();
    items::is(&tokens.next()?, "path").then(|| string(tokens.nth(1)?))?
}

fn string(token: TokenTree) -> Option<String> {
    syn::parse2::<syn::LitStr>(token.into()).ok().map(|literal| literal.value())
}
