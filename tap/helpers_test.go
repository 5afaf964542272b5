package tap

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

// patient is a bound on settling that a loaded machine keeps to.
const patient = 30 * time.Second

func TestMain(m *testing.M) { testbed.Main(m) }

// open shows body in a tapped tab.
func open(t *testing.T, body string) *page.Page {
	t.Helper()
	return testbed.Open(t, testbed.HTML(t, body), Scripts()...)
}

// A sheet is a tab on which tests draw one canvas after another.
type sheet struct{ tab *page.Page }

func newSheet(t *testing.T) sheet {
	t.Helper()
	return sheet{open(t, `<body style="margin:0"><script>
		function fresh(width = 300, height = 150) {
			const canvas = Object.assign(document.createElement("canvas"), {width, height});
			const context = canvas.getContext("2d");
			context.font = "16px sans-serif";
			return context;
		}</script>`)}
}

// draw runs script with c, the context of a new 300x150 canvas, and reads that canvas.
func (s sheet) draw(t *testing.T, script string) List {
	t.Helper()
	testbed.Eval(t, s.tab, `(async () => { const c = window.c = fresh(); document.body.replaceChildren(c.canvas); `+script+`;})()`, nil)
	return only(t, s.tab, Options{Settle: -1})
}

func read(t *testing.T, tab *page.Page, options Options) []List {
	t.Helper()
	lists, err := NewReader(tab).Read(t.Context(), options)
	testbed.Must(t, err)
	return lists
}

func only(t *testing.T, tab *page.Page, options Options) List {
	t.Helper()
	lists := read(t, tab, options)
	if len(lists) != 1 {
		t.Fatalf("got %d lists, want 1: %+v", len(lists), lists)
	}
	return lists[0]
}

// shown returns what can be read of each text.
func shown(lists ...List) []string {
	var texts []string
	for _, list := range lists {
		for _, text := range list.Texts {
			texts = append(texts, cmp.Or(text.Shown, text.Text))
		}
	}
	return texts
}

func wantTexts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got texts %q, want %q", got, want)
	}
}

func textsOf(lines []Line) []string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	return texts
}

func onlyTable(t *testing.T, canvas Canvas) [][]string {
	t.Helper()
	if len(canvas.Tables) != 1 {
		t.Fatalf("want one table in:\n%s", canvas.Describe(0))
	}
	var rows [][]string
	for _, row := range canvas.Tables[0].Rows {
		rows = append(rows, textsOf(row))
	}
	return rows
}
