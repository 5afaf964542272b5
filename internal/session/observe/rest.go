package observe

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

const (
	// drawingBound is the longest wait for canvases to come to rest.
	drawingBound = 3 * time.Second
	// learningTime is the end of that wait, in which readings are compared to find what never will.
	learningTime = 800 * time.Millisecond
)

// A source makes one reading, and returns what has changed since its last. First it waits for a while, which it may cut short at rest.
type source func(ctx context.Context, wait time.Duration) ([]fact, error)

// awaitRest reads a source until nothing changes but what is endless, and reports whether anything still does.
func (m *motion) awaitRest(ctx context.Context, read source, first *opening, firstWait time.Duration, deadline time.Time) (moving bool, err error) {
	for wait, readings := firstWait, 1; ; wait, readings = quietPeriod, readings+1 {
		changed, err := read(ctx, wait)
		if err != nil {
			return false, err
		}
		switch {
		case m.note(changed):
			m.ranOut = 0
		case first.isOver(ctx, changed):
			m.learn()
		case readings > 2 && time.Now().After(deadline):
			m.ranOut++
			m.learn()
		default:
			continue
		}
		return len(changed) > 0, nil
	}
}

// settle reads the scenes and then the drawings, each once it has come to rest.
func (r *canvasReader) settle(ctx context.Context, top *page.Frame) (err error) {
	var ofScenes, ofDrawings *opening
	if top != r.top {
		*r = canvasReader{page: r.page, reader: r.reader, top: top}
		ofScenes, ofDrawings = &opening{canvasReader: r}, &opening{canvasReader: r}
	}
	start := time.Now()
	if r.scenesMove, err = r.inScenes.awaitRest(ctx, r.readScenes, ofScenes, 0, start.Add(r.inScenes.bound())); err != nil {
		return err
	}
	r.isBuilt = true
	// The page itself knows best when a drawing stops, so it is left to wait unless some of it is known not to, or may never.
	deadline, wait := start.Add(r.inDrawings.bound()), time.Duration(0)
	if !r.scenesMove {
		deadline = time.Now().Add(r.inDrawings.bound())
	}
	if ofDrawings != nil {
		wait = quietPeriod
	} else if !r.inDrawings.isLive() {
		wait = max(time.Until(deadline)-learningTime, quietPeriod)
	}
	if _, err = r.inDrawings.awaitRest(ctx, r.readDrawings, ofDrawings, wait, deadline); err != nil || time.Since(start) < learningTime || !r.scenesMove {
		return err
	}
	_, err = r.readScenes(ctx, 0)
	return err
}

func (r *canvasReader) readScenes(ctx context.Context, wait time.Duration) ([]fact, error) {
	if wait == 0 {
		return r.compareScenes(ctx)
	}
	if err := r.pause(ctx); err != nil {
		return nil, err
	}
	// Scenes that keep changing are compared for as long as gl.Settle would watch them. The others may be between two steps of loading.
	changed, err := r.compareScenes(ctx)
	isWaiting := len(changed) == 0 || slices.ContainsFunc(r.scenes, func(s gl.Scene) bool { return s.Status == gl.Idle })
	if err != nil || r.isBuilt || !isWaiting {
		return changed, err
	}
	if err := gl.Settle(ctx, r.page); err != nil {
		return nil, err
	}
	r.isBuilt = true
	later, err := r.compareScenes(ctx)
	return append(changed, later...), err
}

func (r *canvasReader) compareScenes(ctx context.Context) ([]fact, error) {
	scenes, err := gl.Read(ctx, r.page)
	if err != nil {
		return nil, err
	}
	before, earlier := r.inScenes.last, r.scenes
	r.scenes, r.inScenes.last = scenes, sceneFacts(scenes)
	switch {
	case len(scenes) == 0 || gl.Changes(earlier, scenes, 1) == "":
		return nil, nil
	case len(earlier) == 0:
		return []fact{{aspect: "scenes"}}, nil
	}
	return before.differences(r.inScenes.last), nil
}

func (r *canvasReader) readDrawings(ctx context.Context, wait time.Duration) ([]fact, error) {
	if wait == quietPeriod && slices.ContainsFunc(r.lists, r.isBareWebGL) {
		if err := r.pause(ctx); err != nil {
			return nil, err
		}
	}
	lists, err := r.reader.Read(ctx, tap.Options{Labels: true, Settle: cmp.Or(wait, -1)})
	if err != nil {
		return nil, err
	}
	before := r.inDrawings.last
	r.lists, r.inDrawings.last = lists, drawingFacts(slices.DeleteFunc(slices.Clone(lists), func(list tap.List) bool {
		return !list.Unsettled && !r.isBareWebGL(list)
	}))
	changed := before.differences(r.inDrawings.last)
	for i, list := range lists {
		if _, seen := before[fact{canvas: list.Ref, aspect: "text"}]; r.isBareWebGL(list) {
			lists[i].Unsettled = !seen || slices.ContainsFunc(changed, func(key fact) bool { return key.canvas == list.Ref })
		}
		if lists[i].Unsettled {
			changed = append(changed, fact{canvas: list.Ref, aspect: "drawn"})
		}
	}
	return changed, nil
}

// isBareWebGL reports whether a list is of WebGL from no known engine. Only two readings show whether that moves.
func (r *canvasReader) isBareWebGL(list tap.List) bool {
	return strings.HasPrefix(list.Context, "webgl") && !slices.ContainsFunc(r.scenes, func(s gl.Scene) bool {
		return s.Status != gl.UnknownEngine && (s.Ref == list.Ref || slices.Contains(list.Layers, s.Ref))
	})
}

// pause lets the quiet period pass, and two frames.
func (r *canvasReader) pause(ctx context.Context) error {
	return r.top.Call(ctx, page.Isolated, "settle.quiet", nil, quietPeriod.Milliseconds(), busyBound.Milliseconds())
}

// eachLive calls do for the scenes and for the drawings, if something in them is endless.
func (r *canvasReader) eachLive(do func(*motion, source)) {
	if r.inScenes.isLive() {
		do(&r.inScenes, r.readScenes)
	}
	if r.inDrawings.isLive() {
		do(&r.inDrawings, r.readDrawings)
	}
}

// BeforeInput makes sure, once, that what was taken for endless still moves, and was no long animation that has ended.
func (o *Observer) BeforeInput(ctx context.Context) {
	o.canvases.eachLive(func(m *motion, read source) {
		if m.unconfirmed && o.page.Dialog() == nil {
			// A reading that fails confirms nothing.
			_, _ = read(ctx, 0)
			var changed []fact
			// What swings to and fro is still for a moment at each end.
			for tries := 0; tries < 3 && len(m.among(changed)) < len(m.endless); tries++ {
				more, _ := read(ctx, quietPeriod)
				changed = append(changed, more...)
			}
			m.endless, m.unconfirmed = m.among(changed), false
		}
	})
}

// Settle is Watch.Settle for the moment after input. It reads live canvases meanwhile, so that the next look
// can tell at one reading whether what the input changed has held still since.
func (o *Observer) Settle(ctx context.Context, watch *Watch) (bool, error) {
	reading, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		o.canvases.eachLive(func(_ *motion, read source) { _, _ = read(reading, 0) })
	}()
	defer func() { cancel(); <-done }()
	return watch.Settle(ctx)
}
