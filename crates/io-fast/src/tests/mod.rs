//! These are unit tests so that they run on the kernel that checks both kernels.

mod both;
mod fast;
mod lists;
mod messages;
