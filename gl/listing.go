package gl

import (
	"cmp"
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/underpaint/underpaint/page"
)

var errListing = errors.New("the page gave an unreadable list of objects")

// listing is one canvas as js/listing.js packs it.
type listing struct {
	Engine        string
	Status        Status
	Note          string
	Width, Height float64
	Views         []page.Rect
	Count         int
	Measured      bool
	Strings       []string
	Rows          []byte
}

// links are the parts of a row that refer to other rows, each as an index plus one, and its view.
type links struct{ parent, by, through, view int }

// rowReader reads varints. The page can write anything, so every index is checked.
type rowReader struct {
	rest    []byte
	strings []string
	failed  bool
}

func (r *rowReader) below(limit int) int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value >= uint64(limit) {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *rowReader) number() int { return r.below(1<<31 - 1) }

func (r *rowReader) pixels() float64 { return float64(r.number()) }

func (r *rowReader) text() string { return r.strings[r.below(len(r.strings))] }

// scenes unpacks the listing into one scene for each viewport.
func (l *listing) scenes(canvas *page.Element) ([]Scene, error) {
	objects, linked, err := l.unpack()
	if err != nil {
		return nil, err
	}
	assignPaths(objects, linked)
	for i, link := range linked {
		if link.by > 0 {
			objects[i].HiddenBy = objects[link.by-1].Path
		}
		if link.through > 0 {
			objects[i].Through = objects[link.through-1].Path
		}
	}
	whole := Scene{
		Ref: canvas.Ref, Engine: l.Engine, Status: l.Status, Note: l.Note,
		Width: l.Width, Height: l.Height, Objects: objects, canvas: canvas,
	}
	if len(l.Views) < 2 {
		return []Scene{whole}, nil
	}
	scenes := make([]Scene, len(l.Views))
	for i := range scenes {
		scenes[i] = whole
		scenes[i].Viewport, scenes[i].Objects = &l.Views[i], []Object{}
	}
	for i, link := range linked {
		scenes[link.view].Objects = append(scenes[link.view].Objects, objects[i])
	}
	return scenes, nil
}

func (l *listing) unpack() ([]Object, []links, error) {
	if l.Count < 0 || l.Count > len(l.Rows) || len(l.Strings) == 0 {
		return nil, nil, errListing
	}
	objects, linked := make([]Object, l.Count), make([]links, l.Count)
	r := rowReader{rest: l.Rows, strings: l.Strings}
	for i := 0; i < l.Count && !r.failed; i++ {
		o, link := &objects[i], &linked[i]
		o.key = key{ID: r.number(), Instance: r.number() - 1}
		link.parent, link.view = r.below(i+1), r.below(len(l.Views))
		color := r.below(1<<24+1) - 1
		o.Name, o.alias, o.Type, o.Text = r.text(), r.text(), r.text(), r.text()
		o.Color = hex(color)
		switch {
		case o.key.Instance >= 0 && link.parent > 0:
			mesh := &objects[link.parent-1]
			o.Name, o.described = mesh.Name+"["+strconv.Itoa(o.key.Instance)+"]", mesh.described
		case o.Name == "":
			o.Name, o.described = describe(color, cmp.Or(o.Type, "object")), true
		}
		if l.Measured {
			o.Visibility, o.Reason, o.HiddenBy = Visibility(r.text()), r.text(), r.text()
			link.by, link.through = r.below(l.Count+1), r.below(l.Count+1)
			o.X, o.Y = r.pixels(), r.pixels()
			o.Box = page.Rect{X: r.pixels(), Y: r.pixels(), Width: r.pixels(), Height: r.pixels()}
		}
	}
	if r.failed {
		return nil, nil, errListing
	}
	return objects, linked, nil
}
