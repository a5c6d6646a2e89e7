package viewport

import "slices"

// shareMessages takes the script's messages that every viewport has out of their displays, to be shown once.
func (s *SplitScreen) shareMessages() {
	s.messages = s.messages[:0]
	if len(s.panes) < 2 {
		return
	}
	s.messages = append(s.messages, s.panes[0].display.Messages...)
	for i := range s.panes {
		own := s.panes[i].display.Messages
		s.messages = slices.DeleteFunc(s.messages, func(text string) bool { return !slices.Contains(own, text) })
	}
	for i := range s.panes {
		d := &s.panes[i].display
		d.Messages = slices.DeleteFunc(d.Messages, func(text string) bool { return slices.Contains(s.messages, text) })
	}
}
