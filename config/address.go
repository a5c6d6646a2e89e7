package config

import "strings"

// Address is where to listen: HOST:PORT, or only one of the two.
type Address string

// UnmarshalText lets a file give a port as a number, without quotes.
func (a *Address) UnmarshalText(text []byte) error {
	*a = Address(text)
	return nil
}

// ListenAddress returns where the game's port is opened. A bare port, or one
// after "*:", means every interface.
func (s Server) ListenAddress() string {
	address := strings.TrimPrefix(strings.TrimSpace(string(s.Listen)), "*")
	if address != "" && strings.Trim(address, "0123456789") == "" {
		return ":" + address
	}
	return address
}
