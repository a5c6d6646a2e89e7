package lists

import "testing"

// FuzzParse reads a download as each of the site's lists. The rows that it gives are whole and in range.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`<xmoto_levels><level level_id="a" name="A" url="u" sum="AB" web_difficulty="1,5" web_quality="9"
		creation_date="2014-03-01 10:00:00" packname="p" packnum="1" crappy="false" children_compliant="true"/></xmoto_levels>`))
	f.Add([]byte(`<xmoto_worldrecords><worldrecord level_id="a" player="Ann" time="1:02:03" date="2014-03-01" replay="r"/>
		</xmoto_worldrecords>`))
	f.Add([]byte(`<?xml version="1.0" encoding="iso-8859-1"?><xmoto_themes><theme name="Classic" url="u" sum="ab"/></xmoto_themes>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		rated := func(rating float64) bool { return rating >= 0 && rating <= MaxRating }
		levels, _ := ParseLevels(data)
		for _, l := range levels {
			if l.ID == "" || l.URL == "" || !rated(l.Quality) || !rated(l.Difficulty) {
				t.Errorf("a level is %+v", l)
			}
		}
		records, _ := ParseRecords(data)
		for _, r := range records {
			if r.Level == "" || r.Ticks <= 0 {
				t.Errorf("a record is %+v", r)
			}
		}
		themes, _ := ParseThemes(data)
		for _, theme := range themes {
			if theme.Name == "" || theme.URL == "" {
				t.Errorf("a theme is %+v", theme)
			}
		}
	})
}
