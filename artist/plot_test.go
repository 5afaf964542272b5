package artist

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
)

func document(body string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 100 100">` + body + `</svg>`)
}

// plotted draws an SVG body of 100 by 100 units at twice that size.
func plotted(t *testing.T, body string, options Options) *Plan {
	t.Helper()
	subject, err := SVG(document(body))
	if err != nil {
		t.Fatal(err)
	}
	options.Width, options.Height = 200, 200
	return compose(t, subject, options)
}

func TestPlotFollowsTheTrueCurve(t *testing.T) {
	circle := func(u float64) Point { return geom.Polar(30, 2*math.Pi*u).Add(Point{X: 50, Y: 50}) }
	tilted := func(u float64) Point {
		return geom.Polar(40*math.Cos(2*math.Pi*u), math.Pi/6).Add(geom.Polar(10*math.Sin(2*math.Pi*u), 2*math.Pi/3)).Add(Point{X: 50, Y: 50})
	}
	wave := func(u float64) Point { return Point{X: 10 + 80*u, Y: 50 - 160*(2*u-1)*(math.Abs(2*u-1)-1)/2} }
	for body, curve := range map[string]func(float64) Point{
		`<circle cx="50%" cy="50" r="30"/>`:                                                               circle,
		`<rect x="20" y="20" width="60" height="60" ry="99" rx="30"/>`:                                    circle,
		`<path d="M80 50a30 30 0 11-30-30A30 30 0 0 1 80 50"/>`:                                           circle,
		`<path d="M80 50A1 1 0 0 0 20 50 1 1 0 0 0 80 50"/>`:                                              circle,
		`<defs><circle id="c" r="15"/></defs><use xlink:href="#c" x="25" y="25" transform="scale(2)"/>`:   circle,
		`<symbol id="s" viewBox="-1 -1 2 2"><circle r=".6" stroke-width=".02"/></symbol><use href="#s"/>`: circle,
		`<g transform="translate(50,50)"><ellipse rx="40" ry="10" transform="rotate(30)"/></g>`:           tilted,
		`<path d="M84.641 70A40 10 30 0 1 15.359 30 40 10 30 0 1 84.641 70"/>`:                            tilted,
		`<path d="M10 50q20-40 40 0t40 0"/>`:                                                              wave,
		`<path d="M10 50c13.333-26.667 26.667-26.667 40 0S76.667 76.667 90 50"/>`:                         wave,
		`<polyline points="0,10 0,90" transform="matrix(1 0 0 1 0 0) skewX(45)"/>`:                        func(u float64) Point { return Point{X: 10 + 80*u, Y: 10 + 80*u} },
	} {
		strokes := plotted(t, `<g fill="none" stroke="black">`+body+`</g>`, Options{}).Strokes
		truth, worst := Stroke{}, 0.0
		for i := range 401 {
			truth.Points = append(truth.Points, curve(float64(i)/400).Mul(2))
			worst = max(worst, distanceTo(strokes, truth.end()))
		}
		for _, stroke := range strokes {
			for _, p := range geom.Subdivide(stroke.Points, 2) {
				worst = max(worst, distanceTo([]Stroke{truth}, p))
			}
		}
		if worst > 0.25 || len(strokes) != 1 {
			t.Errorf("%s: %d strokes, %.2f px off", body, len(strokes), worst)
		}
	}
}

