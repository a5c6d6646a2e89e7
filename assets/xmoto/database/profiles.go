package database

import (
	"context"
	"time"

	"berm/assets/xmoto/lists"
)

// Contents is all that is read of a database.
type Contents struct {
	Profiles []*Profile // the oldest first
	Lists    lists.Copy
}

// Profile is one of X-Moto's players. Levels are known by their ids alone.
type Profile struct {
	Name string // any text, and letter case counts
	// Finishes has the best few times on each level in hundredths of a second, the quickest first.
	Finishes map[string][]Finish
	// Stats is by installation, since a profile may have been synchronised between several, and then by level.
	Stats                 map[string]map[string]Stats
	Favourites, Blacklist []string
	Language              string             // empty for the system's
	Keys                  map[string]Binding // by X-Moto's names, such as KeyDrive1
	LastPlayed            time.Time          // zero if never
}

// Finish is a time on a level.
type Finish struct {
	Ticks int
	When  time.Time // zero if not known
}

// Stats is how much a level has been ridden.
type Stats struct {
	Tries, Crashes, Finishes, Restarts, Ticks int
	Last                                      time.Time // zero if not known
}

// Read reads a whole database, or nothing: one that is damaged anywhere gives only an error.
func Read(ctx context.Context, path string) (*Contents, error) {
	var c Contents
	err := read(ctx, path, func(r *reader) {
		var verdict string
		r.each("pragma quick_check(1)", []any{&verdict}, func() {})
		if r.err == nil && verdict != "ok" {
			r.err = ErrDamaged
		}
		c.Profiles, c.Lists = r.profiles(), r.lists()
	})
	if err != nil {
		return nil, err
	}
	return &c, nil
}

// profilesByName has the profiles being read. Other tables may have rows of players who were deleted.
type profilesByName map[string]*Profile

func (r *reader) profiles() []*Profile {
	var all []*Profile
	var name string
	byName := profilesByName{}
	r.each(selecting(text("id_profile"))+"from stats_profiles group by 1 order by min(rowid)", []any{&name}, func() {
		if name != "" {
			byName[name] = &Profile{
				Name: name, Finishes: map[string][]Finish{}, Stats: map[string]map[string]Stats{}, Keys: map[string]Binding{},
			}
			all = append(all, byName[name])
		}
	})
	var id string
	r.eachOf(byName, text("id_level")+" from levels_favorite", []any{&id}, func(p *Profile) { p.Favourites = append(p.Favourites, id) })
	r.eachOf(byName, text("id_level")+" from levels_blacklist", []any{&id}, func(p *Profile) { p.Blacklist = append(p.Blacklist, id) })
	r.finishes(byName)
	r.stats(byName)
	r.options(byName)
	return all
}

// eachOf is like each for a table of profiles' rows. The query is what follows "select".
func (r *reader) eachOf(profiles profilesByName, query string, into []any, do func(*Profile)) {
	var name string
	r.each(selecting(text("id_profile"), query), append([]any{&name}, into...), func() {
		if p := profiles[name]; p != nil {
			do(p)
		}
	})
}

func (r *reader) finishes(profiles profilesByName) {
	var id, when string
	var ticks int
	query := columns(text("id_level"), number("finishTime")+" as ticks", text("timeStamp")) + " from profile_completedLevels order by ticks"
	r.eachOf(profiles, query, []any{&id, &ticks, &when}, func(p *Profile) {
		if id != "" && ticks > 0 {
			p.Finishes[id] = append(p.Finishes[id], Finish{ticks, parseDate(when)})
		}
	})
}

func (r *reader) stats(profiles profilesByName) {
	var installation, id, last string
	var s Stats
	sum := func(column string) string { return "sum(max(" + number(column) + ", 0))" }
	query := columns(text("sitekey"), text("id_level"), sum("nbPlayed"), sum("nbDied"), sum("nbCompleted"), sum("nbRestarted"),
		sum("playedTime"), "max("+text("last_play_date")+")") + " from stats_profiles_levels group by 1, 2, 3"
	r.eachOf(profiles, query, []any{&installation, &id, &s.Tries, &s.Crashes, &s.Finishes, &s.Restarts, &s.Ticks, &last}, func(p *Profile) {
		s.Last = parseDate(last)
		if p.Stats[installation] == nil {
			p.Stats[installation] = map[string]Stats{}
		}
		p.Stats[installation][id] = s
		if s.Last.After(p.LastPlayed) {
			p.LastPlayed = s.Last
		}
	})
}

// options asks for the language and the keys by name, since the same table has passwords.
func (r *reader) options(profiles profilesByName) {
	var key, value string
	keys := map[*Profile]map[string]string{}
	query := columns(text("key"), text("value")) + " from profiles_configs where key = 'Language' or key glob 'Key*'"
	r.eachOf(profiles, query, []any{&key, &value}, func(p *Profile) {
		if key == "Language" {
			p.Language = value
			return
		}
		if keys[p] == nil {
			keys[p] = map[string]string{}
		}
		keys[p][key] = value
	})
	for p, values := range keys {
		// An upgrade converts only the profile in use. Help is always on F1, so its code tells.
		sdl1 := r.version < firstWithSDL2 || values["KeyHelp"] == "K:282:0"
		for key, value := range values {
			if binding, ok := parseBinding(value, sdl1); ok {
				p.Keys[key] = binding
			}
		}
	}
}

// parseDate returns the zero time for what is no date.
func parseDate(date string) time.Time {
	when, _ := time.ParseInLocation(time.DateTime, date, time.Local)
	return when
}
