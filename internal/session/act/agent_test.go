package act_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/chartread"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func scripts() []page.Script {
	return slices.Concat(executor.Scripts(), observe.Scripts(), tap.Scripts(), gl.Scripts(), chartread.Scripts())
}

// agent drives a tab as a session does. Its tab stays the first one.
type agent struct {
	*testing.T
	*act.Driver
	tab *page.Page
}

func drive(t *testing.T, tab *page.Page) agent {
	driver := act.New(tab, executor.New(tab), executor.New)
	driver.WatchPopups()
	t.Cleanup(driver.Close)
	return agent{t, driver, tab}
}

func visit(t *testing.T, url string) agent {
	t.Helper()
	return drive(t, testbed.Open(t, url, scripts()...))
}

func show(t *testing.T, body string) agent {
	t.Helper()
	return visit(t, testbed.HTML(t, body))
}

func (a agent) see(options observe.Options) observe.Observation {
	a.Helper()
	seen, err := a.Observe(a.Context(), options)
	testbed.Must(a, err)
	return seen
}

func (a agent) look() string {
	a.Helper()
	return a.see(observe.Options{}).Text
}

// after runs the page's own code, and returns the next observation.
func (a agent) after(code string) string {
	a.Helper()
	a.eval(code)
	return a.look()
}

func (a agent) eval(code string) {
	a.Helper()
	testbed.Eval(a, a.tab, code, nil)
}

// holds fails the test unless an expression of the page has a value, compared as JSON.
func (a agent) holds(expression string, want any) {
	a.Helper()
	var got any
	testbed.Eval(a, a.tab, expression, &got)
	gotJSON, _ := json.Marshal(got)
	if wantJSON, _ := json.Marshal(want); string(gotJSON) != string(wantJSON) {
		a.Errorf("%s is %s, want %s", expression, gotJSON, wantJSON)
	}
}

func (a agent) try(options act.Options, actions string) (act.Outcome, error) {
	a.Helper()
	var list []executor.Action
	testbed.Must(a, json.Unmarshal([]byte("["+actions+"]"), &list))
	return a.Driver.Run(a.Context(), list, options)
}

// do runs actions that must hold, and returns the reply.
func (a agent) do(actions string) string {
	a.Helper()
	outcome, err := a.try(act.Options{}, actions)
	if err != nil {
		a.Fatalf("%s: %v\n%s", actions, err, outcome.Text)
	}
	return outcome.Text
}

// fail runs actions of which one must fail, and returns the reply.
func (a agent) fail(actions string) string {
	a.Helper()
	outcome, err := a.try(act.Options{}, actions)
	if err == nil {
		a.Fatalf("%s held:\n%s", actions, outcome.Text)
	}
	return outcome.Text + "\n" + err.Error()
}

func (a agent) equal(got string, want ...string) {
	a.Helper()
	if got != strings.Join(want, "\n") {
		a.Errorf("got\n%s\nwant\n%s", got, strings.Join(want, "\n"))
	}
}

func (a agent) has(text string, parts ...string) {
	a.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			a.Errorf("%s is missing from\n%s", part, text)
		}
	}
}

func (a agent) lacks(text string, parts ...string) {
	a.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			a.Errorf("%s should not be in\n%s", part, text)
		}
	}
}

// ref returns the ref of the first control of that name in a reply.
func (a agent) ref(text, name string) string {
	a.Helper()
	found := regexp.MustCompile(`(e\d+) [a-z]+ "` + regexp.QuoteMeta(name) + `"`).FindStringSubmatch(text)
	if found == nil {
		a.Fatalf("no control %q in\n%s", name, text)
	}
	return found[1]
}

// body drops the first line of a reply.
func body(text string) string {
	_, rest, _ := strings.Cut(text, "\n")
	return rest
}
