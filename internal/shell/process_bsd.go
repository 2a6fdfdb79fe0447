//go:build unix && !linux

package shell

import (
	"fmt"
	"syscall"
)

func openPipe() (fds [2]int, err error) {
	syscall.ForkLock.RLock() // no child may start before both ends close on exec
	defer syscall.ForkLock.RUnlock()
	if err = syscall.Pipe(fds[:]); err == nil {
		syscall.CloseOnExec(fds[0])
		syscall.CloseOnExec(fds[1])
	}
	return fds, err
}

// fileSizeCommand rounds the limit down to the blocks that sh counts in.
func fileSizeCommand(size uint64) string {
	if size == unlimited {
		return "ulimit -f unlimited || exit; "
	}
	return fmt.Sprintf("ulimit -f %d || exit; ", size/512)
}

// limitFileSize does nothing here, where one process cannot limit another.
func limitFileSize(int, uint64) {}
