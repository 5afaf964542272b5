// Package formats holds the versions of the files that Underpaint stores.
//
// A file of every released version must keep opening. When a version goes up, keep the old
// sample in api/samples, add one of the new, and give the reader a migration.
package formats

// The versions that are written.
const (
	Plan       = 1
	Profile    = 3
	Checkpoint = 2
	Recording  = 1
)
