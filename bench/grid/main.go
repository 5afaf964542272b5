//go:build unix

// Grid reads a list of pages on a real Selenium Grid, which it starts on loopback, and kills a node in mid-list.
// It needs Java, Maven and chromedriver, so it runs only with -run.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const nodes, slots = 2, 1

var (
	wanted = flag.Bool("run", false, "run it: this needs Java, Maven and chromedriver, and fetches Selenium Grid")
	pages  = flag.Int("pages", 40, "pages in each list")
)

func main() { harness.Main(run) }

type bench struct {
	grid
	program string
	server  *fixture.Server
}

func run(ctx context.Context) (err error) {
	if !*wanted {
		fmt.Println("\nThe Selenium Grid benchmark is opt-in: make bench BENCH=grid ARGS=-run")
		return nil
	}
	folder, err := os.MkdirTemp("", "grid")
	if err != nil {
		return err
	}
	b := &bench{}
	defer func() {
		if b.stop(); err != nil {
			err = fmt.Errorf("%w; the Grid's logs are in %s", err, folder)
		} else {
			_ = os.RemoveAll(folder)
		}
	}()
	if b.program, err = harness.Build(ctx, folder); err != nil {
		return err
	}
	if b.server, err = fixture.Serve(); err != nil {
		return err
	}
	defer b.server.Close()
	if err := b.start(ctx, folder, nodes, slots); err != nil {
		return err
	}
	return b.measure(ctx)
}

func (b *bench) measure(ctx context.Context) error {
	table := report.New(os.Stdout, fmt.Sprintf("observe --urls, %d pages, on a Selenium Grid with %d slots", *pages, nodes*slots))
	none := func(int, *os.Process) {}
	local, err := b.read(ctx, none, "--jobs", fmt.Sprint(nodes*slots))
	if err != nil {
		return err
	}
	onGrid := []string{"--grid", b.url, "--jobs", fmt.Sprint(2 * nodes * slots)}
	busiest := 0
	whole, err := b.read(ctx, func(int, *os.Process) { busiest = max(busiest, b.status(ctx).sessions) }, onGrid...)
	if err != nil {
		return err
	}
	table.Check("Twice as many jobs as slots", whole.String(), "a launched browser: "+local.String(), "all right", whole.right == *pages)
	table.Check("Slots in use at once", fmt.Sprint(busiest), "", "all", busiest == nodes*slots)
	left := func(when string, count int) {
		table.Check("Sessions left "+when, fmt.Sprint(count), "", "0", count == 0)
	}
	left("at the end", b.status(ctx).sessions)

	if _, err := b.read(ctx, func(line int, process *os.Process) {
		if line == *pages/4 {
			_ = process.Signal(os.Interrupt)
		}
	}, onGrid...); err != nil {
		return err
	}
	time.Sleep(10 * time.Second) // a request that was left in the queue would have its session by now
	left("after Ctrl-C", b.status(ctx).sessions)

	cut, err := b.read(ctx, func(line int, _ *os.Process) {
		if line == *pages/3 {
			kill(b.processes[1])
		}
	}, onGrid...)
	if err != nil {
		return err
	}
	table.Check("With a node killed in mid-list", cut.String(), "", "none wrong or missing; only its open pages fail", cut.right+cut.failed == *pages && cut.failed <= slots)
	left("on the other node", b.status(ctx).byNode[b.addresses[2]])
	return nil
}

type tally struct {
	right, failed, wrong int
	took                 time.Duration
}

func (t tally) String() string {
	return fmt.Sprintf("%d right, %d failed, %d wrong in %.1f s", t.right, t.failed, t.wrong, t.took.Seconds())
}

// read has the command read pages that each draw their own number, and calls onLine as it prints each.
func (b *bench) read(ctx context.Context, onLine func(int, *os.Process), args ...string) (t tally, err error) {
	var list strings.Builder
	for i := range *pages {
		fmt.Fprintln(&list, b.server.URL+b.server.Page(fmt.Sprintf(`<canvas id=c></canvas><script>c.getContext("2d").fillText("page %d.", 20, 40)</script>`, i)))
	}
	command := exec.CommandContext(ctx, b.program, append([]string{"observe", "--urls", "-"}, args...)...)
	command.Stdin, command.Stderr = strings.NewReader(list.String()), os.Stderr
	command.Env = append(os.Environ(), browser.FlagsVariable+"="+testbed.LoopbackOnly)
	output, err := command.StdoutPipe()
	began := time.Now()
	if err := errors.Join(err, command.Start()); err != nil {
		return t, err
	}
	for lines, i := bufio.NewScanner(output), 0; lines.Scan(); i++ {
		var line struct{ Text, Error string }
		switch _ = json.Unmarshal(lines.Bytes(), &line); {
		case line.Error != "":
			t.failed++
		case strings.Contains(line.Text, fmt.Sprintf("page %d.", i)):
			t.right++
		default:
			t.wrong++
		}
		onLine(i, command.Process)
	}
	_ = command.Wait() // the lines say which pages failed
	t.took = time.Since(began)
	return t, ctx.Err()
}
