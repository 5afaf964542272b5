// Package svg reads the geometry and flat colours of an SVG file. It runs nothing and
// fetches nothing, and it names in a warning each feature that it leaves out.
package svg

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Limits on a file.
const (
	MaxBytes    = 8 << 20
	maxDepth    = 100
	maxElements = 200_000   // counting each use
	maxControls = 3_000_000 // points of curves, counting each use
)

const namespace = "http://www.w3.org/2000/svg"

// element is a node of the file. Style rules are folded into its attributes.
type element struct {
	name       string // empty in a foreign namespace
	attributes map[string]string
	children   []*element
	parent     *element
	node       *html.Node
}

type document struct {
	root   *element
	all    []*element
	byID   map[string]*element
	sheets []byte // the text of the style elements
	widest int    // the most children of one element
	linked bool   // it asks for an external style sheet
}

// entityDeclaration matches the short plain entities that some editors write. Others stay undefined.
var entityDeclaration = regexp.MustCompile(`<!ENTITY\s+([\w.-]+)\s+"([^"&<]{0,200})"`)

func readDocument(data []byte) (*document, error) {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.Entity = maps.Clone(xml.HTMLEntity)
	decoder.CharsetReader = func(_ string, alreadyUTF8 io.Reader) (io.Reader, error) { return alreadyUTF8, nil }
	doc := &document{byID: map[string]*element{}}
	var open []*element
	for doc.root == nil || len(open) > 0 {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("there is no <svg> element")
		} else if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if open, err = doc.start(token, open); err != nil {
				return nil, err
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 && open[len(open)-1].isStyleSheet() {
				doc.sheets = append(doc.sheets, token...)
			}
		case xml.Directive:
			for _, match := range entityDeclaration.FindAllSubmatch(token, -1) {
				decoder.Entity[string(match[1])] = string(match[2])
			}
		case xml.ProcInst:
			doc.linked = doc.linked || token.Target == "xml-stylesheet"
		}
	}
	return doc, nil
}

func (e *element) isStyleSheet() bool {
	kind, media := strings.ToLower(e.attributes["type"]), strings.ToLower(e.attributes["media"])
	return e.name == "style" && (kind == "" || kind == "text/css") && media != "print" && !strings.Contains(media, "dark")
}

func (d *document) start(token xml.StartElement, open []*element) ([]*element, error) {
	e := &element{attributes: map[string]string{}}
	if token.Name.Space == "" || token.Name.Space == namespace {
		e.name = token.Name.Local
	}
	for _, attribute := range token.Attr {
		if attribute.Name.Space == "" || attribute.Name.Local == "href" {
			e.attributes[attribute.Name.Local] = strings.TrimSpace(attribute.Value)
		}
	}
	if id := e.attributes["id"]; id != "" && d.byID[id] == nil {
		d.byID[id] = e
	}
	switch d.all = append(d.all, e); {
	case len(open) >= maxDepth:
		return nil, errTooDeep
	case len(d.all) > maxElements:
		return nil, errTooLarge
	case len(open) > 0:
		e.link(open[len(open)-1])
		d.widest = max(d.widest, len(e.parent.children))
	case e.name != "svg":
		return nil, fmt.Errorf("it starts with %s and not with <svg>", safetext.Quote("<"+token.Name.Local+">", 40))
	default:
		e.link(nil)
		d.root = e
	}
	return append(open, e), nil
}

var (
	errTooDeep  = fmt.Errorf("its elements nest more than %d deep", maxDepth)
	errTooLarge = fmt.Errorf("it is past the limit of %d elements and %d curve points, counting each <use>", maxElements, maxControls)
)
