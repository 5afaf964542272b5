//go:build linux

package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/pixels"
)

// underpaintIn prepares a command whose temporary files, and so whose browser's command line, are under temp.
func underpaintIn(t *testing.T, temp string, args ...string) *exec.Cmd {
	t.Helper()
	testbed.NeedBrowser(t)
	cmd := exec.CommandContext(t.Context(), "underpaint", args...)
	cmd.Env = append(os.Environ(), "TMPDIR="+temp, browser.FlagsVariable+"="+testbed.LoopbackOnly)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

// shortTemp is short enough to hold the browser's sockets.
func shortTemp(t *testing.T) string {
	t.Helper()
	temp, err := os.MkdirTemp("", "sig") //nolint:usetesting // t.TempDir is too long
	testbed.Must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(temp) })
	return temp
}

// startUntil starts a command and returns once it has logged a line that holds the text.
func startUntil(t *testing.T, cmd *exec.Cmd, text string) {
	t.Helper()
	log, err := cmd.StderrPipe()
	testbed.Must(t, err)
	testbed.Must(t, cmd.Start())
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), text) {
			return
		}
	}
	t.Fatalf("it ended without logging %q", text)
}

func awaitNoBrowser(t *testing.T, temp string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		count, err := remote.Processes(temp + "/underpaint-profile")
		testbed.Must(t, err)
		if count == 0 {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("%d browser processes outlived us", count)
		}
	}
}

func pictureFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in.png")
	testbed.Must(t, pixels.SavePNG(path, picture.Lighthouse()))
	return path
}

func TestCtrlCSavesThePaintingAndClosesTheBrowser(t *testing.T) {
	temp, output := shortTemp(t), filepath.Join(t.TempDir(), "out.png")
	var stdout bytes.Buffer
	cmd := underpaintIn(t, temp, "paint", pictureFile(t), "--style", "engrave", "--strokes", "3000", "--size", "300x200", "-o", output, "--json")
	cmd.Stdout = &stdout
	startUntil(t, cmd, "%")
	// A terminal signals the whole process group.
	testbed.Must(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))
	_ = cmd.Wait()

	var result struct{ Planned, Verified, Redundant int }
	testbed.Must(t, json.Unmarshal(stdout.Bytes(), &result))
	if cmd.ProcessState.ExitCode() != 1 || result.Verified+result.Redundant >= result.Planned {
		t.Errorf("exit code %d, and %+v", cmd.ProcessState.ExitCode(), result)
	}
	saved, err := pixels.Load(output)
	testbed.Must(t, err)
	if blank := bytes.Count(saved.Pix, saved.Pix[:4]) == len(saved.Pix)/4; saved.Rect.Dx() != 300 || blank != (result.Verified == 0) {
		t.Errorf("saved %v, blank: %v, after %+v", saved.Rect, blank, result)
	}
	awaitNoBrowser(t, temp)
}

func TestNoBrowserOutlivesSIGKILL(t *testing.T) {
	temp := shortTemp(t)
	cmd := underpaintIn(t, temp, "demo", "--paused", "-o", filepath.Join(t.TempDir(), "out.png"))
	startUntil(t, cmd, "live view: http://127.0.0.1:")
	testbed.Must(t, cmd.Process.Kill())
	_ = cmd.Wait()
	awaitNoBrowser(t, temp)

	profiles := func() int {
		found, _ := filepath.Glob(filepath.Join(temp, "underpaint-profile-*"))
		return len(found)
	}
	if profiles() != 1 {
		t.Fatalf("the killed process left %d profiles, want its one", profiles())
	}
	output, err := underpaintIn(t, temp, "doctor").Output()
	if err != nil || strings.Count("\n"+string(output), "\nok ") != 3 || profiles() != 0 {
		t.Errorf("the next launch left %d profiles, and printed %s (%v)", profiles(), output, err)
	}
}
