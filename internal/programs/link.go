package programs

import (
	"fmt"
	"os"
	"runtime"
	"sync"
)

// runningBinary is looked up once, so that a binary rebuilt under --watch counts as another program.
var runningBinary struct {
	sync.Once
	os.FileInfo
}

func isRunningBinary(file string) bool {
	runningBinary.Do(func() {
		if self, err := os.Executable(); err == nil {
			runningBinary.FileInfo, _ = os.Stat(self)
		}
	})
	info, err := os.Stat(file)
	return err == nil && os.SameFile(info, runningBinary.FileInfo) && info.ModTime().Equal(runningBinary.ModTime())
}

// Link makes an executable file available under another path, to which Windows adds ".exe".
// A link that is already right is no error.
func Link(file, path string) error {
	makeLink := os.Symlink
	if runtime.GOOS == "windows" {
		makeLink, path = linkOnWindows, path+".exe"
	}
	there, err := os.Stat(path)
	if err != nil {
		return makeLink(file, path)
	}
	if wanted, err := os.Stat(file); err != nil || !os.SameFile(there, wanted) {
		return fmt.Errorf("%s is another program; remove it to replace it", path)
	}
	return nil
}

// linkOnWindows prefers a hard link, which needs no privilege but cannot lead to another drive.
func linkOnWindows(file, path string) error {
	err := os.Link(file, path)
	if err != nil && os.Symlink(file, path) == nil {
		return nil
	}
	return err
}
