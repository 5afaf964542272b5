package toolbox

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestSurfaceAndRegion(t *testing.T) {
	browser := openApp(t, "")
	const (
		flat  = `<style>body {margin:0} canvas, svg {display:block} .o {position:absolute; left:0; top:0; width:400px; height:300px}</style>`
		sheet = `<canvas id=it width=400 height=300></canvas>`
	)
	whole := page.Rect{Width: 400, Height: 300}
	for name, c := range map[string]struct {
		html   string
		region page.Rect
	}{
		"stack":                  {`<canvas class=o></canvas><canvas class=o id=it></canvas><canvas class=o style="pointer-events:none"></canvas>`, whole},
		"under a clear div":      {`<canvas class=o></canvas><div class=o id=it onpointerdown="0"></div>`, whole},
		"beside a preview":       {`<canvas width=120 height=90></canvas>` + sheet, whole},
		"the one that listens":   {`<canvas width=400 height=300></canvas><canvas id=it width=400 height=300 onmousedown="0"></canvas>`, whole},
		"over a backdrop":        {`<canvas style="position:fixed; width:100%; height:100%; z-index:-1; pointer-events:none"></canvas>` + sheet, whole},
		"svg":                    {`<svg width=99 height=99></svg><svg id=it width=400 height=300 onpointerdown="0"></svg>`, whole},
		"dom area":               {`<div id=root onpointerdown="0"><button>Help</button><div id=it style="width:400px; height:300px; cursor:crosshair"></div></div>`, whole},
		"below the fold":         {`<div style="height:2000px"></div>` + sheet, whole},
		"mounted late":           {`<script>setTimeout(() => { document.body.innerHTML += '` + sheet + `' }, 400)</script><body>`, whole},
		"scaled":                 {`<div style="transform:scale(1.5); transform-origin:0 0">` + sheet + `</div><div class=o style="width:150px; height:600px; background:red"></div>`, page.Rect{X: 108, Width: 292, Height: 300}},
		"larger than the window": {`<style>html {overflow:hidden}</style><canvas id=it width=3000 height=2000></canvas>`, page.Rect{Width: 1000, Height: 700}},
		"under a toolbar":        {sheet + `<div class=o style="height:40px; background:grey"><button>Help</button></div>`, page.Rect{Y: 48, Width: 400, Height: 252}},
		"with a watermark":       {sheet + `<span style="position:absolute; left:170px; top:140px; pointer-events:none">Sign here</span>`, whole},
	} {
		t.Run(name, func(t *testing.T) {
			box := browser.visit(t, flat+c.html).discover(Options{})
			if box.Description.Surface != "#it" || box.Region != c.region {
				t.Errorf("found %s with %v free, want %v", box.Description.Surface, box.Region, c.region)
			}
		})
	}
}

func TestSurfaceInAFrameWithToolsAroundIt(t *testing.T) {
	inner := testbed.CrossHTML(t, `<body style="margin:0"><canvas width=400 height=300></canvas>`)
	a := openHTML(t, chips+`<script>pen = {}</script><iframe src="`+inner+`" style="position:absolute; left:0; top:0; border:0" width=420 height=320></iframe>
		<div style="position:absolute; left:0; top:0; height:30px">`+swatchRow+`</div>`)
	box := a.discover(Options{})
	if want := (page.Rect{Y: 38, Width: 400, Height: 262}); box.Region != want || box.Surface.Frame.IsTop() {
		t.Errorf("the region is %v, want %v in the frame", box.Region, want)
	}
	testbed.Must(t, box.SetColor(t.Context(), "#ff0000"))
	a.expect("pen.color", "#ff0000")
}

func TestNoClearSurface(t *testing.T) {
	for html, want := range map[string]string{
		`<h1>Hello</h1><svg width=80 height=80></svg>`:                                              "no drawing surface was found",
		`<canvas id=a></canvas><canvas id=b></canvas>`:                                              "(canvas#a 300x150, canvas#b 300x150): name one with --canvas",
		`<canvas></canvas><div id=consent style="position:fixed; inset:0; background:#0008"></div>`: "covered by div#consent",
	} {
		a := openHTML(t, html)
		_, err := Discover(t.Context(), a.tab, a.driver, Options{})
		a.fails(err, want)
	}
}

func TestOverrides(t *testing.T) {
	region := page.Rect{X: 10, Y: 20, Width: 30, Height: 40}
	box := openHTML(t, `<canvas id=a></canvas><canvas id=b></canvas>`).discover(Options{Canvas: "#b", Region: &region})
	if box.Description.Surface != "#b" || box.Region != region {
		t.Errorf("found %s with %v", box.Description.Surface, box.Region)
	}
}

func TestFreePartIsFreeAndUnbeaten(t *testing.T) {
	rect := rapid.Custom(func(t *rapid.T) page.Rect {
		side := func(low int) float64 { return float64(rapid.IntRange(low, 60).Draw(t, "side")) }
		return page.Rect{X: side(0), Y: side(0), Width: side(1), Height: side(1)}
	})
	area := page.Rect{Width: 120, Height: 120}
	rapid.Check(t, func(t *rapid.T) {
		obstacles, rival := rapid.SliceOfN(rect, 0, 6).Draw(t, "obstacles"), rect.Draw(t, "rival")
		free, rivalFree := freePart(area, obstacles), true
		for _, o := range obstacles {
			if shared(o, free) > 0 {
				t.Fatalf("%v touches %v", free, o)
			}
			rivalFree = rivalFree && shared(o, rival) == 0
		}
		if shared(free, area) < size(free) || (rivalFree && worth(rival) > worth(free)) {
			t.Fatalf("%v is outside the area, or worse than %v", free, rival)
		}
	})
}
