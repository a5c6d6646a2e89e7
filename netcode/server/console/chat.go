package console

import (
	"context"
	"slices"
	"sync"
	"time"

	"berm/netcode/protocol/action"
)

// ChatHistory is how many public chat lines are kept, in memory only.
const ChatHistory = 200

// ChatLine is a public chat line, or an admin's notice.
type ChatLine struct {
	Number int       `json:"number"` // counts from 1
	Time   time.Time `json:"time"`
	Client action.ID `json:"client"` // action.Server for a notice
	Name   string    `json:"name"`
	Text   string    `json:"text"`
}

type chatLog struct {
	mu    sync.Mutex
	lines []ChatLine
	last  int
	grown chan struct{} // closed by the next line; nil while nobody waits
}

func (c *Console) overhear(from action.ID, name, text string) {
	c.chat.add(ChatLine{Client: from, Name: name, Text: text})
}

func (l *chatLog) add(line ChatLine) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.last++
	line.Number, line.Time = l.last, time.Now().UTC()
	l.lines = append(l.lines[max(0, len(l.lines)+1-ChatHistory):], line)
	if l.grown != nil {
		close(l.grown)
		l.grown = nil
	}
}

// Chat returns the lines after the one with a number, and waits for one until
// ctx ends. A number from before a restart, which is yet to come, gives all.
func (c *Console) Chat(ctx context.Context, after int) []ChatLine {
	lines, grown := c.chat.after(after)
	if len(lines) == 0 {
		select {
		case <-grown:
			lines, _ = c.chat.after(after)
		case <-ctx.Done():
		}
	}
	return lines
}

func (l *chatLog) after(number int) ([]ChatLine, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.grown == nil {
		l.grown = make(chan struct{})
	}
	if number > l.last || number < l.last-len(l.lines) {
		return slices.Clone(l.lines), l.grown
	}
	return slices.Clone(l.lines[len(l.lines)-(l.last-number):]), l.grown
}
