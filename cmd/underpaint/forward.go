package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/server/resident"
)

// The annotations by which a command says how it uses the resident browser.
const (
	// usesResident sends a command that names no page to the resident process.
	usesResident = "resident"
	// onlyIfNamed narrows that to when the user names the session.
	onlyIfNamed = "named"
	// concurrent gives it the session there at once, beside whichever command has the turn.
	concurrent = "concurrent"
)

// sessionVariable names the environment variable that stands in for --session.
const sessionVariable = "UNDERPAINT_SESSION"

// A forwardedExit is the exit code of a command that ran in the resident process, and has said all there is to say.
type forwardedExit int

func (code forwardedExit) Error() string { return fmt.Sprintf("exit code %d", int(code)) }

func annotate(cmd *cobra.Command, annotation string) {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[annotation] = "true"
}

func addSessionFlag(cmd *cobra.Command) {
	cmd.Flags().String("session", "", "the `NAME` of the resident browser (default $"+sessionVariable+`, or "default")`)
}

// flagText returns a flag's value, or "" if the command has no such flag.
func flagText(cmd *cobra.Command, name string) string {
	if flag := cmd.Flags().Lookup(name); flag != nil {
		return flag.Value.String()
	}
	return ""
}

// chosenSession returns the session that a command is for, and whether the user named it.
func chosenSession(cmd *cobra.Command) (session resident.Session, named bool, err error) {
	name := cmp.Or(flagText(cmd, "session"), os.Getenv(sessionVariable))
	session, err = resident.Named(cmp.Or(name, resident.DefaultName))
	return session, name != "", err
}

// forwardPageCommand runs the command line in the resident process, if that is where its page is.
func (a *app) forwardPageCommand(cmd *cobra.Command) (forwarded bool, err error) {
	if a.resident != nil || cmd.Annotations[usesResident] == "" {
		return false, nil
	}
	if flagText(cmd, "url") != "" || flagText(cmd, "urls") != "" || flagText(cmd, "cdp") != "" {
		if flagText(cmd, "session") != "" {
			return false, fault.Input("--session names a resident browser, so --url and --cdp do not apply: give them to underpaint open")
		}
		return false, nil
	}
	session, named, err := chosenSession(cmd)
	if err != nil || !named && cmd.Annotations[onlyIfNamed] != "" {
		return false, err
	}
	if err = a.forward(cmd.Context(), session); !errors.Is(err, resident.ErrNotOpen) {
		return true, err
	}
	switch ending := session.Ending(); {
	case ending != "" && (named || cmd.Name() != "paint"):
		return false, fault.Environment("session %s has closed: %s; start it again with underpaint open URL", session.Name, ending)
	case ending != "":
		a.logf("session %s has closed (%s), so this uses the built-in board", session.Name, ending)
	case named:
		return false, fault.Input("session %s is not open: start it with underpaint open URL --session %[1]s", session.Name)
	}
	return false, nil
}

// forward runs the command line in a session's process, on this one's streams.
func (a *app) forward(ctx context.Context, session resident.Session) error {
	dir, _ := os.Getwd() // a folder that has been removed has no files to name
	command := resident.Command{Session: session.Name, Args: a.line, Dir: cmp.Or(a.dir, dir), PID: os.Getpid(), Terminal: a.onTerminal()}
	if flagText(a.command, "max-turns") != "" {
		command.Env = a.taskVariables()
	}
	code, err := session.Run(ctx, command, resident.Streams{Stdin: a.stdin, Stdout: a.stdout, Stderr: a.stderr})
	if err == nil && code != 0 {
		return forwardedExit(code)
	}
	return err
}
