//! Finds an installed gcc, for the libraries and headers that only it has. minicpp never runs it.

use std::path::{Path, PathBuf};

/// Each of these may hold a folder for each of gcc's targets, with one for each version inside.
const ROOTS: &[&str] = &["/usr/lib/gcc", "/usr/lib64/gcc"];

/// The folders such as `/usr/lib/gcc/x86_64-linux-gnu/12`, the newest first.
pub fn folders() -> Vec<PathBuf> {
    let is_ours = |target: &PathBuf| {
        name_of(target).starts_with("x86_64") && name_of(target).contains("linux")
    };
    let targets = ROOTS
        .iter()
        .flat_map(|root| entries(Path::new(root)))
        .filter(is_ours);
    let mut folders: Vec<_> = targets.flat_map(|target| entries(&target)).collect();
    folders.sort_by_key(|folder| name_of(folder).split('.').next()?.parse::<u32>().ok());
    folders.reverse();
    folders
}

/// The folders of libstdc++'s headers and of gcc's own, in the order that g++ searches them.
pub fn header_folders() -> Option<Vec<PathBuf>> {
    folders().into_iter().find_map(|folder| {
        let (version, target) = (name_of(&folder), name_of(folder.parent()?));
        // Debian, Fedora and Gentoo each have a layout of their own.
        let mut candidates = [
            PathBuf::from(format!("/usr/include/c++/{version}")),
            folder.join(format!("include/g++-v{version}")),
        ]
        .into_iter();
        let main = candidates.find(|main| main.join("vector").is_file())?;
        let for_target = format!("/usr/include/{target}/c++/{version}").into();
        let (other_target, backward) = (main.join(target), main.join("backward"));
        let mut all = vec![
            main,
            for_target,
            other_target,
            backward,
            folder.join("include"),
        ];
        all.retain(|folder| folder.is_dir());
        Some(all)
    })
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let listing = folder.read_dir().into_iter().flatten().flatten();
    let mut paths: Vec<_> = listing.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub fn name_of(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}
