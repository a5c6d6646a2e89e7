package levels

import (
	"cmp"
	"maps"
	"slices"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/ui/locale"
)

// PackID tells a pack from the others, whatever levels call theirs.
type PackID string

// The packs that every index has.
const (
	CampaignPack PackID = "campaign"
	AllPack      PackID = "all"
)

// Pack is a group of levels, in the order to ride them.
type Pack struct {
	ID     PackID
	Name   string
	Levels []*Level
}

func (x *Index) packs(tr *locale.Translator) []Pack {
	packs := append([]Pack{x.Pick(CampaignPack, tr.T("Campaign"), campaign.Levels())}, x.byOrigin(tr)...)
	packs = append(packs, Pack{AllPack, tr.T("All levels"), x.Levels})
	for _, world := range append(campaign.Worlds(), campaign.Sprints()) {
		packs = append(packs, x.Pick("world "+PackID(world.Pack), tr.Content(locale.LevelContext, world.Pack), world.Levels))
	}
	return append(packs, x.byPackName()...)
}

// Pick makes a pack of those of some ids that are listed.
func (x *Index) Pick(id PackID, name string, levels []string) Pack {
	pack := Pack{ID: id, Name: name}
	for _, wanted := range levels {
		if l := x.byID[wanted]; l != nil {
			pack.Levels = append(pack.Levels, l)
		}
	}
	return pack
}

func (x *Index) byOrigin(tr *locale.Translator) []Pack {
	packs := []Pack{
		library.Packaged:   {ID: "packaged", Name: tr.T("X-Moto's levels")},
		library.Downloaded: {ID: "downloaded", Name: tr.T("Downloaded")},
		library.Own:        {ID: "own", Name: tr.T("My levels")},
		library.Named:      {ID: "named", Name: tr.T("Just opened")},
		library.Fetched:    {ID: "fetched", Name: tr.T("From friends")},
	}
	for _, l := range x.Levels {
		packs[l.Origin].Levels = append(packs[l.Origin].Levels, l)
	}
	return slices.DeleteFunc(packs, func(p Pack) bool { return p.ID == "" || len(p.Levels) == 0 })
}

func (x *Index) byPackName() (packs []Pack) {
	named := map[string][]*Level{}
	for _, l := range x.Levels {
		if l.SortPack != "" && l.Origin != library.Builtin {
			named[l.SortPack] = append(named[l.SortPack], l)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(named)) {
		slices.SortStableFunc(named[key], func(a, b *Level) int { return cmp.Compare(a.PackOrder, b.PackOrder) })
		packs = append(packs, Pack{"pack " + PackID(key), named[key][0].PackName, named[key]})
	}
	return packs
}

// PackOf returns the pack in which a level's neighbours are: the campaign, or else the narrowest that has it.
func (x *Index) PackOf(id string) Pack {
	wanted := x.byID[id]
	if slices.Contains(x.Packs[0].Levels, wanted) {
		return x.Packs[0]
	}
	for _, pack := range slices.Backward(x.Packs) { // the narrowest come last
		if slices.Contains(pack.Levels, wanted) {
			return pack
		}
	}
	return Pack{}
}
