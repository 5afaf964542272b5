package observe

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/underpaint/underpaint/tap"
)

// mostDrift is the share by which a clock may seem fast or slow, as it is read only to the frame.
const mostDrift = 0.25

// clocks are the drawn texts that could tell the time at one moment: those that have one number, and are alone of their kind.
type clocks struct {
	at      time.Time
	seconds map[fact]float64
}

func clocksOf(lists []tap.List, at time.Time) clocks {
	found, seen := clocks{at, map[fact]float64{}}, map[fact]bool{}
	for _, list := range lists {
		for _, text := range list.Texts {
			key := textFact(list.Ref, text)
			if seconds, ok := secondsIn(text.Text); ok && !seen[key] {
				found.seconds[key] = seconds
			} else {
				delete(found.seconds, key)
			}
			seen[key] = true
		}
	}
	return found
}

// secondsIn reads a text's only number as seconds, with any minutes and hours before colons.
func secondsIn(text string) (seconds float64, ok bool) {
	found := numbers.FindAllString(text, 2)
	if len(found) != 1 {
		return 0, false
	}
	for part := range strings.SplitSeq(found[0], ":") {
		value, err := strconv.ParseFloat(part, 64)
		if err != nil {
			return 0, false
		}
		seconds = 60*seconds + value
	}
	return seconds, true
}

func (c clocks) has(key fact) bool {
	_, has := c.seconds[key]
	return has
}

// keptTime reports whether each of some texts has gone forward by the time that has passed.
// A number that counts up to a result, or down to a start, has not.
func (c clocks) keptTime(texts []fact, earlier clocks) bool {
	passed := c.at.Sub(earlier.at).Seconds()
	return !slices.ContainsFunc(texts, func(key fact) bool {
		return !c.has(key) || !earlier.has(key) || math.Abs(c.seconds[key]-earlier.seconds[key]-passed) > mostDrift*passed
	})
}
