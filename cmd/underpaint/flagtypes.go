package main

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

// A repeatedFlag is a text flag that keeps every value that it is given, as well as the last.
type repeatedFlag struct {
	last *string
	all  *[]string
}

func (r repeatedFlag) Type() string { return "string" }

func (r repeatedFlag) String() string { return *r.last }

func (r repeatedFlag) Set(text string) error {
	*r.last, *r.all = text, append(*r.all, text)
	return nil
}

// A durationFlag is a positive duration such as 90s or 2m. A bare number is seconds.
type durationFlag struct {
	*time.Duration
	orZero bool
}

func (d durationFlag) Type() string { return "duration" }

func (d durationFlag) Set(text string) error {
	text = strings.TrimSpace(text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value < 0 || value == 0 && !d.orZero {
		return errors.New("it must be a positive time, such as 30s or 2m")
	}
	*d.Duration = value
	return nil
}

func addIdleFlag(cmd *cobra.Command, idle *time.Duration) {
	*idle = lifecycle.DefaultIdle
	cmd.Flags().Var(durationFlag{idle, true}, "idle", "close the browser after this long unused; 0 for never")
}

// defaultMaxBrowsers is the default of --max-browsers.
const defaultMaxBrowsers = 8

// A countFlag is a whole number with a lower limit.
type countFlag struct {
	value *int
	least int
}

// count makes a flag of a variable, and gives it its default.
func count(variable *int, initial, least int) countFlag {
	*variable = initial
	return countFlag{variable, least}
}

func (c countFlag) Type() string { return "int" }

func (c countFlag) String() string { return strconv.Itoa(*c.value) }

func (c countFlag) Set(text string) (err error) {
	if *c.value, err = strconv.Atoi(text); err != nil || *c.value < c.least {
		return fmt.Errorf("it must be a whole number, at least %d", c.least)
	}
	return nil
}

// maxSide is the longest side of a size flag, in pixels.
const maxSide = 16384

var sizePattern = regexp.MustCompile(`^\s*(\d+)\s*[xX×]\s*(\d+)\s*$`)

// A sizeFlag is a flag of the form WxH. It is zero until set.
type sizeFlag image.Point

func (s *sizeFlag) Type() string { return "WxH" }

func (s *sizeFlag) String() string {
	if *s == (sizeFlag{}) {
		return ""
	}
	return fmt.Sprintf("%dx%d", s.X, s.Y)
}

func (s *sizeFlag) Set(text string) error {
	sides := sizePattern.FindStringSubmatch(text)
	if sides == nil {
		return errors.New("expected a width and a height in pixels, such as 800x600")
	}
	width, _ := strconv.Atoi(sides[1]) // too many digits give the largest int
	height, _ := strconv.Atoi(sides[2])
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("each side must be from 1 to %d pixels", maxSide)
	}
	*s = sizeFlag{X: width, Y: height}
	return nil
}

// A cropFlag is a flag of the form X,Y,W,H. It is empty until set.
type cropFlag image.Rectangle

func (c *cropFlag) Type() string { return "X,Y,W,H" }

func (c *cropFlag) String() string {
	box := image.Rectangle(*c)
	if box.Empty() {
		return ""
	}
	return fmt.Sprintf("%d,%d,%d,%d", box.Min.X, box.Min.Y, box.Dx(), box.Dy())
}

func (c *cropFlag) Set(text string) error {
	malformed := errors.New("expected a left, a top, a width and a height in whole pixels, such as 100,50,300,400")
	var numbers []int
	for word := range strings.SplitSeq(text, ",") {
		number, err := strconv.ParseUint(strings.TrimSpace(word), 10, 30)
		if err != nil {
			return malformed
		}
		numbers = append(numbers, int(number))
	}
	if len(numbers) != 4 || numbers[2] == 0 || numbers[3] == 0 {
		return malformed
	}
	*c = cropFlag(image.Rect(numbers[0], numbers[1], numbers[0]+numbers[2], numbers[1]+numbers[3]))
	return nil
}
