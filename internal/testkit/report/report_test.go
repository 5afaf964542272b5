package report

import (
	"strings"
	"testing"
	"time"
)

func TestTable(t *testing.T) {
	var out strings.Builder
	table := New(&out, "Diff")
	table.Check("a|b", Duration(1500*time.Microsecond), Duration(2*time.Second), "2x", false)
	table.Info("memory", Megabytes(3e6), "")
	const want = `
### Diff

| Figure | Measured | Baseline | Target | Met |
|---|---|---|---|---|
| a\|b | 1.50 ms | 2.00 s | 2x | **no** |
| memory | 3 MB |  |  |  |
`
	if out.String() != want {
		t.Errorf("got\n%s", &out)
	}
}

func TestMedian(t *testing.T) {
	if odd, even, none := Median([]int{9, 1, 2}), Median([]float64{4, 1, 2, 9}), Median[int](nil); odd != 2 || even != 3 || none != 0 {
		t.Errorf("got %v, %v and %v", odd, even, none)
	}
}

func TestPeakRSSIsInBytes(t *testing.T) {
	if peak := PeakRSS(); peak < 1e6 || peak > 1e11 {
		t.Errorf("got %d", peak)
	}
}
