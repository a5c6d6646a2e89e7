package database

import (
	"context"
	"strconv"

	"berm/assets/xmoto/lists"
)

// ReadLists returns the lists as X-Moto last fetched them.
func ReadLists(ctx context.Context, path string) (lists.Copy, error) {
	var found lists.Copy
	if err := read(ctx, path, func(r *reader) { found = r.lists() }); err != nil {
		return lists.Copy{}, err
	}
	return found, nil
}

func (r *reader) lists() lists.Copy {
	var found lists.Copy
	var l lists.Level
	var quality, difficulty string
	r.each(
		selecting(text("id_level"), text("name"), text("fileUrl"), text("checkSum"), text("quality"), text("difficulty"),
			text("creationDate"), text("packname"), text("packnum"), number("crappy")+" <> 0", text("children_compliant")+" = '0'",
			text("id_level")+" in (select "+text("id_level")+" from levels_new)")+"from weblevels",
		[]any{&l.ID, &l.Name, &l.URL, &l.Sum, &quality, &difficulty, &l.Created, &l.Pack, &l.PackOrder, &l.Poor, &l.AdultsOnly, &l.New},
		func() {
			l.Quality, l.Difficulty = lists.ParseRating(quality), lists.ParseRating(difficulty)
			found.Levels = append(found.Levels, l)
		})
	var record lists.Record
	r.each(
		selecting(text("id_level"), text("id_profile"), number("finishTime"), text("date"), text("fileUrl"))+
			"from webhighscores where "+number("finishTime")+" > 0 and "+number("id_room")+" = "+strconv.Itoa(lists.WorldRoom),
		[]any{&record.Level, &record.Player, &record.Ticks, &record.Date, &record.Replay},
		func() { found.Records = append(found.Records, record) })
	return found
}
