package source

import "golang.org/x/sys/unix"

// prefault maps new memory in one call. Faulting it in a page at a time takes longer than reading
// the file does, and huge pages can stall in a virtual machine. Failure only costs that time.
func prefault(buffer []byte) { _ = unix.Madvise(buffer, unix.MADV_POPULATE_WRITE) }
