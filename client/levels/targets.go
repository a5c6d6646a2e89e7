package levels

import (
	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/records"
	"berm/game/level"
)

// Targets returns the times to beat on a level in a list. It reads no file. A level that is being ridden has [Prepared.Targets].
func (x *Index) Targets(e *library.Entry) records.Targets {
	var shipped level.Ref
	if e.Origin == library.Builtin {
		shipped = campaign.Ref(e.ID)
	}
	return records.TargetsOf(shipped, e.Maker, x.Record(e))
}
