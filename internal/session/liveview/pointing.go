package liveview

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/page"
)

// draft is the profile that a person puts together by pointing at the parts of an app.
type draft struct {
	mu      sync.Mutex
	profile *easel.Profile
	// file is where it is saved. With none, the viewer downloads it.
	file string
	// news is what the last step came to.
	news string
}

// draftStatus is what the view's page is told of a draft.
type draftStatus struct {
	Tools string `json:"tools"`
	News  string `json:"news"`
	// Complete says that it can be saved, and Download that the viewer has to do that.
	Complete bool `json:"complete"`
	Download bool `json:"download"`
}

func (d *draft) status() draftStatus {
	d.mu.Lock()
	defer d.mu.Unlock()
	now := draftStatus{News: d.news, Download: d.file == ""}
	if d.profile != nil {
		_, err := d.text()
		now.Tools, now.Complete = d.profile.String(), err == nil
	}
	return now
}

// text returns the profile's file, if that would load.
func (d *draft) text() ([]byte, error) {
	if d.profile == nil {
		return nil, errors.New("nothing has been pointed at")
	}
	data, err := d.profile.MarshalJSON()
	return data, errors.Join(err, new(easel.Profile).UnmarshalJSON(data))
}

func (d *draft) point(ctx context.Context, p *page.Page, r request) {
	d.mu.Lock()
	job := easel.Job{Profile: d.profile, Pointed: &easel.Pointed{Part: r.Part, At: page.Point{X: r.X, Y: r.Y}}}
	d.mu.Unlock()
	profile, err := easel.Calibrate(ctx, p, nil, job)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.news = ""; err != nil {
		d.news = err.Error()
		return
	}
	d.profile = profile
}

func (d *draft) reset() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.profile, d.news = nil, ""
}

func (d *draft) save() {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, err := d.text()
	if err == nil && d.file != "" {
		d.news, err = "saved "+d.file, d.profile.Save(d.file)
	}
	if err != nil {
		d.news = err.Error()
	}
}

func (d *draft) download(w http.ResponseWriter, _ *http.Request) {
	d.mu.Lock()
	data, err := d.text()
	d.mu.Unlock()
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(data)
}
