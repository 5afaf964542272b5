package gl

import (
	"context"
	"slices"
	"time"

	"github.com/underpaint/underpaint/page"
)

const (
	// loadingPeriod is how long after its load event a page may still be fetching and building its scenes.
	loadingPeriod = 3 * time.Second
	// stablePeriod is how long the number of objects must stay the same to count as final.
	stablePeriod = 300 * time.Millisecond
)

// Settle gives a page that has only just loaded the time to build its scenes. It returns
// once they have stopped growing, and at once on an older page.
func Settle(ctx context.Context, p *page.Page) error {
	for previous := -1; isJustLoaded(ctx, p); {
		scenes, err := read(ctx, p, nil, request{isCounting: true})
		if err != nil {
			return err
		}
		count := 0
		for _, scene := range scenes {
			count += len(scene.Objects)
		}
		building := func(s Scene) bool { return s.Status == Idle || (s.Status == Ready && count == 0) }
		if count == previous && len(scenes) > 0 && !slices.ContainsFunc(scenes, building) {
			break
		}
		previous = count
		if err := pause(ctx); err != nil {
			return err
		}
	}
	return nil
}

func isJustLoaded(ctx context.Context, p *page.Page) bool {
	var milliseconds float64
	top, err := p.Top(ctx)
	if err == nil {
		err = top.Call(ctx, page.Main, "gl.age", &milliseconds)
	}
	return err == nil && milliseconds < float64(loadingPeriod.Milliseconds())
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(stablePeriod):
		return nil
	}
}
