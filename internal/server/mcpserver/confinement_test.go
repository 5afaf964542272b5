package mcpserver

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// layout makes a shared folder, and beside it one whose name starts the same and which holds the secret.
func layout(t *testing.T) (shared, private string) {
	base, err := filepath.EvalSymlinks(t.TempDir())
	testbed.Must(t, err)
	shared, private = filepath.Join(base, "work"), filepath.Join(base, "work-private")
	for path, text := range map[string]string{
		filepath.Join(private, "secret.html"): "<p>" + secret,
		filepath.Join(private, "secret.svg"):  `<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>`,
		filepath.Join(shared, "index.html"):   `<a href="../work-private/secret.html">Leave</a> <a target=_blank rel=opener href="../work-private/secret.html">Pop</a>`,
		filepath.Join(shared, "framed.html"):  `<iframe src="../work-private/secret.html"></iframe>`,
	} {
		testbed.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		testbed.Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	testbed.Must(t, os.Symlink(private, filepath.Join(shared, "door")))
	testbed.Must(t, os.Symlink(filepath.Join(private, "new.jpg"), filepath.Join(shared, "dangling.jpg")))
	return shared, private
}

func TestFilesStayUnderTheRoots(t *testing.T) {
	for _, version := range []string{"2025-11-25", firstWithoutRequests} {
		shared, private := layout(t)
		a := connectAs(t, Config{}, version)
		a.fails("paint", `{"image":"a.png"}`, "shared no folder.*--root")
		a.share(shared)
		for _, name := range []string{"../work-private/secret.svg", private + "/secret.svg", "door/secret.svg", "door/absent.svg"} {
			a.fails("paint", `{"image":"`+name+`"}`, "outside the folders")
			a.fails("act", `{"actions":[{"act":"upload","selector":"input","files":["index.html","`+name+`"]}]}`, "outside the folders")
		}
		for _, name := range []string{"../a.jpg", "door/a.jpg", "dangling.jpg"} {
			a.fails("screenshot", `{"output":"`+name+`"}`, "outside the folders")
		}
		a.fails("screenshot", `{"output":"index.html"}`, "must end in .jpg")
		a.fails("paint", `{"image":"."}`, "not a plain file")
		a.fails("screenshot", `{"output":"fine.jpg"}`, "no page is open")
	}
}

func TestOnlyWebAddressesWithoutTheFlag(t *testing.T) {
	testbed.NeedBrowser(t)
	shared, _ := layout(t)
	inside := fileURL(filepath.Join(shared, "index.html"))
	a := connect(t, Config{Roots: []string{shared}})
	for _, address := range []string{inside, "FILE://" + shared, " " + inside, "view-source:" + inside, shared + "/index.html", "index.html", "data:text/html,a", "about:version", "javascript:1"} {
		a.fails("open", at(address), "--allow-file-urls")
	}
	server := testbed.Server(t)
	server.Handle("/to-file", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, inside, http.StatusFound) })
	a.fails("open", at(server.URL+"/to-file"), "cannot open")
	a.ok("open", at(testbed.HTML(t, "<p>web")), "web")
	a.fails("act", `{"actions":[{"act":"goto","url":"`+inside+`"}]}`, "--allow-file-urls")
	a.ok("act", `{"actions":[{"act":"goto","url":"`+server.Page("<p>relative")+`"}]}`, "relative")

	// As a person at the browser might.
	testbed.Must(t, a.tab().Navigate(t.Context(), inside))
	a.fails("observe", `{"whole":true}`, "may not look")
	a.fails("screenshot", `{}`, "may not look")
}

func TestFileAddressesStayUnderTheRoots(t *testing.T) {
	testbed.NeedBrowser(t)
	shared, private := layout(t)
	a := connect(t, Config{Roots: []string{shared}, AllowFileURLs: true})
	for _, address := range []string{fileURL(private + "/secret.html"), fileURL(shared) + "/%2e%2e/work-private/secret.html", "door/secret.html"} {
		a.fails("open", at(address), "outside the folders")
	}
	a.ok("open", at("data:text/html,<p>inline"), "inline")
	a.fails("open", at("framed.html"), "may not look")
	a.fails("observe", `{"whole":true}`, "may not look")
	a.ok("open", at("index.html"), "Leave")
	a.fails("act", `{"observe":"each","actions":[{"act":"click","text":"Leave"},{"act":"goto","url":"`+fileURL(shared)+`/index.html"}]}`, "may not look")
	a.ok("open", at("index.html"), "Pop")
	a.call("click", `{"name":"Pop"}`)
	a.fails("act", `{"actions":[{"act":"follow"}]}`, "outside the folders")
	a.ok("screenshot", `{"output":"shot.jpg"}`, "saved")
	if _, err := os.Stat(filepath.Join(shared, "shot.jpg")); err != nil {
		t.Error(err)
	}
}

func TestDownloadsStayUnderTheRoots(t *testing.T) {
	shared, private := layout(t)
	for folder, allowed := range map[string]bool{"downloads": true, shared: true, private: false, "door/downloads": false} {
		_, err := New(Config{Roots: []string{shared}, Options: underpaint.Options{Downloads: folder}})
		if (err == nil) != allowed {
			t.Errorf("%s: %v", folder, err)
		}
	}
}
