package freeride

const (
	HoldToRestart = holdToRestart
	ReloadEvery   = reloadEvery
)
