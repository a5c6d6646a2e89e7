package explain

import (
	"io/fs"
	"syscall"

	"berm/config/store"
	"berm/ui/locale"
)

// storage explains why a file is not to be had, for the reasons that players commonly meet. The rare ones stay in the system's words.
func storage(tr *locale.Translator, err error) string {
	if e, ok := outermost[*store.VersionError](err); ok {
		return tr.T("%s has version %d, and this release reads version %d.", e.Path, e.Found, e.Known)
	}
	if e, ok := outermost[*store.DamagedError](err); ok {
		return tr.T("%s is damaged: %s.", e.Path, detail(tr, e.Err))
	}
	if e, ok := outermost[*fs.PathError](err); ok {
		return inFile(tr, e.Path, 0, e.Err)
	}
	for _, w := range []wording{
		{syscall.ENOENT, tr.T("No such file or directory.")}, {syscall.EACCES, tr.T("Permission denied.")},
		{syscall.ENOSPC, tr.T("No space left on device.")}, {syscall.EROFS, tr.T("Read-only file system.")},
	} {
		// The library that saves files keeps only the text of the system's error.
		if err.Error() == w.reason.Error() {
			return w.text
		}
	}
	return ""
}
