// Command chart measures how accurately, quickly and briefly charts are read.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/charttruth"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

type bench struct {
	server  *fixture.Server
	session *underpaint.Session
	verbose bool
}

func main() {
	count := flag.Int("charts", 52, "charts for each library")
	fresh := flag.Int("fresh", int(time.Now().Unix()%1e9), "first seed of the second run, which by default is new every time")
	rounds := flag.Int("rounds", 30, "timed readings of each chart")
	verbose := flag.Bool("v", false, "list every chart that is misread")
	flag.Parse()
	if err := run(context.Background(), *count, *fresh, *rounds, *verbose); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, count, fresh, rounds int, verbose bool) (err error) {
	b := &bench{verbose: verbose}
	if b.server, err = fixture.Serve(); err != nil {
		return err
	}
	defer b.server.Close()
	if b.session, err = underpaint.Open(ctx, underpaint.Options{Timeout: 2 * time.Minute}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.session.Close()) }()
	if count > 0 {
		if err := b.accuracy(ctx, "Chart values, seeds from 0", 0, count, true); err != nil {
			return err
		}
		if err := b.accuracy(ctx, fmt.Sprintf("Chart values, fresh seeds from %d", fresh), fresh, count, false); err != nil {
			return err
		}
	}
	return b.cost(ctx, max(rounds, 1))
}

func (b *bench) open(ctx context.Context, library string, ratio int) error {
	if err := b.session.Page().SetViewport(ctx, 1000, 700, float64(ratio)); err != nil {
		return err
	}
	return b.session.Navigate(ctx, b.server.URL+charttruth.Path(library))
}
