package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"berm/config"
)

// source is where the settings come from: the file, then the environment, then the flags.
type source struct {
	dirs  config.Dirs
	file  string
	given *pflag.FlagSet
}

// bindFlags defines the flags that stand for settings.
func bindFlags(flags *pflag.FlagSet, s *config.Server) {
	flags.StringVar((*string)(&s.Listen), "listen", string(s.Listen),
		"listen on `ADDRESS`, by TCP and UDP; a bare port means every interface")
	flags.StringVar(&s.Name, "name", s.Name, "call the server `NAME`")
	flags.IntVar(&s.MaxClients, "max-clients", s.MaxClients, "let in at most `N` clients")
	flags.StringSliceVar(&s.Race.Levels, "levels", s.Race.Levels,
		"race on the levels `ID,...` in turn (default all that every racer can ride)")
	flags.TextVar(&s.Race.Mode, "mode", s.Race.Mode, "race in `MODE`: cup, time-attack or knockout")
	flags.IntVar(&s.Race.Minutes, "minutes", s.Race.Minutes, "let a round of time attack last `N` minutes")
	flags.BoolVar(&s.Race.OneLife, "one-life", s.Race.OneLife, "let no rider respawn after a crash")
	flags.IntVar(&s.Race.Bots, "bots", s.Race.Bots, "add `N` bots to races on Berm's own levels")
	flags.TextVar(&s.Race.BotStrength, "bot-strength", s.Race.BotStrength, "give the bots `STRENGTH`: matched, easy, medium or hard")
	flags.StringVar((*string)(&s.Admin.Web), "web", string(s.Admin.Web),
		"serve the web page, the commands and metrics on `ADDRESS`; a bare port means loopback")
	flags.BoolVar(&s.Reach.Announce, "announce", s.Reach.Announce, "show the game on the local network")
	flags.BoolVar(&s.Reach.MapPort, "map-port", s.Reach.MapPort, "have the router forward the port, by UPnP, NAT-PMP or PCP")
	flags.StringVar(&s.Internet.Rendezvous, "rendezvous", s.Internet.Rendezvous,
		"print an invite, and meet its guests at the public server `ADDRESS`")
	flags.BoolVar(&s.Reach.Invite, "invite", s.Reach.Invite, "print an invite, and take its guests' reply codes on standard input")
	flags.BoolVar(&s.Reach.Open, "open", s.Reach.Open, "let in players who lack the invite too")
	flags.BoolVar(&s.Public.Enabled, "public", s.Public.Enabled,
		"offer rendezvous and relay to other hosts, and run no game without --open, --invite, --rendezvous or --announce")
}

func newSource(command *cobra.Command) *source {
	s := &source{dirs: config.UserDirs(), given: command.Flags()}
	s.given.StringVar(&s.file, "config", "", "read the settings from `FILE`")
	bindFlags(s.given, new(config.Server{}.Defaults()))
	return s
}

// load reads the settings afresh.
func (s *source) load() (config.Server, error) {
	settings, err := config.ServerFile(s.file, s.dirs).Load()
	if err != nil {
		return settings, err
	}
	settings.Password = cmp.Or(os.Getenv("BERM_PASSWORD"), settings.Password)
	bound := pflag.NewFlagSet("", pflag.ContinueOnError)
	bindFlags(bound, &settings)
	bound.VisitAll(func(setting *pflag.Flag) {
		if given := s.given.Lookup(setting.Name); given.Changed {
			err = cmp.Or(err, copyValue(setting.Value, given.Value))
		}
	})
	settings.Reach = settings.DedicatedReach()
	return settings, cmp.Or(err, settings.Validate())
}

func copyValue(to, from pflag.Value) error {
	if list, ok := from.(pflag.SliceValue); ok {
		return to.(pflag.SliceValue).Replace(list.GetSlice())
	}
	return to.Set(from.String())
}
