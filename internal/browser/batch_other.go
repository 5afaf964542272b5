//go:build !linux

package browser

// asBatch has no scheduling policy to ask of this system.
func asBatch(start func()) { start() }
