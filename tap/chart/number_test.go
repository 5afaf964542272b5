package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"pgregory.net/rapid"
)

func TestTicksAsPeopleFormatThem(t *testing.T) {
	for labels, want := range map[string][]float64{
		"1,234.5|2,000":          {1234.5, 2000},
		"1.234,5|2.000":          {1234.5, 2000},
		"0|500|1.000|1.500":      {0, 500, 1000, 1500},
		"0|0,5|1,0":              {0, 0.5, 1},
		"0,250|1,250":            {0.25, 1.25},
		"1.085|1.090":            {1.085, 1.09},
		"0.000|1.000":            {0, 1},
		"1 234,5 €|1\u202f500 €": {1234.5, 1500},
		"1'000|1,00,000":         {1000, 100000},
		"12k|3M|1.5B|2 Mio.":     {12e3, 3e6, 1.5e9, 2e6},
		"-$5|$-5|($5)|$1.2m":     {-5, -5, -5, 1.2e6},
		"\u22127.5%|+10 %":       {-7.5, 10},
		"1e-3|10²|2×10^3":        {0.001, 100, 2000},
		"5m|10m":                 {5, 10},
		"500 ms|1 s":             {500, 1000},
		"3万|1亿":                  {3e4, 1e8},
		"Q1":                     nil,
		"5 Mar":                  nil,
		"3PM":                    nil,
		"1,23,4":                 nil,
		"2024-03":                nil,
		"5 kg|6 km":              nil,
	} {
		numbers, _, ok := parseNumbers(strings.Split(labels, "|"))
		if got := collect(numbers, func(n number) float64 { return n.value }); ok != (want != nil) || (ok && !slices.Equal(got, want)) {
			t.Errorf("%s: got %v, %v, want %v", labels, got, ok, want)
		}
	}
}

func TestFormattedNumbersReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := float64(rapid.Int64Range(-1e12, 1e12).Draw(t, "cents")) / 100
		locale := rapid.SampledFrom([]string{"en", "de", "fr", "de-CH", "en-IN", "sv"}).Draw(t, "locale")
		text := message.NewPrinter(language.MustParse(locale)).Sprintf("%.2f", value)
		if numbers, _, ok := parseNumbers([]string{text}); !ok || numbers[0].value != value {
			t.Fatalf("%q: got %v, %v", text, numbers, ok)
		}
	})
}

func TestRoundingStaysWithinItsTolerance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tolerance := math.Pow(10, rapid.Float64Range(-6, 6).Draw(t, "magnitude"))
		value := tolerance * rapid.Float64Range(-1e4, 1e4).Draw(t, "value")
		got, widened := rounded(value, tolerance)
		if math.Abs(got-value)+tolerance > widened*(1+1e-9) || widened > 1.4*tolerance {
			t.Fatalf("%g ±%g became %g ±%g", value, tolerance, got, widened)
		}
	})
}

func TestAScaleFindsItsTicksAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		log := rapid.Bool().Draw(t, "log")
		pitch, step := rapid.Float64Range(15, 120).Draw(t, "pitch"), rapid.SampledFrom([]float64{0.1, 2, 25, 5000}).Draw(t, "step")
		at := func(ticks float64) float64 { return []float64{step * ticks, math.Pow(10, ticks)}[count(log)] }
		var positions []float64
		var texts []string
		for i := range rapid.IntRange(3, 10).Draw(t, "ticks") {
			positions, texts = append(positions, math.Round(float64(i)*pitch)), append(texts, strconv.FormatFloat(tidy(at(float64(i))), 'f', -1, 64))
		}
		numbers, _, _ := parseNumbers(texts)
		fitted, ok := bestScale(positions, numbers)
		ticks := rapid.Float64Range(0, float64(len(texts)-1)).Draw(t, "position")
		if value, tolerance := fitted.measure(ticks*pitch, snapping); !ok || fitted.log != log || !near(value, at(ticks), tolerance) {
			t.Fatalf("got %g ±%g from %+v, want %g", value, tolerance, fitted, at(ticks))
		}
	})
}

func FuzzLabels(f *testing.F) {
	for _, text := range []string{"-$1,234.5k", "10⁻³", "Mar 5, 2024 3PM", "2024年3月", "Rent: 1,200 (35%)"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, ok := parseNumber(text, decimalPoint); ok && (math.IsNaN(n.value) || math.IsInf(n.value, 0)) {
			t.Fatalf("%q is %g", text, n.value)
		}
		if s, ok := parseDate(text, false); ok {
			calendarsOf([]dateLabel{s, s})
		}
		if name, _ := splitCaption(text); !strings.Contains(text, name) {
			t.Fatalf("%q is named %q", text, name)
		}
	})
}
