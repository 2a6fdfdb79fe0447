//go:build !windows

package harness

import "os"

func enableEscapes(*os.File) bool { return true }
