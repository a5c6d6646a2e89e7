// Extras makes the parts of the packages that go build does not.
//
//	extras files FOLDER SYSTEM...      the icons of Windows and macOS, and the third-party notices
//	extras desktop FOLDER PROGRAM      the desktop entry, file types and icons of Linux, under a folder like /usr/share
//	extras universal FILE PROGRAM...   one macOS program from one for each architecture
package main

import (
	"log"
	"os"
	"path/filepath"

	"berm/assets/dist/register"
)

func main() {
	log.SetFlags(0)
	jobs := map[string]func(to string, from []string) error{
		"files": writeFiles, "universal": writeUniversal,
		"desktop": func(share string, program []string) error { return register.WriteShare(share, program[0]) },
	}
	if len(os.Args) < 4 || jobs[os.Args[1]] == nil {
		log.Fatal("usage: extras files FOLDER SYSTEM... | extras desktop FOLDER PROGRAM | extras universal FILE PROGRAM...")
	}
	if err := jobs[os.Args[1]](os.Args[2], os.Args[3:]); err != nil {
		log.Fatal("extras: ", err)
	}
}

func writeFiles(folder string, systems []string) error {
	text, err := notices(systems)
	if err != nil {
		return err
	}
	drawn, err := register.Icons()
	if err != nil {
		return err
	}
	files := map[string][]byte{"THIRD-PARTY-NOTICES.txt": text, "berm.icns": icons(drawn).icns(), "icon-256.png": drawn[256]}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
