//! Compiles the C files of `runtime` into `runtime.a`, which the linker embeds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use crate::{files_under, output_path};

/// The runtime goes into users' programs, so it is optimised whatever the compiler's own profile is.
const FLAGS: &[&str] = &[
    "-std=gnu11",
    "-O2",
    "-g0",
    "-fPIC",
    "-fno-semantic-interposition",
    "-fexceptions",
    "-fno-stack-protector",
    "-fcf-protection=none",
    "-U_FORTIFY_SOURCE",
    "-D_GNU_SOURCE",
    "-Iruntime",
];

pub fn compile() {
    let mut build = cc::Build::new();
    build
        .no_default_flags(true)
        .inherit_rustflags(false)
        .flags(FLAGS);

    let mut files = files_under(Path::new("runtime"));
    files.retain(|file| !file.starts_with("runtime/include"));
    let with_extension = |wanted| {
        files
            .iter()
            .filter(move |file| file.extension().is_some_and(|found| found == wanted))
    };
    let shared_inputs = with_extension("h")
        .map(PathBuf::as_path)
        .chain([Path::new("build/runtime.rs")]);
    let shared_change = shared_inputs.map(modified).max().flatten();

    let mut objects = Vec::new();
    for source in with_extension("c").chain(with_extension("S")) {
        let name = source
            .strip_prefix("runtime")
            .expect("the file is in that folder")
            .with_extension("o");
        let object = output_path(&name.to_string_lossy().replace('/', "-"));
        if modified(&object) <= modified(source).max(shared_change) {
            run(build
                .get_compiler()
                .to_command()
                .arg("-c")
                .arg(source)
                .arg("-o")
                .arg(&object));
        }
        objects.push(object);
    }

    // `ar` adds to an archive, so start from an empty one.
    let archive = output_path("runtime.a");
    std::fs::write(&archive, "!<arch>\n").expect("OUT_DIR is writable");
    run(build.get_archiver().arg("rcsD").arg(archive).args(objects));
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata()
        .and_then(|metadata| metadata.modified())
        .ok()
}

fn run(command: &mut Command) {
    assert!(
        command.status().is_ok_and(|status| status.success()),
        "failed to build the runtime: {command:?}"
    );
}
