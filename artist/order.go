package artist

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// Order rearranges and reverses strokes for few tool changes and little pen-up travel.
// Strokes of different colours that touch keep their order, so the picture stays the same.
func Order() Step {
	return func(p *Plan) *Plan {
		queue := newToolQueue(p)
		nearby := newEndIndex(p)
		strokes, done := make([]Stroke, 0, len(p.Strokes)), make([]bool, len(p.Strokes))
		var pen Point
		for first, stroke := range p.Strokes {
			if done[first] {
				continue
			}
			// The earliest stroke left waits for none, so its tool has work.
			for tool := stroke.tool(); nearby.count+len(queue.ready[tool]) > 0; {
				for _, i := range queue.ready[tool] {
					nearby.add(i)
				}
				delete(queue.ready, tool)
				i, next := nearby.take(pen)
				strokes, pen, done[i] = append(strokes, next), next.end(), true
				queue.finish(i)
			}
		}
		return p.with(strokes)
	}
}

// coat is consecutive strokes of one colour on one tile. They wait for the coat below.
type coat struct {
	color   Color
	left    int32
	waiters []int32 // the strokes of the coat above
}

// toolQueue knows which strokes have nothing left to wait for.
type toolQueue struct {
	strokes []Stroke
	coats   [][]*coat // of each stroke
	waiting []int32
	ready   map[tool][]int32
}

func newToolQueue(p *Plan) *toolQueue {
	q := &toolQueue{p.Strokes, make([][]*coat, len(p.Strokes)), make([]int32, len(p.Strokes)), map[tool][]int32{}}
	tiles := newTiling(p.Width, p.Height)
	top, below := make([]*coat, tiles.count), make([]*coat, tiles.count)
	for i, stroke := range p.Strokes {
		for _, tile := range tiles.under(stroke, 1) {
			at := tile.Index
			if top[at] == nil || top[at].color != stroke.Color {
				below[at], top[at] = top[at], &coat{color: stroke.Color}
			}
			top[at].left++
			q.coats[i] = append(q.coats[i], top[at])
			if below[at] != nil {
				below[at].waiters = append(below[at].waiters, int32(i))
				q.waiting[i]++
			}
		}
		q.offer(int32(i))
	}
	return q
}

func (q *toolQueue) offer(i int32) {
	if tool := q.strokes[i].tool(); q.waiting[i] == 0 {
		q.ready[tool] = append(q.ready[tool], i)
	}
}

func (q *toolQueue) finish(i int32) {
	for _, c := range q.coats[i] {
		if c.left--; c.left == 0 {
			for _, waiter := range c.waiters {
				q.waiting[waiter]--
				q.offer(waiter)
			}
		}
	}
}

// endIndex finds the stroke with the nearest end, among those added and not yet taken.
type endIndex struct {
	strokes       []Stroke
	size          float64
	columns, rows int
	buckets       [][]int32 // twice a stroke's index, plus 1 for its last point
	taken         []bool
	count         int
}

func newEndIndex(p *Plan) *endIndex {
	size := float64(max(p.Width, p.Height)) / 48
	columns, rows := int(float64(p.Width)/size)+1, int(float64(p.Height)/size)+1
	return &endIndex{p.Strokes, size, columns, rows, make([][]int32, columns*rows), make([]bool, len(p.Strokes)), 0}
}

func (x *endIndex) point(end int32) Point {
	if end%2 == 1 {
		return x.strokes[end/2].end()
	}
	return x.strokes[end/2].Points[0]
}

func (x *endIndex) bucket(p Point) (column, row int) {
	return min(max(int(p.X/x.size), 0), x.columns-1), min(max(int(p.Y/x.size), 0), x.rows-1)
}

func (x *endIndex) add(i int32) {
	for _, end := range []int32{2 * i, 2*i + 1} {
		column, row := x.bucket(x.point(end))
		x.buckets[row*x.columns+column] = append(x.buckets[row*x.columns+column], end)
	}
	x.count++
}

// take removes the nearest stroke, and returns it turned to start at its nearer end.
func (x *endIndex) take(pen Point) (int32, Stroke) {
	best, least := int32(-1), math.Inf(1)
	penColumn, penRow := x.bucket(pen)
	for reach := 1; least > float64(reach/2)*x.size; reach *= 2 {
		for row := max(penRow-reach, 0); row <= min(penRow+reach, x.rows-1); row++ {
			for column := max(penColumn-reach, 0); column <= min(penColumn+reach, x.columns-1); column++ {
				for _, end := range x.live(row*x.columns + column) {
					if distance := geom.Distance(pen, x.point(end)); distance < least {
						best, least = end, distance
					}
				}
			}
		}
	}
	x.taken[best/2] = true
	x.count--
	stroke := x.strokes[best/2]
	if best%2 == 1 {
		stroke.Points = slices.Clone(stroke.Points)
		slices.Reverse(stroke.Points)
	}
	return best / 2, stroke
}

// live returns some of a bucket's ends that are not taken: all, unless it is crowded.
func (x *endIndex) live(bucket int) []int32 {
	const most = 64
	ends := x.buckets[bucket]
	for i := 0; i < min(len(ends), most); {
		if x.taken[ends[i]/2] {
			ends[i], ends = ends[len(ends)-1], ends[:len(ends)-1]
		} else {
			i++
		}
	}
	x.buckets[bucket] = ends
	return ends[:min(len(ends), most)]
}
