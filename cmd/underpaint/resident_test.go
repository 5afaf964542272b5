//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
	"github.com/underpaint/underpaint/internal/server/resident"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func init() {
	// No script may meet a resident browser of the user's.
	scriptSetups = append(scriptSetups, func(env *testscript.Env) error {
		env.Setenv(resident.FolderVariable, env.WorkDir)
		return nil
	})
}

const counterPage = `<button onclick="out.textContent = 'count ' + ++window.count">Add</button><p id=out></p><script>count = 0</script>`

// A shell runs the program in a folder of its own, which also takes its sockets and profiles.
type shell struct {
	*testing.T
	dir string
}

func newShell(t *testing.T) shell {
	testbed.NeedBrowser(t)
	dir, err := os.MkdirTemp("", "sh") // short, as it holds sockets
	testbed.Must(t, err)
	sh := shell{t, dir}
	testbed.Must(t, os.WriteFile(filepath.Join(dir, "page.html"), []byte(counterPage), 0o600))
	t.Cleanup(func() { testbed.Must(t, errors.Join(sh.command("close --all").Run(), os.RemoveAll(dir))) })
	return sh
}

func (sh shell) command(line string) *exec.Cmd {
	cmd := exec.Command("underpaint", strings.Fields(line)...)
	cmd.Dir, cmd.Stdout = sh.dir, &strings.Builder{}
	cmd.Stderr = cmd.Stdout
	cmd.Env = append(os.Environ(), resident.FolderVariable+"="+sh.dir, "TMPDIR="+sh.dir, sessionVariable+"=",
		browser.FlagsVariable+"="+testbed.LoopbackOnly, "GORACE=atexit_sleep_ms=0")
	return cmd
}

func (sh shell) start(line, stdin string) *exec.Cmd {
	cmd := sh.command(line)
	cmd.Stdin = strings.NewReader(stdin)
	testbed.Must(sh, cmd.Start())
	return cmd
}

func (sh shell) finish(cmd *exec.Cmd, code int, pattern string) string {
	sh.Helper()
	_ = cmd.Wait()
	out := cmd.Stdout.(*strings.Builder).String()
	if cmd.ProcessState.ExitCode() != code || !regexp.MustCompile("(?s)"+pattern).MatchString(out) {
		sh.Fatalf("%v: want exit %d and %s, got %d and\n%s", cmd.Args, code, pattern, cmd.ProcessState.ExitCode(), out)
	}
	return out
}

func (sh shell) run(line string, code int, pattern string) string {
	sh.Helper()
	return sh.finish(sh.start(line, ""), code, pattern)
}

// await polls the default session until its status holds.
func (sh shell) await(what string, holds func(resident.Status) bool) (status resident.Status) {
	sh.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		status = resident.Status{}
		testbed.Must(sh, json.Unmarshal([]byte(sh.run("status --json", 0, "")), &status))
		if holds(status) {
			return status
		}
	}
	sh.Fatalf("waited in vain for %s: %+v", what, status)
	return status
}

func (sh shell) awaitState(state string) resident.Status {
	return sh.await(state, func(s resident.Status) bool { return s.State == state })
}

func (sh shell) wantNoBrowser() {
	sh.Helper()
	if profiles, _ := filepath.Glob(filepath.Join(sh.dir, "underpaint-profile-*")); len(profiles) > 0 {
		sh.Errorf("left behind: %v", profiles)
	}
}

func TestResidentWithNothingOpen(t *testing.T) {
	sh := newShell(t)
	sh.run("status --json", 0, `"state":"closed".*"sessions":\[\]`)
	sh.run("close", 0, "not open")
	sh.run("observe", 2, "underpaint open URL")
	sh.run("paint --text a --session other", 2, "session other is not open")
	sh.run("status --session ../up", 2, "session name")
	sh.run("observe --session a --url page.html", 2, "do not apply")
	sh.run("open", 2, "needs a URL")
	sh.run("open page.html --browser ./absent", 3, "no browser at")
	sh.run("open page.html --browser false", 3, "did not start as a browser")
	sh.run("status", 0, "closed")
	testbed.Must(t, os.Chmod(filepath.Join(sh.dir, "underpaint"), 0o755))
	sh.run("open page.html", 3, "no one else can open")
}

