package likeness

import (
	"context"
	"math"
	"runtime"
	"sync"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// task is the work on one mark, which waits for earlier work on the same tiles.
type task struct {
	waiting int
	next    []int32
}

// visit calls work for each mark, on all cores. Marks whose bounds meet are taken in
// the order given, so the result is that of a single goroutine.
func (s *search) visit(ctx context.Context, marks []*mark, bounds func(*mark) geom.Rect, work func(*shaper, *mark, int)) {
	if len(marks) == 0 {
		return
	}
	tasks := s.link(marks, bounds)
	ready, left := make(chan int32, len(tasks)), len(tasks)
	for i := range tasks {
		if tasks[i].waiting == 0 {
			ready <- int32(i)
		}
	}
	var lock sync.Mutex
	finish := func(done int32) {
		lock.Lock()
		defer lock.Unlock()
		for _, i := range tasks[done].next {
			if tasks[i].waiting--; tasks[i].waiting == 0 {
				ready <- i
			}
		}
		if left--; left == 0 {
			close(ready)
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), 8) {
		workers.Go(func() {
			sh := &shaper{scorer: scorer{stack: s.stack}, search: s, stencil: s.stencil.Share()}
			for i := range ready {
				if ctx.Err() == nil {
					work(sh, marks[i], int(i))
				}
				finish(i)
			}
		})
	}
	workers.Wait()
}

// link makes each task wait for the latest earlier one on each of its tiles.
func (s *search) link(marks []*mark, bounds func(*mark) geom.Rect) []task {
	tile := math.Sqrt(float64(s.Width*s.Height)) / 32
	tile = max(tile, 8)
	columns, rows := int(float64(s.Width)/tile)+1, int(float64(s.Height)/tile)+1
	latest := make([]int32, columns*rows) // index + 1
	tasks := make([]task, len(marks))
	for i, m := range marks {
		box := bounds(m)
		left, right := max(int(box.Min.X/tile), 0), min(int(box.Max.X/tile), columns-1)
		for row := max(int(box.Min.Y/tile), 0); row <= min(int(box.Max.Y/tile), rows-1); row++ {
			for at := row*columns + left; at <= row*columns+right; at++ {
				if latest[at] > 0 {
					earlier := &tasks[latest[at]-1]
					if n := len(earlier.next); n == 0 || earlier.next[n-1] != int32(i) {
						earlier.next = append(earlier.next, int32(i))
						tasks[i].waiting++
					}
				}
				latest[at] = int32(i + 1)
			}
		}
	}
	return tasks
}

// eachBand calls work for the numbers below count, on all cores.
func eachBand(count int, work func(band int)) {
	var workers sync.WaitGroup
	size := min(runtime.GOMAXPROCS(0), count)
	for first := range size {
		workers.Go(func() {
			for band := first; band < count; band += size {
				work(band)
			}
		})
	}
	workers.Wait()
}

// eachSpan calls work for stretches that together make up the numbers below count, on all cores.
func eachSpan(count int, work func(first, end int)) {
	const span = 1 << 14
	eachBand((count+span-1)/span, func(band int) { work(band*span, min((band+1)*span, count)) })
}
