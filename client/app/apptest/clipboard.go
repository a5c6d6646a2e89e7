package apptest

import "sync"

// Clipboard stands in for that of the machine that runs the test.
type Clipboard struct {
	mu   sync.Mutex
	text string
}

// Read implements [widget.Clipboard].
func (c *Clipboard) Read() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.text
}

// Write implements [widget.Clipboard].
func (c *Clipboard) Write(text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.text = text
}
