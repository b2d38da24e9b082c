//! Puts a site's files in a folder: all of them or none, and never over a file of the user's.

use super::{
    Site,
    manifest::{self, Entry, Owner},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

/// Why nothing was written.
pub enum Fault {
    /// Something that steelyard did not write, or that has been changed since, is where a file must go.
    InTheWay(PathBuf),
    Machine(PathBuf, io::Error),
    Drawing(String),
    Stopped,
}

pub struct Folder {
    path: PathBuf,
    manifest: Vec<Entry>,
    /// Makes another run that writes here wait its turn, on systems that can lock a folder.
    _lock: Option<fs::File>,
}

/// One change to the folder: a file's new bytes, or its removal.
type Change<'a> = (&'a str, Option<&'a [u8]>);

/// What stands at a path.
enum Found {
    Nothing,
    File(Vec<u8>),
    /// A folder or a link, at the path or on the way to it.
    Other(PathBuf),
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Fault {
    move |error| Fault::Machine(path.into(), error)
}

impl Folder {
    /// Makes the folder if need be.
    pub fn open(path: &Path) -> Result<Folder, Fault> {
        fs::create_dir_all(path).map_err(at(path))?;
        let lock = fs::File::open(path).ok().filter(|folder| folder.lock().is_ok());
        let mut folder = Folder { path: path.into(), manifest: Vec::new(), _lock: lock };
        let manifest = match folder.find(manifest::NAME)? {
            Found::Nothing => Some(Vec::new()),
            Found::File(bytes) => manifest::read(&bytes),
            Found::Other(_) => None,
        };
        folder.manifest = manifest.ok_or_else(|| Fault::InTheWay(path.join(manifest::NAME)))?;
        Ok(folder)
    }

    pub(super) fn stems_of_others(&self, owner: &Owner) -> impl Iterator<Item = String> {
        self.manifest.iter().filter(move |entry| entry.owner != *owner).filter_map(Entry::stem).map(String::from)
    }

    /// Follows no link, since one could lead out of the folder.
    fn find(&self, file: &str) -> Result<Found, Fault> {
        let (mut path, last) = (self.path.clone(), file.matches('/').count());
        for (depth, part) in file.split('/').enumerate() {
            path.push(part);
            match path.symlink_metadata() {
                Ok(found) if if depth == last { found.is_file() } else { found.is_dir() } => {}
                Ok(_) => return Ok(Found::Other(path)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
                Err(error) => return Err(Fault::Machine(path, error)),
            }
        }
        fs::read(&path).map(Found::File).map_err(at(&path))
    }

    /// Replaces what the site's owner wrote before. Setting `stop` abandons that, unless it is all but done.
    pub fn write(&self, site: &Site, stop: &AtomicBool) -> Result<(), Fault> {
        let entry = |(path, bytes): &super::File| Entry {
            path: path.clone(),
            digest: manifest::digest(bytes),
            owner: site.owner.clone(),
        };
        let new: Vec<Entry> = site.files.iter().map(entry).collect();
        // The first manifest owns the old files and the new, in case the power fails between the two.
        let during = manifest::written(self.manifest.iter().chain(&new));
        let after = manifest::written(self.manifest.iter().filter(|entry| entry.owner != site.owner).chain(&new));
        let mut changes = vec![(manifest::NAME, Some(&during[..]))];
        changes.extend(self.changes(site)?);
        changes.push((manifest::NAME, Some(&after[..])));

        let staging = tempfile::Builder::new().prefix(".steelyard-").tempdir_in(&self.path).map_err(at(&self.path))?;
        for (index, (path, bytes)) in changes.iter().enumerate() {
            let staged = staging.path().join(index.to_string());
            bytes.map_or(Ok(()), |bytes| fs::write(staged, bytes)).map_err(at(&self.path.join(path)))?;
            if stop.load(Ordering::SeqCst) {
                return Err(Fault::Stopped);
            }
        }
        self.swap(&changes, staging.path())
    }

    /// The files that differ from what is there, and the owner's stale ones.
    fn changes<'a>(&'a self, site: &'a Site) -> Result<Vec<Change<'a>>, Fault> {
        let old = || self.manifest.iter().filter(|entry| entry.owner == site.owner);
        let ours: BTreeSet<(&str, &str)> = old().map(|entry| (&*entry.path, &*entry.digest)).collect();
        let mut wanted: BTreeMap<&str, Option<&[u8]>> = old().map(|entry| (&*entry.path, None)).collect();
        wanted.extend(site.files.iter().map(|(path, bytes)| (&**path, Some(&bytes[..]))));
        let mut changes = Vec::new();
        for (path, bytes) in wanted {
            match (self.find(path)?, bytes) {
                (Found::File(found), Some(bytes)) if found == bytes => {}
                (Found::File(found), _) if ours.contains(&(path, &manifest::digest(&found))) => {
                    changes.push((path, bytes))
                }
                (_, None) => {}
                (Found::Nothing, _) => changes.push((path, bytes)),
                (Found::File(_), _) => return Err(Fault::InTheWay(self.path.join(path))),
                (Found::Other(other), _) => return Err(Fault::InTheWay(other)),
            }
        }
        Ok(changes)
    }

    /// Moves each old file out and each staged one in, and moves them all back if one move fails.
    fn swap(&self, changes: &[Change], staging: &Path) -> Result<(), Fault> {
        let mut moves: Vec<(PathBuf, PathBuf)> = Vec::new();
        let mut shift = |from: PathBuf, to: PathBuf| {
            to.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::rename(&from, &to).map(|()| moves.push((from, to)))
        };
        let swapped = changes.iter().enumerate().try_for_each(|(index, (path, bytes))| {
            let (path, staged) = (self.path.join(path), staging.join(index.to_string()));
            if path.exists() {
                shift(path.clone(), staged.with_extension("old")).map_err(at(&path))?;
            }
            bytes.map_or(Ok(()), |_| shift(staged, path.clone())).map_err(at(&path))
        });
        // The first failure is the one to report, and a folder that will not go still has files in it.
        for (from, to) in moves.iter().rev().filter(|_| swapped.is_err()) {
            let _ = fs::rename(to, from);
        }
        let folders: BTreeSet<&Path> =
            changes.iter().flat_map(|(path, _)| Path::new(path).ancestors().skip(1)).collect();
        for folder in folders.into_iter().rev().filter(|folder| !folder.as_os_str().is_empty()) {
            let _ = fs::remove_dir(self.path.join(folder));
        }
        swapped
    }
}
