//! Giving a new file the owner and permissions of the one that it replaces.

use std::fs::File;
use std::io;

/// Makes `new` fit to stand in for `old`. Returns false if it cannot be: `old` has other hard
/// links, or an owner that this user cannot give a file to.
pub(super) fn inherit(new: &File, old: &File) -> io::Result<bool> {
    let metadata = old.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};

        if metadata.nlink() > 1 {
            return Ok(false);
        }
        let own = new.metadata()?;
        let has_same_owner = own.uid() == metadata.uid() && own.gid() == metadata.gid();
        if !has_same_owner && fchown(new, Some(metadata.uid()), Some(metadata.gid())).is_err() {
            return Ok(false);
        }
    }
    // Some file systems have neither of these.
    #[cfg(target_os = "linux")]
    copy_extended_attributes(new, old).ok();
    new.set_permissions(metadata.permissions()).ok();
    Ok(true)
}

/// Access control lists are among these.
#[cfg(target_os = "linux")]
fn copy_extended_attributes(new: &File, old: &File) -> io::Result<()> {
    use rustix::fs::{XattrFlags, fgetxattr, flistxattr, fsetxattr};

    /// The most that Linux allows for a list of names, and for a value.
    const MAX_BYTES: usize = 1 << 16;

    let mut names = vec![0; MAX_BYTES];
    let mut value = vec![0; MAX_BYTES];
    let length = flistxattr(old, &mut names[..])?;
    for name in names[..length].split(|&byte| byte == 0) {
        if let Ok(length) = fgetxattr(old, name, &mut value[..]) {
            // One that this user may not set does not keep the others from being copied.
            fsetxattr(new, name, &value[..length], XattrFlags::empty()).ok();
        }
    }
    Ok(())
}
