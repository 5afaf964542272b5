package observe

import (
	"context"
	"fmt"

	"github.com/underpaint/underpaint/page"
)

// A sight is what one canvas showed at one look.
type sight interface {
	// describe says all of it, within a budget in tokens.
	describe(tokens int) string
	// since says what differs from an earlier sight, which may be nil, or returns "".
	since(earlier sight, tokens int) string
}

// senses reads each canvas in the way that suits it.
type senses struct{ page *page.Page }

func newSenses(p *page.Page) *senses { return &senses{page: p} }

// read gives each canvas among the entries its size.
func (s *senses) read(ctx context.Context, entries []*entry) error {
	for _, e := range entries {
		if !e.isCanvas() {
			continue
		}
		if geometry, err := e.frame.Element(e.id).Geometry(ctx); err == nil {
			e.States = []string{fmt.Sprintf("%.0fx%.0f", geometry.Width, geometry.Height)}
		}
	}
	return context.Cause(ctx)
}
