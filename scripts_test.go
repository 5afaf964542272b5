package underpaint

import (
	"regexp"
	"testing"

	"github.com/underpaint/underpaint/page"
)

// The first module of a name wins in the page, so a second would be lost without a word.
func TestInjectedModulesHaveDistinctNames(t *testing.T) {
	type module struct {
		name  string
		world page.World
	}
	definition := regexp.MustCompile(`__underpaint\.define\("([^"]+)"`)
	sources := map[module]string{}
	for _, script := range scripts() {
		for _, match := range definition.FindAllStringSubmatch(script.Source, -1) {
			m := module{match[1], script.World}
			if source, taken := sources[m]; taken && source != script.Source {
				t.Errorf("two scripts define %q", m.name)
			}
			sources[m] = script.Source
		}
	}
	if len(sources) == 0 {
		t.Error("no module was found")
	}
}
