package request

import (
	"image"
	"slices"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/fault"
)

const longestPainting = 24 * time.Hour

// Painting is a request to paint, as JSON gives it.
type Painting struct {
	Image    string  `json:"image"`
	SVG      string  `json:"svg"`
	Text     string  `json:"text"`
	Style    string  `json:"style"`
	Strokes  int     `json:"strokes"`
	Colors   int     `json:"colors"`
	Seconds  float64 `json:"seconds"`
	Ref      string  `json:"ref"`
	Selector string  `json:"selector"`
	Region   []int   `json:"region"`
	Clear    bool    `json:"clear"`
	DryRun   bool    `json:"dry_run"`
}

// Job reads the subject and returns the job. Locate gives the path of the file that Image names, or refuses it.
func (given Painting) Job(locate func(name string) (string, error)) (job easel.Job, err error) {
	if given.Seconds < 0 || given.Seconds > longestPainting.Seconds() {
		return job, fault.Input(`"seconds" must be from 0 to %.0f`, longestPainting.Seconds())
	}
	job = easel.Job{Ref: given.Ref, Selector: given.Selector, Clear: given.Clear, DryRun: given.DryRun}
	job.Planning = artist.Options{
		Style: given.Style, Strokes: given.Strokes, Box: artist.Box{PaletteSize: given.Colors},
		Time: time.Duration(given.Seconds * float64(time.Second)),
	}
	if r := given.Region; len(r) > 0 {
		if len(r) != 4 || min(r[2], r[3]) < 1 || slices.Max(r) > artist.MaxSide {
			return job, fault.Input(`"region" must be [x, y, width, height] in whole pixels`)
		}
		job.Region = image.Rect(r[0], r[1], r[0]+r[2], r[1]+r[3])
	}
	switch {
	case len(slices.DeleteFunc([]string{given.Image, given.SVG, given.Text}, func(s string) bool { return s == "" })) != 1:
		err = fault.Input(`give exactly one of "image", "svg" and "text"`)
	case given.SVG != "":
		job.Subject, err = artist.SVG([]byte(given.SVG))
	case given.Text != "":
		job.Subject, err = artist.Text(given.Text)
	default:
		var path string
		if path, err = locate(given.Image); err == nil {
			job.Subject, job.Plan, err = Subject(path, job.Planning)
		}
	}
	return job, err
}
