package calc

import (
	"flag"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
)

var update = flag.Bool("update", false, "rewrite the CHECK lines that fail")

var tools = map[string]tool.Func{"calc": Main}

func TestLit(t *testing.T) {
	harness.Run(t, harness.Params{
		Dir:    "testdata",
		Tools:  tools,
		Flags:  []string{"--timeout=10"},
		Update: *update,
	})
}

// The rest is only for a project that also uses testscript.

func TestMain(m *testing.M) { testscript.Main(m, harness.Commands(tools)) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/scripts"})
}
