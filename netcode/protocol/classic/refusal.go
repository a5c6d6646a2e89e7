package classic

import (
	"strings"
	"time"

	"berm/netcode/protocol/action"
)

// refusals gives the reason for each start of a refusal's text. Of two that start alike, the longer comes first.
var refusals = [...]struct {
	prefix string
	reason action.Reason
}{
	{action.TextServerOlder, action.ReasonServerOlder},
	{action.TextServerNewer, action.ReasonServerNewer},
	{action.TextVersion, action.ReasonVersion},
	{action.TextFull, action.ReasonFull},
	{action.TextCrowded, action.ReasonCrowded},
	{action.TextBanned, action.ReasonBanned},
	{action.TextPassword, action.ReasonWrongPassword},
	{action.TextThrottled, action.ReasonThrottled},
	{action.TextBermOnly, action.ReasonBermOnly},
	{action.TextShutdown, action.ReasonShutdown},
	{action.TextUninvited, action.ReasonUninvited},
	{action.TextNoGame, action.ReasonNoGame},
}

// parseRefusal finds the reason in the text of a refusal, which is all that this dialect carries.
func parseRefusal(text string) *action.ServerError {
	notice := action.Notice{Text: text}
	for _, known := range refusals {
		if strings.HasPrefix(text, known.prefix) {
			notice.Reason = known.reason
			break
		}
	}
	if date, ok := strings.CutPrefix(text, action.TextBannedUntil); ok {
		if until, err := time.Parse(action.TimeLayout, date); err == nil {
			notice.Values[0] = action.Number(until.Unix())
		}
	}
	return &action.ServerError{Notice: notice}
}
