package browser

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// startLog keeps the start of the browser's log, which has the cause of a failed launch. A stack trace may follow it.
type startLog struct {
	mu   sync.Mutex
	text []byte
}

func (l *startLog) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text = append(l.text, data[:min(len(data), 64<<10-len(l.text))]...)
	return len(data), nil
}

func (l *startLog) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return string(l.text)
}

// knownFailures are lines of the log, each with what it means and what to do. $1 is the line's first group.
var knownFailures = []struct{ pattern, explanation string }{
	{`loading shared libraries: ([\w.+-]+)`, "it needs the library $1: install the package that has it, or the system's own browser package, which brings its libraries"},
	{`Missing X server|\$DISPLAY|cannot open display`, "there is no display for --headed: leave that out, or run under xvfb-run"},
	{`requires the \S+ snap|snap-confine|snap cgroup`, "it is a snap, which cannot run here: install Chrome, or name another build with --browser PATH"},
	{`No usable sandbox|Failed to move to new namespace|SUID sandbox helper`, "its sandbox cannot start, as AppArmor or the container forbids user namespaces: " +
		"allow them, or for pages that you trust set " + FlagsVariable + "=--no-sandbox"},
	{`ProcessSingleton|SingletonLock|existing browser session|profile appears to be in use`, "its profile is in use by another browser: close that, or attach to it with --cdp"},
	{`non-default data directory`, "Chrome cannot be driven on its default profile: give --user-data-dir another folder"},
	{`remote debugging is disallowed`, "the RemoteDebuggingAllowed policy of this machine forbids driving it: ask its administrator"},
	{`Socket path too long`, "the path of the temporary folder is too long for its socket: set TMPDIR to a shorter one"},
	{`--database is required`, "it cannot write to its home folder: set HOME to one that it can"},
}

var (
	// logPrefix is Chromium's "[pid:thread:time:LEVEL:file]".
	logPrefix = regexp.MustCompile(`^\[[^\]]*\] *`)
	// logNoise is what a healthy browser prints too, and the lines of a stack trace.
	logNoise = regexp.MustCompile(`(?i)dbus|cpufreq|^#\d+ |^\[end of stack|^\s+\w+: [0-9a-f]{16}|^Received signal|^\s*$`)
)

// explainFailure says why a browser did not answer, from its log and from how it ended.
func explainFailure(log string, err error, exit string) string {
	for _, known := range knownFailures {
		pattern := regexp.MustCompile(known.pattern)
		if match := pattern.FindStringSubmatchIndex(log); match != nil {
			return string(pattern.ExpandString(nil, known.explanation, log, match))
		}
	}
	if !errors.Is(err, ErrGone) {
		return "it did not answer in time"
	}
	cause := "it exited at once (" + exit + ")"
	for line := range strings.Lines(log) {
		fatal := strings.Contains(line, ":FATAL:")
		if fatal || !logNoise.MatchString(line) {
			cause = logPrefix.ReplaceAllString(line, "")
		}
		if fatal {
			break
		}
	}
	return safetext.Cut(safetext.Line(cause), 300) + "; name another browser with --browser PATH"
}
