package main

import (
	"context"
	"image"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/pixels"
)

func TestInterruptEndsAWaitForInput(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	silent, writer := io.Pipe()
	defer func() { _ = writer.Close() }()
	go func() {
		_, _ = writer.Write([]byte("x")) // returns once the command is reading
		cancel()
	}()
	var stderr strings.Builder
	a := &app{stdin: cancellable(ctx, silent), stdout: io.Discard, stderr: &stderr}
	if code := a.run(ctx, []string{"diff", "-", "b.png"}); code != 1 || !strings.Contains(stderr.String(), "interrupted") {
		t.Errorf("exit %d: %s", code, &stderr)
	}
}

func TestPathsStartInTheAppsFolder(t *testing.T) {
	var stderr strings.Builder
	a := &app{stdout: io.Discard, stderr: &stderr, dir: t.TempDir()}
	if err := pixels.SavePNG(filepath.Join(a.dir, "a.png"), image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	if code := a.run(t.Context(), []string{"diff", "a.png", "a.png"}); code != 0 {
		t.Errorf("exit %d: %s", code, &stderr)
	}
}

func TestProgress(t *testing.T) {
	for _, live := range []bool{false, true} {
		var stderr strings.Builder
		p := (&app{stderr: &stderr}).progress("painting")
		p.live = live
		for done := range 1001 {
			p.update(done, 1000)
		}
		p.finish()
		p.finish()
		out, lines := stderr.String(), map[bool]int{false: 4, true: 1}[live]
		if strings.Count(out, "\n") != lines || strings.Contains(out, "\r") != live || !strings.Contains(out, "1000/1000") {
			t.Errorf("on a terminal: %v; got %q", live, out)
		}
	}
}

func TestSizeFlag(t *testing.T) {
	for text, want := range map[string]string{
		"800x600": "800x600", "8 X 6": "8x6", "8×6": "8x6",
		"800": "", "0x5": "", "-1x5": "", "1.5x2": "", "16385x1": "", "99999999999999999999x1": "",
	} {
		var size sizeFlag
		if err := size.Set(text); size.String() != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", text, size.String(), err)
		}
	}
}
