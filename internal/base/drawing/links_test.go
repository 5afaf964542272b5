package drawing

import (
	"slices"
	"strings"
	"testing"
)

func TestWhichLinesAreLinks(t *testing.T) {
	nodes := func() *pen {
		return newPen().fill(blue, box(60, 80, 80, 40)).text("Ada", 100, 100).fill(blue, box(260, 80, 80, 40)).text("Bo", 300, 100)
	}
	linked := func() *pen { return nodes().stroke(through(140, 100, 260, 100)) }
	card := func(p *pen, x float64, name string) *pen {
		p.fill(blue, box(x, 20, 120, 90)).text(name, x+20, 35).text("1", x+60, 35).text("2", x+100, 35)
		for i := range 6 {
			p.text(name+string(rune('a'+i)), x+20+40*float64(i%3), 65+30*float64(i/3))
		}
		return p
	}
	const adaBo = `link "Ada" -- "Bo"`
	for name, c := range map[string]struct {
		pen  *pen
		want []string
	}{
		"a cap around the line's end": {nodes().stroke(through(148, 100, 260, 100)).fill(grey, disc(148, 100, 8)), []string{adaBo}},
		"ends under the nodes": {
			newPen().stroke(through(100, 92, 310, 95)).fill(red, disc(106, 100, 15)).fill(blue, disc(300, 100, 15)),
			[]string{`link "red circle" -- "blue circle"`},
		},
		"through the middle of a group": {
			newPen().fill(green, box(20, 40, 240, 120)).fill(blue, box(40, 80, 100, 40)).text("Ada", 90, 100).
				fill(blue, box(190, 80, 60, 40)).text("Bo", 220, 100).stroke(through(140, 100, 190, 100)),
			[]string{adaBo},
		},
		"a circle as a loop": {
			newPen().stroke(through(140, 100, 260, 100)).stroke(disc(110, 75, 20)).
				fill(blue, box(60, 80, 80, 40)).text("Ada", 100, 100).fill(blue, box(260, 80, 80, 40)).text("Bo", 300, 100),
			[]string{adaBo, `link "Ada" -- "Ada"`},
		},
		"an arrow as a loop": {
			nodes().stroke(through(80, 120, 80, 150, 120, 150, 120, 130)).fill(grey, through(120, 120, 115, 130, 125, 130)),
			[]string{`link "Ada" -> "Ada"`},
		},
		"underlined words": {
			newPen().text("cause", 100, 50).stroke(through(85, 59, 115, 59)).text("effect", 200, 100).stroke(through(182, 109, 218, 109)).
				stroke(through(115, 59, 150, 59, 150, 109, 182, 109)),
			[]string{`link "cause" -- "effect"`},
		},
		"nodes that hold tables": {card(card(newPen(), 20, "A"), 300, "B").stroke(through(140, 60, 300, 60)), []string{`link "A" -- "B"`}},
		"to a bow tie": {
			nodes().fill(red, through(80, 200, 120, 230, 120, 200, 80, 230)).stroke(through(100, 120, 100, 160, 40, 160, 40, 215, 80, 215)),
			[]string{`link "Ada" -- "red polygon"`},
		},
		"a closed curve as a loop": {
			newPen().stroke(through(100, 100, 300, 100)).stroke(through(100, 100, 90, 50, 120, 30, 140, 60, 100, 100)).fill(red, disc(100, 100, 9)).fill(blue, disc(300, 100, 9)),
			[]string{`link "red circle" -- "blue circle"`, `link "red circle" -- "red circle"`},
		},
		"a node in line with other texts": {
			nodes().text("one", 100, 130).text("two", 300, 130).text("three", 100, 160).text("four", 300, 160).
				stroke(through(140, 100, 250, 100)).fill(grey, through(260, 100, 250, 95, 250, 105)),
			[]string{`link "Ada" -> "Bo"`},
		},
		"ports of nodes in line with other texts": {
			nodes().text("one", 100, 140).text("two", 300, 140).text("three", 100, 170).text("four", 300, 170).
				fill(red, disc(140, 88, 4)).fill(red, disc(260, 112, 4)).stroke(through(140, 88, 260, 112)),
			[]string{adaBo},
		},
		"a line that draws one barb itself": {
			nodes().stroke(through(140, 100, 260, 100, 250, 95), through(260, 100, 250, 105)), []string{`link "Ada" -> "Bo"`},
		},
		"a line that draws both barbs itself": {nodes().stroke(through(150, 95, 140, 100, 150, 105, 140, 100, 260, 100)), []string{`link "Bo" -> "Ada"`}},
		"a wide gap":                          {nodes().stroke(through(140, 100, 232, 100)), []string{adaBo + " unsure"}},
		"a branch off a link": {
			linked().fill(blue, box(160, 200, 80, 40)).text("Cy", 200, 220).stroke(through(200, 100, 200, 200)),
			[]string{`links may be missing: 1 line could not be followed, from "grey line"`, adaBo},
		},
		"a line that touches nothing": {linked().stroke(through(100, 300, 200, 350)), []string{adaBo}},
	} {
		t.Run(name, func(t *testing.T) {
			wantTexts(t, slices.DeleteFunc(c.pen.rows(), func(row string) bool { return !strings.HasPrefix(row, "link") }), c.want...)
		})
	}
}

func TestATracedCurveSaysThatLinksMayBeMissing(t *testing.T) {
	p := newPen().fill(red, disc(100, 100, 15)).fill(blue, disc(300, 200, 15))
	p.Context = "webgl2"
	before := Read(p.List)
	after := Read(p.fill(grey, through(115, 99, 301, 99, 301, 185, 298, 185, 298, 102, 115, 102)).List)
	if changes := Changes(before, after); len(after.Links) > 0 || !slices.Contains(changes, after.LinkNote()) {
		t.Errorf("the links are %v, and the changes %q", after.Links, changes)
	}
}
