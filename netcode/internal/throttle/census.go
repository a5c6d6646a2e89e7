package throttle

import "net/netip"

// Census counts connections, or the like, by their [Origin]. It leaves out this
// machine's own, among which are those of a tunnel or proxy.
type Census map[netip.Addr]int

// Of returns the count of an address's origin.
func (c Census) Of(addr netip.Addr) int { return c[Origin(addr)] }

// Add changes the count of an address's origin by n.
func (c Census) Add(addr netip.Addr, n int) {
	if origin := Origin(addr); addr.IsValid() && !addr.IsLoopback() {
		c[origin] += n
		if c[origin] == 0 {
			delete(c, origin)
		}
	}
}
