package drawing

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/display"
)

var (
	red   = display.Color{R: 220, A: 255}
	green = display.Color{G: 160, A: 255}
	blue  = display.Color{B: 220, A: 255}
	grey  = display.Color{R: 128, G: 128, B: 128, A: 255}
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// pen draws a display list of 800 by 600 px.
type pen struct{ display.List }

func newPen() *pen { return &pen{display.List{Width: 800, Height: 600, Context: "2d"}} }

func (p *pen) order() int { return len(p.Texts) + len(p.Shapes) + len(p.Images) }

func (p *pen) add(shape display.Shape, paths ...display.Subpath) *pen {
	shape.Order, shape.Paths = p.order(), paths
	p.Shapes = append(p.Shapes, shape)
	return p
}

func (p *pen) fill(color display.Color, paths ...display.Subpath) *pen {
	return p.add(display.Shape{Fill: &display.Paint{Color: color}}, paths...)
}

func (p *pen) stroke(paths ...display.Subpath) *pen {
	return p.add(display.Shape{Stroke: &display.Paint{Color: grey}, Width: 2}, paths...)
}

// text centres a text on a point.
func (p *pen) text(words string, x, y float64) *pen {
	text := set(words, x-3*float64(len(words)), y-6)
	text.Order = p.order()
	p.Texts = append(p.Texts, text)
	return p
}

func through(xy ...float64) display.Subpath {
	path := display.Subpath{Start: display.Point{X: xy[0], Y: xy[1]}}
	for i := 2; i < len(xy); i += 2 {
		path.Segments = append(path.Segments, display.Segment{To: display.Point{X: xy[i], Y: xy[i+1]}})
	}
	return path
}

func box(x, y, width, height float64) display.Subpath {
	path := through(x, y, x+width, y, x+width, y+height, x, y+height)
	path.Closed = true
	return path
}

func disc(x, y, radius float64) display.Subpath {
	arc := display.Arc{Center: display.Point{X: x, Y: y}, Radius: radius, Sweep: 2 * math.Pi}
	return display.Subpath{Start: arc.At(0), Segments: []display.Segment{{To: arc.At(0), Arc: &arc}}}
}

// around has corners at the given distances from a point, by turns, evenly spread from an angle.
func around(x, y, angle float64, corners int, radii ...float64) display.Subpath {
	var xy []float64
	for i := range corners {
		sin, cos := math.Sincos(angle + 2*math.Pi*float64(i)/float64(corners))
		xy = append(xy, x+radii[i%len(radii)]*cos, y+radii[i%len(radii)]*sin)
	}
	return through(xy...)
}

func (p *pen) rows() []string { return Read(p.List).Rows(Detail{Crowd: 8}) }

func only(t interface{ Fatalf(string, ...any) }, d Drawing, name string) Object {
	best := slices.MinFunc(d.Objects, func(a, b Object) int { return Fit(a, name) - Fit(b, name) })
	if Fit(best, name) == NoFit || slices.ContainsFunc(d.Objects, func(o Object) bool { return o.node != best.node && Fit(o, name) == Fit(best, name) }) {
		t.Fatalf("not one object is called %q in\n%s", name, strings.Join(d.Rows(Details[0]), "\n"))
	}
	return best
}

func TestCellsShowWhatIsDrawnInThemAndAnswerToTheirRow(t *testing.T) {
	p := newPen().text("Item", 100, 20).text("Qty", 200, 20).text("Lead", 300, 20).text("Bin", 400, 20)
	for i, item := range []string{"Bolt", "Nut"} {
		y := 50 + 30*float64(i)
		p.text(strconv.Itoa(i+1), 20, y).text(item, 100, y).text("12", 200, y).stroke(disc(300, y, 7)).text("A", 400, y)
	}
	p.fill(blue, disc(300, 80, 3))
	wantTexts(t, p.rows()[2:4], ` "1"|"Bolt"|"12"|[grey circle]|"A"`, ` "2"|"Nut"|"12"|[grey circle with blue circle]|"A"`)
	if got := only(t, Read(p.List), "Nut/Qty").Point; got != (display.Point{X: 200, Y: 80}) {
		t.Errorf("Nut/Qty is at %v", got)
	}
}

func TestAnImageIsPressedWhereItShowsAndDoubtedAwayFromItsMiddle(t *testing.T) {
	for shift, farthestLeft := range map[float64]float64{10: 100, 40: 120} {
		p := newPen()
		for i, name := range []string{"under.png", "over.png"} {
			place := Box{X: 100 + shift*float64(i), Y: 100, Width: 80, Height: 80}
			p.Images = append(p.Images, display.Image{Order: i, Kind: "image", Name: name, Alpha: 1, Box: place})
		}
		d := Read(p.List)
		under := only(t, d, "under.png")
		if x := under.Point.X; x <= farthestLeft || x >= 100+shift || (shift == 10 && !MayBeClear(under)) || MayBeClear(only(t, d, "over.png")) {
			t.Errorf("under an image %g px to its right, it is pressed at %v", shift, under.Point)
		}
	}
}

func TestAShapeKeepsItsKindAtAnySizeAndAngle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, angle := rapid.Float64Range(12, 200).Draw(t, "size"), rapid.Float64Range(0, 7).Draw(t, "angle")
		for want, path := range map[string]display.Subpath{
			"circle": around(400, 300, angle, 48, size), "triangle": around(400, 300, angle, 3, size), "rectangle|square|diamond": around(400, 300, angle, 4, size),
			"pentagon": around(400, 300, angle, 5, size), "hexagon": around(400, 300, angle, 6, size), "star": around(400, 300, angle, 10, size, size/2),
		} {
			if got := Read(newPen().fill(red, path).List).Objects; len(got) != 1 || !strings.Contains(want, got[0].Kind) || got[0].depth(got[0].point) < size/4 {
				t.Fatalf("a %s reads as %+v", want, got)
			}
		}
	})
}

