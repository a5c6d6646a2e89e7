// Package race is what both ends of a race share: the levels that races are held on, and one racer's
// ride, which the server and the racer's machine both step to the same bits. Its tests run the two ends against each other.
package race
