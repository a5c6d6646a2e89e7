package main

import (
	"errors"

	"github.com/spf13/cobra"

	"berm/assets/library"
	"berm/client/app"
	"berm/client/editor"
	"berm/client/editor/draft"
	"berm/game/level/edit"
)

func newEditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "edit [FILE]",
		Short: "Make or change a level",
		Long: "Opens the editor on FILE, which may be a level's id too, or a .lvl file that is yet to be made.\n" +
			"Without FILE it opens unsaved work if there is any, or else a new level.",
		Args: cobra.MaximumNArgs(1),
	}
	var window windowFlags
	window.addTo(command)
	destination := command.Flags().String("save-as", "", "open no window: save the level as `FILE`, and end")
	command.RunE = func(command *cobra.Command, args []string) error {
		name := ""
		if len(args) > 0 {
			name = args[0]
		}
		if command.Flags().Changed("save-as") {
			return saveAs(command, name, *destination)
		}
		return window.run(command, app.Options{Edit: true, Level: name})
	}
	return command
}

// saveAs opens a level, or with no name a new one, and saves it.
func saveAs(command *cobra.Command, name, destination string) error {
	if destination == "" {
		return errors.New("--save-as needs the name of a file")
	}
	sources, err := levelSources(command, func(err error) { command.PrintErrln("berm:", err) })
	if err != nil {
		return err
	}
	defer sources.Install.Close()
	doc := draft.New(string(editor.NewName), "").Doc
	if name != "" {
		doc, err = openToEdit(command, sources, name)
		if err != nil {
			return err
		}
	}
	return draft.Folders{Own: sources.Folder, XMoto: sources.Install.Folders()}.SaveAs(doc, destination)
}

func openToEdit(command *cobra.Command, sources library.Sources, name string) (*edit.Document, error) {
	levels := library.Open(sources)
	defer levels.Close()
	entry, err := levels.Resolve(command.Context(), name)
	if err != nil {
		return nil, err
	}
	doc, _, err := draft.Read(entry.File)
	return doc, err
}
