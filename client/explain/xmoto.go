package explain

import (
	"berm/assets/xmoto"
	"berm/assets/xmoto/database"
	"berm/assets/xmoto/site"
	"berm/ui/locale"
)

// xmotoData explains why X-Moto's database cannot be read, or something was not downloaded from its site.
func xmotoData(tr *locale.Translator, err error) string {
	if e, ok := outermost[*database.Error](err); ok {
		if text := lookUp(e.Err, databaseFaults(tr, e.Path)); text != "" {
			return text
		}
		return inFile(tr, e.Path, 0, e.Err)
	}
	if e, ok := outermost[*xmoto.NoPackError](err); ok {
		return tr.T("%s: there is no %s in this folder.", e.Folder, xmoto.PackName)
	}
	if e, ok := outermost[*site.FileError](err); ok {
		return inFile(tr, e.Name, 0, e.Err)
	}
	if e, ok := outermost[*site.UnreachableError](err); ok {
		return tr.T("The site at %s does not answer. It may be down, or this machine offline.", e.Host)
	}
	if e, ok := outermost[*site.StatusError](err); ok {
		return tr.T("The site did not send the file (HTTP status %d).", e.Code)
	}
	if e, ok := outermost[*site.SaveError](err); ok {
		return tr.T("A download cannot be saved: %s.", detail(tr, e.Err))
	}
	return lookUpOutermost(err, []wording{
		{site.ErrBadName, tr.T("Its name or address cannot be used.")},
		{site.ErrTooLarge, tr.T("It is too large.")},
		{site.ErrDamaged, tr.T("It arrived damaged.")},
		{site.ErrWrongSum, tr.T("It does not have the checksum that the site lists.")},
		{site.ErrOtherLevel, tr.T("It is for another level than the site lists.")},
	})
}

func databaseFaults(tr *locale.Translator, path string) []wording {
	return []wording{
		{database.ErrLocked, tr.T("%s is locked. Close X-Moto and try again. If X-Moto has crashed, start and close it once.", path)},
		{database.ErrDamaged, tr.T("%s is damaged, and nothing was taken from it. Try a copy from a backup.", path)},
		{database.ErrForeign, tr.T("%s is not a database of X-Moto's.", path)},
		{database.ErrTooOld, tr.T("%s is from a version of X-Moto before 0.5.10. Start a newer X-Moto once, which upgrades it.", path)},
		{database.ErrTooNew, tr.T("%s is from a newer version of X-Moto than this Berm knows.", path)},
	}
}
