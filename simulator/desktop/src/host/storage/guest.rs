//! A guest: a device that is not shown the saved data, so that its recording can be given to anyone.
//!
//! A guest starts with only the Prefs. Whenever it saves, its data is imported into the save file. An import
//! takes nothing away, so nothing that the guest does can harm the data that it has not seen.

use std::{
    hash::{BuildHasher, RandomState},
    io,
};

use palmetto_os::SHARED_SAVE_ROOM;
use palmetto_store::Store;

use super::Folder;

const PREFS: &str = "prefs";

/// A save that has only the folder's Prefs. They are written afresh, since a merge takes a save that holds
/// one write of a writer to have seen that writer's other data too.
pub(super) fn prefs(folder: &Folder) -> io::Result<Vec<u8>> {
    let mut prefs = Store::new(vec![0; SHARED_SAVE_ROOM]);
    for (setting, value) in stored(folder)?.settings(PREFS) {
        prefs
            .set_setting(PREFS, setting, value)
            .map_err(io::Error::other)?;
    }
    Ok(prefs.bytes().into())
}

/// The folder's save, with a guest's data imported.
pub(super) fn import(folder: &Folder, guest: &[u8]) -> io::Result<Vec<u8>> {
    let mut store = stored(folder)?;
    store.set_entropy(RandomState::new().hash_one(()));
    store
        .import(guest, &folder.app_names())
        .map_err(io::Error::other)?;
    store.compact();
    Ok(store.bytes().into())
}

fn stored(folder: &Folder) -> io::Result<Store<'static>> {
    let mut store = Store::new(vec![0; SHARED_SAVE_ROOM]);
    if let Some(saved) = folder.read()? {
        store.merge(&saved).map_err(io::Error::other)?;
    }
    Ok(store)
}
