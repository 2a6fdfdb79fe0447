package shell

import (
	"maps"
	"math"
	"runtime"
	"strconv"

	"github.com/mlirtest/mlirtest/internal/python"
)

// limits is what umask and ulimit have set for the processes that follow.
type limits struct {
	umask    string
	rlimits  map[string]string // by ulimit's option
	fileSize *uint64           // in bytes, which is finer than sh can set
}

const unlimited = math.MaxUint64

func (l limits) any() bool { return l.umask != "" || l.rlimits != nil || l.fileSize != nil }

func (l limits) clone() limits {
	l.rlimits = maps.Clone(l.rlimits)
	return l
}

func (j *job) number(text string, base int) (uint64, error) {
	if runtime.GOOS == "windows" {
		return 0, refuse("'%s' not supported on this system", j.Args[0])
	}
	if text == "unlimited" && base == 10 {
		return unlimited, nil
	}
	n, err := strconv.ParseUint(text, base, 64)
	if err != nil {
		return 0, refuse("Error: '%s': invalid literal for int() with base %d: %s", j.Args[0], base, python.Repr(text))
	}
	return n, nil
}

func (sh *shell) umask(j *job) error {
	mask, err := j.onlyArgument()
	if err == nil {
		_, err = j.number(mask, 8)
	}
	if err != nil {
		return err
	}
	sh.limits.umask = mask
	return j.succeed()
}

func (sh *shell) ulimit(j *job) error {
	if len(j.Args) != 3 {
		return refuse("'ulimit' requires two arguments")
	}
	n, err := j.number(j.Args[2], 10)
	if err != nil {
		return err
	}
	switch option := j.Args[1]; option {
	case "-f":
		sh.limits.fileSize = &n
	case "-v", "-n", "-s":
		if sh.limits.rlimits == nil {
			sh.limits.rlimits = map[string]string{}
		}
		sh.limits.rlimits[option] = j.Args[2]
	default:
		return refuse("'ulimit' does not support option: %s", option)
	}
	return j.succeed()
}
