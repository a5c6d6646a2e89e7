package lists

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"berm/game/xmldoc"
)

// WorldRoom is the id of the room, or table of records, that has the world records.
const WorldRoom = 1

// MaxRating is the best quality and the greatest difficulty.
const MaxRating = 5

// Theme is a row of the list of themes.
type Theme struct{ Name, URL, Sum string }

// Packaged returns the lists of March 2014 that X-Moto's package holds. One that is missing or damaged is empty.
func Packaged(pack fs.FS) Copy {
	var packaged Copy
	if data, err := fs.ReadFile(pack, "default/weblevels.xml"); err == nil {
		packaged.Levels, _ = ParseLevels(data)
	}
	if data, err := fs.ReadFile(pack, "default/webhighscores.xml"); err == nil {
		packaged.Records, _ = ParseRecords(data)
	}
	return packaged
}

// ParseLevels reads the list of levels. As in X-Moto, a row that lacks something is skipped.
func ParseLevels(data []byte) ([]Level, error) {
	return parse(data, "xmoto_levels", "level", func(e *xmldoc.Element) (Level, bool) {
		forChildren := e.Attr("children_compliant")
		return Level{
			ID: e.Attr("level_id"), Name: e.Attr("name"), URL: e.Attr("url"), Sum: strings.ToLower(e.Attr("sum")),
			Quality: ParseRating(e.Attr("web_quality")), Difficulty: ParseRating(e.Attr("web_difficulty")),
			Created: Date(e.Attr("creation_date")), Pack: e.Attr("packname"), PackOrder: e.Attr("packnum"),
			Poor: e.Bool("crappy"), AdultsOnly: forChildren != "" && forChildren != "true",
		}, has(e, "level_id", "name", "url", "sum", "web_difficulty", "web_quality", "creation_date")
	})
}

// ParseRating reads a rating, which may have a decimal comma.
func ParseRating(text string) float64 {
	return min(max(xmldoc.Float(strings.Replace(text, ",", ".", 1)), 0), MaxRating)
}

// ParseRecords reads a room's records.
func ParseRecords(data []byte) ([]Record, error) {
	return parse(data, "xmoto_worldrecords", "worldrecord", func(e *xmldoc.Element) (Record, bool) {
		record := Record{
			Level: e.Attr("level_id"), Player: e.Attr("player"), Ticks: parseTime(e.Attr("time")),
			Date: Date(e.Attr("date")), Replay: e.Attr("replay"),
		}
		return record, record.Ticks > 0 && has(e, "level_id", "player", "date", "replay")
	})
}

// parseTime reads minutes, seconds and hundredths, or returns 0.
func parseTime(text string) int {
	var minutes, seconds, hundredths uint16
	if _, err := fmt.Sscanf(text, "%d:%d:%d", &minutes, &seconds, &hundredths); err != nil {
		return 0
	}
	return (int(minutes)*60+int(seconds))*100 + int(hundredths)
}

// ParseThemes reads the list of themes.
func ParseThemes(data []byte) ([]Theme, error) {
	return parse(data, "xmoto_themes", "theme", func(e *xmldoc.Element) (Theme, bool) {
		return Theme{e.Attr("name"), e.Attr("url"), strings.ToLower(e.Attr("sum"))}, has(e, "name", "url", "sum")
	})
}

func has(e *xmldoc.Element, attributes ...string) bool {
	return !slices.ContainsFunc(attributes, func(name string) bool { return e.Attr(name) == "" })
}

func parse[Row any](data []byte, root, rowName string, read func(*xmldoc.Element) (Row, bool)) ([]Row, error) {
	doc, err := xmldoc.Open(data, root)
	if err != nil {
		return nil, err
	}
	var rows []Row
	for {
		e, err := doc.Next()
		if err != nil {
			return nil, err
		}
		if e == nil {
			return rows, nil
		}
		if row, whole := read(e); whole && e.Name == rowName {
			rows = append(rows, row)
		}
	}
}
