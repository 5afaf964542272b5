// Apps measures painting on drawing apps that we did not write, one row for each.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/pixels"
)

const allApps = "excalidraw,fabric,konva,signature-pad,atrament,svg,webgl"

var (
	apps     = flag.String("apps", allApps, "the apps to measure")
	tables   = flag.String("tables", "count,speed,likeness", "the tables to print")
	counted  = flag.Int("count", 500, "strokes for the table of verdicts")
	timed    = flag.Int("speed", 300, "strokes for the table of speeds")
	painted  = flag.Int("likeness", 3000, "strokes for the table of likeness")
	pictures = flag.String("pictures", "mona-lisa,astronaut", "the pictures for the table of likeness")
	keep     = flag.String("keep", "", "a folder for the paintings")
)

// bench is the browser and the server that all tables share.
type bench struct {
	session *underpaint.Session
	server  *fixture.Server
}

// drawn is a stroke of an app's own model.
type drawn struct{ Points []page.Point }

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	b := &bench{}
	if b.server, err = fixture.Serve(); err != nil {
		return err
	}
	defer b.server.Close()
	if b.session, err = underpaint.Open(ctx, underpaint.Options{}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, b.session.Close()) }()
	known := map[string]func(context.Context, []string) error{"count": b.count, "speed": b.speed, "likeness": b.likeness}
	for name := range strings.SplitSeq(*tables, ",") {
		if known[name] == nil {
			return fmt.Errorf("there is no table %q", name)
		}
		err = errors.Join(err, known[name](ctx, strings.Split(*apps, ",")))
	}
	return err
}

func (b *bench) url(app string) string { return b.server.URL + "/apps/" + app + ".html" }

// open shows an app with an empty document.
func (b *bench) open(ctx context.Context, app string) error {
	if err := b.session.Navigate(ctx, b.url(app)); err != nil {
		return err
	}
	return fixture.Eval(ctx, b.session.Page(), `new Promise((done) => { const poll = () => window.ready ? done() : setTimeout(poll, 20); poll(); })`, nil)
}

func (b *bench) drawing(ctx context.Context) (strokes []drawn, err error) {
	err = fixture.Eval(ctx, b.session.Page(), "drawing()", &strokes)
	return strokes, err
}

// subject returns a shared picture, or the built-in one where those are not at hand, with its name.
func subject(name string) (*artist.Subject, string, error) {
	path, ok := fixture.Data("images/" + name + ".png")
	if !ok {
		return artist.Picture(picture.Lighthouse()), "lighthouse", nil
	}
	loaded, err := pixels.Load(path)
	return artist.Picture(loaded), name, err
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}
