package toolbox

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// app is a page under test.
type app struct {
	*testing.T
	tab    *page.Page
	driver *executor.Executor
}

func openApp(t *testing.T, url string) app {
	t.Helper()
	tab := testbed.Open(t, url, slices.Concat(executor.Scripts(), tap.Scripts(), Scripts())...)
	return app{t, tab, executor.New(tab)}
}

// sketch is a canvas and a script. In the markup, pen holds the settings, and whatever has
// the attribute "trap", or is inside something that has, goes into sprung when it is touched.
const sketch = `<canvas id=c width=500 height=300 style="display:block"></canvas><script>
	pen = {}; sprung = []; inputs = 0;
	for (const type of ["pointerdown", "keydown", "click", "input", "change", "submit"])
		addEventListener(type, (e) => {
			inputs++;
			const trap = e.composedPath().find((node) => node.hasAttribute?.("trap"));
			if (trap) sprung.push(type + " " + e.target.outerHTML.slice(0, 120));
			if (type === "submit") sprung.push("submit"), e.preventDefault();
		}, true);
</script>`

// visit shows another page in the same tab, which is much quicker than opening one.
func (a app) visit(t *testing.T, html string) app {
	t.Helper()
	testbed.Must(t, a.tab.Navigate(t.Context(), testbed.HTML(t, "<meta charset=utf-8>"+html)))
	return app{t, a.tab, a.driver}
}

func openHTML(t *testing.T, html string) app {
	t.Helper()
	return openApp(t, testbed.HTML(t, "<meta charset=utf-8>"+html))
}

func (a app) discover(options Options) *Box {
	a.Helper()
	box, err := Discover(a.Context(), a.tab, a.driver, options)
	testbed.Must(a, err)
	return box
}

func (a app) eval(expression string) (text string) {
	a.Helper()
	testbed.Eval(a, a.tab, "String("+expression+")", &text)
	return text
}

func (a app) expect(expression string, want any) {
	a.Helper()
	if got := a.eval(expression); got != fmt.Sprint(want) {
		a.Errorf("%s is %q, want %q", expression, got, fmt.Sprint(want))
	}
}

func (a app) fails(err error, want string) {
	a.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		a.Errorf("the error is %v, want one with %q", err, want)
	}
}

// each repeats markup for each of some values, which it has as %[1]s.
func each(markup, values string) string {
	var all strings.Builder
	for _, value := range strings.Fields(values) {
		fmt.Fprintf(&all, markup, value)
	}
	return all.String()
}