func TestPlotHatchesWhatShows(t *testing.T) {
	const frame, whole = `M10 10H90V90H10z M30 30H70V70H30z`, `<rect x="10" y="10" width="80" height="80"`
	for body, filled := range map[string]bool{
		`<path d="` + frame + `"/>`:                     true,
		`<path d="` + frame + `" fill-rule="evenodd"/>`: false,
		`<path d="M10 10H90V90H10z M30 30V70H70V30z"/>`: false,
		`<style>.a{fill-rule:evenodd} path{fill-rule:nonzero}</style><path class="b a" d="` + frame + `"/>`:            false,
		whole + `/><circle cx="50" cy="50" r="20" style="fill: rgb(100%, 100%, 100%)"/>`:                               false,
		whole + `/><circle cx="50" cy="50" r="20" fill="#fff" display="none"/>`:                                        true,
		`<clipPath id="c"><path clip-rule="evenodd" d="` + frame + `"/></clipPath>` + whole + ` clip-path="url(#c)"/>`: false,
	} {
		plan := plotted(t, body, Options{})
		preview := plan.Preview()
		middle, rim := darkness(preview, image.Rect(80, 80, 120, 120)), darkness(preview, image.Rect(24, 24, 56, 176))
		if filled && middle < 0.5 || !filled && middle > 0 || rim < 0.5 || rim > 0.8 || darkness(preview, image.Rect(0, 0, 200, 18)) > 0 {
			t.Errorf("%s: the middle is %.2f dark and the rim %.2f", body, middle, rim)
		}
		if !filled && distanceTo(plan.Strokes, Point{X: 100, Y: 60}) > 0.2 {
			t.Errorf("%s: the hole has no outline", body)
		}
		if len(plan.Warnings) > 0 {
			t.Errorf("%s: %v", body, plan.Warnings)
		}
	}
}

func TestPlotThinsItsHatchingBeforeItsLines(t *testing.T) {
	plan := plotted(t, `<circle cx="50" cy="50" r="40" fill="hsl(0 100% 50%)"/>`, Options{Strokes: 12})
	if last := plan.Strokes[len(plan.Strokes)-1]; len(plan.Strokes) < 8 || geom.Length(last.Points) < 500 || last.Color != (Color{R: 255}) || len(plan.Warnings) != 1 {
		t.Errorf("%d strokes that end with %v; warnings %v", len(plan.Strokes), last, plan.Warnings)
	}
}

func TestWhatCannotBeDrawnIsNamedAndNeverFetched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("fetched %s", r.URL) }))
	defer server.Close()
	for body, want := range map[string]string{
		`<text>hi</text>`:                                      "<text>",
		`<foreignObject/>`:                                     "<foreignObject>",
		`<image href="URL/a.png"/>`:                            "<image>",
		`<use href="URL/a.svg#b"/>`:                            "not fetched",
		`<rect width="9" height="9" fill="url(URL/a.svg#b)"/>`: "not fetched",
		`<style>@import url(URL/a.css);</style>`:               "@import",
		`<style>g:has(path) {fill: red}</style>`:               "g:has(path)",
		`<defs><script href="URL/a.js"/></defs>`:               "script is not run",
		`<g id="a"><use href="#a"/></g>`:                       "leads back",
		`<use href="#gone"/>`:                                  "#gone",
		`<g filter="url(#f)"/>`:                                "filter",
		`<g style="mask:url(#m)"/>`:                            "mask",
		`<g transform="spin(3)"/>`:                             "spin",
		`<rect><animate/></rect>`:                              "<animate>",
		`<path d="M1 1 9 9 L oops"/>`:                          "bad path data",
		`<path d="M1 1 1e300 9"/>`:                             "coordinates",
		`<rect width="9" height="9" opacity=".5"/>`:            "opacity",
		`<rect width="9" height="9" fill="cmyk(1 2 3)"/>`:      "cmyk(",
		`<path d="M1 1H9" stroke="red" stroke-dasharray="2"/>`: "stroke-dasharray",
		`<path d="M1 1H9" stroke="red" stroke-width="8"/>`:     "stroke-linecap",
		`<path d="M1 1H9" stroke="red" stroke-width="80"/>`:    "stroke-width",
		`<linearGradient id="g"><stop/></linearGradient><rect width="9" height="9" fill="url(#g)"/>`: "<linearGradient>",
	} {
		plan := plotted(t, strings.ReplaceAll(body, "URL", server.URL)+`<circle cx="50" cy="50" r="5"/>`, Options{})
		if !strings.Contains(strings.Join(plan.Warnings, "\n"), want) {
			t.Errorf("%s: warnings %q lack %q", body, plan.Warnings, want)
		}
	}
}

