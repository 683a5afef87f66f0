//! The integration tests. They share one binary, since each test binary costs a link.

mod back_end;
mod build_tools;
mod calling_convention;
mod cleanups;
mod command_line;
mod debugger;
mod files;
mod flags;
mod headers;
mod interop;
mod limits;
mod linking;
mod mixing;
mod modding;
mod modules;
mod mutations;
mod odd_layouts;
mod optimizer;
mod page;
mod programs;
mod projects;
mod random_ir;
mod runner;
mod runtime;
mod support;
mod views;
