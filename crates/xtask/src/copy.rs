//! `just copy`: a submission, from the solver's source to the clipboard.

use crate::generated::{self, FileKind, Paste, Refreshed};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use judge::Status;
use judge::terminal::say;
use std::io::Write;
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

/// Refreshes the solver's files, and copies the one for its judge unless that is stale.
pub fn run(workspace: &Workspace, options: &Options) -> Result<Status> {
    let solver = workspace.select_one(&options.solver)?;
    let kind = FileKind::for_flag(options.short);
    let refreshed = if options.short && generated::is_authored(solver, kind)? {
        eprintln!("short.rs is not generated, so it is copied unchecked");
        Ok(Refreshed::default())
    } else {
        generated::build_and_refresh(workspace, &[solver])?.remove(0)
    };
    let paste = refreshed.and_then(|found| Paste::pick(workspace, solver, kind, &found));
    let paste = paste.context("nothing was copied")?;
    if !CLIPBOARDS.iter().any(|(program, arguments)| send(program, arguments, &paste.text).is_ok())
    {
        bail!(
            "there is no clipboard: none of pbcopy, wl-copy, xclip and clip.exe works here\n\
             The file to paste is {}/{paste}",
            workspace.root.display()
        );
    }
    say(format!("Copied {paste}"))?;
    Ok(Status::Passed)
}

fn send(program: &str, arguments: &[&str], text: &str) -> Result<()> {
    // Windows would read other bytes in its legacy code page, and macOS in the locale's.
    let bytes: Vec<u8> = match program {
        "clip.exe" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => text.into(),
    };
    let mut command = Command::new(program);
    command.args(arguments).env("LC_ALL", "en_US.UTF-8");
    // Some stay in the background to hold the text, and would keep a pipe open.
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let written = child.stdin.take().context("no pipe")?.write_all(&bytes);
    ensure!(child.wait()?.success(), "{program} failed");
    Ok(written?)
}
