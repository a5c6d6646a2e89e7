package lists

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRowsThatLackSomethingAreSkipped(t *testing.T) {
	levels, err := ParseLevels([]byte(`<?xml version="1.0" encoding="utf8" ?><xmoto_levels>
		<level level_id="a" name="Hill" url="u" sum="AB" web_difficulty="2,5" web_quality="9" creation_date="d" children_compliant="no"/>
		<level level_id="b" name="" url="u" sum="ab" web_difficulty="1" web_quality="1" creation_date="d"/><other/></xmoto_levels>`))
	want := []Level{{ID: "a", Name: "Hill", URL: "u", Sum: "ab", Difficulty: 2.5, Quality: 5, Created: "d", AdultsOnly: true}}
	if diff := cmp.Diff(want, levels); err != nil || diff != "" {
		t.Error(err, diff)
	}
	records, err := ParseRecords([]byte(`<xmoto_worldrecords roomid="1">
		<worldrecord level_id="a" player="Ann" time="1:08:09" date="d" replay="r"/>
		<worldrecord level_id="b" player="Ann" time="soon" date="d" replay="r"/></xmoto_worldrecords>`))
	if diff := cmp.Diff([]Record{{"a", "Ann", 6809, "d", "r"}}, records); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestTheNewestCopyWinsAndTheOthersFillItsGaps(t *testing.T) {
	older := Copy{
		Levels:  []Level{{ID: "a", Sum: "old"}},
		Records: []Record{{Level: "a", Ticks: 100, Date: "2014"}, {Level: "b", Ticks: 7, Date: "2010"}},
	}
	// The record was struck out, so the one that stands now is slower, and older.
	newer := Copy{Fetched: "2027", Levels: []Level{{ID: "a", Sum: "new"}}, Records: []Record{{Level: "a", Ticks: 120, Date: "2009"}}}
	for _, merged := range []Lists{Merge(older, newer), Merge(newer, older)} {
		if merged.Records["a"].Ticks != 120 || merged.Records["b"].Ticks != 7 || merged.Levels["a"].Sum != "new" {
			t.Errorf("merged into %+v", merged)
		}
		if !merged.HasFile("a", "old") || merged.HasFile("b", "old") {
			t.Errorf("the files are %v", merged.files)
		}
	}
}
