//go:build !(linux && amd64)

package warm

import (
	"context"
	"syscall"
)

type (
	program struct{}
	server  struct{}
)

func (*Pool) retire(func(*server) bool) {}

func (*Test) startWarm(context.Context, string, []string, *syscall.ProcAttr) (int, bool) {
	return 0, false
}
