package typeface

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"golang.org/x/text/language"
)

// Han is a regional way to write the characters that Chinese, Japanese and Korean share.
type Han uint8

// The forms of Han characters.
const (
	Simplified Han = iota
	Traditional
	Japanese
	Korean
)

// HanFor returns the forms of the first language that has any, or else the simplified ones.
func HanFor(languages ...language.Tag) Han {
	for _, tag := range languages {
		switch script, _ := tag.Script(); script.String() {
		case "Hans":
			return Simplified
		case "Hant":
			return Traditional
		case "Jpan":
			return Japanese
		case "Kore":
			return Korean
		}
	}
	return Simplified
}

// Language returns the language for which a font picks these forms.
func (h Han) Language() language.Tag {
	return [...]language.Tag{language.SimplifiedChinese, language.TraditionalChinese, language.Japanese, language.Korean}[h]
}

// families returns the usual sans-serif fonts with these forms on Linux, Windows and macOS, best first.
func (h Han) families() []string {
	switch h {
	case Traditional:
		return []string{
			"Noto Sans CJK TC", "Noto Sans TC", "Source Han Sans TC", "Source Han Sans TW",
			"Microsoft JhengHei", "PingFang TC", "Heiti TC",
		}
	case Japanese:
		return []string{
			"Noto Sans CJK JP", "Noto Sans JP", "Source Han Sans", "Source Han Sans JP", "Meiryo", "Yu Gothic UI", "Yu Gothic",
			"Hiragino Sans", "Hiragino Kaku Gothic ProN", "IPAexGothic", "IPAPGothic", "TakaoPGothic", "VL PGothic", "MS PGothic",
		}
	case Korean:
		return []string{
			"Noto Sans CJK KR", "Noto Sans KR", "Source Han Sans K", "Source Han Sans KR",
			"Malgun Gothic", "Apple SD Gothic Neo", "NanumGothic",
		}
	}
	return []string{
		"Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Source Han Sans CN", "Microsoft YaHei",
		"PingFang SC", "Hiragino Sans GB", "Heiti SC", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Droid Sans Fallback",
	}
}

// Preference says which of the fonts that have a character is best.
type Preference struct {
	Han  Han
	Bold bool
}

// Weight returns the wanted weight on OpenType's scale.
func (p Preference) Weight() float32 {
	if p.Bold {
		return float32(font.WeightBold)
	}
	return float32(font.WeightNormal)
}

// sort puts the best font first.
func (p Preference) sort(entries []*entry) {
	// These have no Han, so Arabic or a symbol does not load a large font.
	families := []string{"Noto Sans Arabic", "Noto Sans Hebrew", "Segoe UI", "Geeza Pro", "Arial Hebrew", "Noto Sans", "DejaVu Sans", "Arial"}
	for _, han := range []Han{p.Han, Simplified, Japanese, Traditional, Korean} {
		families = append(families, han.families()...)
	}
	for i, family := range families {
		families[i] = font.NormalizeFamily(family)
	}
	rank := func(e *entry) int {
		if known := slices.Index(families, e.family); known >= 0 {
			return known
		}
		if strings.Contains(e.family, "sans") && !strings.Contains(e.family, "mono") {
			return len(families)
		}
		return len(families) + 1
	}
	distance := func(e *entry) float64 {
		const slanted, stretched = 1000, 1000 // each counts for more than any weight
		return math.Abs(float64(float32(e.aspect.Weight)-p.Weight())) +
			slanted*float64(e.aspect.Style-font.StyleNormal) + stretched*math.Abs(float64(e.aspect.Stretch-font.StretchNormal))
	}
	slices.SortFunc(entries, func(a, b *entry) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(distance(a), distance(b)), strings.Compare(a.path, b.path), a.member-b.member)
	})
}
