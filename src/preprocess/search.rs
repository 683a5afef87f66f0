//! The places that `#include` searches, in g++'s order.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::library::{HeaderId, Library};
use crate::source::Symbol;

/// These come after the built-in library.
const STANDARD_FOLDERS: [&str; 3] = [
    "/usr/local/include",
    "/usr/include/x86_64-linux-gnu",
    "/usr/include",
];

/// A file's device and inode, which are the same by whatever path it is reached.
pub type Identity = (u64, u64);

/// The folders that the command line and the environment name.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    /// `-iquote`, for `#include "..."` alone.
    pub quoted: Vec<PathBuf>,
    /// `-I` and `CPATH`
    pub user: Vec<PathBuf>,
    /// `-isystem` and `CPLUS_INCLUDE_PATH`
    pub system: Vec<PathBuf>,
    /// `-idirafter`
    pub last: Vec<PathBuf>,
    /// With `-stdlib=libstdc++`, these take the place of the built-in library.
    pub libstdcxx: Option<Vec<PathBuf>>,
}

pub enum Place {
    Folder {
        path: PathBuf,
        is_system: bool,
        is_standard: bool,
    },
    Library,
}

pub struct SearchPath {
    pub places: Vec<Place>,
    /// Where `#include <...>` starts.
    pub first_angled: usize,
    after_library: usize,
}

pub enum Found {
    File(FoundFile),
    Library(HeaderId),
}

pub struct FoundFile {
    pub path: PathBuf,
    pub identity: Identity,
    pub is_system: bool,
    /// Where an `#include_next` in it starts.
    pub next_place: usize,
}

impl SearchPath {
    /// A folder that is named twice keeps its first place, except that a system folder is never moved forward. So
    /// `-I/usr/include` cannot hide the built-in headers.
    pub fn new(folders: &Folders) -> SearchPath {
        let standard = STANDARD_FOLDERS.map(PathBuf::from);
        let mut seen = Vec::new();
        if !(folders.user.is_empty() && folders.system.is_empty()) {
            seen.extend(standard.iter().filter_map(|folder| folder_identity(folder)));
        }
        let mut unseen = |paths: &[PathBuf], is_system| -> Vec<Place> {
            let is_new = |path: &&PathBuf| {
                let identity = folder_identity(path).filter(|identity| !seen.contains(identity));
                seen.extend(identity);
                identity.is_some()
            };
            let new = paths.iter().filter(is_new);
            new.map(|path| Place::folder(path, is_system)).collect()
        };
        let system = unseen(&folders.system, true);
        let last = unseen(&folders.last, true);
        let user = unseen(&folders.user, false);

        let mut places: Vec<_> = folders
            .quoted
            .iter()
            .map(|path| Place::folder(path, false))
            .collect();
        let first_angled = places.len();
        places.extend(user.into_iter().chain(system));
        match &folders.libstdcxx {
            Some(paths) => places.extend(paths.iter().map(|path| Place::standard(path))),
            None => places.push(Place::Library),
        }
        let after_library = places.len();
        places.extend(standard.iter().map(|path| Place::standard(path)));
        places.extend(last);
        SearchPath {
            places,
            first_angled,
            after_library,
        }
    }

    /// Searches the places from the one at `start` on.
    pub fn find(&self, name: &[u8], start: usize) -> Option<Found> {
        let mut places = self.places.iter().zip(1..).skip(start);
        places.find_map(|(place, next_place)| match place {
            // gcc's own intrinsics are written with built-ins that only it has.
            Place::Folder {
                is_system: true, ..
            } if name.ends_with(b"intrin.h")
                && let Some(header) = Library::header_named(Symbol::intern_bytes(name)) =>
            {
                Some(Found::Library(header))
            }
            Place::Folder {
                path, is_system, ..
            } => find_in(path, name, *is_system, next_place).map(Found::File),
            Place::Library => Library::header_named(Symbol::intern_bytes(name)).map(Found::Library),
        })
    }

    /// Searches the system's own folders.
    pub fn find_after_library(&self, name: &[u8]) -> Option<FoundFile> {
        match self.find(name, self.after_library)? {
            Found::File(file) => Some(file),
            Found::Library(_) => None,
        }
    }
}

impl Place {
    fn folder(path: &Path, is_system: bool) -> Place {
        Place::Folder {
            path: path.into(),
            is_system,
            is_standard: false,
        }
    }

    fn standard(path: &Path) -> Place {
        Place::Folder {
            path: path.into(),
            is_system: true,
            is_standard: true,
        }
    }
}

pub fn find_in(
    folder: &Path,
    name: &[u8],
    is_system: bool,
    next_place: usize,
) -> Option<FoundFile> {
    let path = folder.join(OsStr::from_bytes(name));
    let metadata = path.metadata().ok().filter(|found| found.is_file())?;
    Some(FoundFile {
        path,
        identity: (metadata.dev(), metadata.ino()),
        is_system,
        next_place,
    })
}

pub fn identity(path: &Path) -> Option<Identity> {
    let metadata = path.metadata().ok()?;
    Some((metadata.dev(), metadata.ino()))
}

fn folder_identity(path: &Path) -> Option<Identity> {
    identity(&path.join("."))
}