func TestAPointIsWhereItsShapeIsInFront(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		type circle struct{ x, y, radius float64 }
		var circles []circle
		p := newPen()
		for i := range rapid.IntRange(1, 8).Draw(t, "count") {
			// Sizes differ by more than a border's width, so that none is taken for another's.
			c := circle{rapid.Float64Range(300, 500).Draw(t, "x"), rapid.Float64Range(200, 400).Draw(t, "y"), 20 + 8*float64((i*5)%8)}
			circles, p = append(circles, c), p.fill(red, disc(c.x, c.y, c.radius))
		}
		for i, o := range Read(p.List).Objects {
			top := -1
			for j, c := range circles {
				if math.Hypot(o.Point.X-c.x, o.Point.Y-c.y) < c.radius {
					top = j
				}
			}
			if !o.Hidden && top != i {
				t.Fatalf("the point of circle %d is on circle %d", i, top)
			}
		}
	})
}

func TestWhatADrawingReadsAs(t *testing.T) {
	nodes := func() *pen {
		return newPen().fill(grey, disc(100, 100, 15)).text("Ada", 100, 77).fill(grey, disc(300, 100, 15)).text("Bo", 300, 77)
	}
	cells := func(texts ...string) *pen {
		p := newPen()
		for i, text := range texts {
			x, y := 100+100*float64(i%2), 100+30*float64(i/2)
			p.fill(blue, box(x, y, 100, 30)).stroke(through(x, y, x+100, y, x+100, y+30)).text(text, x+50, y+15)
		}
		return p
	}
	const ada, bo = `"Ada" grey circle @100,100`, `"Bo" grey circle @300,100`
	for name, c := range map[string]struct {
		pen  *pen
		want []string
	}{
		"a backdrop, a shadow and a border": {
			newPen().fill(grey, box(0, 0, 800, 600)).fill(grey, box(13, 13, 100, 60)).fill(blue, box(10, 10, 100, 60)).stroke(box(10, 10, 100, 60)),
			[]string{`"blue rectangle" @62,42`},
		},
		"a text on a bar, beside a shape that is not": {
			newPen().fill(grey, box(0, 570, 800, 30)).fill(red, box(370, 510, 60, 60)).text("Spin", 400, 585),
			[]string{`"Spin"`, `"grey rectangle" @36,585`, `"red square" @400,540`},
		},
		"one path of two discs": {newPen().fill(red, disc(50, 50, 9), disc(90, 50, 9)), []string{`"red circle#1" @50,50`, `"red circle#2" @90,50`}},
		"labels and a link":     {nodes().stroke(through(115, 100, 285, 100)), []string{ada, bo, `link "Ada" -- "Bo"`}},
		"a solid arrowhead": {
			nodes().stroke(through(285, 100, 125, 100)).fill(grey, through(115, 100, 125, 95, 125, 105)).text("owes", 200, 93),
			[]string{`"owes"`, ada, bo, `link "Bo" -> "Ada" "owes"`},
		},
		"an open arrowhead": {nodes().stroke(through(115, 100, 285, 100)).stroke(through(275, 94, 285, 100, 275, 106)), []string{ada, bo, `link "Ada" -> "Bo"`}},
		"an arrowhead part of the way": {
			nodes().stroke(through(115, 100, 285, 100)).fill(grey, through(210, 100, 196, 94, 199, 100, 196, 106)),
			[]string{ada, bo, `link "Ada" -> "Bo"`},
		},
		"an editor's handles": {
			newPen().fill(red, disc(150, 150, 50)).stroke(box(100, 100, 100, 100)).stroke(through(150, 100, 150, 60)).
				fill(blue, box(95, 95, 10, 10), box(195, 95, 10, 10), box(95, 195, 10, 10), box(195, 195, 10, 10), box(145, 55, 10, 10)),
			[]string{`"red circle" selected @150,150`},
		},
		"a gap at both ends":        {nodes().stroke(through(135, 100, 265, 100)), []string{ada, bo, `link "Ada" -- "Bo"`}},
		"a dot at one end":          {nodes().stroke(through(115, 100, 277, 100)).fill(grey, disc(281, 100, 4)), []string{ada, bo, `link "Ada" -- "Bo"`}},
		"a grid drawn cell by cell": {cells("id", "city", "a1", "Oslo", "b2", "Lima"), []string{"table of 3 rows, 2 columns @144,109 118x72:", ` "id"|"city"`, ` "a1"|"Oslo"`, ` "b2"|"Lima"`}},
		"ports, and dots in a group": {
			newPen().fill(blue, box(20, 20, 200, 200)).text("Group", 50, 32).fill(blue, box(400, 100, 80, 40)).text("Out", 440, 120).
				fill(red, disc(120, 120, 5)).fill(green, disc(400, 120, 5)).stroke(through(125, 120, 395, 120)),
			[]string{`"Group" blue square @50,32`, ` "red circle" @120,120`, `"Out" blue rectangle @440,106`, ` "green circle" @401,120`, `link "red circle" -- "Out"`},
		},
		"a line that stops short": {nodes().stroke(through(115, 100, 215, 100)), []string{ada, bo, `"grey line" @155,100`}},
		"a route through a stop": {
			newPen().stroke(through(50, 50, 150, 90, 250, 50)).fill(red, disc(50, 50, 6)).fill(green, disc(150, 90, 6)).fill(blue, disc(250, 50, 6)),
			[]string{`"red circle" @50,50`, `"green circle" @150,90`, `"blue circle" @250,50`, `link "red circle" -- "green circle"`, `link "green circle" -- "blue circle"`},
		},
		"a link between bare texts": {newPen().text("cause", 100, 50).text("effect", 300, 150).stroke(through(110, 58, 288, 142)), []string{`"cause"`, `"effect"`, `link "cause" -- "effect"`}},
		"two cards side by side": {
			newPen().fill(grey, box(20, 20, 140, 90)).text("Loader", 50, 32).text("size", 44, 60).text("mode", 44, 90).
				fill(grey, box(220, 20, 140, 90)).text("Sampler", 253, 32).text("steps", 247, 60).text("seed", 244, 90),
			[]string{`"Loader" grey rectangle @50,32`, ` "size"`, ` "mode"`, `"Sampler" grey rectangle @253,32`, ` "steps"`, ` "seed"`},
		},
		"a grid with a shaded column and a row": {
			newPen().fill(grey, box(0, 0, 100, 90)).fill(blue, box(100, 30, 300, 30)).
				text("id", 50, 15).text("city", 150, 15).text("a1", 50, 45).text("Oslo", 150, 45).text("b2", 50, 75).text("Lima", 150, 75),
			[]string{"table of 3 rows, 2 columns @44,9 118x72:", ` "id"|"city"`, ` "a1"|"Oslo"`, ` "b2"|"Lima"`},
		},
		"drawings in cells": {
			newPen().text("id", 50, 15).text("paid", 150, 15).text("risk", 250, 15).text("a1", 50, 45).text("b2", 50, 75).
				stroke(box(142, 37, 16, 16)).stroke(through(145, 45, 149, 50, 156, 40)).stroke(box(142, 67, 16, 16)).fill(red, disc(250, 75, 5)),
			[]string{"table of 3 rows, 3 columns @44,9 218x74:", ` "id"|"paid"|"risk"`, ` "a1"|[checked]|""`, ` "b2"|[unchecked]|[red circle]`},
		},
		"a checkbox with a label, and a handle": {
			newPen().stroke(box(20, 20, 16, 16)).text("Milk", 56, 28).stroke(box(200, 200, 10, 10)),
			[]string{`"Milk" checkbox unchecked @28,28`, `"grey square" @205,205`},
		},
	} {
		t.Run(name, func(t *testing.T) { wantTexts(t, c.pen.rows(), c.want...) })
	}
}

