package pixels

import (
	"image"
	"iter"
	"math/bits"
)

// A mask has a bit for each pixel. Each row starts a new word, so rows can be set concurrently.
type mask struct {
	size   image.Point
	stride int
	words  []uint64
}

func newMask(size image.Point) mask {
	stride := (size.X + 63) / 64
	return mask{size, stride, make([]uint64, stride*size.Y)}
}

func (m *mask) set(x, y int) { m.words[y*m.stride+x>>6] |= 1 << (x & 63) }

func (m *mask) has(x, y int) bool {
	return image.Pt(x, y).In(image.Rectangle{Max: m.size}) && m.words[y*m.stride+x>>6]>>(x&63)&1 == 1
}

func (m *mask) count() int {
	count := 0
	for _, word := range m.words {
		count += bits.OnesCount64(word)
	}
	return count
}

// runs yields the start and end of each run of set bits in row y. A run stops at the end of a word.
func (m *mask) runs(y int) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i, word := range m.words[y*m.stride:][:m.stride] {
			for word != 0 {
				start := bits.TrailingZeros64(word)
				end := start + bits.TrailingZeros64(^(word >> start))
				if !yield(64*i+start, 64*i+end) {
					return
				}
				word &^= 1<<end - 1
			}
		}
	}
}
