package easel

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/underpaint/underpaint/easel/internal/toolbox"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/formats"
	"github.com/underpaint/underpaint/internal/base/textfile"
)

const (
	profileVersion  = formats.Profile
	maxProfileBytes = 1 << 20
)

// Profile is what is known of one app: its surface, its controls and how its brush behaves.
// Its file is JSON that a person can correct; docs/profiles.md describes it.
type Profile struct {
	file    profileFile
	name    string
	summary string
}

type profileFile struct {
	Version int                 `json:"version"`
	Tools   toolbox.Description `json:"tools"`
	// Brush is measured anew when it is left out.
	Brush *brush `json:"brush,omitempty"`
}

func (e *easel) profile() *Profile {
	p := &Profile{file: profileFile{Version: profileVersion, Tools: e.tools.Description}, summary: e.result.Found}
	if !e.job.DryRun {
		measured := e.pen.brush
		p.file.Brush = &measured
	}
	return p
}

// LoadProfile reads and validates the profile at path.
func LoadProfile(path string) (*Profile, error) {
	data, err := textfile.ReadFile(path, maxProfileBytes)
	if err != nil {
		return nil, err
	}
	return decodeProfile(path, data)
}

// UnmarshalJSON reads and validates a profile in the format of its file.
func (p *Profile) UnmarshalJSON(data []byte) error {
	profile, err := decodeProfile("the profile", data)
	if err == nil {
		*p = *profile
	}
	return err
}

func decodeProfile(name string, data []byte) (*Profile, error) {
	var head struct {
		Brush json.RawMessage `json:"brush"`
	}
	if err := textfile.DecodeJSON(name, data, &head, textfile.IgnoreUnknown); err != nil {
		return nil, err
	}
	p := &Profile{name: name}
	if head.Brush != nil {
		defaults := unmeasured
		p.file.Brush = &defaults
	}
	if err := textfile.DecodeVersioned(name, "profile", profileVersion, data, &p.file); err != nil {
		return nil, err
	}
	p.file.Version = profileVersion // earlier versions only lack some fields
	if err := p.file.Tools.Validate(); err != nil {
		return nil, fault.Input("%s: tools.%w", name, err)
	}
	if p.file.Brush != nil {
		if err := p.file.Brush.validate(); err != nil {
			return nil, fault.Input("%s: brush.%w", name, err)
		}
	}
	return p, nil
}

// blame names the profile in an error of one of its controls.
func (p *Profile) blame(err error) error {
	if !errors.Is(err, fault.ErrInput) {
		return err
	}
	return fmt.Errorf("%s does not fit this page: %w", cmp.Or(p.name, "the profile"), err)
}

var (
	// flatValue matches an indented object or list that has no other inside.
	flatValue = regexp.MustCompile(`[\[{](\n +("(\\.|[^"\\])*"|[^\[\]{}"\n])+){1,4}\n *[\]}]`)
	lineBreak = regexp.MustCompile(`\n *`)
)

// MarshalJSON returns the profile in the format of its file, with each small entry on one line.
func (p Profile) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // selectors have ">"
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(p.file); err != nil {
		return nil, err
	}
	return flatValue.ReplaceAllFunc(text.Bytes(), func(value []byte) []byte { return lineBreak.ReplaceAll(value, []byte(" ")) }), nil
}

// Save writes the profile to path. A failure leaves an existing file as it was.
func (p *Profile) Save(path string) error {
	data, err := p.MarshalJSON()
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

// String says in plain words what the profile describes.
func (p *Profile) String() string { return cmp.Or(p.summary, p.file.Tools.String()) }
