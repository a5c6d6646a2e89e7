package replay

import (
	"io"
	"os"

	"berm/game/fields"
)

// ReadFile reads a .rpl file. Errors name it.
func ReadFile(path string) (*Replay, error) {
	data, err := ReadBytes(path)
	if err != nil {
		return nil, err
	}
	r, err := Parse(data)
	if err != nil {
		return nil, &FileError{Path: path, Err: err}
	}
	return r, nil
}

// ReadBytes reads a file for [Parse], and no more of it than that needs to refuse one that is too large.
func ReadBytes(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1))
}

// ReadHeader reads only the start and the end of a .rpl file. Errors name it.
func ReadHeader(path string) (Header, error) {
	var h Header
	file, err := os.Open(path)
	if err != nil {
		return h, err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, longestHeader))
	if err != nil {
		return h, err
	}
	c := fields.Reader(start)
	h.code(&c, new(uint8))
	if c.Err != nil {
		return h, &FileError{Path: path, Err: c.Err}
	}
	if _, err := file.Seek(-int64(footerSize), io.SeekEnd); err != nil {
		return h, nil // it is too short to have a footer
	}
	end, err := io.ReadAll(io.LimitReader(file, int64(footerSize)))
	_, h.Version, _ = cutFooter(end)
	return h, err
}
