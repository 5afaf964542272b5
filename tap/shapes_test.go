package tap

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/fogleman/gg"
	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestAShapeKeepsItsStyle(t *testing.T) {
	list := newSheet(t).draw(t, `c.canvas.style.width = "150px";
		c.rect(0, 0, 200, 100); c.clip();
		const g = c.createLinearGradient(0, 0, 9, 9); g.addColorStop(1, "rgb(0 0 255 / 0.4)"); g.addColorStop(0, "oklch(1 0 0)");
		c.fillStyle = g; c.strokeStyle = "red"; c.strokeStyle = "no colour"; c.lineWidth = 3; c.lineWidth = -1; c.setLineDash([4]); c.globalAlpha = 0.5;
		c.save(); c.strokeStyle = "green"; c.lineWidth = 9; c.translate(99, 99); c.restore();
		c.scale(2, 2); c.beginPath(); c.arc(20, 30, 10, 0, Math.PI / 2); c.fill(); c.stroke()`)
	white := Color{R: 255, G: 255, B: 255, A: 128}
	want := Shape{
		Box: Box{X: 20, Y: 30, Width: 10, Height: 10}, Width: 3, Dash: []float64{4, 4}, Clip: &Box{Width: 100, Height: 50},
		Fill:   &Paint{Color: white, Stops: []Stop{{Color: white}, {Offset: 1, Color: Color{B: 255, A: 51}}}, Direction: &Point{X: 1, Y: 1}},
		Stroke: &Paint{Color: Color{R: 255, A: 128}},
	}
	if len(list.Shapes) != 1 || list.PixelRatio != 2 {
		t.Fatalf("got %+v", list)
	}
	got := list.Shapes[0]
	arc := got.Paths[0].Segments[0].Arc
	if got.Paths = nil; !reflect.DeepEqual(got, want) || arc.Radius != 10 || math.Abs(arc.Sweep-math.Pi/2) > 1e-6 {
		t.Errorf("got %+v with %+v, %+v and %+v", got, got.Fill, got.Stroke, arc)
	}
}

func TestStateOutlivesAWipedLog(t *testing.T) {
	list := newSheet(t).draw(t, `c.fillStyle = "red"; c.translate(10, 0); c.save(); c.translate(0, 20);
		c.save(); c.scale(2, 2); c.save(); c.fillStyle = "blue"; c.restore(); c.translate(7, 7); c.restore();
		for (let i = 0; i < 99; i++) { c.beginPath(); c.rect(i, 0, 5, 5); c.fill() }
		c.save(); c.resetTransform(); c.clearRect(0, 0, 300, 150); c.restore(); c.fill(); c.restore(); c.fillRect(0, 0, 5, 5)`)
	if len(list.Shapes) != 2 || list.Shapes[0].Box != (Box{X: 108, Y: 20, Width: 5, Height: 5}) || list.Shapes[1].Box.X != 10 || list.Shapes[1].Fill.Color.R != 255 {
		t.Errorf("got %+v", list.Shapes)
	}
}

func TestTextBoxesHoldTheInk(t *testing.T) {
	s := newSheet(t)
	for _, style := range []string{
		``, `c.textAlign = "center"; c.textBaseline = "middle"`, `c.textAlign = "end"; c.textBaseline = "top"`, `c.direction = "rtl"; c.textBaseline = "bottom"`,
		`c.font = "bold 2em serif"`, `c.letterSpacing = "3px"`, `c.rotate(-Math.PI / 2); c.textAlign = "center"`, `c.scale(1.5, 2)`,
	} {
		box := s.draw(t, `c.translate(150, 75); `+style+`; c.fillText("Hpqb Typ", 0, 0, 90)`).Texts[0].Box
		var ink Box
		testbed.Eval(t, s.tab, `(() => { const xs = [], ys = [];
			c.getImageData(0, 0, 300, 150).data.forEach((alpha, i) => { if (i % 4 === 3 && alpha > 99) xs.push((i >> 2) % 300), ys.push(Math.floor(i / 1200)) });
			const [x, y] = [Math.min(...xs), Math.min(...ys)];
			return {x, y, width: Math.max(...xs) + 1 - x, height: Math.max(...ys) + 1 - y} })()`, &ink)
		if shared := box.Intersect(ink).Area(); shared < 0.9*ink.Area() || shared < 0.75*box.Area() {
			t.Errorf("%s: the box is %+v and the ink %+v", style, box, ink)
		}
	}
}

