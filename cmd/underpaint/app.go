package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/base/textfile"
)

// errDidNotHold exits with 1 and adds no error line: the printed result already says why.
var errDidNotHold = errors.New("the result did not hold")

// An app is one run of the command line. Commands reach the outside through it, never through
// os.Stdout or package variables, so that one process can serve many runs.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	dir            string // where relative paths start; "" for the working directory
	json           bool   // --json

	// resident is set when this is the resident process, running a client's command line.
	resident *residentCall

	line     []string // the arguments, as given
	command  *cobra.Command
	watching watchFlags

	started bool // the arguments were accepted
	printed bool // a result is on stdout
}

// run carries out a command line and returns its exit code.
func (a *app) run(ctx context.Context, args []string) int {
	root := rootCommand(a)
	a.line = args
	a.intercept(root)
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	cmd, err := root.ExecuteContextC(ctx)
	if code, ok := errors.AsType[forwardedExit](err); ok {
		return int(code)
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errDidNotHold):
		return 1
	case errors.Is(context.Cause(ctx), fault.ErrEnvironment):
		err = context.Cause(ctx)
	case ctx.Err() != nil:
		err = interruption(err)
	case !a.started && !errors.Is(err, fault.ErrEnvironment):
		a.json = a.json || slices.Contains(args, "--json") // parsing may have stopped before it
		err = usageError(cmd, err)
	}
	a.fail(err)
	return fault.ExitCode(err)
}

// intercept steps in between the parsing of a command line and its work. That lets run tell cobra's
// usage errors from the errors of a command, and lets a page command go to the resident browser.
func (a *app) intercept(cmd *cobra.Command) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.started, a.command = true, cmd
			if forwarded, err := a.forwardPageCommand(cmd); forwarded || err != nil {
				return err
			}
			return run(cmd, args)
		}
	}
	for _, child := range cmd.Commands() {
		a.intercept(child)
	}
}

// interruption drops the class of err, since whatever broke, the user asked for it.
func interruption(err error) error {
	message := strings.ReplaceAll(err.Error(), context.Canceled.Error(), "interrupted")
	if !strings.Contains(message, "interrupted") {
		message = "interrupted: " + message
	}
	return errors.New(message)
}

func usageError(cmd *cobra.Command, err error) error {
	message, suggestions, found := strings.Cut(err.Error(), "Did you mean this?")
	if found {
		return fault.Input("%s; did you mean %s?", strings.TrimSpace(message), strings.Join(strings.Fields(suggestions), " or "))
	}
	return fault.Input("%w (see %s --help)", err, cmd.CommandPath())
}

func (a *app) fail(err error) {
	const longestMessage = 2000
	message := safetext.Cut(safetext.Line(err.Error()), longestMessage)
	a.logf("underpaint: %s", message)
	if a.json && !a.printed {
		_ = a.result(map[string]any{"error": message, "exit": fault.ExitCode(err)}, "")
	}
}

// result prints a command's result: value with --json, and otherwise text.
func (a *app) result(value any, text string) error {
	var out strings.Builder
	if a.json {
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(value); err != nil {
			return fmt.Errorf("cannot print the result as JSON: %w", err)
		}
	} else if text != "" {
		out.WriteString(strings.TrimRight(text, "\n") + "\n")
	}
	a.printed = true
	if _, err := io.WriteString(a.stdout, out.String()); err != nil {
		return fault.Environment("cannot print the result: %w", err)
	}
	return nil
}

// logf prints one line on stderr, made safe for a terminal.
func (a *app) logf(format string, args ...any) {
	fmt.Fprintln(a.stderr, safetext.Line(fmt.Sprintf(format, args...)))
}

// path resolves a file name that the user gave. It leaves "" and "-" as they are.
func (a *app) path(name string) string {
	switch {
	case a.resident != nil && filepath.IsAbs(name):
		return a.resident.descriptorPath(name)
	case a.dir == "" || name == "" || name == textfile.Stdin || filepath.IsAbs(name):
		return name
	}
	return filepath.Join(a.dir, name)
}

func (a *app) paths(names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, a.path(name))
	}
	return paths
}

// onTerminal reports whether stderr can show a live display.
func (a *app) onTerminal() bool {
	if a.resident != nil {
		return a.resident.Terminal
	}
	file, isFile := a.stderr.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// plural returns a count with its noun, as in "1 region" and "2 regions".
func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
