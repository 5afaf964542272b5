package browser

import (
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyTheBrowserGetsTheSchedulingPolicy(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	policy := func() uint32 {
		now, err := unix.SchedGetAttr(0, 0)
		if err != nil {
			t.Fatal(err)
		}
		return now.Policy
	}
	before, want := policy(), policy()
	if before == unix.SCHED_NORMAL {
		want = unix.SCHED_BATCH
	}
	var during uint32
	if withThroughputScheduling(func() { during = policy() }); during != want || policy() != before {
		t.Errorf("the policy went from %d to %d, and then %d", before, during, policy())
	}
}
