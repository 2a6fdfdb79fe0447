//go:build unix

package update

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/mlirtest/mlirtest/internal/testenv"
)

func TestRewriteFileKeepsLinksAndOwner(t *testing.T) {
	dir := testenv.WriteFiles(t, t.TempDir(), map[string]string{"linked": "old", "owned": "old"})
	linked, other, owned := filepath.Join(dir, "linked"), filepath.Join(dir, "other"), filepath.Join(dir, "owned")
	testenv.Check(t, os.Link(linked, other))
	for _, text := range []string{"much longer", "short"} {
		testenv.Check(t, rewriteFile(linked, []byte(text)))
		if got := testenv.ReadFile(t, other); got != text {
			t.Errorf("the other name has %q, want %q", got, text)
		}
	}
	if err := os.Chown(owned, 1234, 1234); err != nil {
		t.Skip("only root can give a file away")
	}
	testenv.Check(t, rewriteFile(owned, []byte("new")))
	var stat syscall.Stat_t
	testenv.Check(t, syscall.Stat(owned, &stat))
	if stat.Uid != 1234 || stat.Gid != 1234 {
		t.Errorf("the owner is now %d:%d", stat.Uid, stat.Gid)
	}
}
