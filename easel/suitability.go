package easel

import (
	"image"
	"math"
	"strings"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	// thinPen is the width below which a pen cannot fill a picture's areas, and finePen that up to which it can draw one.
	thinPen, finePen = 3, 5
	// poorPalette is the PSNR below which a palette cannot give a picture, however many strokes are spent.
	poorPalette = 15
	// unrecognisable is the PSNR below which a painting shows nothing of its picture.
	unrecognisable = 11
	// fewStrokes seldom make a likeness, unless the picture is so plain that they reach the PSNR likeness.
	fewStrokes, likeness = 150, 20
	// penStyle draws a picture with one pen.
	penStyle = "sketch"
)

func (k *pen) finest() float64 { return k.width(0).Width }
func (k *pen) widest() float64 { return k.width(artist.MaxWidth).Width }

// chooseStyle suits the style to the pen, unless the job names one.
func (p *painting) chooseStyle() {
	if p.job.Subject == nil || p.styleGiven {
		return
	}
	p.job.Planning.Style = ""
	if p.job.Subject.Style(p.job.Planning) == correctable && (p.pen.widest() < thinPen || len(p.pen.inks) == 1 && p.pen.finest() <= finePen) {
		p.job.Planning.Style = penStyle
	}
}

// warnOfLimits says, before any painting, what the pen cannot do for the picture.
func (p *painting) warnOfLimits() {
	var limit string
	switch inks := p.pen.inks; {
	case len(inks) == 1:
		limit = "no way was found to get more than one colour"
	case p.pen.widest() < thinPen:
		limit = "the pen that was found is too thin to fill areas"
	case len(inks) > 1 && p.paletteLimit() < poorPalette:
		limit = "the colours that were found are far from the picture's"
	default:
		return
	}
	switch style := p.job.Subject.Style(p.job.Planning); {
	case style == penStyle && !p.styleGiven:
		p.warn("%s, so the picture is drawn in the %s style", limit, penStyle)
	case style == correctable || style == "flow":
		p.warn("%s, so the painting will be a poor likeness", limit)
	}
}

// warnOfForecast says when the budget is too small for the app's brushes.
func (p *painting) warnOfForecast(forecast float64) {
	if forecast < unrecognisable && len(p.pen.inks) != 1 && p.pen.widest() >= thinPen {
		p.warn("with the app's brushes this budget gives only %.1f dB: allow more strokes or time, or paint a smaller area", forecast)
	}
}

// warnOfHaste says when the time has gone on few strokes, as on an app that is slow to take them.
func (p *painting) warnOfHaste() {
	if r, options := &p.result, p.job.Planning; options.Time > 0 && options.Strokes == 0 && p.pen.Grid == nil && r.Planned < fewStrokes && r.Forecast < likeness {
		p.warn("the time allowed only %s on this app, so the picture is rough: allow more", safetext.Count(r.Planned, "stroke"))
	}
}

// paletteLimit returns the PSNR of the picture with each pixel in the nearest colour on offer.
func (p *painting) paletteLimit() float64 {
	small, total := reduced(cut(p.target, p.frame)), 0.0
	for y := range small.Rect.Dy() {
		for x := range small.Rect.Dx() {
			wish := probe.ColorAt(small, image.Pt(x, y))
			total += math.Pow(min(probe.Distance(wish, p.pen.ink(wish).Ink), probe.Distance(wish, p.background)), 2) / 3
		}
	}
	return -10 * math.Log10(total/float64(small.Rect.Dx()*small.Rect.Dy()))
}

// assumptions lists what a dry run takes on trust, as it sends no test stroke.
func (p *painting) assumptions() string {
	if p.job.Profile != nil && p.job.Profile.file.Brush != nil {
		return "assumes: the brush of the profile"
	}
	assumed := []string{"an opaque round brush that follows the pointer"}
	if p.tools.Description.Color == nil {
		assumed = append(assumed, "black ink")
	}
	if p.tools.Description.Size == nil {
		assumed = append(assumed, "a width of 2 px")
	} else {
		assumed = append(assumed, "sizes that are widths in pixels")
	}
	return "assumes: " + strings.Join(assumed, "; ")
}
