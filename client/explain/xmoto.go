package explain

import (
	"fmt"

	"berm/assets/xmoto/database"
	"berm/assets/xmoto/site"
)

// xmotoData explains why X-Moto's database cannot be read, or something was not downloaded from its site.
func xmotoData(err error) string {
	if e, ok := outermost[*database.Error](err); ok {
		if format := lookUp(e.Err, databaseFormats()); format != "" {
			return fmt.Sprintf(format, e.Path)
		}
		return inFile(e.Path, 0, e.Err)
	}
	if e, ok := outermost[*site.FileError](err); ok {
		return inFile(e.Name, 0, e.Err)
	}
	if e, ok := outermost[*site.UnreachableError](err); ok {
		return fmt.Sprintf("The site at %s does not answer. It may be down, or this machine offline.", e.Host)
	}
	if e, ok := outermost[*site.StatusError](err); ok {
		return fmt.Sprintf("The site did not send the file (HTTP status %d).", e.Code)
	}
	if e, ok := outermost[*site.SaveError](err); ok {
		return fmt.Sprintf("A download cannot be saved: %s.", detail(e.Err))
	}
	return lookUpOutermost(err, []wording{
		{site.ErrBadName, "Its name or address cannot be used."},
		{site.ErrTooLarge, "It is too large."},
		{site.ErrDamaged, "It arrived damaged."},
		{site.ErrWrongSum, "It does not have the checksum that the site lists."},
		{site.ErrOtherLevel, "It is for another level than the site lists."},
	})
}

func databaseFormats() []wording {
	return []wording{
		{database.ErrLocked, "%s is locked. Close X-Moto and try again. If X-Moto has crashed, start and close it once."},
		{database.ErrDamaged, "%s is damaged, and nothing was taken from it. Try a copy from a backup."},
		{database.ErrForeign, "%s is not a database of X-Moto's."},
		{database.ErrTooOld, "%s is from a version of X-Moto before 0.5.10. Start a newer X-Moto once, which upgrades it."},
		{database.ErrTooNew, "%s is from a newer version of X-Moto than this Berm knows."},
	}
}
