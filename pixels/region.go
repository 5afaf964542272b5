package pixels

import "image"

// A Region is the tight box around a group of changed pixels that lie near each other.
// Boxes can overlap, as when a changed dot sits in the middle of a changed frame.
type Region struct {
	X      int `json:"x"`
	Y      int `json:"y"`
	Width  int `json:"width"`
	Height int `json:"height"`
	// Changed counts the pixels of this group.
	Changed int `json:"changed"`
}

// Bounds returns the box of r.
func (r Region) Bounds() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }

// A group is a node of a union-find forest. Only a root's box and count are up to date.
type group struct {
	parent, count            int32
	left, top, right, bottom int32
}

// A column remembers the latest span that crossed it.
type column struct {
	group int32
	until int32 // the first row that is too far below that span to join it
}

// A grouping joins changed pixels in one sweep down the picture. The latest span of a column
// is enough to remember, since any earlier one within reach has already been joined to it.
type grouping struct {
	reach   int
	groups  []group
	columns []column
}

// regionsOf groups the count bits of changed, joining those with at most gap pixels between them.
func regionsOf(changed mask, gap, count int) []Region {
	if count == 0 {
		return []Region{}
	}
	g := grouping{gap + 1, make([]group, 0, min(count, 1<<14)), make([]column, changed.size.X)}
	for y := range changed.size.Y {
		left, right, pixels := 0, 0, 0
		for start, end := range changed.runs(y) {
			if pixels > 0 && start-right > gap {
				g.addSpan(left, right, y, pixels)
				pixels = 0
			}
			if pixels == 0 {
				left = start
			}
			right, pixels = end, pixels+end-start
		}
		if pixels > 0 {
			g.addSpan(left, right, y, pixels)
		}
	}
	return g.regions()
}

// addSpan adds the changes from left to right in row y, which are all near each other.
func (g *grouping) addSpan(left, right, y, count int) {
	const none = -1
	root, seen := int32(none), int32(none)
	for _, c := range g.columns[max(left-g.reach, 0):min(right+g.reach, len(g.columns))] {
		if c.until <= int32(y) || c.group == seen {
			continue
		}
		seen = c.group
		if root == none {
			root = g.find(seen)
		} else {
			root = g.join(root, g.find(seen))
		}
	}
	span := group{int32(len(g.groups)), int32(count), int32(left), int32(y), int32(right), int32(y + 1)}
	if root == none {
		root = span.parent
		g.groups = append(g.groups, span)
	} else {
		g.groups[root].absorb(span)
	}
	for x := left; x < right; x++ {
		g.columns[x] = column{root, int32(y + g.reach + 1)}
	}
}

func (g *grouping) find(i int32) int32 {
	for g.groups[i].parent != i {
		g.groups[i].parent = g.groups[g.groups[i].parent].parent
		i = g.groups[i].parent
	}
	return i
}

// join keeps the older of two roots, which leaves the regions in reading order.
func (g *grouping) join(a, b int32) int32 {
	older, newer := min(a, b), max(a, b)
	if older != newer {
		g.groups[older].absorb(g.groups[newer])
		g.groups[newer].parent = older
	}
	return older
}

func (g *group) absorb(other group) {
	g.count += other.count
	g.left, g.top = min(g.left, other.left), min(g.top, other.top)
	g.right, g.bottom = max(g.right, other.right), max(g.bottom, other.bottom)
}

func (g *grouping) regions() []Region {
	regions := make([]Region, 0, len(g.groups))
	for i, r := range g.groups {
		if int(r.parent) == i {
			regions = append(regions, Region{int(r.left), int(r.top), int(r.right - r.left), int(r.bottom - r.top), int(r.count)})
		}
	}
	return regions
}
