package toolbox

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestLoadNamesTheEntryAtFault(t *testing.T) {
	a := openHTML(t, chips+`<button id=save trap>Save</button><a id=away href=/ trap>Pen</a><button id=pencil>Pencil</button><button id=more>Colours</button>
		<div id=row>`+swatchRow+`</div><select id=list><option>1</select>`+sketch)
	for entries, want := range map[string]string{
		`"surface": ""`:        "surface: a selector is needed",
		`"surface": "canvas["`: "surface: \"canvas[\" is not a valid",
		`"region": {"x": 400, "width": 200, "height": 9}`: "does not lie within the surface, which is 500x300",
		`"pen": {"selector": "#gone"}`:                    `pen does not fit the page: "#gone" matches nothing`,
		`"pen": {"selector": "#save"}`:                    "looks unsafe to press",
		`"pen": {"selector": "#save", "label": "Pen"}`:    `is called "Save", not "Pen"`,
		`"pen": {"selector": "#away", "label": "Pen"}`:    "is a link",
		`"pen": {"selector": "button"}`:                   "matches 8 elements",
		`"undo": {"selector": "#save", "label": "Undo"}`:  "undo does not fit",
		`"color": {}`: "color: a field or some choices are needed",
		`"color": {"field": {"selector": "#pencil"}}`:                                  "color.field does not fit the page: \"#pencil\" is not a field",
		`"color": {"field": {"selector": "a", "then": ["F5"]}}`:                        "color.field.then",
		`"color": {"field": {"selector": "a", "hidden": true}}`:                        "no opener is given",
		`"color": {"choices": [{"selector": "a", "color": "re"}]}`:                     "color.choices[0]: \"re\" is not a colour",
		`"color": {"choices": [{"selector": "#row > :first-child", "color": "#f00"}]}`: "shows #000000, not #ff0000",
		`"size": {"field": {"selector": "a", "min": 5, "max": 2}}`:                     "size.field: min",
		`"size": {"choices": [{"selector": "#list", "option": "7", "size": 7}]}`:       `size.choices[0] does not fit the page: "#list" has no option "7"`,
		`"size": {"choices": [{"selector": "<", "size": 7}]}`:                          "not a valid CSS selector",
	} {
		description := Description{Surface: "#c"}
		testbed.Must(t, json.Unmarshal([]byte("{"+entries+"}"), &description))
		_, err := Load(t.Context(), a.tab, a.driver, description, Options{})
		if a.fails(err, want); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%s: %v does not count as bad input", entries, err)
		}
	}
	a.expect("sprung", "")
}