func TestThousandsAreSummedUp(t *testing.T) {
	p := newPen()
	for i := range 3000 {
		p.fill(blue, disc(10+float64(i%60)*13, 10+float64(i/60)*11, 4))
	}
	wantTexts(t, p.fill(red, disc(400, 580, 9)).rows(), `3000 of "blue circle", from "blue circle#1", within @6,6 775x547`, `"red circle" @400,580`)
}

func TestNamesOutlastWhatHappensToOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		type ball struct {
			x, y  float64
			color display.Color
			path  string
		}
		var balls []*ball
		var traces []Trace
		for step := range 12 {
			at := rapid.IntRange(0, max(len(balls)-1, 0)).Draw(t, "ball")
			switch change := rapid.IntRange(0, 4).Draw(t, "change"); {
			case change == 0 || len(balls) < 3:
				balls = append(balls, &ball{x: 30 + 50*float64(step), y: 30, color: red})
			case change == 1:
				balls = slices.Delete(balls, at, at+1)
			case change == 2:
				balls[at].color, balls[at].path = map[display.Color]display.Color{red: blue, blue: red}[balls[at].color], ""
			case change == 3:
				balls[at].y += 40
				balls = append(slices.Concat(balls[:at], balls[at+1:]), balls[at])
			default:
				for _, b := range balls {
					b.x += 7
				}
			}
			p := newPen()
			for _, b := range balls {
				p.fill(b.color, disc(b.x, b.y, 10))
			}
			d := Read(p.List)
			traces = Track(d, traces)
			for i, b := range balls {
				if b.path != "" && only(t, d, b.path).node != d.Objects[i].node {
					t.Fatalf("%s is now %s", b.path, d.Objects[i].Path)
				}
				b.path = d.Objects[i].Path
			}
		}
	})
}

