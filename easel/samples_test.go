package easel

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/formats"
)

// sample returns the path and the content of the released sample of one version of a format.
func sample(t testing.TB, pattern string, version int) (string, []byte) {
	t.Helper()
	path := filepath.Join("..", "api", "samples", fmt.Sprintf(pattern, version))
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, data
}

// wantWhole fails unless what was read from a file holds every value of that file.
func wantWhole(t *testing.T, file []byte, read any, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	written, err := json.Marshal(read)
	var want, got any
	if err != nil || json.Unmarshal(file, &want) != nil || json.Unmarshal(written, &got) != nil {
		t.Fatalf("cannot compare %s with %s: %v", file, written, err)
	}
	wantValues(t, "", want, got)
}

func wantValues(t *testing.T, path string, want, got any) {
	t.Helper()
	wantFields, isObject := want.(map[string]any)
	gotFields, _ := got.(map[string]any)
	for name, value := range wantFields {
		if name != "version" {
			wantValues(t, path+"."+name, value, gotFields[name])
		}
	}
	if !isObject && !reflect.DeepEqual(want, got) {
		t.Errorf("%s was read as %v, not %v", path, got, want)
	}
}

func TestReleasedPlansOpenWhole(t *testing.T) {
	for version := 1; version <= formats.Plan; version++ {
		path, data := sample(t, "plan-%d.json", version)
		plan, err := artist.Load(path)
		wantWhole(t, data, plan, err)
	}
}

func TestReleasedProfilesOpenWhole(t *testing.T) {
	for version := 1; version <= formats.Profile; version++ {
		path, data := sample(t, "profile-%d.json", version)
		profile, err := LoadProfile(path)
		wantWhole(t, data, profile, err)
	}
}

// Each sample is of a painting of the first sample plan, which it must still be known to belong to.
func TestReleasedCheckpointsOpenWhole(t *testing.T) {
	planPath, _ := sample(t, "plan-%d.json", 1)
	plan, err := artist.Load(planPath)
	if err != nil {
		t.Fatal(err)
	}
	for version := 1; version <= formats.Checkpoint; version++ {
		path, data := sample(t, "checkpoint-%d.jsonl", version)
		lines := bytes.Split(bytes.TrimSpace(data), []byte("\n"))
		saved, err := loadCheckpoint(Job{Plan: plan, Checkpoint: path})
		wantWhole(t, lines[0], saved, err)
		wantWhole(t, lines[len(lines)-1], saved.last, nil)
	}
}

func FuzzCheckpoint(f *testing.F) {
	_, data := sample(f, "checkpoint-%d.jsonl", 1)
	f.Add(data)
	f.Add(data[:len(data)-20])
	f.Fuzz(func(t *testing.T, data []byte) {
		saved, err := decodeCheckpoint("checkpoint", data)
		if err != nil {
			return
		}
		for _, index := range append(saved.last.Pending, saved.last.Interrupted...) {
			if index < 0 || index >= len(saved.Plan.Strokes) {
				t.Errorf("stroke %d of %d would be resumed", index, len(saved.Plan.Strokes))
			}
		}
	})
}

func TestOnlyACheckpointIsReplaced(t *testing.T) {
	_, released := sample(t, "checkpoint-%d.jsonl", 1)
	planPath, planText := sample(t, "plan-%d.json", 1)
	plan, err := artist.Load(planPath)
	if err != nil {
		t.Fatal(err)
	}
	for content, replaced := range map[string]bool{string(released): true, "": true, `{"version": 1, "todo": []}`: false, "notes": false, string(planText): false} {
		job := Job{Plan: plan, Checkpoint: filepath.Join(t.TempDir(), "notes.json")}
		if err := os.WriteFile(job.Checkpoint, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := job.Validate(); (err == nil) != replaced {
			t.Errorf("%.30q: %v", content, err)
		}
		if replaced {
			continue
		}
		// The file may also appear once the job has been validated.
		p := &painting{easel: &easel{job: job}}
		p.openJournal()
		p.closeJournal(false)
		if now, _ := os.ReadFile(job.Checkpoint); string(now) != content {
			t.Errorf("%.30q became %.30q", content, now)
		}
	}
}