func TestBadSVGIsRefused(t *testing.T) {
	bomb := `<g id="u0"/>`
	for level := range 12 {
		bomb += fmt.Sprintf(`<g id="u%d">%s</g>`, level+1, strings.Repeat(fmt.Sprintf(`<use href="#u%d"/>`, level), 9))
	}
	for want, data := range map[string][]byte{
		"no <svg>":       []byte("<!-- -->"),
		"<html>":         []byte("<html></html>"),
		"line 1":         document("<g>"),
		"<text>":         document("<text>a</text>"),
		"nest more than": document(strings.Repeat("<g>", 500)),
		"past the limit": document(bomb),
		"&secret;":       append([]byte(`<!DOCTYPE svg [<!ENTITY secret SYSTEM "secret.txt">]>`), document("<desc>&secret;</desc>")...),
	} {
		if _, err := SVG(data); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPlotFindsTheCentreLinesOfARaster(t *testing.T) {
	truth := []Stroke{line(black, 10, 20, 110, 70), line(black, 30, 80, 80, 10)}
	art := paintedBy(120, 90, func(x, y float64) color.Color {
		return color.Gray{uint8(255 * min(max(distanceTo(truth, Point{X: x, Y: y})-1, 0), 1))}
	})
	strokes := compose(t, Picture(art), Options{Style: "plot"}).Strokes
	for _, pair := range [][2][]Stroke{{truth, strokes}, {strokes, truth}} {
		for _, stroke := range pair[0] {
			for _, p := range geom.Subdivide(stroke.Points, 3) {
				if distance := distanceTo(pair[1], p); distance > 1.5 {
					t.Fatalf("%v is %.1f px off", p, distance)
				}
			}
		}
	}
	if len(strokes) > 4 {
		t.Errorf("%d strokes for two lines", len(strokes))
	}
}

func TestPlotKeepsASilhouetteInOnePiece(t *testing.T) {
	limb := []Stroke{line(black, 100, 250, 400, 250)}
	dumbbell := paintedBy(500, 500, func(x, y float64) color.Color {
		p := Point{X: x, Y: y}
		if min(geom.Distance(p, limb[0].Points[0]), geom.Distance(p, limb[0].end())) < 80 || distanceTo(limb, p) < 5 {
			return black
		}
		return white
	})
	plan := compose(t, Picture(dumbbell), Options{Style: "plot"})
	if _, widths := plan.ToolChanges(); widths != 1 {
		t.Errorf("%d widths: the limb is drawn as a line", widths)
	}
	for x := 175.0; x < 325; x++ {
		if distance := distanceTo(plan.Strokes, Point{X: x, Y: 246}); distance > 1.5 {
			t.Fatalf("the outline has a gap at x = %g", x)
		}
	}
}

func TestTextIsWrittenInSingleStrokes(t *testing.T) {
	for text, want := range map[string]struct{ strokes, warnings int }{"O": {1, 0}, "i": {2, 0}, "ï": {3, 0}, "L\r\nL": {2, 0}, "日": {1, 1}} {
		subject, err := Text(text)
		if err != nil {
			t.Fatal(err)
		}
		if plan := compose(t, subject, Options{}); len(plan.Strokes) != want.strokes || len(plan.Warnings) != want.warnings {
			t.Errorf("%q: %d strokes, warnings %v", text, len(plan.Strokes), plan.Warnings)
		}
	}
	for _, text := range []string{" \n", strings.Repeat("a", maxText+1)} {
		if _, err := Text(text); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%d characters: got %v", len(text), err)
		}
	}
}

func FuzzSVG(f *testing.F) {
	f.Add(document(`<path id="a" d="M1 1C5 9 70 3 9 90a5 8 3 1 0 7 7z" stroke="red"/><use href="#a" transform="rotate(9 1 1)" fill="#1234"/>`))
	f.Add(document(`<style>.a{fill:blue}</style><clipPath id="c"><circle r="40"/></clipPath><svg x="3" viewBox="0 0 9 9"><rect class="a" width="8" height="5" rx="1" clip-path="url(#c)"/></svg>`))
	f.Fuzz(func(t *testing.T, data []byte) {
		subject, err := SVG(data)
		if err != nil {
			return
		}
		options := Options{Width: 24, Height: 16}
		if plan, err := Compose(t.Context(), subject, options); err == nil && plan.Validate() != nil {
			t.Fatal(plan.Validate())
		}
		if _, err := subject.Target(options); err != nil && !errors.Is(err, fault.ErrInput) {
			t.Fatal(err)
		}
	})
}