func TestASecondLookSaysWhatHappened(t *testing.T) {
	before := Read(newPen().fill(red, disc(50, 50, 20)).fill(blue, box(200, 30, 40, 40)).fill(green, disc(400, 50, 20)).List)
	after := Read(newPen().fill(red, disc(50, 150, 20)).fill(blue, box(200, 30, 40, 40)).fill(grey, around(600, 300, 0, 3, 30)).stroke(through(50, 150, 220, 50)).List)
	Track(after, Track(before, nil))
	moved := only(t, after, "red circle").at()
	wantTexts(t, Changes(before, after), `+ link "red circle" -- "blue square"`,
		fmt.Sprintf(`+ "grey triangle" %s in 585,274 45x52`, only(t, after, "triangle").at()), `- "green circle"`, `~ "red circle" moved to `+moved)
}

func TestAWordThatComesUpTwiceIsAmbiguous(t *testing.T) {
	after := Read(newPen().text("Delete", 50, 20).fill(red, box(200, 200, 80, 30)).text("Delete", 240, 215).List)
	Track(after, Track(Read(newPen().text("Delete", 50, 20).List), nil))
	if a, b := after.Objects[0], after.Objects[1]; Fit(a, "Delete") != Fit(b, "Delete") || only(t, after, "Delete#1").Kind != KindText || only(t, after, "Delete#2").Kind != "rectangle" {
		t.Errorf("got %+v", after.Objects)
	}
}

