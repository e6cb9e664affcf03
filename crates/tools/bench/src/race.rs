//! Times whole processes against each other.

use anyhow::{Context, Result, ensure};
use judge::Limits;
use judge::compiler::succeed;
use judge::runner::{End, Job, Outcome, Runner};
use judge::terminal::{mebibytes, milliseconds, table};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const FEWEST_ROUNDS: usize = 15;
const SHORTEST_RACE: Duration = Duration::from_secs(3);

/// One program on one input, and its measurements.
pub struct Contender {
    label: String,
    pub job: Job,
    peak_bytes: u64,
    times: Vec<Duration>,
}

impl Contender {
    pub fn new(label: &str, program: &Path, task: Option<&str>, input: &Path) -> Self {
        let mut job = Job::new(&[program.into()], input, "/dev/null".as_ref(), Limits::GENEROUS);
        job.command.extend(task.map(Into::into));
        Contender { label: label.into(), job, peak_bytes: 0, times: Vec::new() }
    }

    /// This contender's time divided by that of `other`, as the median over the rounds. A ratio
    /// within one round is not affected when the machine changes speed, as a ratio of best times
    /// would be.
    fn over(&self, other: &Contender) -> f64 {
        let pairs = std::iter::zip(&self.times, &other.times);
        let mut ratios: Vec<f64> =
            pairs.map(|(ours, other)| ours.div_duration_f64(*other)).collect();
        ratios.sort_by(f64::total_cmp);
        ratios[ratios.len() / 2]
    }
}

/// Fails unless all `contenders` print the same bytes, and tells how many those are.
pub fn check_agreement(runner: &mut Runner, contenders: &[Contender]) -> Result<u64> {
    let outputs = [runner.scratch("first"), runner.scratch("other")];
    for (index, contender) in contenders.iter().enumerate() {
        let output = outputs[index.min(1)].clone().into();
        run(runner, &Job { output, ..contender.job.clone() })?;
        if index > 0 {
            let labels = (&contenders[0].label, &contender.label);
            let same = succeed(Command::new("cmp").arg("-s").args(&outputs));
            same.ok().with_context(|| format!("{} and {} disagree", labels.0, labels.1))?;
        }
    }
    let size = outputs[0].metadata()?.len();
    outputs.iter().for_each(|output| drop(std::fs::remove_file(output)));
    Ok(size)
}

/// Runs each contender once a round, in a fresh order, and tabulates them against the first.
pub fn race(runner: &mut Runner, contenders: &mut [Contender]) -> Result<String> {
    let output = runner.scratch("output");
    for contender in &mut *contenders {
        contender.job.output = output.clone().into();
        contender.peak_bytes = run(runner, &contender.job)?.peak_bytes;
        contender.job.only_time = true;
    }
    let start = Instant::now();
    let mut rng = fastrand::Rng::with_seed(0);
    let mut order: Vec<_> = (0..contenders.len()).collect();
    while contenders[0].times.len() < FEWEST_ROUNDS || start.elapsed() < SHORTEST_RACE {
        rng.shuffle(&mut order);
        for &index in &order {
            // A file system may flush a file that is overwritten, and a judge's is new.
            std::fs::remove_file(&output)?;
            let time = run(runner, &contenders[index].job)?.wall_time;
            contenders[index].times.push(time);
        }
    }
    let rounds = format!("{} rounds", contenders[0].times.len());
    let mut rows =
        vec![[&rounds, "best", "median", "peak", "times as fast"].map(String::from).into()];
    rows.extend(contenders.iter().map(|contender| {
        let mut times = contender.times.clone();
        times.sort();
        vec![
            contender.label.clone(),
            milliseconds(times[0]),
            milliseconds(times[times.len() / 2]),
            mebibytes(contender.peak_bytes),
            format!("{:.2}", contenders[0].over(contender)),
        ]
    }));
    Ok(table(&rows))
}

fn run(runner: &mut Runner, job: &Job) -> Result<Outcome> {
    let outcome = runner.run(job)?;
    ensure!(outcome.end == End::Exit(0), "{:?} failed: {}", job.command, outcome.stderr.text);
    Ok(outcome)
}
