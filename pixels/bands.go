package pixels

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"
)

// bandPixels is the least work that is worth handing to another core.
const bandPixels = 1 << 17

// inBands calls work on bands of rows that together cover a picture, on all cores.
// The caller takes bands too, so a busy machine is no slower than one core.
func inBands(size image.Point, work func(top, bottom int)) {
	height := max(bandPixels/size.X, 64)
	bands := (size.Y + height - 1) / height
	var next atomic.Int64
	var unfinished sync.WaitGroup
	unfinished.Add(bands)
	drain := func() {
		for band := int(next.Add(1)) - 1; band < bands; band = int(next.Add(1)) - 1 {
			work(band*height, min((band+1)*height, size.Y))
			unfinished.Done()
		}
	}
	for range min(bands, runtime.GOMAXPROCS(0)) - 1 {
		go drain()
	}
	drain()
	unfinished.Wait()
}
