//! `just new`: adds a problem to the workspace, or a checker or an interactor to a solver.

use crate::cargo::update_lock;
use crate::generated::NewFile;
use crate::scaffold::{Draft, Kind, Model, check_name, create, keys_of, slug, with_free_name};
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use judge::terminal::say;
use judge::{Problem, Protocol, files};

/// What to scaffold.
#[derive(clap::Args)]
pub struct Options {
    /// The name of its package and of its fixture folder
    name: String,
    /// Add a checker, for a problem with several right answers
    #[arg(long)]
    checker: bool,
    /// Add an interactor
    #[arg(long, conflicts_with = "checker")]
    interactive: bool,
    /// Start from this solver's source, dependencies and edition, and its keys for building
    #[arg(long, value_name = "SOLVER")]
    like: Option<String>,
}

/// Adds a working solver, or a checker or an interactor to one that exists. On failure, nothing
/// is added or changed.
pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let name = &options.name;
    let (kind, mut task) = match (options.checker, options.interactive) {
        (_, true) => (Kind::Interactive, "guesses a number".into()),
        (true, _) => (Kind::Checked, "adds up numbers".into()),
        _ => (Kind::Plain, "adds up numbers".to_owned()),
    };
    let mut draft = Draft::named(name, kind);
    if let Some(like) = &options.like {
        let solver = workspace.select_one(like)?;
        task = format!("starts as a copy of {}", solver.name);
        draft.model = Some(Model::of(solver)?);
        draft.samples = Some(Vec::new());
    } else if let Some((role, template)) = kind.validator()
        && let Some(solver) = workspace.solvers.iter().find(|solver| solver.name == *name)
        && lacks_validator(solver, kind)
    {
        return add_validator(workspace, solver, role, template);
    }
    if let Err(error) = check_name(workspace, name) {
        let other = with_free_name(workspace, Draft::named(&slug(name), kind))?.name;
        bail!("cannot name a solver {name:?}: {error:#}\nThis would do: just new {other}");
    }
    let is_new = workspace.solvers.iter().all(|solver| solver.name != *name);
    let fitting = workspace.fitting(name).iter().map(|solver| &solver.name).join(" or ");
    if is_new && kind != Kind::Plain && options.like.is_none() && !fitting.is_empty() {
        let flag = if options.checker { "--checker" } else { "--interactive" };
        bail!(
            "{name:?} may mean {fitting}: give the whole name with {flag}. \
             For a new solver, first run: just new {name}"
        );
    }
    create(workspace, &draft, || {
        update_lock(&workspace.root)?;
        // A copy may need its judge's crates, and the new solver has no link to that judge yet.
        if options.like.is_some() {
            return Ok(());
        }
        let workspace = Workspace::load(&workspace.root)?;
        NewFile::make(&workspace, workspace.select_one(name)?)?.save()
    })?;
    let [solver, fixtures] = draft.places();
    let validator = kind
        .validator()
        .map(|(key, _)| format!("  {:30}{solver}/{key}.rs\n", format!("its {key}:")));
    say(format!(
        "Added {name}, which {task}. Make it yours:\n  \
         the solver:                   {solver}/src/main.rs\n  \
         its title, link and limits:   {solver}/Cargo.toml\n  \
         its samples:                  {fixtures}/\n{}\
         Then: just fixtures {name}, and just copy {name}.",
        validator.unwrap_or_default()
    ))?;
    if !fitting.is_empty() {
        say(format!("From now on, {name} means the new solver, and not {fitting}."))?;
    }
    Ok(())
}

/// Whether `solver` lacks the checker or the interactor that a problem of this `kind` needs.
fn lacks_validator(solver: &Solver, kind: Kind) -> bool {
    let Problem { checker, interactor, .. } = &solver.problem;
    if kind == Kind::Checked { checker.is_none() } else { interactor.is_none() }
}

/// Writes `template` as the solver's `role`, and names it in the manifest.
fn add_validator(workspace: &Workspace, solver: &Solver, role: &str, template: &str) -> Result<()> {
    let (name, program) = (&solver.name, solver.folder.join(format!("{role}.rs")));
    let manifest = solver.package.manifest_path.as_std_path();
    let text = with_key(solver, role)
        .with_context(|| format!("cannot add the {role}; nothing was changed"))?;
    let shown = workspace.relative(&program);
    if program.symlink_metadata().is_ok() {
        files::save(&[(manifest, text)])?;
        return say(format!("{shown} was already there, and is now the {role} of {name}."));
    }
    files::save(&[(program.as_path(), template), (manifest, &text)])?;
    say(format!("Added {shown}. It is written for another problem: fill it in."))?;
    if role == "interactor" {
        say(format!(
            "Each input in fixtures/{name}/ is now read by the interactor, not by the solver."
        ))?;
    }
    Ok(())
}

fn with_key(solver: &Solver, role: &str) -> Result<String> {
    let is_testlib = solver.problem.protocol == Protocol::Testlib;
    ensure!(is_testlib, "the template follows the testlib protocol, and this solver Kattis's");
    let mut manifest = std::fs::read_to_string(&solver.package.manifest_path)?.parse()?;
    keys_of(&mut manifest)[role] = toml_edit::value(format!("{role}.rs"));
    Problem::parse(&manifest.to_string())?;
    Ok(manifest.to_string())
}
