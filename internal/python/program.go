package python

import "runtime"

// Program is the name of Python 3 on PATH.
func Program() string {
	if runtime.GOOS == "windows" { // where python3 is, if anything, a shortcut to the Microsoft Store
		return "python"
	}
	return "python3"
}
