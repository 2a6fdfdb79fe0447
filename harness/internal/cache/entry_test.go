package cache

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mlirtest/mlirtest/internal/testenv"
)

// FuzzFiles gives the cache any text as its files. Without the right checksum that is always a miss,
// and with it a miss has a reason.
func FuzzFiles(f *testing.F) {
	f.Add([]byte(`{"ID":"a","Inputs":[{"Path":"no-such-file","Kind":1,"State":"missing"}],"Pass":{"Warnings":["w"]}}`))
	f.Add([]byte(`{"a":{"Stamp":{"Size":1},"Hash":"0"}}`))
	dir, test := f.TempDir(), &Test{ID: "a"}
	testenv.Check(f, os.Mkdir(filepath.Join(dir, subfolder), 0o777))
	f.Fuzz(func(t *testing.T, body []byte) {
		lookUp := func(contents []byte) (*Pass, string) {
			for _, name := range []string{hashesFile, hash(test.ID)} {
				testenv.Check(t, os.WriteFile(filepath.Join(dir, subfolder, name), contents, 0o666))
			}
			c, err := Open(dir, 1<<20)
			testenv.Check(t, err)
			return c.Lookup(test)
		}
		if pass, _ := lookUp(body); pass != nil {
			t.Error("a file without a checksum was trusted")
		}
		if pass, whyNot := lookUp(slices.Concat(header(body), body)); (pass == nil) == (whyNot == "") {
			t.Errorf("got the pass %v and the reason %q", pass, whyNot)
		}
	})
}