func TestAnyDrawingHasUniquePathsThatFindTheirObjects(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A coarse grid makes things touch, nest and line up.
		step := func() float64 { return 12 * float64(rapid.IntRange(0, 12).Draw(t, "step")) }
		var traces []Trace
		var before Drawing
		p := newPen()
		for range 2 {
			for range rapid.IntRange(0, 20).Draw(t, "count") {
				[]func(){
					func() { p.fill(blue, box(step(), step(), step(), step())) },
					func() { p.stroke(box(step(), step(), 12, 12)) },
					func() { p.fill(grey, disc(step(), step(), step()/8)) },
					func() { p.fill(grey, through(step(), step(), step(), step(), step(), step())) },
					func() { p.stroke(through(step(), step(), step(), step(), step(), step())) },
					func() {
						p.text(rapid.SampledFrom([]string{"ab", "cd", "ab/cd", "ab#2"}).Draw(t, "text"), 3*step(), 2*step())
					},
				}[rapid.IntRange(0, 5).Draw(t, "kind")]()
			}
			d := Read(p.List)
			traces = Track(d, traces)
			_, _, before = d.Rows(Details[0]), Changes(before, d), d
			paths := map[string]bool{}
			for _, o := range d.Objects {
				if paths[o.Path] || Fit(o, Unambiguous(o)) != ByPath || math.IsNaN(o.Point.X+o.Point.Y) {
					t.Fatalf("%+v in\n%s", o, strings.Join(d.Rows(Details[0]), "\n"))
				}
				paths[o.Path] = true
			}
			if slices.ContainsFunc(d.Links, func(l Link) bool { return !paths[l.From] || !paths[l.To] }) {
				t.Fatalf("a link leads nowhere: %v", d.Links)
			}
		}
	})
}

func TestLettersFromAPictureAreUnread(t *testing.T) {
	row := func(width float64) display.List {
		list := newPen().text("Score", 50, 50).List
		for i := range 4 {
			list.Images = append(list.Images, display.Image{Kind: "image", Name: "sheet.png", Box: Box{X: width * float64(i), Width: width, Height: 16}})
		}
		return list
	}
	if letters, tiles := Unread(row(9), true), Unread(row(16), true); letters == "" || tiles != "" || Unread(row(9), false) != "" {
		t.Errorf("letters: %q, tiles: %q", letters, tiles)
	}
}

func BenchmarkRead(b *testing.B) {
	p := newPen()
	for i := range 5000 {
		p.fill(blue, disc(float64(i*37%800), float64(i*91%600), 5))
	}
	for b.Loop() {
		Read(p.List)
	}
}

func TestLettersAsOutlinesAreUnread(t *testing.T) {
	// row has shapes like an E, each wider than the last by so much.
	row := func(gap, growth float64) display.List {
		p := newPen()
		for i, x := 0.0, 20.0; i < 4; i++ {
			far := x + 12 + growth*i
			p.fill(red, through(x, 20, far, 20, far, 24, x+3, 24, x+3, 28, far, 28, far, 32, x+3, 32, x+3, 36, far, 36, far, 40, x, 40))
			x = far + gap
		}
		return p.List
	}
	if word, icons, copies := Unread(row(2, 1), true), Unread(row(16, 1), true), Unread(row(2, 0), true); word == "" || icons+copies != "" {
		t.Errorf("a word: %q, spaced icons: %q, copies of one: %q", word, icons, copies)
	}
}
