package gl

import (
	"runtime"
	"sync"
	"weak"

	"github.com/underpaint/underpaint/page"
)

// naming is what an object was last called, so that it keeps that name when it changes colour or a sibling goes.
type naming struct {
	name, kind string
	described  bool
	ordinal    int
}

// namings holds a map[key]naming for each canvas, for as long as its element is in use. The maps are never changed.
var namings sync.Map

func recall(canvas *page.Element) map[key]naming {
	stored, _ := namings.Load(weak.Make(canvas))
	known, _ := stored.(map[key]naming)
	return known
}

func remember(canvas *page.Element, objects []Object) {
	known := map[key]naming{}
	for i := range objects {
		if o := &objects[i]; o.ordinal > 0 || (o.described && o.key.Instance < 0) {
			known[o.key] = naming{o.Name, o.Type, o.described, o.ordinal}
		}
	}
	handle := weak.Make(canvas)
	if _, existed := namings.Swap(handle, known); !existed {
		runtime.AddCleanup(canvas, func(gone weak.Pointer[page.Element]) { namings.Delete(gone) }, handle)
	}
}
