//! The tools as a user meets them: the real binary, in workspaces made for the test.

mod bundle;
mod fixtures;
mod new_problem;
mod project;
mod submissions;
