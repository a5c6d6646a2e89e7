package console_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"berm/config"
	"berm/netcode/identity"
	"berm/netcode/protocol/command"
	"berm/netcode/server"
	"berm/netcode/server/console"
)

// Seats is a typed result: consoles show its text, and HTTP sends its fields.
type Seats struct {
	Free int `json:"free"`
}

func (s Seats) Text() string { return fmt.Sprintf("There is room for %d more", s.Free) }

// A command is registered once, from any package. X-Moto's console, Berm's, the
// terminal and HTTP can then all give it, and help lists it.
func Example_customCommand() {
	folder, err := os.MkdirTemp("", "berm")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	game, err := server.New(server.Options{Settings: config.Server{}.Defaults(), Key: identity.New()})
	if err != nil {
		log.Fatal(err)
	}
	defer game.Close()
	admin, err := console.Attach(game, console.Options{Folder: folder, Settings: config.DefaultAdmin()})
	if err != nil {
		log.Fatal(err)
	}

	err = game.Commands().Register(command.Command{
		Number: command.FirstCustom, Name: "room", Role: command.Admin, Help: "count the free places",
		Run: func(context.Context, command.Call) (command.Result, error) {
			return Seats{Free: game.Settings().MaxClients - len(game.Clients())}, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}

	ctx := context.Background()
	fmt.Println(admin.Answer(ctx, "room"))
	fmt.Println(admin.Answer(ctx, "room please"))
	fmt.Println(command.Answer(game.Commands().Call(ctx, command.Player, command.FirstCustom, "")))
	// Output:
	// There is room for 256 more
	// usage: room
	// You must login first
}
