package easel

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"slices"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/formats"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/pixels"
)

const (
	checkpointVersion  = formats.Checkpoint
	maxCheckpointBytes = 256 << 20
)

// checkpoint is the first line of a checkpoint file, written once for each pass.
// A line with a milestone is appended before each run, and the last whole one counts.
type checkpoint struct {
	Version int `json:"version"`
	// Subject is a fingerprint of what is being painted.
	Subject    string          `json:"subject"`
	Profile    *Profile        `json:"profile"`
	Region     image.Rectangle `json:"region"`
	Area       image.Rectangle `json:"area"`
	Background artist.Color    `json:"background"`
	Palette    []artist.Color  `json:"palette,omitempty"`
	// Strokes is the budget that was asked for, and Earlier counts the strokes of earlier passes.
	Strokes int          `json:"strokes"`
	Earlier int          `json:"earlier"`
	Passes  int          `json:"passes"`
	Probes  int          `json:"probes"`
	Plan    *artist.Plan `json:"plan"`
	// Start is a PNG of the area before the pass. Version 1 has none.
	Start []byte `json:"start,omitempty"`

	last milestone
}

// milestone says how far a pass has got.
type milestone struct {
	Next int `json:"next"`
	// Pending strokes are still to be painted. Interrupted ones may have been.
	Pending     []int `json:"owed,omitempty"`
	Interrupted []int `json:"doubtful,omitempty"`

	Verified    int `json:"verified"`
	Redundant   int `json:"redundant"`
	Failed      int `json:"failed"`
	Repainted   int `json:"repainted"`
	ToolChanges int `json:"tool_changes"`
}

// journal is an open checkpoint file.
type journal struct{ file *os.File }

// fingerprint tells one subject or plan from another.
func (j Job) fingerprint() string {
	var data []byte
	if j.Plan != nil {
		data, _ = j.Plan.MarshalJSON() // it has been validated
	} else if small, err := j.Subject.Target(artist.Options{Width: 64, Height: 64, Crop: j.Planning.Crop}); err == nil {
		data = small.Pix
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

// hasFingerprint also knows the one that the first release took, which saw some subjects differently.
func (j Job) hasFingerprint(saved string) bool {
	if saved == j.fingerprint() {
		return true
	}
	j.Subject = j.Subject.AsRelease1()
	return saved == j.fingerprint()
}

// markBegun leaves an empty checkpoint, which stands for a painting with no plan yet.
// It returns what removes that again, unless the painting has been interrupted.
func markBegun(ctx context.Context, job Job) (unmark func()) {
	if job.Checkpoint == "" || job.DryRun {
		return func() {}
	}
	// An earlier checkpoint stays until there is a plan to replace it, and openJournal reports a path that cannot be written.
	if file, err := os.OpenFile(job.Checkpoint, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		_ = file.Close()
	}
	return func() {
		if info, err := os.Stat(job.Checkpoint); err == nil && info.Mode().IsRegular() && info.Size() == 0 && ctx.Err() == nil {
			_ = os.Remove(job.Checkpoint)
		}
	}
}

// openJournal starts the checkpoint file for the present pass. Painting goes on without one if it cannot be written.
func (p *painting) openJournal() {
	if p.job.Checkpoint == "" || p.job.DryRun {
		return
	}
	p.journal.close()
	if err := checkReplaceable(p.job.Checkpoint); err != nil {
		p.warn("the painting cannot be resumed if it stops: %v", err)
		return
	}
	head, err := json.Marshal(checkpoint{
		Version: checkpointVersion, Subject: p.job.fingerprint(), Profile: p.profile(),
		Region: toRectangle(p.result.Region), Area: p.area, Background: p.background, Palette: p.palette,
		Strokes: p.job.Planning.Strokes, Earlier: p.earlier, Passes: p.result.Passes, Probes: p.result.Probes, Plan: p.plan,
		Start: quickPNG(p.passStart.SubImage(p.area)),
	})
	if err == nil {
		err = atomicfile.WriteBytes(p.job.Checkpoint, slices.Concat(head, []byte("\n"), p.milestone(nil)))
	}
	if err == nil {
		p.journal.file, err = os.OpenFile(p.job.Checkpoint, os.O_WRONLY|os.O_APPEND, 0)
	}
	if err != nil {
		p.warn("the painting cannot be resumed if it stops: %v", err)
	}
}

func quickPNG(picture image.Image) []byte {
	var data bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture) // only an empty picture could fail
	return data.Bytes()
}

// start returns the area as it was before the pass, or its bare background where that is not known.
func (c *checkpoint) start() *image.RGBA {
	picture := filled(c.Area, c.Background)
	if saved, err := pixels.Decode(bytes.NewReader(c.Start)); err == nil {
		draw.Draw(picture, c.Area, saved, image.Point{}, draw.Src)
	}
	return picture
}

// milestone returns the line for the present state, with a run about to be sent.
func (p *painting) milestone(sending []attempt) []byte {
	r := &p.result
	m := milestone{Next: p.next, Verified: r.Verified, Redundant: r.Redundant, Failed: r.Failed, Repainted: r.Repainted, ToolChanges: r.ToolChanges}
	for i, stroke := range slices.Concat(sending, p.pending) {
		if i < len(sending) || stroke.interrupted || stroke.tries > 0 {
			m.Interrupted = append(m.Interrupted, stroke.index)
		} else {
			m.Pending = append(m.Pending, stroke.index)
		}
	}
	line, _ := json.Marshal(m) // numbers alone cannot fail
	return append(line, '\n')
}

// noteSending records a run before the page sees it, so that even a crash leaves no stroke unaccounted for.
func (p *painting) noteSending(run []attempt) {
	if p.journal.file == nil {
		return
	}
	if _, err := p.journal.file.Write(p.milestone(run)); err != nil {
		p.closeJournal(false)
		p.warn("the painting cannot be resumed if it stops: %v", err)
	}
}

// closeJournal completes the checkpoint or removes it, and reports whether there is one.
func (p *painting) closeJournal(keep bool) bool {
	if keep {
		p.noteSending(nil)
	}
	if p.journal.file == nil {
		return false
	}
	if p.journal.close(); !keep && checkReplaceable(p.job.Checkpoint) == nil {
		_ = os.Remove(p.job.Checkpoint) // one that is left over is checked against the canvas before any use
	}
	return keep
}

func (j *journal) close() {
	if j.file != nil {
		_ = j.file.Close() // every write has been checked
		j.file = nil
	}
}

// checkReplaceable refuses a path that holds anything but a checkpoint, since a painting overwrites that file and then removes it.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // there is nothing to lose
	}
	var head struct {
		Version       int
		Subject       string
		Profile, Plan json.RawMessage
	}
	if info.Mode().IsRegular() {
		data, err := textfile.Read(path, nil, maxCheckpointBytes)
		line, _, _ := bytes.Cut(data, []byte("\n"))
		if err == nil && json.Unmarshal(line, &head) == nil && head.Version > 0 && head.Subject != "" && head.Profile != nil && head.Plan != nil {
			return nil
		}
	}
	return fault.Input("%s is not a checkpoint, and would be overwritten: give %s another file", path, fault.Option("checkpoint"))
}

