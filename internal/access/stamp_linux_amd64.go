package access

import (
	"os"
	"syscall"
)

// StampOf returns the stamp of the file that a path leads to.
func StampOf(path string) Stamp {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}
	}
	stat := info.Sys().(*syscall.Stat_t)
	return Stamp{
		Mode: info.Mode(), Device: stat.Dev, Inode: stat.Ino, Size: stat.Size,
		Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(),
	}
}
