package register

import (
	"errors"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// userClasses holds the user's own associations, which need no administrator.
const userClasses classes = `Software\Classes\`

// Add registers a program for this user alone.
func Add(program string) error {
	defer tellExplorer()
	return userClasses.add(program)
}

// Remove undoes [Add], and leaves what other programs have registered.
func Remove() error {
	defer tellExplorer()
	return userClasses.remove()
}

func tellExplorer() {
	const associationsChanged = 0x08000000
	_, _, _ = windows.NewLazySystemDLL("shell32.dll").NewProc("SHChangeNotify").Call(associationsChanged, 0, 0, 0)
}

// A class is something that Berm opens. That of links has no extension.
type class struct{ id, title, extension string }

func ownClasses() []class {
	return []class{
		{"berm", "URL:Berm invite", ""},
		{"Berm.Level", "Berm or X-Moto level", ".lvl"},
		{"Berm.Replay", "Berm or X-Moto replay", ".rpl"},
	}
}

// classes is a path under HKEY_CURRENT_USER, with a backslash at its end.
type classes string

func (c classes) add(program string) (err error) {
	for _, own := range ownClasses() {
		err = errors.Join(err,
			c.set(own.id, "", own.title),
			c.set(own.id+`\DefaultIcon`, "", `"`+program+`",0`),
			c.set(own.id+`\shell\open\command`, "", `"`+program+`" open -- "%1"`),
		)
		if own.extension == "" {
			err = errors.Join(err, c.set(own.id, "URL Protocol", ""))
			continue
		}
		// An extension that another program has stays that program's, and Berm is offered under "Open with".
		err = errors.Join(err, c.set(own.extension+`\OpenWithProgids`, own.id, ""))
		if c.owner(own.extension) == "" && defaultValue(registry.LOCAL_MACHINE, string(c)+own.extension) == "" {
			err = errors.Join(err, c.set(own.extension, "", own.id))
		}
	}
	return err
}

func (c classes) remove() (err error) {
	for _, own := range ownClasses() {
		err = errors.Join(err, c.deleteTree(own.id))
		if own.extension == "" {
			continue
		}
		err = errors.Join(err, c.unset(own.extension+`\OpenWithProgids`, own.id))
		if c.owner(own.extension) == own.id {
			err = errors.Join(err, c.unset(own.extension, ""))
		}
		c.deleteIfEmpty(own.extension + `\OpenWithProgids`)
		c.deleteIfEmpty(own.extension)
	}
	return err
}

func (c classes) owner(extension string) string {
	return defaultValue(registry.CURRENT_USER, string(c)+extension)
}

func defaultValue(root registry.Key, path string) string {
	key, err := registry.OpenKey(root, path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	value, _, _ := key.GetStringValue("")
	return value
}

func (c classes) set(path, name, value string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, string(c)+path, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue(name, value)
}

// edit calls change with a key. A key or a value that is not there is no error, since all changes here remove something.
func (c classes) edit(path string, change func(registry.Key) error) error {
	key, err := registry.OpenKey(registry.CURRENT_USER, string(c)+path, registry.ALL_ACCESS)
	if err == nil {
		defer key.Close()
		err = change(key)
	}
	if errors.Is(err, registry.ErrNotExist) {
		return nil
	}
	return err
}

func (c classes) unset(path, name string) error {
	return c.edit(path, func(key registry.Key) error { return key.DeleteValue(name) })
}

func (c classes) deleteTree(path string) error {
	return c.edit(path, func(key registry.Key) error {
		children, err := key.ReadSubKeyNames(0)
		for _, child := range children {
			err = errors.Join(err, c.deleteTree(path+`\`+child))
		}
		return errors.Join(err, registry.DeleteKey(registry.CURRENT_USER, string(c)+path))
	})
}

func (c classes) deleteIfEmpty(path string) {
	_ = c.edit(path, func(key registry.Key) error { // an empty key that stays does no harm
		info, err := key.Stat()
		if err != nil || info.SubKeyCount+info.ValueCount > 0 {
			return err
		}
		return registry.DeleteKey(registry.CURRENT_USER, string(c)+path)
	})
}
