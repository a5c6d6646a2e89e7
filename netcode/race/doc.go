// Package race holds the tests that run both ends of a race against each other.
// The parts are its subpackages:
//
//   - referee runs the cups of a server, and steward connects it to one;
//   - racer is a client's side, and predict rides its bikes ahead of the server;
//   - lockstep is what both ends simulate, venue the levels, and score the two rule sets.
package race
