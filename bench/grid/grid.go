//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

// grid is a Selenium hub and its nodes, on loopback.
type grid struct {
	url string
	// processes and their addresses have the hub first.
	addresses []string
	processes []*exec.Cmd
}

// install fetches the Grid's libraries into .tools, once, and returns their class path.
func install(ctx context.Context) (string, error) {
	root, err := fixture.Root()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(root, ".tools", "selenium-grid")
	if _, missing := os.Stat(folder); missing != nil {
		maven := exec.CommandContext(ctx, "mvn", "-q", "-B", "-f", filepath.Join(root, "bench", "grid", "pom.xml"), "dependency:copy-dependencies", "-DoutputDirectory="+folder)
		if output, err := maven.CombinedOutput(); err != nil {
			return "", errors.Join(fmt.Errorf("mvn: %w: %s", err, output), os.RemoveAll(folder))
		}
	}
	return filepath.Join(folder, "*"), nil
}

func freePort() string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "0"
	}
	defer func() { _ = listener.Close() }()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// start starts a hub and its nodes, whose logs and profiles go in a folder. Stop the grid even after an error.
func (g *grid) start(ctx context.Context, folder string, nodes, slots int) error {
	classes, installErr := install(ctx)
	driver, driverErr := exec.LookPath("chromedriver")
	chromium, browserErr := browser.Find("")
	if err := errors.Join(installErr, driverErr, browserErr); err != nil {
		return err
	}
	stereotype, _ := json.Marshal(map[string]any{"browserName": "chrome", "goog:chromeOptions": map[string]string{"binary": chromium}})
	bus := []string{"--publish-events", "tcp://127.0.0.1:" + freePort(), "--subscribe-events", "tcp://127.0.0.1:" + freePort()}
	for i := range nodes + 1 {
		port := freePort()
		args := []string{"node", "--selenium-manager", "false", "--detect-drivers", "false", "--max-sessions", fmt.Sprint(slots), "--override-max-sessions", "true",
			"--driver-configuration", "display-name=chromium", "max-sessions=" + fmt.Sprint(slots), "webdriver-executable=" + driver, "stereotype=" + string(stereotype)}
		if i == 0 {
			g.url, args = "http://127.0.0.1:"+port, []string{"hub"}
		}
		log, err := os.Create(filepath.Join(folder, fmt.Sprint(args[0], i, ".log")))
		if err != nil {
			return err
		}
		java := exec.Command("java", slices.Concat([]string{"-XX:TieredStopAtLevel=1", "-cp", classes, "org.openqa.selenium.grid.Bootstrap"},
			args, bus, []string{"--host", "127.0.0.1", "--port", port, "--tracing", "false"})...)
		java.Env, java.Stdout, java.Stderr = append(os.Environ(), "TMPDIR="+folder), log, log
		java.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		if err := errors.Join(java.Start(), log.Close()); err != nil {
			return err
		}
		g.processes, g.addresses = append(g.processes, java), append(g.addresses, "http://127.0.0.1:"+port)
	}
	return g.await(ctx, "its nodes", func(s status) bool { return s.nodes == nodes })
}

// kill ends a process with its drivers and browsers, as the loss of its machine would.
func kill(process *exec.Cmd) {
	if process.ProcessState == nil {
		_ = syscall.Kill(-process.Process.Pid, syscall.SIGKILL)
		_ = process.Wait()
	}
}

func (g *grid) stop() {
	for _, process := range g.processes {
		kill(process)
	}
}

// status counts the nodes, and the sessions on each, by the hub's own account.
type status struct {
	nodes, sessions int
	byNode          map[string]int
}

func (g *grid) status(ctx context.Context) (s status) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, g.url+"/status", nil)
	response, err := http.DefaultClient.Do(req)
	if err != nil {
		return s
	}
	defer func() { _ = response.Body.Close() }()
	var answer struct {
		Value struct {
			Nodes []struct {
				URI, Availability string
				Slots             []struct{ Session *struct{} }
			}
		}
	}
	_ = json.NewDecoder(response.Body).Decode(&answer)
	s.byNode = map[string]int{}
	for _, node := range answer.Value.Nodes {
		if node.Availability == "UP" {
			s.nodes++
		}
		for _, slot := range node.Slots {
			if slot.Session != nil {
				s.sessions++
				s.byNode[node.URI]++
			}
		}
	}
	return s
}

func (g *grid) await(ctx context.Context, what string, holds func(status) bool) error {
	for deadline := time.Now().Add(2 * time.Minute); !holds(g.status(ctx)); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) || ctx.Err() != nil {
			return fmt.Errorf("gave up waiting for %s", what)
		}
	}
	return nil
}
