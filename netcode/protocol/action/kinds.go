package action

// Kind implements [Action].
func (*ClientInfos) Kind() Kind { return KindClientInfos }

// Kind implements [Action].
func (*UDPBindQuery) Kind() Kind { return KindUDPBindQuery }

// Kind implements [Action].
func (*UDPBind) Kind() Kind { return KindUDPBind }

// Kind implements [Action].
func (*UDPBindValidation) Kind() Kind { return KindUDPBindValidation }

// Kind implements [Action].
func (*ServerError) Kind() Kind { return KindServerError }

// Kind implements [Action].
func (*ChangeName) Kind() Kind { return KindChangeName }

// Kind implements [Action].
func (*ChangeClients) Kind() Kind { return KindChangeClients }

// Kind implements [Action].
func (*Message) Kind() Kind { return KindMessage }

// Kind implements [Action].
func (*Chat) Kind() Kind { return KindChat }

// Kind implements [Action].
func (*PlayingLevel) Kind() Kind { return KindPlayingLevel }

// Kind implements [Action].
func (*Frame) Kind() Kind { return KindFrame }

// Kind implements [Action].
func (*ClientMode) Kind() Kind { return KindClientMode }

// Kind implements [Action].
func (*PlayerControl) Kind() Kind { return KindPlayerControl }

// Kind implements [Action].
func (*PrepareToPlay) Kind() Kind { return KindPrepareToPlay }

// Kind implements [Action].
func (*PrepareToGo) Kind() Kind { return KindPrepareToGo }

// Kind implements [Action].
func (*KillAlert) Kind() Kind { return KindKillAlert }

// Kind implements [Action].
func (*GameEvents) Kind() Kind { return KindGameEvents }

// Kind implements [Action].
func (*Points) Kind() Kind { return KindPoints }

// Kind implements [Action].
func (*ClientsNumberQuery) Kind() Kind { return KindClientsNumberQuery }

// Kind implements [Action].
func (*ClientsNumber) Kind() Kind { return KindClientsNumber }

// Kind implements [Action].
func (*ConsoleLine) Kind() Kind { return KindConsoleLine }

// Kind implements [Action].
func (*ConsoleAnswer) Kind() Kind { return KindConsoleAnswer }

// Kind implements [Action].
func (*Ping) Kind() Kind { return KindPing }

// Kind implements [Action].
func (*Upgrade) Kind() Kind { return KindUpgrade }

// Kind implements [Action].
func (*Hello) Kind() Kind { return KindHello }

// Kind implements [Action].
func (*Challenge) Kind() Kind { return KindChallenge }

// Kind implements [Action].
func (*Proof) Kind() Kind { return KindProof }

// Kind implements [Action].
func (*Welcome) Kind() Kind { return KindWelcome }

// Kind implements [Action].
func (*Seats) Kind() Kind { return KindSeats }

// Kind implements [Action].
func (*Outcome) Kind() Kind { return KindOutcome }

// Kind implements [Action].
func (*Pings) Kind() Kind { return KindPings }

// Kind implements [Action].
func (*Commands) Kind() Kind { return KindCommands }

// Kind implements [Action].
func (*LevelRequest) Kind() Kind { return KindLevelRequest }

// Kind implements [Action].
func (*LevelChunk) Kind() Kind { return KindLevelChunk }

// Kind implements [Action].
func (*Notice) Kind() Kind { return KindNotice }

// Kind implements [Action].
func (*Host) Kind() Kind { return KindHost }

// Kind implements [Action].
func (*Goodbye) Kind() Kind { return KindGoodbye }

// Kind implements [Action].
func (*Call) Kind() Kind { return KindCall }
