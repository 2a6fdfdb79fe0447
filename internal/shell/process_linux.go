package shell

import "golang.org/x/sys/unix"

func openPipe() (fds [2]int, err error) {
	err = unix.Pipe2(fds[:], unix.O_CLOEXEC)
	return fds, err
}

// fileSizeCommand is empty here, because limitFileSize is exact to the byte.
func fileSizeCommand(uint64) string { return "" }

func limitFileSize(pid int, size uint64) {
	// This fails only if the limit is lower already.
	_ = unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: size}, nil)
}
