//! `just copy`: puts a submission on the clipboard, and then judges that very text.

use crate::fixtures::Extent;
use crate::generated::{self, FileKind, Paste};
use crate::submission::{Ruling, Submission, check};
use crate::workspace::{Solver, Workspace};
use anyhow::{Context, Result, ensure};
use judge::Status;
use judge::terminal::{paint, say, without_controls};
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

/// The programs of macOS, Wayland, X11 and WSL, with their arguments.
const CLIPBOARDS: [(&str, &[&str]); 4] = [
    ("pbcopy", &[]),
    ("wl-copy", &["--type", "text/plain;charset=utf-8"]),
    ("xclip", &["-selection", "clipboard"]),
    ("clip.exe", &[]),
];

/// What to copy.
#[derive(clap::Args)]
pub struct Options {
    /// The solver
    solver: String,
    /// Copy short.rs in place of submit.rs
    #[arg(long)]
    short: bool,
}

/// Copies the file for the solver's judge, unless that is stale, and judges it. The status only
/// tells whether it was copied.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solver = workspace.select_one(&options.solver)?;
    let (kind, judge) = (FileKind::for_flag(options.short), solver.judge()?);
    let mut path = workspace.relative(&kind.path(solver)).to_string();
    let mut status = Status::Unchecked;
    let mut copy_and_check = || -> Result<Ruling> {
        let file = refresh(workspace, solver, kind).context("nothing was copied")?;
        let (picked, description) = (file.for_judge(&judge), file.describe(&judge)?);
        path.clone_from(&picked.path);
        if CLIPBOARDS.iter().any(|(program, flags)| send(program, flags, &picked.text).is_ok()) {
            status = Status::Passed;
            say(format!("Copied {description}"))?;
        } else {
            eprintln!(
                "error: there is no clipboard: no pbcopy, wl-copy, xclip or clip.exe works here"
            );
            say(format!("The file to paste is {}/{description}", workspace.root.display()))?;
        }
        let submissions = [Submission::new(workspace, solver, file)?];
        Ok(check(&submissions, &judge, "rustc".as_ref(), Extent::UntilFailure)?.remove(0))
    };
    let ruling = copy_and_check().unwrap_or_else(|error| Ruling::unchecked(&error));
    let result = without_controls(&format!("{path} on {}: {}", judge.name, ruling.summary));
    let last_line = paint(&result, ruling.status == Some(Status::Passed));
    let details = ruling.remarks.iter().filter(|remark| !result.ends_with(*remark));
    // A reader that has gone away does not change the status.
    let _ = details.chain([&last_line]).try_for_each(say);
    Ok(status)
}

fn refresh(workspace: &Workspace, solver: &Solver, kind: FileKind) -> Result<Paste> {
    if kind == FileKind::Submit || !generated::is_authored(solver, kind)? {
        generated::build_and_refresh(workspace, &[solver])?.remove(0)?;
    }
    Paste::to_offer(workspace, solver, kind)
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
