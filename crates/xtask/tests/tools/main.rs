//! The tools as a user meets them: the real binary, in workspaces made for the test.

mod bundle;
mod checkers;
mod comparing;
mod copy;
mod fixtures;
mod freshness;
mod interactors;
mod judges;
mod listen;
mod naming;
mod new_problem;
mod project;
mod puppet;
mod refresh;
mod solver_x;
mod streams;
mod stress;
mod submissions;
mod verdicts;
