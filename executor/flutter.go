package executor

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/tap"
)

// turnOnSemantics has a Flutter app describe itself, if a search could not tell, and reports whether to search again.
func (b *batch) turnOnSemantics(ctx context.Context, search error) bool {
	if !errors.Is(search, tap.ErrCannotTell) || b.hold != nil {
		return false
	}
	ref := locate.FlutterSwitch(ctx, b.page)
	if ref == "" || !b.click(ctx, Action{Act: "click", Ref: ref}).OK() {
		return false
	}
	return locate.AwaitSemantics(ctx, b.page) == nil
}
