package tap

import (
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestOnlyVisibleTextIsReported(t *testing.T) {
	const old = `c.fillText("old", 20, 40); `
	s := newSheet(t)
	for _, c := range []struct {
		name, script string
		want         []string
	}{
		{"drawn", old, []string{"old"}},
		{"cleared", old + `c.clearRect(0, 0, 300, 150); c.fillText("new", 20, 40)`, []string{"new"}},
		{"cleared in part", old + `c.fillText("kept", 200, 40); c.clearRect(0, 0, 100, 150)`, []string{"kept"}},
		{"cleared in two halves", old + `c.clearRect(0, 0, 30.5, 150); c.clearRect(30.5, 0, 100, 150)`, nil},
		{"cleared under a transform", old + `c.scale(2, 2); c.clearRect(5, 10, 25, 15)`, nil},
		{"cleared under a rotation", old + `c.translate(30, 35); c.rotate(0.7); c.clearRect(-30, -30, 60, 60)`, nil},
		{"cleared under a clip", old + `c.rect(100, 0, 50, 50); c.clip(); c.clearRect(0, 0, 300, 150)`, []string{"old"}},
		{"cleared under a clip, in a long log", `for (let i = 0; i < 99; i++) c.lineTo(i, i); c.beginPath(); ` + old + `c.rect(100, 0, 50, 50); c.clip(); c.clearRect(0, 0, 300, 150)`, []string{"old"}},
		{"resized", old + `c.canvas.width = c.canvas.width`, nil},
		{"resized by attribute", old + `c.canvas.setAttribute("height", 99); c.fillText("new", 20, 40)`, []string{"new"}},
		{"reset", old + `c.translate(900, 0); c.reset(); c.fillText("new", 20, 40)`, []string{"new"}},
		{"painted over", old + `c.fillStyle = "white"; c.fillRect(10, 20, 60, 30)`, nil},
		{"under a disc", old + `c.arc(30, 35, 30, 0, 7); c.fill()`, nil},
		{"inside a ring", old + `c.arc(30, 35, 60, 0, 7); c.arc(30, 35, 30, 0, 7); c.fill("evenodd")`, []string{"old"}},
		{"under a rounded box", old + `c.roundRect(5, 15, 60, 40, 8); c.fill()`, nil},
		{"under a broad stroke", old + `c.lineWidth = 30; c.moveTo(0, 35); c.lineTo(99, 35); c.stroke()`, nil},
		{"under an opaque gradient", old + `const g = c.createLinearGradient(0, 0, 99, 0); g.addColorStop(0, "red"); g.addColorStop(1, "blue"); c.fillStyle = g; c.fillRect(0, 0, 99, 99)`, nil},
		{"under a tint", old + `c.fillStyle = "rgba(255, 255, 0, 0.4)"; c.fillRect(10, 20, 60, 30)`, []string{"old"}},
		{"under a blend", old + `c.globalCompositeOperation = "multiply"; c.fillStyle = "yellow"; c.fillRect(0, 0, 300, 150)`, []string{"old"}},
		{"faded out", old + `c.fillStyle = "#fff3"; for (let i = 0; i < 30; i++) c.fillRect(0, 0, 300, 150)`, nil},
		{"above a later backdrop", old + `c.globalCompositeOperation = "destination-over"; c.fillStyle = "red"; c.fillRect(0, 0, 300, 150)`, []string{"old"}},
		{"beneath, after a clear", `c.fillRect(0, 0, 200, 99); c.clearRect(0, 0, 99, 99); c.globalCompositeOperation = "destination-over"; ` + old, []string{"old"}},
		{"beneath an opaque box", `c.fillRect(0, 0, 200, 99); c.globalCompositeOperation = "destination-over"; ` + old, nil},
		{"after a font that is ignored", `c.font = "no 12px such"; ` + old, []string{"old"}},
		{"rubbed out", old + `c.globalCompositeOperation = "destination-out"; c.arc(30, 35, 30, 0, 7); c.fill()`, nil},
		{"replaced by a copy", old + `c.globalCompositeOperation = "copy"; c.fillText("new", 200, 40)`, []string{"new"}},
		{"under an opaque pattern", old + `const o = fresh(9, 9); o.fillRect(0, 0, 9, 9); c.fillStyle = c.createPattern(o.canvas, "repeat"); c.fillRect(0, 0, 99, 99)`, nil},
		{"under a pattern with gaps", old + `const o = fresh(9, 9); o.fillRect(0, 0, 2, 9); c.fillStyle = c.createPattern(o.canvas, "repeat"); c.fillRect(0, 0, 99, 99)`, []string{"old"}},
		{"rubbed out with a picture", old + `c.fillText("kept", 200, 40); const o = fresh(); o.fillRect(0, 0, 99, 99); c.globalCompositeOperation = "destination-out"; c.drawImage(o.canvas, 0, 0)`, []string{"kept"}},
		{"rubbed out with itself", old + `c.globalCompositeOperation = "destination-out"; ` + old, nil},
		{"knocked out of a box", `c.fillRect(0, 0, 99, 99); c.globalCompositeOperation = "destination-out"; ` + old, []string{"old"}},
		{"inverting its own colour", `c.fillStyle = "#fff"; c.fillRect(0, 0, 99, 99); c.globalCompositeOperation = "difference"; ` + old, []string{"old"}},
		{"in the element's colour", `c.fillRect(0, 0, 99, 99); c.canvas.style.color = "#fff"; c.fillStyle = "currentColor"; ` + old, []string{"old"}},
		{"masked by clear paint", old + `c.globalCompositeOperation = "source-in"; c.fillStyle = "transparent"; c.fillRect(0, 0, 300, 150)`, nil},
		{"tinted", old + `c.globalCompositeOperation = "source-in"; c.fillStyle = "red"; c.fillRect(0, 0, 300, 150)`, []string{"old"}},
		{"under pixels", old + `c.putImageData(new ImageData(60, 60), 0, 0)`, nil},
		{"beside dirty pixels", old + `c.putImageData(new ImageData(300, 60), 0, 0, 100, 0, 50, 50)`, []string{"old"}},
		{"under an opaque image", old + `const o = fresh(); o.fillRect(0, 0, 300, 150); const i = new Image(); i.src = o.canvas.toDataURL(); await i.decode(); c.drawImage(i, 0, 0)`, nil},
		{"under a clear image", old + `const i = new Image(); i.src = fresh().canvas.toDataURL(); await i.decode(); c.drawImage(i, 0, 0)`, []string{"old"}},
		{"clipped away", `c.rect(100, 0, 50, 50); c.clip(); ` + old, nil},
		{"between two clip boxes", `c.rect(0, 0, 10, 150); c.rect(100, 0, 50, 150); c.clip(); ` + old, nil},
		{"in a clip's hole", `c.rect(0, 0, 300, 150); c.rect(10, 10, 60, 60); c.clip("evenodd"); ` + old, nil},
		{"outside a round clip", `c.arc(150, 150, 140, 0, 7); c.clip(); ` + old, nil},
		{"after a restored clip", `c.save(); c.rect(100, 0, 5, 5); c.clip(); c.restore(); ` + old, []string{"old"}},
		{"cut by a clip", `c.rect(0, 0, 20 + c.measureText("123").width, 150); c.clip(); c.fillText("123456", 20, 40)`, []string{"123…"}},
		{"off the canvas", `c.fillText("old", 400, 40)`, nil},
		{"transparent", `c.fillStyle = "transparent"; ` + old, nil},
		{"at no alpha", `c.globalAlpha = 0; ` + old, nil},
		{"scaled to nothing", `c.scale(0, 0); ` + old, nil},
		{"in its background's colour", `c.fillStyle = "#fff"; c.fillRect(0, 0, 300, 150); ` + old, nil},
		{"filled and outlined", `c.strokeText("old", 20, 40); ` + old, []string{"old"}},
		{"drawn again and again", `for (let i = 0; i < 500; i++) ` + old, []string{"old"}},
		{"redrawn by halves", `for (const x of [0, 30]) { c.save(); c.beginPath(); c.rect(x, 0, 30, 99); c.clip(); c.clearRect(0, 0, 300, 150); ` + old + `c.restore() }`, []string{"old"}},
	} {
		t.Run(c.name, func(t *testing.T) { wantTexts(t, shown(s.draw(t, c.script)), c.want...) })
	}
}

func TestErasingIsRememberedBetweenReadings(t *testing.T) {
	s := newSheet(t)
	s.draw(t, `c.fillText("old", 20, 40); c.fillRect(100, 100, 90, 20); c.clearRect(130, 0, 30, 150); c.clearRect(0, 0, 30, 99)`)
	testbed.Eval(t, s.tab, `c.clearRect(30, 0, 100, 150), c.clearRect(160, 0, 100, 150)`, nil)
	if list := only(t, s.tab, Options{Settle: -1}); len(list.Texts)+len(list.Shapes) != 0 {
		t.Errorf("the canvas is blank, but the list is %+v", list)
	}
}

func TestHiddenShapesAreDropped(t *testing.T) {
	s := newSheet(t)
	for script, want := range map[string]int{
		`c.fillRect(10, 10, 20, 20); c.fillRect(0, 0, 50, 50)`:                                                      1,
		`c.fillRect(10, 10, 20, 20); c.arc(20, 20, 40, 0, 7); c.fill()`:                                             1,
		`c.fillRect(10, 10, 20, 20); c.fillRect(15, 0, 50, 50)`:                                                     2,
		`c.fillRect(10, 50, 20, 20); c.fillRect(10, 49.8, 20, 0.2); c.fillRect(10, 20, 20, 29.8)`:                   3,
		`for (let x = 0; x < 200; x++) { c.clearRect(x - 1, 9, 12, 12); c.fillRect(x, 10, 10, 10) }`:                1,
		`for (let x = 0; x < 200; x++) { c.lineTo(x, x % 7); c.stroke() }`:                                          1,
		`c.fillRect(10, 10, 20, 20); c.fillStyle = "red"; c.fillRect(-1e30, -1e30, 2e30, 2e30); c.lineTo(1e300, 0)`: 1,
	} {
		if list := s.draw(t, script); len(list.Shapes) != want {
			t.Errorf("%s: got %d shapes, want %d", script, len(list.Shapes), want)
		}
	}
}
