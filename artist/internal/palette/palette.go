// Package palette chooses a few colours to stand for many.
package palette

import (
	"cmp"
	"math"
	"slices"
)

// RGB is an sRGB colour with channels from 0 to 255.
type RGB struct{ R, G, B float32 }

// Add returns c + d.
func (c RGB) Add(d RGB) RGB { return RGB{c.R + d.R, c.G + d.G, c.B + d.B} }

// Sub returns c - d.
func (c RGB) Sub(d RGB) RGB { return RGB{c.R - d.R, c.G - d.G, c.B - d.B} }

// Mul returns c scaled by factor.
func (c RGB) Mul(factor float32) RGB { return RGB{c.R * factor, c.G * factor, c.B * factor} }

// Dot returns the dot product.
func (c RGB) Dot(d RGB) float32 { return c.R*d.R + c.G*d.G + c.B*d.B }

// Gap returns the squared distance to d.
func (c RGB) Gap(d RGB) float32 { return c.Sub(d).Dot(c.Sub(d)) }

// Luma returns the colour's brightness, from 0 to 255.
func (c RGB) Luma() float32 { return c.Dot(RGB{0.299, 0.587, 0.114}) }

// Round returns the nearest colour that a screen can show.
func (c RGB) Round() RGB {
	round := func(v float32) float32 { return float32(math.Round(float64(min(max(v, 0), 255)))) }
	return RGB{round(c.R), round(c.G), round(c.B)}
}

// Nearest returns the index of the colour closest to c.
func Nearest(colors []RGB, c RGB) int {
	best, least := 0, float32(math.MaxFloat32)
	for i, candidate := range colors {
		if gap := candidate.Gap(c); gap < least {
			best, least = i, gap
		}
	}
	return best
}

// Extract returns at most count distinct colours for the samples, by k-means.
// It starts from repeated splits of the widest cluster, so it needs no seed.
func Extract(samples []RGB, count int) []RGB {
	if len(samples) == 0 {
		return nil
	}
	clusters := []cluster{measure(slices.Clone(samples))}
	for len(clusters) < count {
		slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.scatter, a.scatter) })
		low, high := clusters[0].split()
		if len(low) == 0 || len(high) == 0 {
			break
		}
		clusters[0] = measure(low)
		clusters = append(clusters, measure(high))
	}
	colors := make([]RGB, len(clusters))
	for i, c := range clusters {
		colors[i] = c.mean
	}
	for range 8 {
		recentre(colors, samples)
	}
	var distinct []RGB
	for _, c := range colors {
		if !slices.Contains(distinct, c.Round()) {
			distinct = append(distinct, c.Round())
		}
	}
	return distinct
}

type cluster struct {
	members []RGB
	mean    RGB
	scatter float32
}

func measure(members []RGB) cluster {
	c := cluster{members: members}
	for _, member := range members {
		c.mean = c.mean.Add(member)
	}
	c.mean = c.mean.Mul(1 / float32(len(members)))
	for _, member := range members {
		c.scatter += member.Gap(c.mean)
	}
	return c
}

// split cuts the cluster across its principal axis, which it finds by power iteration.
func (c cluster) split() (low, high []RGB) {
	axis := RGB{0.5, 0.7, 0.3}
	for range 4 {
		var next RGB
		for _, member := range c.members {
			offset := member.Sub(c.mean)
			next = next.Add(offset.Mul(offset.Dot(axis)))
		}
		axis = next.Mul(float32(1 / math.Sqrt(float64(next.Dot(next))+1e-9)))
	}
	cut := 0
	for i, member := range c.members {
		if member.Sub(c.mean).Dot(axis) < 0 {
			c.members[cut], c.members[i] = member, c.members[cut]
			cut++
		}
	}
	return c.members[:cut], c.members[cut:]
}

func recentre(colors, samples []RGB) {
	sums, counts := make([]RGB, len(colors)), make([]float32, len(colors))
	for _, sample := range samples {
		i := Nearest(colors, sample)
		sums[i] = sums[i].Add(sample)
		counts[i]++
	}
	for i, count := range counts {
		if count > 0 {
			colors[i] = sums[i].Mul(1 / count)
		}
	}
}
