package chart

import (
	"math"
	"strconv"
)

// tidy removes the noise of binary arithmetic from a decimal number.
func tidy(value float64) float64 {
	tidied, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 14, 64), 64)
	return tidied + 0 // No negative zero.
}

// rounded drops the digits of a measurement that mean nothing, and widens its tolerance to match.
func rounded(value, tolerance float64) (float64, float64) {
	if !(tolerance > 1e-200) {
		return value, 0
	}
	exponent := decadeOf(tolerance)
	result := roundTo(value, exponent)
	if !near(result, value, tolerance/20) {
		result = roundTo(value, exponent-1)
	}
	tolerance += math.Abs(result - value)
	return result, roundTo(tolerance+math.Pow10(exponent-1)/2, exponent-1)
}

// decadeOf returns the whole part of the logarithm of a positive number, at a fraction of its cost.
func decadeOf(value float64) int {
	_, binary := math.Frexp(value)
	decade := int(math.Floor(float64(binary) * (math.Ln2 / math.Ln10)))
	return decade - count(value < math.Pow10(decade))
}

// roundTo rounds to a multiple of a power of ten.
func roundTo(value float64, exponent int) float64 {
	// Adding zero removes a negative one.
	if exponent > 0 {
		unit := math.Pow10(exponent)
		return math.Round(value/unit)*unit + 0
	}
	factor := math.Pow10(-exponent)
	if scaled := value * factor; math.Abs(scaled) < 1<<52 {
		return math.Round(scaled)/factor + 0
	}
	return value
}
