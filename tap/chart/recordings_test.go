package chart_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/tap"
)

var record = flag.Bool("record", false, "draw every chart in a browser, and store its display lists in testdata")

// A recording is what a page drew, with what the page knows about it.
type recording struct {
	Lists []tap.List      `json:"lists"`
	Truth json.RawMessage `json:"truth"`
}

// recordings are those of one test, by a hash of what draws them: a changed script finds none.
type recordings struct {
	drawn map[string]recording
	load  func() error
}

// openRecordings reads testdata/TEST.json.gz, or with -record writes it when the test ends. Record whole tests, not subtests.
func openRecordings(t *testing.T) *recordings {
	t.Helper()
	r := &recordings{drawn: map[string]recording{}}
	path := filepath.Join("testdata", t.Name()+".json.gz")
	r.load = sync.OnceValue(func() error {
		packed, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		unpacked, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return err
		}
		return json.NewDecoder(unpacked).Decode(&r.drawn)
	})
	t.Cleanup(func() {
		if !*record || len(r.drawn) == 0 {
			return
		}
		var packed bytes.Buffer
		packer, err := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		testbed.Must(t, err)
		testbed.Must(t, json.NewEncoder(packer).Encode(r.drawn))
		testbed.Must(t, packer.Close())
		testbed.Must(t, os.WriteFile(path, packed.Bytes(), 0o600))
	})
	return r
}

func (r *recordings) get(t *testing.T, source string, draw func() recording) recording {
	t.Helper()
	key := fmt.Sprintf("%.6x", sha256.Sum256([]byte(source)))
	if *record {
		r.drawn[key] = draw()
	} else if err := r.load(); err != nil || r.drawn[key].Truth == nil {
		t.Fatalf("this drawing is not recorded (%v): run go test ./tap/chart -run NAME -record", err)
	}
	return r.drawn[key]
}
