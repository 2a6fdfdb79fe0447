package source

import "golang.org/x/sys/unix"

// adviseHugePages makes a large new buffer cheaper to fill. Faulting it in 4 KiB at a time takes
// longer than reading the file does. It is only advice, so failure does not matter.
func adviseHugePages(buffer []byte) { _ = unix.Madvise(buffer, unix.MADV_HUGEPAGE) }
