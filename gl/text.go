package gl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Filter keeps the objects whose path, text or other name holds name, in any case.
// So a group comes with its parts.
func Filter(scenes []Scene, name string) []Scene {
	name = strings.ToLower(name)
	filtered := slices.Clone(scenes)
	for i, scene := range filtered {
		filtered[i].Objects = slices.DeleteFunc(slices.Clone(scene.Objects), func(o Object) bool {
			return !strings.Contains(strings.ToLower(o.Path+"\x00"+o.Name+"\x00"+o.alias+"\x00"+o.Text), name)
		})
		filtered[i].Links = linksOf(filtered[i].Objects, scene.Links)
	}
	return filtered
}

// Text describes scenes in a line for each object, within a budget of tokens unless that is 0.
// Each scene keeps its heading, and says how many objects were left out.
func Text(scenes []Scene, tokens int) string {
	var text strings.Builder
	for _, scene := range Trim(scenes, tokens) {
		text.WriteString(scene.heading())
		var ancestors []string
		for _, o := range scene.Objects {
			for len(ancestors) > 0 && !strings.HasPrefix(o.Path, ancestors[len(ancestors)-1]+"/") {
				ancestors = ancestors[:len(ancestors)-1]
			}
			label := o.Path
			if len(ancestors) > 0 {
				label = label[len(ancestors[len(ancestors)-1])+1:]
			}
			text.WriteString(indent(len(ancestors)) + o.line(label))
			ancestors = append(ancestors, o.Path)
		}
		for _, link := range scene.Links {
			text.WriteString(link.line())
		}
		text.WriteString(omission(scene.Omitted))
	}
	return text.String()
}

// Trim drops objects until the Text of the scenes fits a budget of tokens, unless that is 0.
// It keeps first what can be clicked, then what is shallow in the tree, named and large.
func Trim(scenes []Scene, tokens int) []Scene {
	if tokens <= 0 || fits(scenes, tokens) {
		return scenes
	}
	room := tokens * 4
	var ranked []match
	links, namesakes := map[*Scene]map[string]int{}, map[string]int{}
	for s := range scenes {
		room -= utf8.RuneCountInString(scenes[s].heading() + omission(len(scenes[s].Objects)+scenes[s].Omitted))
		links[&scenes[s]] = linkCosts(scenes[s].Links)
		for i, o := range scenes[s].Objects {
			ranked = append(ranked, match{&scenes[s], &scenes[s].Objects[i]})
			// Drawing calls give no tree to go by, so there the odd one out comes before the crowd.
			if o.key == (key{}) {
				namesakes[o.Name]++
			}
		}
	}
	slices.SortStableFunc(ranked, func(a, b match) int {
		return cmp.Or(namesakes[a.object.Name]-namesakes[b.object.Name], comparePriority(a.object, b.object))
	})
	kept, paths := map[*Object]bool{}, map[*Scene]map[string]bool{}
	for _, m := range ranked {
		if room -= m.object.cost(paths[m.scene]) + links[m.scene][m.object.Path]; room < 0 {
			break
		}
		if paths[m.scene] == nil {
			paths[m.scene] = map[string]bool{}
		}
		kept[m.object], paths[m.scene][m.object.Path] = true, true
	}
	trimmed := slices.Clone(scenes)
	for s, scene := range scenes {
		trimmed[s].Objects = []Object{}
		for i := range scene.Objects {
			if kept[&scene.Objects[i]] {
				trimmed[s].Objects = append(trimmed[s].Objects, scene.Objects[i])
			}
		}
		trimmed[s].Links = linksOf(trimmed[s].Objects, scene.Links)
		trimmed[s].Omitted += len(scene.Objects) - len(trimmed[s].Objects)
	}
	return trimmed
}

// fits spares a scene that is plainly too large the cost of being written out.
func fits(scenes []Scene, tokens int) bool {
	objects := 0
	for _, scene := range scenes {
		objects += len(scene.Objects)
	}
	return objects <= tokens && safetext.Tokens(Text(scenes, 0)) <= tokens
}

