package request

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/gl"
)

func TestURL(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"a b.html", "odd#1.html", "example.org"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	inFolder := func(name string) (string, error) { return filepath.Join(folder, name), nil }
	file := "file://" + filepath.ToSlash(folder)
	for text, want := range map[string]string{
		" HTTP://x/y ": "HTTP://x/y", "about:blank": "about:blank", "LocalHost:3000/a": "http://LocalHost:3000/a", "[::1]:80": "http://[::1]:80",
		"example.com/a.html": "https://example.com/a.html", "a b.html?x#y": file + "/a%20b.html?x#y", "odd#1.html": file + "/odd%231.html",
		"example.org": file + "/example.org", "absent.html": "", "": "", "?x": "", "javascript:1": "",
	} {
		if got, err := URL(text, inFolder); got != want || (err != nil) != (want == "") {
			t.Errorf("%q is %q, %v; want %q", text, got, err, want)
		}
	}
	refusal := errors.New("no files")
	noFiles := func(string) (string, error) { return "", refusal }
	if _, err := URL("a b.html", noFiles); !errors.Is(err, refusal) {
		t.Errorf("a refused file gave %v", err)
	}
	if got, _ := URL("example.org", noFiles); got != "https://example.org" {
		t.Errorf("a host gave %q", got)
	}
}

func TestScenes(t *testing.T) {
	cube := gl.Scene{Status: gl.Ready, Objects: []gl.Object{{Name: "cube", Path: "cube"}}}
	for _, c := range []struct {
		scenes     []gl.Scene
		name, want string
	}{
		{nil, "", "no WebGL canvas"},
		{[]gl.Scene{{Ref: "e1", Status: gl.Ready, Unread: "raw pixels"}}, "ball", `cannot tell whether "ball" is on canvas e1`},
		{[]gl.Scene{{Status: gl.Ready}}, "", "<nil>"},
		{[]gl.Scene{{Status: gl.ContextLost}, cube}, "cube", "<nil>"},
		{[]gl.Scene{{Status: gl.ContextLost}, cube}, "ball", gl.ErrContextLost.Error()},
		{[]gl.Scene{{Status: gl.UnknownEngine}}, "ball", "no canvas has a scene"},
		{[]gl.Scene{{Status: gl.Ready, Unread: "attached late"}}, "", "no canvas has a scene"},
		{[]gl.Scene{{Status: gl.Ready, Unread: "attached late"}}, "ball", "cannot tell"},
		{[]gl.Scene{cube}, "ball", `no object matches "ball"`},
	} {
		if _, err := Scenes(c.scenes, c.name, 0); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%v for %q: got %v, want %s", c.scenes, c.name, err, c.want)
		}
	}
}
