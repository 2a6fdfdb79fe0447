package access

import (
	"io/fs"
	"time"
)

// Stamp tells one state of a file from the next without reading it. The zero Stamp is a missing file.
type Stamp struct {
	Mode          fs.FileMode
	Device, Inode uint64
	Size          int64
	Modified      int64 // in nanoseconds
	Changed       int64 // like Modified, but no program can set it
}

// Exists reports whether there is such a file.
func (s Stamp) Exists() bool { return s != Stamp{} }

// Settled reports whether any change from now on is sure to give the file another stamp.
// That is not so until the file system's clock has ticked since the last change.
func (s Stamp) Settled() bool {
	tick := 20 * time.Millisecond
	if s.Changed%int64(time.Second) == 0 {
		tick = 2 * time.Second
	}
	return time.Since(time.Unix(0, s.Changed)) > tick
}