func comparePriority(a, b *Object) int {
	first := func(yes bool) int {
		if yes {
			return 0
		}
		return 1
	}
	return cmp.Or(
		first(a.Visibility.Clickable())-first(b.Visibility.Clickable()),
		a.depth-b.depth,
		first(!a.described)-first(!b.described),
		// A line's box is large, though little of it is the line.
		first(a.Type != "line")-first(b.Type != "line"),
		cmp.Compare(b.Box.Width*b.Box.Height, a.Box.Width*a.Box.Height),
	)
}

// cost returns at least the length of an object's line, given the paths that are listed.
func (o *Object) cost(listed map[string]bool) int {
	label := o.Path
	if listed[strings.TrimSuffix(o.Path, "/"+o.segment)] {
		label = o.segment
	}
	return utf8.RuneCountInString(indent(o.depth) + o.line(label))
}

func indent(depth int) string { return strings.Repeat(" ", min(depth, 12)) }

func omission(count int) string {
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("… %d more: filter by name\n", count)
}

// title names the canvas, if the scene has a Ref, and the viewport.
func (s Scene) title() string {
	title := fmt.Sprintf("%s %s %.0fx%.0f", cmp.Or(s.Ref, "scene:"), word(s.Engine), s.Width, s.Height)
	if s.Status == UnknownEngine {
		title = fmt.Sprintf("%s WebGL %.0fx%.0f", s.Ref, s.Width, s.Height)
	}
	if v := s.Viewport; v != nil {
		title += fmt.Sprintf(" viewport %.0fx%.0f at %.0f,%.0f", v.Width, v.Height, v.X, v.Y)
	}
	return title
}

func (s Scene) heading() string {
	heading := s.title()
	if s.Status != Ready {
		heading += ": " + s.whyEmpty()
	}
	if s.Unread != "" {
		heading += " (incomplete: " + s.Unread + ")"
	}
	if s.Note != "" {
		heading += " (" + safetext.Cut(safetext.Line(s.Note), longestName) + ")"
	}
	return heading + "\n"
}

// whyEmpty says why a scene that is not Ready has no objects.
func (s Scene) whyEmpty() string {
	switch s.Status {
	case ContextLost:
		return ErrContextLost.Error()
	case Idle:
		return "nothing drawn yet"
	default:
		return "unknown engine, so no objects; observe reports its changed regions"
	}
}

// line describes an object under a label, which is the end of its path.
func (o *Object) line(label string) string {
	parts := []string{word(label)}
	if description := o.description(); description != o.Name && (!o.described || o.key != key{}) {
		parts = append(parts, safetext.Cut(safetext.Line(description), longestName))
	}
	if o.Text != "" && o.Text != o.Name {
		parts = append(parts, safetext.Quote(o.Text, longestName))
	}
	if o.State != "" {
		parts = append(parts, o.State)
	}
	if o.Interactive {
		parts = append(parts, "interactive")
	}
	if o.Visibility.Clickable() {
		parts = append(parts, o.point())
	}
	if o.Visibility != Visible {
		parts = append(parts, o.state())
	}
	if o.Through != "" {
		parts = append(parts, "through "+word(o.Through))
	}
	return strings.Join(parts, " ") + "\n"
}

func (o *Object) point() string { return fmt.Sprintf("@%.0f,%.0f", o.X, o.Y) }

// state is the object's visibility, with its obstacle or reason.
func (o *Object) state() string {
	state := safetext.Line(string(o.Visibility))
	if o.Visibility == Unknown {
		state = "in an unknown place"
	}
	obstacle := o.HiddenBy
	if o.Visibility == PartlyHidden && !strings.HasPrefix(obstacle, "<") {
		// Most parts of a model overlap, and whole paths would double the length of its listing.
		obstacle = obstacle[strings.LastIndex(obstacle, "/")+1:]
	}
	if obstacle != "" {
		state += " by " + word(obstacle)
	}
	if o.Reason != "" {
		state += " (" + safetext.Cut(safetext.Line(o.Reason), longestName) + ")"
	}
	return state
}

// word returns a name from the page as one word, in quotes unless it is plainly one already.
func word(name string) string {
	isOdd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./#[]<>", r)
	}
	if name == "" || len(name) > longestName || strings.ContainsFunc(name, isOdd) {
		return safetext.Quote(name, longestName)
	}
	return name
}
