//go:build e2e && linux

package window_test

import (
	"fmt"
	"strings"
	"testing"

	"berm/e2e/harness"
)

func (g *game) say(text string) {
	g.t.Helper()
	g.press("ctrl+c").on("chat").paste(text).press("Return")
}

func TestHostAndJoinOnALAN(t *testing.T) {
	t.Parallel()
	lab := harness.NewLab(t, harness.PortRestricted, harness.PortRestricted)
	host := start(t, lab.Host("a1"), "", "--name", "Ann", "--host", "--level", sprint(t, "only_anns"))
	host.on("ride").press("Escape").on("pause").choose("connection").on("connection")
	host.choose("password").on("question").press("Escape").on("connection")
	host.press("Return").on("question").paste("sesame").press("Return").on("connection").press("Escape Escape").on("ride")

	friend := start(t, lab.Host("a2"), "", "--name", "Bob")
	friend.press("Right Return").on("join")
	friend.expect(`msg="games listed" first="Ann's game"`)
	friend.shot("join").press("F2 Return").on("question").shot("password").press("Escape").on("join")
	friend.press("Return").on("question").paste("wrong").press("Return")
	friend.expect(`reason="the password is wrong"`)
	friend.on("question").paste("sesame").press("Return")
	friend.expect(`name=fetching`)
	friend.expect(`msg=riding level=only_anns`)
	friend.expect(`msg="rider seen" name=Ann`)
	host.expect(`msg="rider seen" name=Bob`)

	friend.on("ride").say("/msg ann привет, 你好")
	host.expect(`text="Bob to Ann \(private\): привет, 你好"`)
	host.say("/me waves")
	friend.expect(`text="\* Ann waves"`)
	friend.on("ride").press("Tab").shot("dock").press("Escape").on("pause").choose("connection").on("connection").shot("connection")

	host.on("ride").press("F1").on("console").paste("lspl").press("Tab Return")
	id := host.expect(`msg=console answer=.*?(\d+)\W+Bob`)[1]
	host.shot("console").paste("kick " + id).press("Return Escape").on("ride")
	friend.on("failure").shot("failure").press("Return").on("title")

	host.press("Escape").on("pause").choose("leave-game").on("confirm").press("Return").on("pause")
	host.press("Return").on("confirm").press("Right Return").on("title")
	if log := host.Output() + friend.Output(); strings.Contains(log, "sesame") {
		t.Error("the password is in a log")
	}
}

func TestJoinByTwoCodes(t *testing.T) {
	t.Parallel()
	lab := harness.NewLab(t, harness.PortRestricted, harness.PortRestricted)
	lab.Host("public").BermServer() // for its STUN answers
	settings := fmt.Sprintf("[internet]\nstun = ['%s:4130']\n", lab.Addr("public"))
	host := start(t, lab.Host("a1"), settings, "--name", "Ann")
	host.press("Down Return").on("game").shot("host").choose("internet-play")
	host.expect(`msg="invite ready"`)
	invite := host.choose("invite").copied()

	friend := start(t, lab.Host("b1"), settings, "--name", "Bob")
	friend.press("Right Return").on("join").paste(invite[:len(invite)-9]).press("Return").on("message")
	friend.expect(`cut short`)
	friend.press("Return").on("join").paste(invite).press("Return").on("connecting").press("Escape").on("join")
	friend.press("Return").on("connecting")
	friend.expect(`msg="reply code ready"`)
	reply := friend.shot("reply-code").press("Return").copied()

	host.choose("paste-reply").on("question").paste("nonsense").press("Return").on("question").paste(reply).press("Return").on("game")
	friend.on("game").shot("guest")
	host.expect(`msg=roster name=Bob`)
	host.shot("host-internet")
	friend.say("hello")
	host.expect(`text="Bob: hello"`)
}

func TestChangedKeyAndLostConnection(t *testing.T) {
	t.Parallel()
	machine := harness.Isolated(t)
	g := start(t, machine, "", "--join", "127.0.0.1")
	g.expect(`reason="the connection was refused`)
	server := machine.BermServer()
	g.on("failure").press("Right Return").on("ride")

	server.Kill()
	g.expect(`msg=disconnected`)
	g.shot("lost")
	machine.FreshHome().BermServer()
	g.expect(`reason="the server's key has changed`)
	g.on("failure").shot("changed-key").press("Right Return")
	g.expect(`msg=connected dialect=compact`)
	g.on("ride")
}
