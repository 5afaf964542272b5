package observe

import (
	"cmp"
	"fmt"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	titleLength   = 80
	addressLength = 120
	truncatedMark = "[cut: the page is too large or too deep to read to its end]"
)

func (s *snapshot) position() string { return cmp.Or(s.scroll, "all in view") }

// header opens a whole observation.
func (s *snapshot) header(length int) []string {
	title := ""
	if s.title != "" {
		title = safetext.Quote(s.title, min(titleLength, length/2)) + " "
	}
	return []string{fmt.Sprintf("page %s%s (%s)", title, safetext.Quote(s.url, min(addressLength, length)), s.position())}
}

// headerChanges opens a list of changes.
func (s *snapshot) headerChanges(before *snapshot) []string {
	var lines []string
	if s.url != before.url {
		lines = append(lines, "~ url "+safetext.Quote(s.url, addressLength))
	}
	if s.title != before.title {
		lines = append(lines, "~ title "+safetext.Quote(s.title, titleLength))
	}
	if s.scroll != before.scroll {
		lines = append(lines, "~ page ("+s.position()+")")
	}
	return lines
}
