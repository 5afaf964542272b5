package main

import (
	"errors"
	"fmt"
	"image"
	"regexp"
	"strconv"
)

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
