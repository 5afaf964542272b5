package page_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// Chromium's own accessibility tree gives the truth.
func TestNamesAreTheAccessibleOnes(t *testing.T) {
	cases := []string{
		`<button><span aria-hidden=true>download</span> Save</button>`,
		`<button title=Export><span aria-hidden=true>download</span></button>`,
		`<button><span aria-hidden=true>×</span></button>`,
		`<button><span aria-label=Close>×</span></button>`,
		`<button>Sa<b>ve</b><div>all</div><span hidden>no</span><span style="visibility:hidden">no</span></button>`,
		`<button>one<br>two</button>`,
		`<button><img alt=Print src=x> page</button>`,
		`<button><svg><title>Zoom</title><desc>no</desc></svg></button>`,
		`<button><svg aria-hidden=true><title>no</title></svg>Undo</button>`,
		`<button class=next>Page</button>`,
		`<button class=star></button>`,
		`<button aria-label=" " title=Tip></button>`,
		`<button id=self aria-label=Delete aria-labelledby="self file"></button><span id=file>a.txt <i aria-hidden=true>no</i></span>`,
		`<button aria-labelledby=unseen>no</button><div id=unseen hidden>Hidden <span hidden>whole</span></div>`,
		`<button aria-labelledby=missing>Fallback</button>`,
		`<button id=b1>no</button><label for=b1>Labelled</label>`,
		`<label>Email <span aria-hidden=true>*</span><input value=no></label>`,
		`<input title=Title placeholder=no>`,
		`<input placeholder=Search>`,
		`<input type=image alt=Send src=x>`,
		`<input type=button value=Apply title=no>`,
		`<a href=#><span role=img title=Home></span></a>`,
	}
	body := `<style>.next::before { content: "Next " } .star::after { content: "★" / "Favourite" }</style>`
	tab := testbed.Open(t, testbed.HTML(t, body+"<section>"+strings.Join(cases, "</section><section>")+"</section>"))
	for i, markup := range cases {
		selector := "section:nth-of-type(" + strconv.Itoa(i+1) + ") :is(button, input, a)"
		element, err := tab.Find(t.Context(), "", selector)
		testbed.Must(t, err)
		description, err := element.Describe(t.Context())
		testbed.Must(t, err)
		_, got, _ := strings.Cut(description, " ")
		var handle struct{ Result struct{ ObjectID string } }
		testbed.Must(t, tab.Command(t.Context(), "Runtime.evaluate", map[string]any{"expression": `document.querySelector("` + selector + `")`}, &handle))
		var tree struct {
			Nodes []struct{ Name struct{ Value string } }
		}
		testbed.Must(t, tab.Command(t.Context(), "Accessibility.getPartialAXTree", map[string]any{"objectId": handle.Result.ObjectID, "fetchRelatives": false}, &tree))
		if want := strings.Join(strings.Fields(tree.Nodes[0].Name.Value), " "); strings.Trim(got, `"`) != want {
			t.Errorf("%s is named %s, and by Chromium %q", markup, got, want)
		}
	}
}
