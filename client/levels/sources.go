package levels

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/assets/xmoto/database"
	"berm/assets/xmoto/lists"
	"berm/assets/xmoto/site"
	"berm/config"
	"berm/config/store"
)

// Sources returns where the settings say that levels are. With an error, they lack
// only what of X-Moto could not be read. The caller closes their Install.
func Sources(settings config.Levels, dirs config.Dirs) (library.Sources, error) {
	install, err := xmoto.Find(settings.XMotoFolder)
	install.User, install.Downloads = cmp.Or(settings.XMotoUserFolder, install.User), dirs.Downloads()
	return library.Sources{
		Install: install, Folder: cmp.Or(settings.OwnFolder, dirs.Levels()), Index: dirs.LevelIndex(),
		Lists: func(ctx context.Context) lists.Lists { return readLists(ctx, install, dirs) },
	}, err
}

// readLists merges every copy of X-Moto's lists. Parsing them takes longer than the rest of a start, so they are cached.
func readLists(ctx context.Context, install *xmoto.Install, dirs config.Dirs) lists.Lists {
	from := append(site.Folder(install.Downloads).ListFiles(), install.PackPath(), install.DatabasePath(), importedListsPath(dirs))
	cache := library.Derived[[]lists.Copy]{Path: filepath.Join(dirs.Data, "level-lists.cache"), Version: 1, From: from}
	return lists.Merge(cache.Get(func() ([]lists.Copy, bool) { return parseLists(ctx, install, dirs) })...)
}

// parseLists returns every copy. The others stand in for one that cannot be read now, and then the result is not complete.
func parseLists(ctx context.Context, install *xmoto.Install, dirs config.Dirs) (copies []lists.Copy, complete bool) {
	var inDatabase lists.Copy
	var err error
	if path := install.DatabasePath(); path != "" {
		inDatabase, err = database.ReadLists(ctx, path)
	}
	levels, records := site.Folder(install.Downloads).Lists()
	var imported importedLists
	_ = store.Read(importedListsPath(dirs), importedListsVersion, &imported) // most installations have none
	copies = []lists.Copy{lists.Packaged(&install.Pack), imported.Copy, inDatabase, levels, records}
	return copies, ctx.Err() == nil && !errors.Is(err, database.ErrLocked) // closing the collection closes the package
}

const importedListsVersion = 1

// importedLists is imported-lists.json.
type importedLists struct {
	Version int `json:"version"`
	lists.Copy
}

func importedListsPath(dirs config.Dirs) string {
	return filepath.Join(dirs.Data, "imported-lists.json")
}

// KeepImportedLists stores the lists of a database that is not in X-Moto's user folder, and so is not read at each start.
func KeepImportedLists(dirs config.Dirs, found lists.Copy) error {
	var file importedLists
	return store.Update(importedListsPath(dirs), importedListsVersion, &file, func() {
		merged := lists.Merge(file.Copy, found)
		file = importedLists{importedListsVersion, lists.Copy{
			Levels: slices.Collect(maps.Values(merged.Levels)), Records: slices.Collect(maps.Values(merged.Records)),
		}}
	})
}

// SiteClient returns a client of the site that the settings name. Whether the player has agreed is for the caller to see to.
func SiteClient(settings config.Levels, dirs config.Dirs) (*site.Client, error) {
	return site.New(settings.Site, "berm-"+config.Version, site.Folder(dirs.Downloads()))
}
