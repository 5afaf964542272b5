package easel_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const soundProfile = `{
  "version": 1,
  "tools": {
    "surface": "#pad",
    "color": { "field": { "selector": "#color" } }
  },
  "brush": { "opacity": 1, "lag": 0, "sizes": [{ "width": 3 }] }
}`

func saveProfile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "app.json")
	testbed.Must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestAMalformedProfileNamesTheFault(t *testing.T) {
	for _, c := range []struct{ from, to, words string }{
		{`"#pad",`, `"#pad"`, "app.json:5:"},
		{`"opacity": 1`, `"opacity": "full"`, "app.json:7:"},
		{`"lag"`, `"lagg"`, "lagg"},
		{`"opacity": 1`, `"opacity": 7`, "brush.opacity"},
		{`"lag": 0`, `"lag": 1`, "brush.lag"},
		{`"width": 3`, `"width": 0`, "brush.sizes[0].width"},
		{`"#color"`, `""`, "tools.color.field"},
		{`"version": 1`, `"version": 99`, "upgrade"},
		{`"version": 1,`, ``, "not a profile"},
	} {
		_, err := easel.LoadProfile(saveProfile(t, strings.Replace(soundProfile, c.from, c.to, 1)))
		if wantError(t, err, c.words); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "app.json") {
			t.Errorf("%v is not bad input that names its file", err)
		}
	}
}

func TestAProfileThatNoLongerFitsNamesTheControl(t *testing.T) {
	profile, err := easel.LoadProfile(saveProfile(t, "\ufeff"+strings.ReplaceAll(soundProfile, "\n", "\r\n")))
	testbed.Must(t, err)
	a := pad(t, "without=color")
	_, err = a.paint(easel.Job{Plan: ticks(8), Profile: profile})
	wantError(t, err, "color.field")
	if events := a.count("events.length"); events != 0 {
		t.Errorf("the page saw %d events", events)
	}
}

func FuzzProfile(f *testing.F) {
	f.Add([]byte(soundProfile))
	f.Fuzz(func(t *testing.T, data []byte) {
		var profile, again easel.Profile
		if profile.UnmarshalJSON(data) != nil {
			return
		}
		saved, err := profile.MarshalJSON()
		testbed.Must(t, err)
		testbed.Must(t, again.UnmarshalJSON(saved))
	})
}
