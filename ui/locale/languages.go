package locale

import (
	"cmp"
	"embed"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	system "github.com/jeandeaual/go-locale"
	"golang.org/x/text/language"
)

//go:embed languages/*.po
var shipped embed.FS

// maxFile is the most that is read of a language's file. Berm's own are a tenth of it.
const maxFile = 4 << 20

// EnglishName is what English calls itself.
const EnglishName = "English" // Untranslated: each language is listed in its own words.

// Language is one that Berm can speak.
type Language struct {
	// Code is its file's name without the ending, such as "pt_BR". The settings name it so.
	Code string
	Tag  language.Tag

	folder fs.FS // nil for English
	file   string
}

// Languages returns English, Berm's translations, and those in a player's folder, which take the place of Berm's. It reads no file.
func Languages(folder string) []Language {
	own, _ := fs.Sub(shipped, "languages") // fails only for a malformed name
	all := []Language{{Code: "en", Tag: language.English}}
	for _, source := range []fs.FS{own, os.DirFS(folder)} {
		files, _ := fs.ReadDir(source, ".") // most players have no such folder
		for _, file := range files {
			ending := path.Ext(file.Name())
			code := strings.TrimSuffix(file.Name(), ending)
			tag, err := language.Parse(code)
			if err != nil || !strings.EqualFold(ending, ".po") {
				continue
			}
			all = slices.DeleteFunc(all, func(l Language) bool { return l.Tag == tag })
			all = append(all, Language{code, tag, source, file.Name()})
		}
	}
	slices.SortFunc(all, func(a, b Language) int { return cmp.Compare(a.Tag.String(), b.Tag.String()) })
	return all
}

// Load reads the language's messages. English has none.
func (l Language) Load() (*Catalogue, error) {
	if l.folder == nil {
		return nil, nil
	}
	c, err := l.read(maxFile)
	if err != nil {
		return nil, Errorf("the translation %s cannot be used: %s", l.file, err)
	}
	return c, nil
}

// Name returns what the language calls itself, or else its code. It reads only the file's header.
func (l Language) Name() string {
	const headerSize = 4096
	if l.folder == nil {
		return EnglishName
	}
	if c, err := l.read(headerSize); err == nil {
		return c.Name
	}
	return l.Code
}

// read parses the whole lines among the first bytes of the file.
func (l Language) read(most int) (*Catalogue, error) {
	file, err := l.folder.Open(l.file)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(most)))
	if err != nil {
		return nil, err
	}
	if len(data) == most {
		data = data[:strings.LastIndexByte(string(data), '\n')+1]
	}
	return Parse(l.Tag, data)
}

// System returns the codes of the languages that the user has set for their desktop, the most wanted first.
func System() []string {
	codes, _ := system.GetLocales() // without any, the game is in English
	return codes
}

// Match returns the first wanted language that there is, in the nearest of its regional variants, or else English.
// It never takes another language for a wanted one, such as Russian for Ukrainian.
func Match(all []Language, wanted ...string) Language {
	for _, code := range slices.Concat(wanted, []string{"en"}) {
		code, _, _ = strings.Cut(code, "@") // as in de_DE@euro
		code, _, _ = strings.Cut(code, ".")
		tag, err := language.Parse(code)
		variants := slices.DeleteFunc(slices.Clone(all), func(l Language) bool { return base(l.Tag) != base(tag) })
		if err != nil || len(variants) == 0 {
			continue
		}
		var tags []language.Tag
		for _, variant := range variants {
			tags = append(tags, variant.Tag)
		}
		_, nearest, _ := language.NewMatcher(tags).Match(tag)
		return variants[nearest]
	}
	return Language{Code: "en", Tag: language.English}
}

func base(tag language.Tag) language.Base {
	b, _ := tag.Base()
	return b
}

// Choose sets the language that [Match] finds among [Languages]. After an error the translator has all of it that can be used.
func (t *Translator) Choose(folder string, wanted ...string) error {
	chosen := Match(Languages(folder), wanted...)
	c, err := chosen.Load()
	t.SetCatalogue(c)
	if c != nil && len(c.Rejected) > 0 {
		return Errorf("%s has the wrong placeholders for %q, which stays in English", chosen.file, string(c.Rejected[0]))
	}
	return err
}
