package llvmflag

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// UsesColor reports whether a tool colours what it writes to a stream. Forced is the value of
// --color, or nil if it was not given.
func UsesColor(forced *bool, call *tool.Call, stream io.Writer) bool {
	if forced != nil {
		return *forced
	}
	file, isFile := stream.(*os.File)
	terminal := call.Getenv("TERM")
	return isFile && terminal != "" && terminal != "dumb" && term.IsTerminal(int(file.Fd()))
}

// Color adds --color, which sets the forced value for [UsesColor].
func (s *Set) Color(forced **bool) *Flag {
	const help = "Use colours (default: on a terminal)"
	return s.Add(Flag{Name: "color", Help: help, Arity: Optional, Set: func(value string) error {
		on, err := ParseBool(value)
		*forced = &on
		return err
	}})
}
