//! Finds libraries where g++ would.

use std::path::{Path, PathBuf};

use crate::gcc::{self, entries, name_of};

const SYSTEM_FOLDERS: &[&str] = &[
    "/usr/lib/x86_64-linux-gnu",
    "/lib/x86_64-linux-gnu",
    "/usr/lib64",
    "/lib64",
    "/usr/local/lib",
    "/usr/lib",
];

/// gcc's own libraries, by the names that they have on a machine without gcc.
const GCC_LIBRARIES: &[(&str, &str)] =
    &[("stdc++", "libstdc++.so.6"), ("atomic", "libatomic.so.1")];

/// Where `-l` looks after the folders of `-L`.
pub fn default_folders() -> Vec<PathBuf> {
    let listed = std::env::var_os("LIBRARY_PATH").unwrap_or_default();
    let listed = std::env::split_paths(&listed).filter(|folder| !folder.as_os_str().is_empty());
    listed
        .chain(gcc::folders())
        .chain(SYSTEM_FOLDERS.iter().map(PathBuf::from))
        .filter(|folder| folder.is_dir())
        .collect()
}

/// The file that `-lNAME` or `-l:FILE` stands for.
pub fn find_library(name: &str, folders: &[PathBuf], is_static: bool) -> Option<PathBuf> {
    let files = match name.strip_prefix(':') {
        Some(file) => vec![file.to_string()],
        None if is_static => vec![format!("lib{name}.a")],
        None => vec![format!("lib{name}.so"), format!("lib{name}.a")],
    };
    let mut candidates = folders
        .iter()
        .flat_map(|folder| files.iter().map(|file| folder.join(file)));
    candidates.find(|path| path.is_file()).or_else(|| {
        let (_, file) = GCC_LIBRARIES.iter().find(|(short, _)| *short == name)?;
        find_installed(file).filter(|_| !is_static)
    })
}

/// Finds a shared library by its full name, as the loader will.
pub fn find_installed(file: &str) -> Option<PathBuf> {
    let configured = std::iter::once_with(|| configured_folders(Path::new("/etc/ld.so.conf"), 0));
    SYSTEM_FOLDERS
        .iter()
        .map(PathBuf::from)
        .chain(configured.flatten())
        .map(|folder| folder.join(file))
        .find(|path| path.is_file())
}

/// Reads the loader's configuration. A line is a folder, or `include` with a pattern such as `ld.so.conf.d/*.conf`.
fn configured_folders(configuration: &Path, depth: usize) -> Vec<PathBuf> {
    const DEEPEST_INCLUDE: usize = 8;
    let text = std::fs::read_to_string(configuration).unwrap_or_default();
    let mut folders = Vec::new();
    for line in text.lines().map(str::trim) {
        if line.starts_with('/') {
            folders.push(line.into());
        } else if let Some(pattern) = line.strip_prefix("include ")
            && depth < DEEPEST_INCLUDE
        {
            let pattern = configuration.with_file_name(pattern.trim());
            let ending = name_of(&pattern).trim_start_matches('*');
            for file in entries(&pattern.with_file_name("")) {
                if name_of(&file).ends_with(ending) {
                    folders.extend(configured_folders(&file, depth + 1));
                }
            }
        }
    }
    folders
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_configuration_follows_includes_and_survives_a_circle() {
        let folder = tempfile::tempdir().unwrap();
        let write =
            |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        write("main", "# comment\n/first\ninclude *.conf\n");
        write("gcc.conf", "/second\ninclude main\n");
        write("gcc.old", "/unused\n");
        let folders = configured_folders(&folder.path().join("main"), 0);
        assert_eq!(folders[..2], [Path::new("/first"), Path::new("/second")]);
        assert!(!folders.contains(&"/unused".into()));
    }
}
