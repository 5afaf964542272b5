package tap

import (
	"slices"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestThePageBehavesTheSameWithTheTap(t *testing.T) {
	notesOf := func(scripts ...page.Script) (notes []string, tab *page.Page) {
		tab = testbed.Open(t, "/tap/same.html", scripts...)
		testbed.Until(t, tab, "window.notes")
		testbed.Eval(t, tab, "notes", &notes)
		return notes, tab
	}
	want, _ := notesOf()
	got, tab := notesOf(Scripts()...)
	if len(want) < 2000 {
		t.Fatalf("only %d things were noted", len(want))
	}
	if !slices.Equal(got, want) {
		at := 0
		for at < min(len(got), len(want))-1 && got[at] == want[at] {
			at++
		}
		t.Errorf("with the tap %q, without it %q", got[max(at-2, 0):at+1], want[max(at-2, 0):at+1])
	}
	if list := only(t, tab, Options{}); list.Truncated || len(list.Shapes) == 0 {
		t.Errorf("odd arguments upset the tap: %+v", list)
	}
}

func TestAMessageArrivesAsItWasSent(t *testing.T) {
	var got string
	testbed.Eval(t, open(t, ""), `new Promise((resolve) => {
		const { port1, port2 } = new MessageChannel(), canvas = new OffscreenCanvas(7, 8);
		let reads = 0;
		const message = { canvas, get counted() { return ++reads } };
		message.loop = message;
		port2.onmessage = (event) => resolve([Object.keys(event.data), event.data === event.data.loop, event.data.canvas.width, reads].join());
		port1.postMessage(message, [canvas]);
	})`, &got)
	if got != "canvas,counted,loop,true,7,1" {
		t.Errorf("got %s", got)
	}
}
