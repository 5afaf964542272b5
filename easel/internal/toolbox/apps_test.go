package toolbox

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/builtin/board"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

// stroke draws across the region's far corners, which must be free too.
func (a app) stroke(box *Box, before ...executor.Action) {
	a.Helper()
	r := box.Region
	path := []page.Point{{X: r.X + 1, Y: r.Y + 1}, {X: r.X + r.Width/2, Y: r.Y + r.Height/3}, {X: r.X + r.Width - 1, Y: r.Y + r.Height - 1}}
	actions := slices.Concat(before, []executor.Action{{Act: "stroke", Ref: box.Surface.Ref, Path: path}})
	report, _ := a.driver.Run(a.Context(), actions, executor.Options{KeepGoing: true, Pace: &executor.Pace{}})
	if last := report.Steps[len(before)]; last.Dispatch != executor.Sent {
		a.Fatalf("the stroke was not sent: %+v", report.Steps)
	}
}

func TestRealApps(t *testing.T) {
	for _, c := range []struct {
		name              string
		anyColor          bool
		swatches, sizes   int
		size, width       float64
		canUndo, canClear bool
		minArea           float64
	}{
		{"excalidraw", true, 5, 3, 2, 1, true, true, 350_000},
		{"fabric", true, 0, 0, 23, 23, false, true, 640 * 560},
		{"konva", false, 48, 8, 18, 18, true, true, 720 * 560},
		{"signature-pad", false, 32, 0, 9, 9, true, true, 680 * 520},
		{"atrament", false, 40, 0, 12.5, 12.5, false, true, 500_000},
		{"svg", false, 32, 6, 22, 22, true, true, 600_000},
		{"webgl", false, 64, 7, 16, 16, false, false, 640 * 560},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := openApp(t, "/apps/"+c.name+".html")
			testbed.Until(t, a.tab, "window.ready")
			found := a.discover(Options{Clear: true})
			saved, err := json.Marshal(found.Description)
			testbed.Must(t, err)
			if found.AnyColor() != c.anyColor || len(found.Colors()) != c.swatches || len(found.Sizes()) != c.sizes ||
				found.CanUndo() != c.canUndo || found.CanClear() != c.canClear || size(found.Region) < c.minArea {
				t.Fatalf("found %v in %v:\n%.1500s", found.Description, found.Region, saved)
			}
			a.expect("drawing().length", 0)

			// The description must work after a reload.
			testbed.Must(t, a.tab.Navigate(t.Context(), testbed.Server(t).URL+"/apps/"+c.name+".html"))
			testbed.Until(t, a.tab, "window.ready")
			var description Description
			testbed.Must(t, json.Unmarshal(saved, &description))
			box, err := Load(t.Context(), a.tab, a.driver, description, Options{})
			testbed.Must(t, err)
			colors := []string{"#12ab34", "#fe0198"}
			if !c.anyColor {
				colors = box.Colors()[20:22]
			}
			for _, color := range colors {
				testbed.Must(t, box.SetColor(t.Context(), color))
				testbed.Must(t, box.SetSize(t.Context(), c.size))
				a.stroke(box)
				a.expect("drawing().at(-1).color", color)
				a.expect("drawing().at(-1).width", c.width)
			}
			a.expect("drawing().length", 2)
			if c.canUndo {
				testbed.Must(t, box.Undo(t.Context()))
				a.expect("drawing().length", 1)
			}
			if c.canClear {
				testbed.Must(t, box.Clear(t.Context()))
				a.expect("drawing().length", 0)
			}
		})
	}
}

func TestBoardChangesGoInARun(t *testing.T) {
	server, err := board.Serve(400, 300)
	testbed.Must(t, err)
	defer server.Close()
	a := openApp(t, server.URL)
	box := a.discover(Options{})
	if box.Region != (page.Rect{Width: 400, Height: 300}) || len(box.Colors()) != 16 {
		t.Fatalf("found %v in %v", box.Description, box.Region)
	}
	if _, ok := box.Actions("#102030", 5); ok {
		t.Error("controls that were never tried are offered for a run")
	}
	testbed.Must(t, box.SetColor(t.Context(), "#102030"))
	testbed.Must(t, box.SetSize(t.Context(), 5))
	actions, ok := box.Actions("#405060", 7.5)
	if !ok || len(actions) != 2 {
		t.Fatalf("got %d actions, %t; want a fill for each field", len(actions), ok)
	}
	a.stroke(box, actions...)
	a.expect(`(({strokeStyle, lineWidth}) => [strokeStyle, lineWidth])(board.getContext("2d"))`, "#405060,7.5")
	if again, ok := box.Actions("#405060", 7.5); !ok || len(again) != 0 {
		t.Errorf("a setting that is made already takes %d actions", len(again))
	}
}
