package main

import (
	"maps"
	"net/http"
	"os"
	"regexp"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// headersVariable names the environment variable that holds headers for --cdp, one to a line.
// Unlike a flag, it does not show in a list of processes.
const headersVariable = "UNDERPAINT_CDP_HEADERS"

var headerPattern = regexp.MustCompile("^\\s*([\\w!#$%&'*+.^`|~-]+):[ \t]*([^\\x00-\\x1f\\x7f]*?)\\s*$")

// cdpHeader returns the headers from the environment and the flags. Its errors repeat none of them, as they are secrets.
func cdpHeader(flags []string, attaching bool) (http.Header, error) {
	if !attaching {
		if len(flags) > 0 {
			return nil, fault.Input("--cdp-header goes with --cdp or --grid")
		}
		return nil, nil
	}
	header, err := parseHeaders(headersVariable, strings.Split(os.Getenv(headersVariable), "\n"))
	if err != nil {
		return nil, err
	}
	flagged, err := parseHeaders("--cdp-header", flags)
	maps.Copy(header, flagged)
	return header, err
}

func parseHeaders(source string, lines []string) (http.Header, error) {
	header := http.Header{}
	for _, line := range lines {
		if parts := headerPattern.FindStringSubmatch(line); parts != nil {
			header.Add(parts[1], parts[2])
		} else if strings.TrimSpace(line) != "" {
			return nil, fault.Input("each header in %s must be one line of the form 'Name: value'", source)
		}
	}
	return header, nil
}
