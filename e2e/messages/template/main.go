// Template prints the gettext template of the module in the current folder. "make messages" runs it.
package main

import (
	"fmt"
	"os"

	"berm/e2e/messages"
)

func main() {
	inventory, err := messages.Collect(".")
	if err == nil {
		_, err = os.Stdout.Write(inventory.Template())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	for _, fault := range inventory.Faults {
		fmt.Fprintln(os.Stderr, fault)
	}
}
