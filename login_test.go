package underpaint_test

import (
	"errors"
	"fmt"
	"image"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const loggedIn = "yes, yes, 1970, 7"

// loginPage keeps a login in a cookie that scripts cannot read, in localStorage and in IndexedDB. Its who() tells what it finds.
func loginPage(t *testing.T, cookieAge int) string {
	route := testbed.Server(t).Page("") + "/session"
	testbed.Server(t).Handle(route, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			http.SetCookie(w, &http.Cookie{Name: "sid", Value: "yes", HttpOnly: true, MaxAge: cookieAge})
		} else if cookie, err := r.Cookie("sid"); err == nil {
			fmt.Fprint(w, cookie.Value)
		}
	})
	return testbed.HTML(t, `<script>
		const done = (request) => new Promise((resolve) => { request.onsuccess = request.oncomplete = () => resolve(request.result); });
		async function users() {
			const opening = indexedDB.open("auth");
			opening.onupgradeneeded = () => opening.result.createObjectStore("users", {keyPath: "id"}).createIndex("since", "since");
			return (await done(opening)).transaction("users", "readwrite").objectStore("users");
		}
		async function logIn() {
			await fetch("`+route+`", {method: "POST"});
			localStorage.token = "yes";
			await done((await users()).put({id: 1, since: new Date(1e9), keys: [new Uint8Array([7])]}).transaction);
		}
		async function who() {
			const user = await done((await users()).get(1));
			return [await (await fetch("`+route+`")).text(), localStorage.token, user?.since.getFullYear(), user?.keys[0][0]].filter(Boolean).join(", ");
		}</script>`)
}

func TestStorageState(t *testing.T) {
	users, address := usersBrowser(t)
	url, state := loginPage(t, 0), filepath.Join(t.TempDir(), "state.json")
	path, err := browser.Find("")
	testbed.Must(t, err)
	if output, err := exec.CommandContext(t.Context(), "node", "fixtures/browser/login.mjs", path, url, state).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	testbed.Must(t, underpaint.Each(t.Context(), []underpaint.Options{{StorageState: state}}, []string{url, url}, 1, func(_ int, session *underpaint.Session, err error) {
		if err != nil {
			t.Error(err)
			return
		}
		pageSays(t, session, "who()", loggedIn)
	}))

	attached := openSession(t, underpaint.Options{CDP: address, URL: url, StorageState: state})
	pageSays(t, attached, "who()", loggedIn)
	pageSays(t, openSession(t, underpaint.Options{CDP: address, URL: url}), "who()", "")
	testbed.Must(t, attached.Close())
	for open := 0; open != 1 && t.Context().Err() == nil; {
		tabs, err := users.Tabs(t.Context())
		testbed.Must(t, err)
		open = len(tabs)
	}
}

func TestABadStorageStateShowsNoSecret(t *testing.T) {
	testbed.NeedBrowser(t)
	for content, want := range map[string]string{
		`{"cookies": [{"value": hunter2}]}`:                                                       "not valid JSON at byte",
		`{"cookies": [{"value": ["hunter2"]}]}`:                                                   "cookies.value has the wrong type",
		`[{"name": "a", "value": "hunter2"}]`:                                                     `neither "cookies" nor "origins"`,
		`{"cookies": [{"name": "a", "value": "hunter2"}]}`:                                        "cookie 1 has no domain",
		`{"origins": [{"origin": "file:///tmp/hunter2"}]}`:                                        "origin 1 is not",
		`{"cookies": [{"name": "a", "value": "hunter2;\n", "domain": "localhost", "path": "/"}]}`: "does not accept cookie 1",
	} {
		path := filepath.Join(t.TempDir(), "state.json")
		testbed.Must(t, os.WriteFile(path, []byte(content), 0o600))
		_, err := underpaint.Open(t.Context(), underpaint.Options{StorageState: path})
		if wantError(t, err, underpaint.ErrInput, want); strings.Contains(fmt.Sprint(err), "hunter") {
			t.Errorf("the secret is in: %v", err)
		}
	}
}

func TestUserDataDir(t *testing.T) {
	options := underpaint.Options{URL: loginPage(t, 3600), UserDataDir: filepath.Join(t.TempDir(), "profile")}
	first := openSession(t, options)
	testbed.Eval(t, first.Page(), "logIn()", nil)
	_, err := underpaint.Open(t.Context(), options)
	wantError(t, err, underpaint.ErrEnvironment, "in use by another browser")
	testbed.Must(t, first.Close())
	pageSays(t, openSession(t, options), "who()", loggedIn)
}

func TestPixelRatio(t *testing.T) {
	const measure = `new Promise((done) => new ResizeObserver(([entry]) =>
		done([devicePixelRatio, innerWidth, entry.devicePixelContentBoxSize[0].inlineSize].join())).observe(c))`
	url := padPage(t, "")
	session := openSession(t, underpaint.Options{URL: url, PixelRatio: 2})
	pageSays(t, session, measure, "2,1280,1600")
	_, err := session.Act(t.Context(), remote.Strokes(3, 1)...)
	testbed.Must(t, errors.Join(err, session.Reopen(t.Context(), image.Pt(900, 700)), session.Navigate(t.Context(), url)))
	pageSays(t, session, measure, "2,900,1600")
	_, err = underpaint.Open(t.Context(), underpaint.Options{PixelRatio: -1})
	wantError(t, err, underpaint.ErrInput, "0.25 to 5")
}
