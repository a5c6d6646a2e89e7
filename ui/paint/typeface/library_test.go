package typeface_test

import (
	"encoding/binary"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/text/language"

	"berm/e2e/testkit"
	"berm/ui/paint/typeface"
	"berm/ui/paint/typeface/typefacetest"
)

func library(t *testing.T, files map[string][]byte) *typeface.Library {
	folder := t.TempDir()
	for name, content := range files {
		testkit.Write(t, filepath.Join(folder, name), content)
	}
	return typeface.InFolders(slog.New(slog.DiscardHandler), folder, filepath.Join(folder, "missing"))
}

func find(l *typeface.Library, r rune, wanted typeface.Preference) (family string, bold bool) {
	match := l.Find([]rune{r}, wanted)[0]
	if match.Typeface == nil {
		return "", false
	}
	return match.Source.Metadata().Family, match.Source.Metadata().Weight > text.WeightMedium
}

func TestLanguageAndWeightChooseTheFont(t *testing.T) {
	han := func(family, more string, bold bool) typefacetest.Font {
		return typefacetest.Font{Family: family, Bold: bold, Characters: "直" + more, Looks: 'W'}
	}
	l := library(t, map[string][]byte{
		"a.ttf":      han("Brush Script", "龘", false).Bytes(),
		"MSYH.TTC":   typefacetest.Collection(han("Microsoft JhengHei", "", false), han("Microsoft YaHei", "", false)),
		"msyhbd.ttf": han("Microsoft YaHei", "", true).Bytes(),
		"sub/jp.otf": han("Hiragino Sans", "あ", false).Bytes(),
		"kr.ttf":     han("Malgun Gothic", "한", false).Bytes(),
		"boxes.otf":  han(".LastResort", "ก", false).Bytes(),
		"blank.ttf":  typefacetest.Font{Family: "Noto Sans CJK SC", Characters: "直", Looks: ' '}.Bytes(),
	})
	for _, test := range []struct {
		language, character string
		bold                bool
		want                string
	}{
		{"de", "直", false, "Microsoft YaHei"},
		{"zh-CN", "直", true, "Microsoft YaHei"},
		{"zh-TW", "直", false, "Microsoft JhengHei"},
		{"zh-HK", "直", false, "Microsoft JhengHei"},
		{"ja-JP", "直", false, "Hiragino Sans"},
		{"ko", "直", false, "Malgun Gothic"},
		{"zh", "あ", false, "Hiragino Sans"},
		{"ja", "한", false, "Malgun Gothic"},
		{"zh", "龘", false, "Brush Script"},
		{"en", "ก", false, ""},
	} {
		wanted := typeface.Preference{Han: typeface.HanFor(language.English, language.MustParse(test.language)), Bold: test.bold}
		if family, bold := find(l, []rune(test.character)[0], wanted); family != test.want || bold != test.bold {
			t.Errorf("%+v: found %q, bold %v", test, family, bold)
		}
	}
}

func TestDamagedFilesLeaveTheOtherFonts(t *testing.T) {
	best := typefacetest.Font{Family: "Noto Sans CJK SC", Characters: "直", Looks: 'W'}
	whole, huge := best.Bytes(), best.Bytes()
	binary.BigEndian.PutUint32(huge[12+12:], 0xffff_fff0) // the length of the first table
	l := library(t, map[string][]byte{
		"empty.ttf": nil, "text.ttf": []byte("not a font at all"), "half.ttf": whole[:len(whole)/2], "huge.ttf": huge,
		"members.ttc": []byte("ttcf\x00\x01\x00\x00\xff\xff\xff\xff"), "folder.ttf/readme": nil,
		"good.ttf": typefacetest.Font{Family: "Plain", Characters: "直", Looks: 'W'}.Bytes(),
	})
	if family, _ := find(l, '直', typeface.Preference{}); family != "Plain" {
		t.Errorf("found %q", family)
	}
}

func TestScrambledFontsNeverHideAGoodOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := typefacetest.Font{Family: "Noto Sans CJK SC", Characters: "直", Looks: 'W'}.Bytes()
	good := typefacetest.Font{Family: "Plain", Characters: "直", Looks: 'W'}.Bytes()
	for range 50 {
		scrambled := append([]byte{}, whole...)
		entry := scrambled[12+16*random.IntN(int(whole[5])):]
		table := scrambled[binary.BigEndian.Uint32(entry[8:]):][:binary.BigEndian.Uint32(entry[12:])]
		for range 1 + len(table)/8 {
			table[random.IntN(len(table))] = byte(random.Uint32())
		}
		l := library(t, map[string][]byte{"scrambled.ttf": scrambled, "good.ttf": good})
		if l.Find([]rune("直"), typeface.Preference{})[0].Typeface == nil {
			t.Fatalf("no font was found beside one with a damaged %q", entry[:4])
		}
	}
}

func TestAFontThatIsRemovedMeanwhileIsPassedOver(t *testing.T) {
	path := testkit.TempFile(t, "gone.ttf", typefacetest.Font{Family: "Gone", Characters: "直", Looks: 'W'}.Bytes())
	l := typeface.InFolders(slog.New(slog.DiscardHandler), filepath.Dir(path))
	find(l, 'あ', typeface.Preference{})
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if family, _ := find(l, '直', typeface.Preference{}); family != "" {
		t.Errorf("found %q", family)
	}
}

// BenchmarkFirstSearch reads this machine's own fonts.
func BenchmarkFirstSearch(b *testing.B) {
	for b.Loop() {
		typeface.Installed(slog.New(slog.DiscardHandler)).Find([]rune("直"), typeface.Preference{})
	}
}
