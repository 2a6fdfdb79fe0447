package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// TestStatic keeps a plain go build from linking libc, which would add a millisecond to each start.
func TestStatic(t *testing.T) {
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(list.Environ(), "CGO_ENABLED=1", "GOOS=linux")
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := strings.Fields(string(out))
	for _, banned := range []string{"net", "runtime/cgo"} {
		if slices.Contains(packages, banned) {
			t.Errorf("the binary depends on %s", banned)
		}
	}
}
