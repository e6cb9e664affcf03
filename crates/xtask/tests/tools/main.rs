//! The tools as a user meets them: the real binary, in workspaces made for the test.

mod bundle;
mod checking;
mod fixtures;
mod judges;
mod listen;
mod new_problem;
mod project;
mod same_program;
mod submissions;
