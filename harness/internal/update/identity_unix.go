//go:build unix

package update

import (
	"os"
	"syscall"
)

// hasIdentity reports whether a file has hard links, or an owner or a group that a new file would not get.
func hasIdentity(path string) bool {
	var stat syscall.Stat_t
	return syscall.Stat(path, &stat) == nil && (stat.Nlink > 1 || int(stat.Uid) != os.Geteuid() || int(stat.Gid) != os.Getegid())
}
