package level

import (
	"errors"
	"io"
	"io/fs"
)

// ReadFile reads a level or a file that goes with one, such as a script or a
// theme. It refuses one of more than MaxBytes unread. Errors leave naming the
// file to the caller, who knows what fsys is called.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	data, err := readFile(fsys, name)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, pathErr.Err
	}
	return data, err
}

func readFile(fsys fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, ErrNotRegular
	case info.Size() > MaxBytes:
		return nil, ErrTooLarge
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}
