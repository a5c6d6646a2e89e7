// Package lists is what X-Moto's site says of levels: where to get them, their
// ratings and packs, and the world records. X-Moto's package and database hold copies.
package lists

import (
	"cmp"
	"crypto/md5"
	"encoding/hex"
	"slices"
)

// Level is a row of the list of levels. All its text is a stranger's.
type Level struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	URL  string `json:"url"`
	Sum  string `json:"sum"` // see [Sum]
	// Quality and Difficulty are the players' ratings, from 1 to 5, or 0 for none.
	Quality    float64 `json:"quality"`
	Difficulty float64 `json:"difficulty"`
	Created    Date    `json:"created"`
	Pack       string  `json:"pack,omitempty"`
	PackOrder  string  `json:"pack_order,omitempty"` // sorts, as text, within Pack
	Poor       bool    `json:"poor,omitempty"`       // X-Moto hides it from most lists
	AdultsOnly bool    `json:"adults_only,omitempty"`
	New        bool    `json:"new,omitempty"` // it came with the latest download
}

// Record is the world record on a level. The zero Record is none.
type Record struct {
	Level  string `json:"level"`
	Player string `json:"player"`
	Ticks  int    `json:"hundredths"`
	Date   Date   `json:"date"`
	Replay string `json:"replay"` // a URL
}

// Date is a time as X-Moto writes it, in the layout of [time.DateTime] and with no zone. Dates sort as text, and may be all zeros.
type Date string

// Copy is the two lists as one source has them. Either may be empty.
type Copy struct {
	Levels  []Level  `json:"levels"`
	Records []Record `json:"records"`
	// Fetched is when they came from the site, if that is known.
	Fetched Date `json:"fetched,omitempty"`
}

// date returns the latest time at which the copy is known to have been up to date.
func (c Copy) date() Date {
	latest := c.Fetched
	for _, listed := range c.Levels {
		latest = max(latest, listed.Created)
	}
	for _, record := range c.Records {
		latest = max(latest, record.Date)
	}
	return latest
}

// Lists is several copies made into one, by levels' ids. It never changes, and the zero value is empty.
type Lists struct {
	Levels  map[string]Level
	Records map[string]Record

	files map[file]bool // that any copy lists
}

type file struct{ id, sum string }

// Merge takes each level's row and record from the newest copy that has one. Of copies that are equally new, the last wins.
func Merge(copies ...Copy) Lists {
	copies = slices.Clone(copies)
	for i := range copies {
		copies[i].Fetched = copies[i].date()
	}
	slices.SortStableFunc(copies, func(a, b Copy) int { return cmp.Compare(a.Fetched, b.Fetched) })
	merged := Lists{Levels: map[string]Level{}, Records: map[string]Record{}, files: map[file]bool{}}
	for _, from := range copies {
		for _, listed := range from.Levels {
			merged.Levels[listed.ID], merged.files[file{listed.ID, listed.Sum}] = listed, true
		}
		for _, record := range from.Records {
			merged.Records[record.Level] = record
		}
	}
	return merged
}

// HasFile reports whether a level's file with this sum is listed, or was in an older copy.
func (l Lists) HasFile(id, sum string) bool { return l.files[file{id, sum}] }

// Sum returns what the lists know a file by: its MD5, in lower-case hexadecimal.
func Sum(data []byte) string {
	sum := md5.Sum(data)
	return hex.EncodeToString(sum[:])
}
