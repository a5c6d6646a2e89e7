package run

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"berm/game/script"
)

const (
	byteOrderMark = "\ufeff"
	digits        = "0123456789"
	// maxSettingBytes is the longest line that is not of holds.
	maxSettingBytes = 4 << 10
)

// Parse reads what [Run.Encode] wrote, or a berm-inputs 1 text. Any data is safe.
func Parse(data []byte) (*Run, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	first, rest, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(string(data), byteOrderMark)), "\n")
	first = strings.TrimSpace(first)
	if first != header && first != inputsHeader {
		return nil, fmt.Errorf("the first line is %.40q, and this Berm reads %q", first, header)
	}
	p := parser{run: &Run{Simulation: 1}} // that of every berm-inputs text
	for line := range strings.Lines(rest) {
		line = strings.TrimSpace(line)
		read := p.readHolds
		if line != "" && 'a' <= line[0] && line[0] <= 'z' {
			read = p.readSetting
		}
		if err := read(line); err != nil {
			return nil, err
		}
	}
	return p.run, nil
}

type parser struct {
	run   *Run
	ticks int
}

func (p *parser) readSetting(line string) error {
	if len(line) > maxSettingBytes {
		return fmt.Errorf("the line %.40q is too long", line)
	}
	name := strings.Fields(line)[0]
	values := line[len(name):] + "\n" // so that scanning fails if more follows
	var err error
	switch name {
	case "level":
		err = p.readLevel(values)
	case "simulation":
		_, err = fmt.Sscanf(values, "%d\n", &p.run.Simulation)
	case "seed":
		_, err = fmt.Sscanf(values, "%d\n", &p.run.Seed)
	case "respawn":
		_, err = fmt.Sscanf(values, "%d\n", &p.run.Respawn)
	case "key":
		err = p.readKey(values)
	case "take":
		err = p.readTake(values)
	default:
		err = errors.New("a run has no such line")
	}
	if err != nil {
		return fmt.Errorf("the line %.40q: %w", line, err)
	}
	return nil
}

func (p *parser) readLevel(values string) error {
	const longestID = 1 << 9 // which fits a line however it is quoted
	var version string
	if _, err := fmt.Sscanf(values, "%q %s\n", &p.run.Level.ID, &version); err != nil {
		return err
	}
	if len(p.run.Level.ID) > longestID {
		return errors.New("the id is too long")
	}
	return p.run.Level.Version.UnmarshalText([]byte(version))
}

func (p *parser) readKey(values string) error {
	var action, name string
	if _, err := fmt.Sscanf(values, "%q %q\n", &action, &name); err != nil {
		return err
	}
	if p.run.KeyNames == nil {
		p.run.KeyNames = script.KeyNames{}
	}
	return p.run.KeyNames.Set(action, name)
}

func (p *parser) readTake(values string) error {
	var take Take
	if _, err := fmt.Sscanf(values, "%d %d\n", &take.Tick, &take.Strawberry); err != nil {
		return err
	}
	switch takes := p.run.Takes; {
	case len(takes) == MaxTakes:
		return ErrTooLarge
	case take.Tick < 0 || len(takes) > 0 && take.Tick < takes[len(takes)-1].Tick:
		return errors.New("it is out of order")
	}
	p.run.Takes = append(p.run.Takes, take)
	return nil
}

func (p *parser) readHolds(line string) error {
	for word := range strings.FieldsSeq(line) {
		h, ok := parseHold(word)
		if !ok {
			return fmt.Errorf("%.40q is not a number of ticks followed by controls, as in 48DL", word)
		}
		if h.Ticks > MaxTicks-p.ticks || len(p.run.Holds) == MaxHolds {
			return ErrTooLarge
		}
		p.run.Holds, p.ticks = append(p.run.Holds, h), p.ticks+h.Ticks
	}
	return nil
}

func parseHold(word string) (h Hold, ok bool) {
	h.Ticks, word = cutNumber(word, 0)
	var drive, brake, left, right int
	for word != "" {
		letter := word[0]
		var number int
		number, word = cutNumber(word[1:], Full)
		switch {
		case number < 1 || number > Full:
			return h, false
		case letter == 'D':
			drive = number
		case letter == 'B':
			brake = number
		case letter == 'L':
			left = number
		case letter == 'R':
			right = number
		case letter == 'T' && number == Full:
			h.Turn = true
		case letter == 'C' && number == Full:
			h.Retry = true
		case letter == 'K' && number <= script.MaxKeyHooks:
			h.Hooks |= 1 << (number - 1)
		default:
			return h, false
		}
	}
	h.Drive, h.Pull = int8(drive-brake), int8(left-right)
	return h, h.Ticks > 0
}

// cutNumber returns the number that text starts with, or else absent, and what follows. One that overflows is 0.
func cutNumber(text string, absent int) (number int, rest string) {
	rest = strings.TrimLeft(text, digits)
	if len(rest) == len(text) {
		return absent, rest
	}
	number, err := strconv.Atoi(text[:len(text)-len(rest)])
	if err != nil {
		return 0, rest
	}
	return number, rest
}
