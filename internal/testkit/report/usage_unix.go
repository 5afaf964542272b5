//go:build unix

package report

import (
	"runtime"
	"syscall"
	"time"
)

// PeakRSS returns the most memory that this process has held, in bytes. Children are not counted.
func PeakRSS() int64 {
	peak := int64(usage().Maxrss) //nolint:unconvert // 32 bits on some systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak * 1024
}

// CPUTime returns the processor time that this process has used.
func CPUTime() time.Duration {
	used := usage()
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}

func usage() syscall.Rusage {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // fails only on bad arguments
	return used
}
