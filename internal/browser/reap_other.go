//go:build !linux

package browser

// reapOrphans has nothing to do: this system's init waits for orphans.
func reapOrphans(int) {}
