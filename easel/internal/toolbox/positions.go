package toolbox

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// Some controls say nothing of what they set: a slider that is a plain element or a canvas, or a row
// of blank options beside the pen. They are described by position, and test strokes then measure what that gives.

// isTrack reports whether a plain element or a canvas works as a slider: where the pointer goes on it matters.
func (s *candidate) isTrack() bool {
	sliding := s.Handle != nil || s.Cursor == "ew-resize" || s.Cursor == "col-resize" || split(s.Code).any(sliderWords)
	plain := s.Kind == "button" || s.Kind == "picker"
	return plain && (sliding || s.Drawn && s.Text != "") && s.Box.Width >= 3*s.Box.Height
}

// findTrack returns the plain slider that is said to set the size.
func findTrack(seen []*candidate, given evidence) *candidate {
	return best(seen, func(s *candidate) int {
		said := sizeTopic.weigh(s)
		// One with a handle is surely a slider, so the words around it will do.
		if !s.isTrack() || !s.safe() || said == against || s.own().any(colorWords) || s.Handle == nil && !s.own().any(sizeWords) {
			return 0
		}
		return int(max(said, given))
	})
}

// guessTrack returns a slider of the pen's that does not say what it sets. It has a handle, so it can be put back.
func guessTrack(seen []*candidate) *candidate {
	return best(seen, func(s *candidate) int {
		depth := slices.IndexFunc(s.layers(), func(w words) bool { return w.any(inkWords) })
		if s.Handle == nil || !s.isTrack() || !s.safe() || depth < 0 || sizeTopic.weigh(s) == against || colorTopic.weigh(s) == mentioned ||
			s.own().any(colorWords) || !s.name().only(inkWords, sliderWords) {
			return 0
		}
		return len(s.layers()) - depth
	})
}

// readDrawn gives each canvas of a slider's shape the words that are drawn on it.
func (b *Box) readDrawn(ctx context.Context, seen []*candidate) {
	for _, s := range seen {
		if !s.Drawn || s.Box.Width < 3*s.Box.Height {
			continue
		}
		lists, err := tap.NewReader(b.page).Read(ctx, tap.Options{Canvas: s.element, Settle: -1})
		if err != nil || len(lists) != 1 {
			continue
		}
		for _, text := range lists[0].Texts {
			if !strings.Contains(s.Text, text.Text) {
				s.Text = strings.TrimSpace(s.Text + " " + text.Text)
			}
		}
	}
}

func (b *Box) recordTrack(ctx context.Context, s *candidate, hidden bool) (*Field, error) {
	control, err := b.record(ctx, s)
	if err != nil {
		return nil, err
	}
	control.Hidden = hidden
	geometry, err := s.element.Geometry(ctx)
	if err != nil {
		return nil, err
	}
	track := &Track{Y: math.Floor(geometry.Height / 2)}
	if s.Handle != nil {
		selectors, err := selectorsOf(ctx, s.element.Frame.Element(s.Handle.ID))
		if err != nil {
			return nil, err
		}
		track.Handle = selectors[0]
	}
	return &Field{Control: *control, Min: 1, Max: max(math.Floor(geometry.Width)-1, 1), Step: 1, Track: track}, nil
}

// slide returns the action that sets a plain slider. A press on the track does not move every handle, but a drag does.
func (f *Field) slide(track *page.Element, x float64) executor.Action {
	at := &page.Point{X: x, Y: f.Track.Y}
	if f.Track.Handle == "" {
		return press(track, &Control{Selector: f.Selector, At: at})
	}
	return executor.Action{Act: "drag", Selector: lastStep(f.Track.Handle), ToRef: track.Ref, To: at}
}

// SlideByPointer turns to dragging a native or ARIA slider, for an app in which its keys do not give every size.
// It reports false for any other control. The sizes are positions from then on.
func (b *Box) SlideByPointer(ctx context.Context) (bool, error) {
	tool := b.Description.Size
	if tool == nil || tool.Field == nil || tool.Field.Track != nil {
		return false, nil
	}
	old := tool.fieldPart("size")
	s, err := b.ready(ctx, old)
	if err != nil {
		return false, err
	}
	var id int
	if s.Kind == "range" {
		err = s.element.Frame.Call(ctx, page.Isolated, "handles.trackOf", &id, s.ID)
	}
	if id != 0 {
		track := &candidate{element: s.element.Frame.Element(id), Handle: &handle{ID: s.ID}}
		if id == s.ID {
			track.Name = s.Name
		}
		var field *Field
		if field, err = b.recordTrack(ctx, track, old.Hidden); err == nil {
			tool.Field, b.size = field, setting{}
		}
	}
	return id != 0, cmp.Or(err, b.closePopover(ctx, old))
}

// SizeIsGuessed reports whether only test strokes can tell that the size control is one.
func (b *Box) SizeIsGuessed() bool { return b.guessed != nil }

// DropSize puts a guessed size control back as it was found, and leaves it alone from then on.
func (b *Box) DropSize(ctx context.Context) error {
	err := b.SetSize(ctx, max(*b.guessed, 1))
	b.Description.Size, b.guessed = nil, nil
	return err
}

// unmeasuredSizes returns controls whose sizes are mere numbers, for an app with no size control that states its values.
func (b *Box) unmeasuredSizes(ctx context.Context, seen []*candidate) (found toolControls) {
	b.readDrawn(ctx, seen)
	if found.field = findTrack(seen, unsaid); found.field != nil {
		return found
	}
	if found.field = guessTrack(seen); found.field != nil {
		b.guessed = &found.field.Handle.X
		return found
	}
	// With an icon, one of them could be a command.
	const largest, mostTried = 32, 6
	blank := func(s *candidate) bool {
		said := len(s.Captions) > 0 && split(s.Captions[0]).any(penWords...) && !split(s.Captions[0]).any(dangerWords, colorWords)
		return said && s.safe() && sizeTopic.weigh(s) != against && s.Name+s.Text+s.Shape+s.StatedColor == "" && max(s.Box.Width, s.Box.Height) <= largest
	}
	for _, family := range families(seen, blank) {
		if len(family) >= 3 {
			for i, s := range family[:min(len(family), mostTried)] {
				found.choices = append(found.choices, pick{candidate: s, size: float64(i + 1)})
			}
			break
		}
	}
	return found
}
