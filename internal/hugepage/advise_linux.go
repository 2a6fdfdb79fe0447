package hugepage

import "golang.org/x/sys/unix"

// Advise asks for large pages behind a new buffer. It is only advice, so failure does not matter.
func Advise(buffer []byte) { _ = unix.Madvise(buffer, unix.MADV_HUGEPAGE) }
