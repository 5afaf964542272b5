package mcpserver

import (
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestTheServerGoesOn(t *testing.T) {
	testbed.NeedBrowser(t)
	a := connect(t, Config{})
	address := at(testbed.HTML(t, counter))
	first := a.ok("open", address, `(e\d+) button`)
	a.eval(`document.cookie = "kept=1"`)
	for _, fault := range []struct {
		cause  func()
		says   string
		cookie bool
	}{
		{func() { a.tab().Send("Page.crash", nil) }, "the tab crashed", true},
		{func() { a.tab().Send("Page.close", nil) }, "the tab was closed", false},
		{func() { a.tab().Conn().Send("", "Browser.crash", nil) }, "crashed", false},
		{func() { a.ok("close", `{}`, "closed") }, "asked to close", false},
	} {
		tab := a.tab()
		fault.cause()
		until(t, fault.says, func() bool { return tab.Err() != nil })
		a.fails("observe", `{}`, fault.says+".*next: call open")
		a.fails("paint", `{"text":"a"}`, fault.says+".*next: call open")
		a.ok("open", address, "button")
		a.fails("click", `{"name":"`+first+`"}`, "not sent")
		a.ok("click", `{"name":"Add"}`, "count 1")
		if kept := strings.Contains(a.eval("document.cookie").(string), "kept"); kept != fault.cookie {
			t.Errorf("after %q the cookie was kept: %v", fault.says, kept)
		}
	}
}

func TestOpenLeavesADialogAndAHungPage(t *testing.T) {
	testbed.NeedBrowser(t)
	a := connect(t, Config{})
	address := at(testbed.HTML(t, `<button onclick="alert('hello')">Ask</button>`))
	a.ok("open", address, "Ask")
	a.ok("click", `{"name":"Ask"}`, "hello")
	a.ok("open", address, "Ask")
	a.tab().Send("Runtime.evaluate", map[string]string{"expression": "for (;;);"})
	a.ok("open", address, "Ask")
}
