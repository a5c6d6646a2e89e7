package levels

import (
	"cmp"
	"context"
	"path/filepath"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/assets/xmoto/database"
	"berm/assets/xmoto/lists"
	"berm/config"
)

// Sources returns where the settings say that levels are. With an error, they lack
// only what of X-Moto could not be read. The caller closes their Install.
func Sources(settings config.Levels, dirs config.Dirs) (library.Sources, error) {
	install, err := xmoto.Find(settings.XMotoFolder)
	return library.Sources{
		Install: install, Folder: cmp.Or(settings.OwnFolder, dirs.Levels()), Index: dirs.LevelIndex(),
		Lists: func(ctx context.Context) lists.Lists { return readLists(ctx, install) },
	}, err
}

// readLists merges every copy of X-Moto's lists. The others stand in for one that cannot be read now.
func readLists(ctx context.Context, install *xmoto.Install) lists.Lists {
	var inDatabase lists.Copy
	if install.User != "" {
		inDatabase, _ = database.ReadLists(ctx, filepath.Join(install.User, database.Name))
	}
	return lists.Merge(lists.Packaged(&install.Pack), inDatabase)
}
