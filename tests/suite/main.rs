//! The integration tests. They share one binary, since each test binary costs a link.

mod back_end;
mod calling_convention;
mod cleanups;
mod command_line;
mod debugger;
mod files;
mod interop;
mod limits;
mod mutations;
mod optimizer;
mod programs;
mod projects;
mod random_ir;
mod runner;
mod runtime;
mod support;
mod views;
