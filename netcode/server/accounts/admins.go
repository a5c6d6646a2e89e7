package accounts

import (
	"fmt"
	"slices"
	"strings"

	"berm/netcode/identity"
	"berm/netcode/protocol/action"
)

// Admin is an account.
type Admin struct {
	Number   int    `json:"number"`
	Name     string `json:"name"`
	Password Hash   `json:"password"`
	// Key is the admin's installation of Berm: the one that was made an admin, or last logged in.
	Key identity.Fingerprint `json:"key,omitzero"`
	// LoggedIn is set from when that installation gives the password until it logs out.
	LoggedIn bool `json:"logged_in,omitempty"`
}

// Admins returns the accounts, oldest first.
func (l *Lists) Admins() []Admin { return slices.Clone(l.current.Load().Admins) }

// AdminFor returns the account whose password somebody would have to give: that of their key, or else of their name.
func (l *Lists) AdminFor(p Person) (Admin, bool) { return l.current.Load().adminFor(p) }

func (f *file) adminFor(p Person) (Admin, bool) {
	if admin, ok := f.adminWithKey(p.Key); ok {
		return admin, true
	}
	return find(f.Admins, func(a Admin) bool { return strings.EqualFold(a.Name, p.Name) })
}

func (f *file) adminWithKey(key identity.Fingerprint) (Admin, bool) {
	return find(f.Admins, func(a Admin) bool { return a.Key == key && !key.IsZero() })
}

// LoggedIn returns the account that a key has logged in to, and not out of.
func (l *Lists) LoggedIn(key identity.Fingerprint) (Admin, bool) {
	admin, ok := l.current.Load().adminWithKey(key)
	return admin, ok && admin.LoggedIn
}

// Stands reports whether an account still exists with the same password.
func (l *Lists) Stands(admin Admin) bool {
	return slices.ContainsFunc(l.current.Load().Admins, admin.same)
}

func (a Admin) same(b Admin) bool { return a.Number == b.Number && a.Password == b.Password }

// AddAdmin makes an account.
func (l *Lists) AddAdmin(p Person, hash Hash) (admin Admin, err error) {
	if p.Name == "" || p.Name != action.CleanName(p.Name) {
		return admin, fmt.Errorf("a name has 1 to %d printable characters", action.MaxName)
	}
	err = l.update(func(f *file) error {
		if old, ok := f.adminFor(p); ok {
			return fmt.Errorf("%s is already admin %d", p.Name, old.Number)
		}
		f.LastAdmin++
		admin = Admin{Number: f.LastAdmin, Name: p.Name, Password: hash, Key: p.Key}
		f.Admins = append(f.Admins, admin)
		return nil
	})
	return admin, err
}

// RemoveAdmin removes an account.
func (l *Lists) RemoveAdmin(number int) (removed Admin, err error) {
	err = l.update(func(f *file) error {
		i := slices.IndexFunc(f.Admins, func(a Admin) bool { return a.Number == number })
		if i < 0 {
			return fmt.Errorf("there is no admin %d: lsadmins lists them", number)
		}
		removed = f.Admins[i]
		f.Admins = slices.Delete(f.Admins, i, i+1)
		return nil
	})
	return removed, err
}

// Remember notes that an installation has logged in to an account, or out of it.
func (l *Lists) Remember(admin Admin, key identity.Fingerprint, loggedIn bool) error {
	if key.IsZero() {
		return nil
	}
	_, err := l.changeAdmin(admin, func(a *Admin) {
		if loggedIn || a.Key == key {
			a.Key, a.LoggedIn = key, loggedIn
		}
	})
	return err
}

// SetPassword replaces a password. The account's installation stays logged in only if it is the one that asks.
func (l *Lists) SetPassword(admin Admin, hash Hash, by identity.Fingerprint) (Admin, error) {
	return l.changeAdmin(admin, func(a *Admin) { a.Password, a.LoggedIn = hash, a.LoggedIn && a.Key == by })
}

func (l *Lists) changeAdmin(admin Admin, change func(*Admin)) (changed Admin, err error) {
	err = l.update(func(f *file) error {
		i := slices.IndexFunc(f.Admins, admin.same)
		if i < 0 {
			return fmt.Errorf("admin %d has just been changed or removed", admin.Number)
		}
		change(&f.Admins[i])
		changed = f.Admins[i]
		return nil
	})
	return changed, err
}
