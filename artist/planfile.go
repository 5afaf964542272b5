package artist

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/formats"
	"github.com/underpaint/underpaint/internal/base/textfile"
)

const (
	planVersion  = formats.Plan
	maxPlanBytes = 96 << 20
)

// planHead is a plan file without its strokes.
type planHead struct {
	Version    int      `json:"version"`
	Width      int      `json:"width"`
	Height     int      `json:"height"`
	Background string   `json:"background"`
	Opacity    float64  `json:"opacity"`
	Style      string   `json:"style,omitempty"`
	Seed       uint64   `json:"seed"`
	Warnings   []string `json:"warnings,omitempty"`
}

type planFile struct {
	planHead
	Strokes []strokeRecord `json:"strokes"`
}

type strokeRecord struct {
	Color  string       `json:"color"`
	Width  float64      `json:"width"`
	Points [][]*float64 `json:"points"` // pointers tell null from 0
}

// IsPlan reports whether the file at path starts like a plan rather than a picture.
func IsPlan(path string) bool {
	// No picture starts with a list, a comment or a code fence either, and Load has the better message for those.
	return strings.IndexByte("{[/`", firstSymbol(path)) >= 0
}

// firstSymbol returns a file's first byte that is not white space or part of its text encoding, or 0.
func firstSymbol(path string) byte {
	file, err := textfile.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return 0 // reading a pipe would use it up
	}
	head, _ := io.ReadAll(io.LimitReader(file, 4096))
	for _, symbol := range head {
		if bytes.IndexByte([]byte("\x00\t\n\r \xef\xbb\xbf\xfe\xff"), symbol) < 0 {
			return symbol
		}
	}
	return 0
}

// Load reads and validates the plan file at path.
func Load(path string) (*Plan, error) {
	data, err := textfile.ReadFile(path, maxPlanBytes)
	if err != nil {
		return nil, err
	}
	return decodePlan(path, data)
}

// UnmarshalJSON reads and validates a plan in the format of its file.
func (p *Plan) UnmarshalJSON(data []byte) error {
	plan, err := decodePlan("plan", data)
	if err == nil {
		*p = *plan
	}
	return err
}

func decodePlan(name string, data []byte) (*Plan, error) {
	var file planFile
	if err := textfile.DecodeVersioned(name, "plan", planVersion, data, &file); err != nil {
		return nil, err
	}
	plan, err := file.plan()
	if err != nil {
		return nil, fault.Input("%s: %w", name, err)
	}
	return plan, nil
}

func (f planFile) plan() (*Plan, error) {
	background, err := ParseColor(cmp.Or(f.Background, "white"))
	if err != nil {
		return nil, fmt.Errorf("background: %w", err)
	}
	if f.Strokes == nil {
		return nil, fault.Input(`there is no "strokes" list`)
	}
	plan := &Plan{
		Width: f.Width, Height: f.Height, Background: background, Opacity: cmp.Or(f.Opacity, 1),
		Style: f.Style, Seed: f.Seed, Warnings: f.Warnings,
	}
	for i, record := range f.Strokes {
		stroke, err := record.stroke()
		if err != nil {
			return nil, fmt.Errorf("stroke %d: %w", i+1, err)
		}
		plan.Strokes = append(plan.Strokes, stroke)
	}
	return plan, plan.Validate()
}

func (r strokeRecord) stroke() (Stroke, error) {
	color, err := ParseColor(r.Color)
	stroke := Stroke{Points: make([]Point, len(r.Points)), Color: color, Width: r.Width}
	for i, pair := range r.Points {
		if len(pair) != 2 || pair[0] == nil || pair[1] == nil {
			return stroke, fault.Input("point %d is not a pair of numbers", i+1)
		}
		stroke.Points[i] = Point{X: *pair[0], Y: *pair[1]}
	}
	return stroke, err
}

// Save writes the plan to path. A failure leaves an existing file as it was.
func (p *Plan) Save(path string) error {
	data, err := p.MarshalJSON()
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

// MarshalJSON returns a valid plan in the format of its file, with one stroke on each line.
func (p Plan) MarshalJSON() ([]byte, error) {
	if err := p.Validate(); err != nil {
		return nil, err
	}
	data, err := json.Marshal(planHead{planVersion, p.Width, p.Height, p.Background.String(), cmp.Or(p.Opacity, 1), p.Style, p.Seed, p.Warnings})
	if err != nil {
		return nil, err
	}
	data = append(data[:len(data)-1], `,"strokes":[`...)
	for i, stroke := range p.Strokes {
		if i > 0 {
			data = append(data, ',')
		}
		data = fmt.Appendf(data, "\n"+`{"color":"%s","width":%g,"points":[`, stroke.Color, stroke.Width)
		for _, point := range stroke.Points {
			data = append(appendPoint(append(data, '['), point), "],"...)
		}
		data = append(data[:len(data)-1], "]}"...)
	}
	return append(data, "\n]}\n"...), nil
}

func appendPoint(text []byte, p Point) []byte {
	return strconv.AppendFloat(append(strconv.AppendFloat(text, p.X, 'f', -1, 64), ','), p.Y, 'f', -1, 64)
}