// trace draws a shape's path.
func trace(canvas *gg.Context, shape Shape) {
	for _, path := range shape.Paths {
		canvas.MoveTo(path.Start.X, path.Start.Y)
		for _, s := range path.Segments {
			if s.Curve != nil {
				canvas.CubicTo(s.Curve[0].X, s.Curve[0].Y, s.Curve[1].X, s.Curve[1].Y, s.To.X, s.To.Y)
			}
			for step := 1.0; s.Arc != nil && step < 64; step++ {
				at := s.Arc.At(s.Arc.Start + s.Arc.Sweep*step/64)
				canvas.LineTo(at.X, at.Y)
			}
			canvas.LineTo(s.To.X, s.To.Y)
		}
		canvas.ClosePath()
	}
}

// misplaced counts the pixels that only one of the list and the browser fills.
func misplaced(t *testing.T, s sheet, list List) int {
	t.Helper()
	canvas := gg.NewContext(300, 150)
	for _, shape := range list.Shapes {
		trace(canvas, shape)
		canvas.Fill()
	}
	var alpha []byte
	testbed.Eval(t, s.tab, `btoa(String.fromCharCode(...c.getImageData(0, 0, 300, 150).data.filter((_, i) => i % 4 === 3)))`, &alpha)
	count := 0
	for i, ours := range canvas.AsMask().Pix {
		if math.Abs(float64(ours)-float64(alpha[i])) > 200 {
			count++
		}
	}
	return count
}

// randomPath returns calls on p, and SVG path data.
func randomPath(random *rapid.T) (calls, data string) {
	numbers := func(pattern string) string {
		var out []string
		for _, kind := range pattern {
			limits := map[rune][2]int{'p': {10, 130}, 'r': {0, 40}, 'd': {-40, 40}, 'a': {-7, 7}, 'f': {0, 1}}[kind]
			out = append(out, fmt.Sprint(rapid.IntRange(limits[0], limits[1]).Draw(random, "number")))
		}
		return strings.Join(out, ",")
	}
	methods := []string{"moveTo pp", "lineTo pp", "bezierCurveTo pppppp", "quadraticCurveTo pppp", "arc ppraaf", "arcTo ppppr", "ellipse pprraaaf", "rect ppdd", "roundRect ppddr", "closePath "}
	commands := []string{"M pp", "L pppp", "l dd", "H p", "v d", "C pppppp", "s dddd", "q dddd", "T pp", "A rrdffpp", "a rrdffdd", "z "}
	calls, data = "p.moveTo(5, 5); p.lineTo("+numbers("pp")+"); ", "m"+numbers("pp")
	for range 5 {
		method, pattern, _ := strings.Cut(rapid.SampledFrom(methods).Draw(random, "method"), " ")
		calls += fmt.Sprintf("p.%s(%s); ", method, numbers(pattern))
		command, pattern, _ := strings.Cut(rapid.SampledFrom(commands).Draw(random, "command"), " ")
		data += command + strings.ReplaceAll(numbers(pattern), ",-", "-")
	}
	return calls, data
}

func TestRandomPathsMatchTheBrowsersPixels(t *testing.T) {
	s := newSheet(t)
	transforms := []string{"", "c.translate(90, -20); c.rotate(0.5);", "c.scale(2, 0.8);", "c.setTransform({a: -1, e: 200});"}
	paths := rapid.Custom(func(random *rapid.T) [2]string { calls, data := randomPath(random); return [2]string{calls, data} })
	for seed := range 60 {
		path := paths.Example(seed)
		for _, script := range []string{
			`const p = c; ` + path[0] + `c.fill()`,
			`const p = new Path2D(); ` + path[0] + `const q = new Path2D(); q.addPath(new Path2D(p), new DOMMatrix().translate(9, 0)); p.rect(0, 0, 99, 99); c.fill(q)`,
			`c.fill(new Path2D("` + path[1] + `"))`,
		} {
			script = transforms[seed%len(transforms)] + script
			if count := misplaced(t, s, s.draw(t, script)); count > 10 {
				t.Errorf("%d pixels differ: %s", count, script)
			}
		}
	}
}
