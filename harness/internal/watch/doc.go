// Package watch tells which tests a change to some files affects, and waits for such a change.
//
// A test depends on its file and on the configs. Where programs can be traced, its other inputs are
// the files that it was seen to use. Elsewhere they are taken to be the programs that any test has
// run, and the files among the sources that are no tests.
//
// The system's events only say when to look. What has changed is decided by comparing each file with
// how it was found, so it makes no difference whether it was written, deleted or moved into place.
package watch
