package worker

import (
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// executable returns a path that leads to this program even after it has been rebuilt.
func executable() (string, error) { return "/proc/self/exe", nil }

// prepareToServe asks the kernel to kill this process first when memory runs out, and names it
// for ps. Neither is essential.
func prepareToServe() {
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	_ = os.WriteFile("/proc/self/comm", []byte("mlirtest-worker"), 0)
}

// residentSize returns a process's memory in bytes, or zero if it has gone.
func residentSize(pid int) int64 {
	var mapped, resident int64
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(text), &mapped, &resident)
	return resident * int64(os.Getpagesize())
}

var capacity struct {
	sync.Once
	bytes int64
}

// memoryCapacity returns the machine's memory, or the limit of a control group if that is less.
func memoryCapacity() int64 {
	capacity.Do(func() {
		capacity.bytes = math.MaxInt64
		var info unix.Sysinfo_t
		if unix.Sysinfo(&info) == nil {
			capacity.bytes = int64(info.Totalram) * int64(info.Unit)
		}
		for _, file := range limitFiles() {
			text, _ := os.ReadFile(file) // most do not exist, or say "max"
			if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				capacity.bytes = min(capacity.bytes, limit)
			}
		}
	})
	return capacity.bytes
}

// limitFiles names the files that may hold the memory limits of this process's control groups.
func limitFiles() (files []string) {
	groups, _ := os.ReadFile("/proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		root, name := "/sys/fs/cgroup", "memory.max"
		_, group, found := strings.Cut(strings.TrimSpace(line), "::")
		if !found { // version 1
			root, name = "/sys/fs/cgroup/memory", "memory.limit_in_bytes"
			_, group, found = strings.Cut(strings.TrimSpace(line), ":memory:")
		}
		for ; found; group = path.Dir(group) {
			files = append(files, path.Join(root, group, name))
			found = len(group) > len("/")
		}
	}
	return files
}

// promptReader reads a pipe whose data usually comes within a moment. It first waits without
// telling Go's scheduler, whose handing of the processor to other threads and back takes longer
// than a small test does.
type promptReader struct {
	*os.File
	fd int32
}

func readPromptly(pipe *os.File) io.Reader { return promptReader{pipe, int32(pipe.Fd())} }

func (r promptReader) Read(buffer []byte) (int, error) {
	wanted := unix.PollFd{Fd: r.fd, Events: unix.POLLIN}
	moment := unix.NsecToTimespec(int64(2 * time.Millisecond))
	// Whatever comes of this, the read finds out.
	_, _, _ = unix.RawSyscall6(unix.SYS_PPOLL, uintptr(unsafe.Pointer(&wanted)), 1, uintptr(unsafe.Pointer(&moment)), 0, 0, 0)
	return r.File.Read(buffer)
}
