//! The tools as a user meets them: the real binary, in workspaces made for the test.
//! Tests start in the order of their names, so the longest ones are in the first modules.

mod adding_a_problem;
mod broken_solvers;
mod bundle;
mod checkers;
mod comparing;
mod copy;
mod fixtures;
mod freshness;
mod interactors;
mod judge_s_crates;
mod judge_s_rust;
mod judges;
mod listen;
mod mixed_streams;
mod naming;
mod one_rule;
mod overflow;
mod project;
mod puppet;
mod refresh;
mod released;
mod solver_x;
mod streams;
mod stress;
mod stress_sizes;
mod submissions;