func TestResidentRunsCommandsOnItsPage(t *testing.T) {
	sh := newShell(t)
	sh.run("open page.html?a=1", 0, `open at "file:.*page.html\?a=1"`)
	if info, err := os.Stat(filepath.Join(sh.dir, "underpaint", "default.sock")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the socket: %v, %v", info, err)
	}
	sh.run("observe", 0, `e1 button "Add"`)
	sh.run("observe", 0, "^no change")
	sh.run("click e1", 0, "count 1")
	sh.finish(sh.start("act -", strings.Repeat(" ", 200_000)+`[{"act":"click","ref":"e1"}]`), 0, "count 2")
	sh.finish(sh.start("act - --json", "[{"), 2, `"exit":2`)
	sh.run("click Subtract", 1, "Subtract")
	sh.run("observe --headed", 2, "close that first")
	sh.run("screenshot -o shot.jpg", 0, "saved")
	if _, err := os.Stat(filepath.Join(sh.dir, "shot.jpg")); err != nil {
		t.Error(err)
	}

	waiting := func() *exec.Cmd {
		cmd := sh.start("act -", `[{"act":"wait","text":"never","seconds":60}]`)
		sh.await("the wait", func(s resident.Status) bool { return s.Busy == "act" })
		return cmd
	}
	interrupted := waiting()
	sh.run("observe --timeout 50ms", 3, "still busy with act")
	testbed.Must(t, interrupted.Process.Signal(os.Interrupt))
	sh.finish(interrupted, 1, "interrupted")
	killed := waiting()
	testbed.Must(t, killed.Process.Kill())
	sh.finish(killed, -1, "")
	sh.run("click Add --timeout 20s", 0, "count 3")

	overtaken := waiting()
	sh.run("close", 0, "closed session default")
	sh.wantNoBrowser()
	sh.finish(overtaken, 3, "asked to close")
	sh.run("observe", 2, "no page")
}

func TestResidentEndings(t *testing.T) {
	sh := newShell(t)
	sh.run("open absent.html", 2, "no such file")
	sh.wantNoBrowser()

	opening := sh.start("open page.html", "")
	sh.await("the launch", func(s resident.Status) bool { return s.State != lifecycle.Ended })
	sh.run("close", 0, "closed session")
	_ = opening.Wait()
	sh.wantNoBrowser()
	sh.run("status", 0, "closed")

	sh.run("open page.html", 0, "open")
	testbed.Must(t, syscall.Kill(sh.awaitState(lifecycle.Open).PID, syscall.SIGTERM))
	sh.awaitState(lifecycle.Ended)
	sh.wantNoBrowser()
	sh.run("observe", 3, "told to stop.*underpaint open")

	sh.run("open page.html", 0, "open")
	testbed.Must(t, syscall.Kill(sh.awaitState(lifecycle.Open).PID, syscall.SIGKILL))
	sh.awaitState(lifecycle.Ended)
	sh.run("observe", 3, "was killed")

	sh.run("open page.html --idle 1s", 0, "open")
	sh.awaitState(lifecycle.Ended)
	sh.run("observe", 3, "idle for 1s")
}

func TestSessionsAreApartAndCapped(t *testing.T) {
	sh := newShell(t)
	rivals := []*exec.Cmd{sh.start("open page.html --session a", ""), sh.start("open page.html --session a", "")}
	for _, rival := range rivals {
		sh.finish(rival, 0, "session a: open")
	}
	if profiles, _ := filepath.Glob(filepath.Join(sh.dir, "underpaint-profile-*")); len(profiles) != 1 {
		t.Errorf("two opens at once started %d browsers", len(profiles))
	}
	sh.run("open page.html --session b", 0, "session b")
	sh.run("click Add --session b", 0, "count 1")
	sh.run("click Add --session a", 0, "count 1")
	sh.run("open page.html --session c --max-browsers 2", 0, "closed session b")
	sh.run("observe --session b", 3, "limit on open browsers")
	sh.run("status", 0, "^session a: open[^\n]*\nsession c: open[^\n]*\n$")
	sh.run("close --all --json", 0, `"closed":\["a","c"\]`)
	sh.wantNoBrowser()
}

func TestMCPKeepsStdoutForTheProtocolAndClosesOnASignal(t *testing.T) {
	sh := newShell(t)
	cmd := sh.command("mcp --json --url page.html")
	cmd.Stdout = nil
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	testbed.Must(t, errors.Join(inErr, outErr, cmd.Start()))
	replies := json.NewDecoder(out)
	for _, exchange := range [][2]string{
		{`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`, "underpaint"},
		{`{"jsonrpc":"2.0","method":"notifications/initialized"}` + "\nrubbish", "-32700"},
		{`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"click","arguments":{"name":"Add"}}}`, "count 1"},
	} {
		var reply json.RawMessage
		_, err := io.WriteString(in, exchange[0]+"\n")
		if err = errors.Join(err, replies.Decode(&reply)); err != nil || !strings.Contains(string(reply), exchange[1]) {
			t.Errorf("want %s, got %s, %v", exchange[1], reply, err)
		}
	}
	testbed.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	if err := replies.Decode(new(any)); !errors.Is(err, io.EOF) {
		t.Errorf("more on stdout: %v", err)
	}
	testbed.Must(t, cmd.Wait())
	sh.wantNoBrowser()
}
