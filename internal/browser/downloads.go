package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// The values of Download.State.
const (
	downloadSaved   = "saved"
	downloadRefused = "refused"
	downloadFailed  = "failed"
	downloadRunning = "downloading"
)

// mostDownloads bounds how many downloads wait to be reported.
const mostDownloads = 100

// Download is a file that a page had the browser download.
type Download struct {
	// Name is the one that the page or its server suggested.
	Name string `json:"name"`
	// State is "saved", "refused", "failed" or "downloading".
	State string `json:"state"`
	// Path is where it was saved. An attached browser saves where its user has chosen, and does not say where.
	Path string `json:"path,omitempty"`
}

type download struct {
	Download
	id, frame string
	reported  bool
}

// Downloads decides what becomes of a browser's downloads, and keeps them until they are reported.
// Its methods do nothing on a nil Downloads.
type Downloads struct {
	conn *Conn
	// owned is false in an attached browser, whose setting is left alone.
	owned       bool
	folder      string
	timeout     time.Duration
	unsubscribe func()

	mu   sync.Mutex
	list []*download
}

// WatchDownloads follows the downloads of the tabs that a connection drives, and leaves the browser's setting as it is.
func WatchDownloads(conn *Conn) *Downloads {
	// The wait is short, as a download goes on without us, and may be waiting for its user to choose a folder.
	d := &Downloads{conn: conn, timeout: time.Second}
	d.unsubscribe = conn.Subscribe(d.handle)
	return d
}

// ControlDownloads has a browser of ours save its downloads in a folder or, with none, refuse them.
func ControlDownloads(ctx context.Context, conn *Conn, folder string, timeout time.Duration) (*Downloads, error) {
	d := &Downloads{conn: conn, owned: true, timeout: timeout}
	setting := map[string]any{"behavior": "deny", "eventsEnabled": true}
	if folder != "" {
		var err error
		if d.folder, err = filepath.Abs(folder); err != nil {
			return nil, err
		}
		// The browser names each file by its id, as by any other name it would replace an older one.
		setting["behavior"], setting["downloadPath"] = "allowAndName", d.folder
	}
	d.unsubscribe = conn.Subscribe(d.handle)
	return d, conn.Call(ctx, "", "Browser.setDownloadBehavior", setting, nil)
}

// CheckDownloadFolder refuses a path that is not a folder and cannot become one.
func CheckDownloadFolder(folder string) error {
	if info, err := os.Stat(folder); err == nil && !info.IsDir() || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fault.Input("--downloads needs a folder, and %s is not one", safetext.Quote(folder, 200))
	}
	return nil
}

func (d *Downloads) handle(event Event) {
	// The events of the Browser domain cover pop-ups too, but come only to the one who has made the setting.
	domain, name, _ := strings.Cut(event.Method, ".")
	if !strings.HasPrefix(name, "download") || (domain == "Browser") != d.owned {
		return
	}
	var fields struct {
		ID    string `json:"guid"`
		Frame string `json:"frameId"`
		Name  string `json:"suggestedFilename"`
		State string `json:"state"`
	}
	if json.Unmarshal(event.Params, &fields) != nil {
		return
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	at := slices.IndexFunc(d.list, func(known *download) bool { return known.id == fields.ID })
	switch {
	case at < 0 && name == "downloadWillBegin":
		d.begin(&download{id: fields.ID, frame: fields.Frame, Download: Download{Name: fields.Name, State: downloadRunning}})
	case at < 0 || d.list[at].State != downloadRunning:
	case fields.State == "completed":
		d.finish(d.list[at])
	case fields.State == "canceled":
		d.list[at].State = downloadFailed
	}
}

func (d *Downloads) begin(file *download) {
	if d.owned && d.folder == "" {
		file.State = downloadRefused
	}
	if ended := slices.IndexFunc(d.list, func(old *download) bool { return old.State != downloadRunning }); ended >= 0 && len(d.list) == mostDownloads {
		d.list = slices.Delete(d.list, ended, ended+1)
	}
	if len(d.list) < mostDownloads {
		d.list = append(d.list, file)
	} else if d.owned {
		d.conn.Send("", "Browser.cancelDownload", map[string]string{"guid": file.id})
	}
}

func (d *Downloads) finish(file *download) {
	if file.State = downloadSaved; !d.owned {
		return
	}
	file.Path = filepath.Join(d.folder, filepath.Base(file.id))
	if path, err := reserve(d.folder, file.Name); err == nil && os.Rename(file.Path, path) == nil {
		file.Path = path
	}
}

// reserve creates an empty file with a name, or with a number added if that is taken.
func reserve(folder, name string) (string, error) {
	name = strings.TrimLeft(filepath.Base(name), ".")
	if !filepath.IsLocal(name) {
		name = "download"
	}
	extension := filepath.Ext(name)
	for number, path := 1, filepath.Join(folder, name); ; number++ {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
		if err == nil {
			return path, file.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path = filepath.Join(folder, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), number, extension))
	}
}

// Report returns the downloads that have begun or ended since the last call, once new ones have had time to end.
// A tab's id, where sessions share the browser, leaves out those of other documents.
func (d *Downloads) Report(ctx context.Context, tab string) (news []Download) {
	if d == nil {
		return nil
	}
	ours := func(file *download) bool { return tab == "" || file.frame == tab }
	d.wait(ctx, d.timeout, func(file *download) bool { return ours(file) && !file.reported })
	d.mu.Lock()
	defer d.mu.Unlock()
	d.list = slices.DeleteFunc(d.list, func(file *download) bool {
		ended := ours(file) && file.State != downloadRunning
		if ended || ours(file) && !file.reported {
			news, file.reported = append(news, file.Download), true
		}
		return ended
	})
	return news
}

func (d *Downloads) wait(ctx context.Context, limit time.Duration, matters func(*download) bool) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for {
		d.mu.Lock()
		running := slices.ContainsFunc(d.list, func(file *download) bool { return file.State == downloadRunning && matters(file) })
		d.mu.Unlock()
		if !running {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-d.conn.Done():
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// Close gives the downloads that we save a moment to end, and removes what there is of the others.
func (d *Downloads) Close() {
	if d == nil {
		return
	}
	defer d.unsubscribe()
	if d.folder == "" {
		return
	}
	d.wait(context.Background(), min(d.timeout, exitWait), func(file *download) bool { return !file.reported })
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, file := range d.list {
		if file.State == downloadRunning {
			_ = os.Remove(filepath.Join(d.folder, filepath.Base(file.id)+".crdownload"))
		}
	}
}

// DescribeDownload returns the line that tells a reader what became of a download.
func DescribeDownload(file Download) string {
	fate := map[string]string{
		downloadSaved:   "was saved in the browser's own download folder",
		downloadRefused: "was refused; a browser launched with --downloads DIR keeps files",
		downloadFailed:  "failed, or was cancelled",
		downloadRunning: "is still under way",
	}[file.State]
	if file.Path != "" {
		fate = "was saved as " + safetext.Line(file.Path)
	}
	return "download: " + safetext.Quote(file.Name, 120) + " " + fate
}
