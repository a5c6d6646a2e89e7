package site

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"berm/assets/xmoto"
	"berm/assets/xmoto/lists"
)

const (
	themeList         = "themes.xml"
	maxThemeFileBytes = 32 << 20
)

// themeFileName matches the pictures and sounds that a theme may name, each in one of its folders.
var themeFileName = regexp.MustCompile(`^Textures(/[\pL\pN_][\pL\pN_ .,'()+&-]{0,100}){2,4}\.(?i:png|jpe?g|ogg|wav)$`)

// obsoleteFile matches the skies that themes still name, but that X-Moto neither ships nor asks for.
var obsoleteFile = regexp.MustCompile(`^Textures/Effects/Sky(1|2|2Drift)\.jpg$`)

// themePlan is what it takes to bring the theme up to date. That is how new levels get new textures.
type themePlan struct {
	changed []byte // the theme itself, to save after its files; nil if it is the one that is here
	files   []job
}

// planTheme looks at the theme that Berm draws with or, if the site lacks that, at its first.
func (c *Client) planTheme(ctx context.Context, install *xmoto.Install) (themePlan, error) {
	var plan themePlan
	_, themes, err := fetchList(ctx, c, themeList, lists.ParseThemes)
	if len(themes) == 0 {
		return plan, err
	}
	listed := themes[max(slices.IndexFunc(themes, func(t lists.Theme) bool { return t.Name == xmoto.DefaultTheme }), 0)]
	data, err := os.ReadFile(c.Folder.path(themeFile))
	if err != nil || lists.Sum(data) != listed.Sum {
		data, err = c.fetchListed(ctx, listed.URL, listed.Sum)
		plan.changed = data
	}
	var theme *xmoto.Theme
	if err == nil {
		theme, err = xmoto.ParseTheme(data)
	}
	if err != nil {
		return themePlan{}, fileError(listed.Name, err)
	}
	packaged, _ := (&xmoto.Install{Pack: install.Pack}).Theme(theme.Name) // an empty one will do
	for _, name := range slices.Sorted(maps.Keys(theme.Sums)) {
		sum := theme.Sums[name]
		// Some of the package's sums are wrong, so its files count as long as the theme says the same of them.
		had := packaged.Sums[name] == sum && hasFile(install, name, "") || hasFile(install, name, sum)
		if !had && !obsoleteFile.MatchString(name) {
			plan.files = append(plan.files, job{name, func(ctx context.Context) error { return c.fetchThemeFile(ctx, name, sum) }})
		}
	}
	return plan, nil
}

// hasFile reports whether an installation has a theme's file with a sum, which is empty if any will do.
func hasFile(install *xmoto.Install, name, sum string) bool {
	data, err := fs.ReadFile(install, name)
	return err == nil && (sum == "" || lists.Sum(data) == sum)
}

func (c *Client) fetchThemeFile(ctx context.Context, name, sum string) error {
	if !themeFileName.MatchString(name) || !filepath.IsLocal(name) { // the second for Windows' names of devices
		return ErrBadName
	}
	data, err := c.plain(ctx, c.at("sprites/"+name), maxThemeFileBytes)
	if err != nil {
		return err
	}
	if sum != "" && lists.Sum(data) != sum {
		return ErrWrongSum
	}
	return save(c.Folder.path(name), data)
}
