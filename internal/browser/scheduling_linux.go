package browser

import "golang.org/x/sys/unix"

// withThroughputScheduling calls start with this thread, which must be locked, under the scheduling policy that its child is to inherit.
//
// An input event and its answer pass through six of the browser's threads. Normally each one that wakes takes the core from
// its sender, for a single event. Under SCHED_BATCH it waits its turn, with the same share of time, and then finds many.
func withThroughputScheduling(start func()) {
	usual, err := unix.SchedGetAttr(0, 0)
	if err == nil && usual.Policy == unix.SCHED_NORMAL {
		usual.Runtime = 0 // the default slice, which reads as a number
		policy := *usual
		policy.Policy = unix.SCHED_BATCH
		if unix.SchedSetAttr(0, &policy, 0) == nil {
			defer func() { _ = unix.SchedSetAttr(0, usual, 0) }()
		}
	}
	start()
}
