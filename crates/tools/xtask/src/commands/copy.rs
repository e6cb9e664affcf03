//! `just copy`: puts the file to paste on the clipboard, and then judges that same text.

use crate::attempt::on_site::{self, Submission};
use crate::attempt::{self, Tested};
use crate::cargo::Profile;
use crate::generated::{self, FileKind, Paste};
use crate::sites::Site;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use judge::terminal::{paint, say, without_controls};
use judge::{Report, Status, Verdict};
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

/// The clipboard programs of macOS, Wayland, X11 and WSL, with their arguments.
const CLIPBOARDS: [(&str, &[&str]); 4] = [
    ("pbcopy", &[]),
    ("wl-copy", &["--type", "text/plain;charset=utf-8"]),
    ("xclip", &["-selection", "clipboard"]),
    ("clip.exe", &[]),
];

/// What to copy.
#[derive(clap::Args)]
pub struct Options {
    /// The solver [default: the one that was edited last]
    solver: Option<String>,
    /// Copy short.rs, if the solver has one
    #[arg(long)]
    short: bool,
}

/// Copies the solver's file, and judges it.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solver = workspace.select_or_latest(options.solver.as_deref())?;
    let mut attempt = None;
    // A `short.rs` owes nothing to the solver's sources, so it needs no attempt.
    let file = if generated::wanted_kind(solver, options.short)? == FileKind::Short {
        Paste::read(workspace, solver, FileKind::Short)
    } else {
        let attempt =
            attempt.insert(attempt::begin(workspace, &[solver], Profile::Verdict)?.remove(0));
        if let Err(ending) = attempt.make_file() {
            eprintln!("error: nothing was copied");
            return ending.show();
        }
        attempt.ensure_is_not_own_submit().and_then(|()| attempt.file())
    };
    let file = file.context("nothing was copied")?;
    let is_copied = copy(workspace, &file, &solver.site)?;
    let path = file.path.clone();
    let judged = match &attempt {
        Some(attempt) => attempt.judge_file(),
        None => Submission::new(workspace, solver, file).and_then(|it| it.on_own_site()),
    };
    let reports = judged
        .unwrap_or_else(|error| vec![Report::without_run(&solver.name, Verdict::Unchecked, error)]);

    let verdict = judge::worst_verdict(&reports);
    let mut status = verdict.status();
    on_site::remarks(solver, &reports).iter().try_for_each(say)?;
    if let Some(ending) = attempt.map(|mut attempt| attempt.finish(Tested::File(verdict)))
        && ending.status != status
    {
        return ending.show();
    }
    let mut result = on_site::result_line(solver, &path, &reports);
    if !is_copied {
        status = Status::Unchecked;
        result += ", and it was not copied";
    }
    if verdict == Verdict::Accepted {
        result = on_site::with_gaps(result, on_site::gap(solver));
    }
    say(paint(&without_controls(&result), status == Status::Passed))?;
    Ok(status)
}

/// Gives `file` to the first clipboard that works, and tells whether one did.
fn copy(workspace: &Workspace, file: &Paste, site: &Site) -> Result<bool> {
    let (text, description) = (&file.text, file.describe(site));
    let is_copied = CLIPBOARDS.iter().any(|(program, flags)| send(program, flags, text).is_ok());
    if is_copied {
        say(format!("Copied {description}"))?;
    } else {
        eprintln!("error: there is no clipboard: no pbcopy, wl-copy, xclip or clip.exe works here");
        say(format!("The file is {}/{description}", workspace.root.display()))?;
    }
    Ok(is_copied)
}

fn send(program: &str, arguments: &[&str], text: &str) -> Result<()> {
    // Windows would read other bytes in its legacy code page, and macOS in the locale's.
    let bytes: Vec<u8> = match program {
        "clip.exe" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    };
    let mut command = Command::new(program);
    command.args(arguments).env("LC_ALL", "en_US.UTF-8");
    // Some stay in the background to hold the text. Ctrl-C must miss them, and they would keep a
    // pipe open.
    command.process_group(0);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let written = child.stdin.take().context("no pipe")?.write_all(&bytes);
    ensure!(child.wait()?.success(), "{program} failed");
    Ok(written?)
}
