package gl

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"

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
	Names         string
	Words         []string
	Rows          []byte
	// isFinal means that it holds every object, and that their names may be shown.
	isFinal bool
}

// The fields of a row.
const (
	boxX = iota
	boxY
	boxWidth
	boxHeight
	pointX
	pointY
	byRow
	visibilityWord
	throughRow
	reasonWord
	obstacleWord
	colorWord
	typeWord
	parentRow
	idStep
	instanceIndex
	viewIndex
	aliasWord
	textWord
	isInteractive
	fields
)

// links are the parts of a row that refer to other rows, each as an index plus one, and its view.
type links struct{ parent, by, through, view int }

// rowReader reads rows. The page can write anything, so every index is checked.
type rowReader struct {
	rest   []byte
	words  []string
	row    [fields]int
	failed bool
}

func (r *rowReader) varint() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value > math.MaxInt32 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *rowReader) next() {
	for mask := uint(r.varint()) % (1 << fields); mask != 0; mask &= mask - 1 {
		r.row[bits.TrailingZeros(mask)] = r.varint()
	}
}

func (r *rowReader) below(field, limit int) int {
	if r.row[field] >= limit {
		r.failed = true
		return 0
	}
	return r.row[field]
}

func (r *rowReader) word(field int) string { return r.words[r.below(field, len(r.words))] }

// object returns the current row's object, without its name and links.
func (r *rowReader) object(id int) Object {
	at := func(field int) float64 { return float64(r.row[field]) }
	o := Object{
		Type: r.word(typeWord), Color: r.word(colorWord), Text: r.word(textWord), alias: r.word(aliasWord),
		Visibility: Visibility(r.word(visibilityWord)), Reason: r.word(reasonWord), HiddenBy: r.word(obstacleWord),
		Box:         page.Rect{X: at(boxX), Y: at(boxY), Width: at(boxWidth), Height: at(boxHeight)},
		Interactive: r.row[isInteractive] > 0,
		key:         key{ID: id, Instance: r.row[instanceIndex] - 1},
	}
	if o.Visibility.Clickable() {
		o.X, o.Y = o.Box.X+at(pointX), o.Box.Y+at(pointY)
	}
	return o
}

// scenes unpacks the listing into one scene for each viewport.
func (l *listing) scenes(canvas *page.Element) ([]Scene, error) {
	known := recall(canvas)
	objects, linked, err := l.unpack(known)
	if err != nil {
		return nil, err
	}
	assignPaths(objects, linked)
	if l.isFinal {
		remember(canvas, objects)
	}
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

func (l *listing) unpack(known map[key]naming) ([]Object, []links, error) {
	if l.Count < 0 || l.Count > len(l.Rows) || len(l.Words) == 0 {
		return nil, nil, errListing
	}
	objects, linked := make([]Object, l.Count), make([]links, l.Count)
	r, names, id := rowReader{rest: l.Rows, words: l.Words}, l.Names, 0
	for i := 0; i < l.Count && !r.failed; i++ {
		r.next()
		id += r.row[idStep]>>1 ^ -(r.row[idStep] & 1)
		objects[i], linked[i] = r.object(id), links{
			parent: r.below(parentRow, i+1), view: r.below(viewIndex, len(l.Views)),
			by: r.below(byRow, l.Count+1), through: r.below(throughRow, l.Count+1),
		}
		o := &objects[i]
		o.Name, names, _ = strings.Cut(names, "|")
		earlier := known[o.key]
		switch {
		case o.key.Instance >= 0 && linked[i].parent > 0:
			mesh := &objects[linked[i].parent-1]
			o.Name, o.described = mesh.Name+"["+strconv.Itoa(o.key.Instance)+"]", mesh.described
		case o.Name == "" && earlier.described && earlier.kind == o.Type:
			o.Name, o.described = earlier.name, true
		case o.Name == "":
			o.Name, o.described = o.description(), true
		default:
			o.Name = strings.ReplaceAll(o.Name, "\x00", "|")
		}
		if earlier.name == o.Name {
			o.ordinal = earlier.ordinal
		}
	}
	if r.failed {
		return nil, nil, errListing
	}
	return objects, linked, nil
}
