package chart_test

import "testing"

func TestPartsThatLieCloseTogether(t *testing.T) {
	stored := openRecordings(t)
	for name, one := range map[string]struct {
		library          string
		seed, pixelRatio int
	}{
		"a tag as wide as its bar":        {"lightweight", 1421, 1},
		"a tag as high as a candle":       {"lightweight", 1091, 2},
		"a tag on the end of a candle":    {"lightweight", 1315, 1},
		"a tag that hides a candle":       {"lightweight", 798767031, 2},
		"ticks near the grid of another":  {"lightweight", 798767009, 1},
		"narrow bars at whole numbers":    {"lightweight", 798767046, 2},
		"a title that touches a category": {"echarts", 1086, 2},
	} {
		t.Run(name, func(t *testing.T) {
			judge(t, one.seed, stored.get(t, name, func() recording { return showSeed(t, openLibrary(t, one.library, one.pixelRatio), one.seed) }))
		})
	}
}