// loadCheckpoint returns none for a painting that was stopped before it had a plan.
func loadCheckpoint(job Job) (*checkpoint, error) {
	path := job.Checkpoint
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Input("there is nothing to resume: no painting of this picture was stopped on this page")
	}
	data, err := textfile.Read(path, nil, maxCheckpointBytes)
	if err != nil || len(data) == 0 {
		return nil, err
	}
	saved, err := decodeCheckpoint(path, data)
	if err == nil && !job.hasFingerprint(saved.Subject) {
		return nil, fault.Input("%s is the checkpoint of another picture", path)
	}
	return saved, err
}

func decodeCheckpoint(name string, data []byte) (*checkpoint, error) {
	head, rest, _ := bytes.Cut(data, []byte("\n"))
	var kind struct {
		Version int `json:"version"`
	}
	if err := textfile.DecodeJSON(name, head, &kind, textfile.IgnoreUnknown); err != nil {
		return nil, err
	}
	if kind.Version < 1 || kind.Version > checkpointVersion {
		return nil, fault.Input("%s is not a checkpoint of a version up to %d", name, checkpointVersion)
	}
	saved := &checkpoint{}
	if err := textfile.DecodeJSON(name, head, saved, textfile.RefuseUnknown); err != nil {
		return nil, err
	}
	for line := range bytes.Lines(rest) {
		var m milestone
		if json.Unmarshal(line, &m) == nil { // a crash may have cut the last line
			saved.last = m
		}
	}
	if !saved.sound() {
		return nil, fault.Input("%s is damaged: paint again without %s", name, fault.Option("resume"))
	}
	return saved, nil
}

func (c *checkpoint) sound() bool {
	if c.Plan == nil || c.Profile == nil || c.Profile.file.Brush == nil || c.Area.Empty() || c.Region.Empty() {
		return false
	}
	unsent := func(index int) bool { return index < 0 || index >= c.last.Next }
	return c.Area.Size() == image.Pt(c.Plan.Width, c.Plan.Height) && c.last.Next >= 0 && c.last.Next <= len(c.Plan.Strokes) &&
		!slices.ContainsFunc(c.last.Pending, unsent) && !slices.ContainsFunc(c.last.Interrupted, unsent)
}
