package level

import (
	"errors"
	"fmt"
)

// Why a level cannot be read.
var (
	ErrTooLarge   = fmt.Errorf("the file is larger than %d MiB", MaxBytes>>20)
	ErrNotRegular = errors.New("it is not a regular file")
	ErrNoID       = errors.New("the level has no id")
	ErrLongID     = fmt.Errorf("the level's id is longer than %d bytes", MaxIDBytes)
)

// NewestFormat is the latest release of X-Moto whose levels Berm knows.
const NewestFormat = "0.6.3"

// TooNewError means that a level asks for a later X-Moto than [NewestFormat].
type TooNewError struct{ Version string }

func (e *TooNewError) Error() string {
	return fmt.Sprintf("the level needs X-Moto %.20q, and Berm knows levels up to %s", e.Version, NewestFormat)
}

// Part is something of which a level may have only so many.
type Part string

// The parts.
const (
	PartVertices    Part = "vertices"
	PartBlocks      Part = "blocks"
	PartEntities    Part = "entities"
	PartBoxes       Part = "zone boxes"
	PartLayers      Part = "layers"
	PartScriptFiles Part = "script files"
)

// LimitError means that a level has too many of a part.
type LimitError struct {
	Part Part
	Max  int
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("the level has more than %d %s", e.Max, e.Part)
}
