package main

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/mlirtest/mlirtest/internal/testenv"
)

// Every tool pays for the compiler's package-level variables, FileCheck included. What they allocate
// is a steady measure of that.
func TestCompilerInitializesLittle(t *testing.T) {
	const budget = 96 << 10
	self, err := os.Executable()
	testenv.Check(t, err)
	start := exec.Command(self, "-test.list=^$")
	start.Env = append(start.Environ(), "GODEBUG=inittrace=1")
	trace, err := start.CombinedOutput()
	testenv.Check(t, err)

	total, report := 0, ""
	for _, line := range regexp.MustCompile(`init \S+/mlirtest/compiler/.* (\d+) bytes.*\n`).FindAllStringSubmatch(string(trace), -1) {
		bytes, err := strconv.Atoi(line[1])
		testenv.Check(t, err)
		total += bytes
		report += line[0]
	}
	if total == 0 || total > budget {
		t.Errorf("the compiler allocates %d bytes before main, and may take %d; see ir.Dialect.Define\n%s", total, budget, report)
	}
}
