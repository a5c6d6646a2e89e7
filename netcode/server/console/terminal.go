package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"berm/game/plain"
	"berm/netcode/protocol/action"
)

// Terminal prints the answer to each line that is typed, until the input ends.
func Terminal(in io.Reader, out io.Writer, answer func(line string) string) {
	reader := bufio.NewReaderSize(in, 2*action.MaxText)
	for {
		typed, err := reader.ReadSlice('\n')
		line := strings.TrimSpace(strings.TrimPrefix(string(typed), "\ufeff"))
		for errors.Is(err, bufio.ErrBufferFull) { // far too long: its start gets the refusal
			_, err = reader.ReadSlice('\n')
		}
		if line != "" {
			if text := answer(line); text != "" {
				fmt.Fprintln(out, plain.Text(text))
			}
		}
		if err != nil {
			return
		}
	}
}
