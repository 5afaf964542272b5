//go:build !linux

package browser

// withThroughputScheduling has no scheduling policy to ask of this system.
func withThroughputScheduling(start func()) { start() }
