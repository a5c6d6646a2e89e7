package session

// maxUnanswered is how many proofs of the password a session sends by itself to a server that does not show that
// it knows the password too. Each lets a false server test one guess, and a lossy line may lose a few answers.
const maxUnanswered = 10

// proofs counts the guesses at the password that a server could have tested.
type proofs struct {
	unanswered int
	known      string // the password that the server has proved; its key cannot change without the player's consent
}

func (p *proofs) send(password string) {
	if password != p.known {
		p.unanswered++
	}
}
