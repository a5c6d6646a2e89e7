package register

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Add registers a program for this user alone.
func Add(program string) error {
	if err := WriteShare(xdg.DataHome, program); err != nil {
		return err
	}
	return refresh(xdg.DataHome)
}

// Remove undoes [Add].
func Remove() error {
	if err := RemoveShare(xdg.DataHome); err != nil {
		return err
	}
	return refresh(xdg.DataHome)
}

// refresh rebuilds the indexes by which the desktop finds what is in a folder such as /usr/share.
func refresh(share string) (problems error) {
	for tool, folder := range map[string]string{"update-mime-database": "mime", "update-desktop-database": "applications"} {
		folder = filepath.Join(share, folder)
		if _, err := os.Stat(folder); err != nil {
			continue
		}
		if output, err := exec.Command(tool, folder).CombinedOutput(); err != nil {
			problems = errors.Join(problems, fmt.Errorf("%s: %w %s", tool, err, output))
		}
	}
	return problems
}
