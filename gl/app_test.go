package gl_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// app is a page of fixtures/gl.
type app struct {
	*testing.T
	tab *page.Page
}

func open(t *testing.T, engine string, scripts ...page.Script) app {
	t.Helper()
	tab := testbed.Open(t, "/gl/?engine="+engine, scripts...)
	testbed.Until(t, tab, "window.app")
	return app{t, tab}
}

func eachThree(t *testing.T, test func(app)) {
	for _, engine := range []string{"three", "three-2022"} {
		t.Run(engine, func(t *testing.T) { test(open(t, engine, gl.Scripts()...)) })
	}
}

// run changes the app's scene and has it drawn.
func (a app) run(code string) {
	a.Helper()
	testbed.Eval(a, a.tab, "app.run(async (kit) => { with (kit) {"+code+"} })", nil)
}

// scenario is a subtest that starts from an empty scene.
func (a app) scenario(name, code string, check func(app)) {
	a.Run(name, func(t *testing.T) {
		inner := app{t, a.tab}
		inner.run("reset();" + code)
		check(inner)
	})
}

func (a app) scenes() []gl.Scene {
	a.Helper()
	scenes, err := gl.Read(a.Context(), a.tab)
	testbed.Must(a, err)
	return scenes
}

// expect checks the whole listing: for each object its path, visibility and obstacle.
func (a app) expect(want ...string) {
	a.Helper()
	var got []string
	for _, scene := range a.scenes() {
		for _, o := range scene.Objects {
			line := o.Path + ": " + string(o.Visibility)
			if o.HiddenBy != "" {
				line += " by " + o.HiddenBy
			}
			if o.Through != "" {
				line += " through " + o.Through
			}
			got = append(got, line)
		}
	}
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		a.Errorf("the listing is\n  %s\nwant\n  %s", strings.Join(got, "\n  "), strings.Join(want, "\n  "))
	}
}

func (a app) aim(name string) (gl.Aim, error) {
	target, err := gl.Find(a.Context(), a.tab, name, nil)
	if err != nil {
		return gl.Aim{}, err
	}
	return target.Aim(a.Context())
}

func (a app) point(name string) page.Point {
	a.Helper()
	aim, err := a.aim(name)
	testbed.Must(a, err)
	return aim.Point
}

// pick returns what the app's own picking finds at a point.
func (a app) pick(x, y float64) (name string) {
	a.Helper()
	testbed.Eval(a, a.tab, fmt.Sprintf("app.pick(%g, %g)", x, y), &name)
	return name
}

// hits checks that the app finds each object at the point aimed at.
func (a app) hits(names ...string) {
	a.Helper()
	for _, name := range names {
		if at := a.point(name); a.pick(at.X, at.Y) != name {
			a.Errorf("at %v, the point for %s, the app finds %q", at, name, a.pick(at.X, at.Y))
		}
	}
}

// shows checks the colour on screen at the point aimed at.
func (a app) shows(name, want string) {
	a.Helper()
	at := a.point(name)
	shot, err := a.tab.Screenshot(a.Context())
	testbed.Must(a, err)
	picture, err := shot.Image()
	testbed.Must(a, err)
	c := picture.RGBAAt(int(at.X), int(at.Y))
	if got := fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B); got != want {
		a.Errorf("the screen is %s at %v, the point for %s; want %s", got, at, name, want)
	}
}

// survivesClutter checks every listed point against the app's picking, and that each object
// with a 3x3 patch on the GPU's picture has one.
func (a app) survivesClutter(seed int) {
	a.Helper()
	a.run(fmt.Sprintf("await clutter(%d)", seed))
	listed := map[string]bool{}
	for _, o := range a.scenes()[0].Objects {
		if !o.Visibility.Clickable() || o.Name == "hoops" {
			continue
		}
		listed[o.Name] = true
		if got := a.pick(o.X, o.Y); got != o.Name {
			a.Errorf("seed %d: at the point for %s the app finds %q", seed, o.Name, got)
		}
	}
	var targets []struct{ Name string }
	testbed.Eval(a, a.tab, "app.targets()", &targets)
	if len(targets) < 20 {
		a.Fatalf("seed %d shows only %d objects", seed, len(targets))
	}
	for _, target := range targets {
		if !listed[target.Name] {
			a.Errorf("seed %d: %s shows, but has no click point", seed, target.Name)
		}
	}
}
