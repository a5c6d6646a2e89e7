package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"berm/client/app"
	"berm/client/app/crashlog"
	"berm/client/explain"
	"berm/client/window/desktop"
)

// gameError is an error that ended the game, as opposed to a command without a window.
type gameError struct {
	error
	logPlace string // a sentence, or ""
}

func (e gameError) Unwrap() error { return e.error }

// runWithCrashLog plays the game. A folder that can hold no log does not prevent that.
func runWithCrashLog(command *cobra.Command, options app.Options) error {
	log, err := crashlog.Open(options.Dirs.Logs(), options.Password, options.Join)
	if err == nil {
		options.CrashLog, err = log, log.CatchCrashes()
	}
	if err != nil {
		options.Log.Warn("a crash will leave no log", "error", err)
	}
	if log != nil && log.Earlier != nil && log.Earlier.Error == "" && !log.Earlier.Opened {
		// This start may crash the same way, before there is a window to say it in.
		complain(gameError{error: errors.New(explain.EarlierFailure(playerLanguage(command), *log.Earlier))})
	}
	err = app.Run(command.Context(), options)
	if err == nil {
		return nil
	}
	if log == nil || log.Fail(err) != nil {
		return gameError{error: err}
	}
	return gameError{err, explain.LogPlace(playerLanguage(command), log.Path())}
}

// complain prints an error and, if that reaches nobody, has the desktop show it.
func complain(err error) {
	_, unprinted := fmt.Fprintln(os.Stderr, "berm:", err)
	game, fromGame := errors.AsType[gameError](err)
	if unprinted == nil && (!fromGame || !startedByDesktop()) {
		return
	}
	_ = desktop.Alert(strings.TrimSpace(err.Error() + "\n\n" + game.logPlace)) // there is no other way left to say anything
}
