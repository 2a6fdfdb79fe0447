package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/testenv"
)

// FuzzSettingsFile requires that any text is either taken, or refused with the file's name.
func FuzzSettingsFile(f *testing.F) {
	f.Add("name = 'a'\ntimeout = 5\npath = ['b']\nfeatures = { known = ['c'] }\n[substitutions]\n'%{a}' = '%{config-dir}'\n[[tools]]\n")
	f.Add("environment.A = \"\\u00e9\"\r\ntools = { a = 'b/c' }")
	path := filepath.Join(f.TempDir(), nativeFile)
	f.Fuzz(func(t *testing.T, text string) {
		testenv.Check(t, os.WriteFile(path, []byte(text), 0o666))
		file, err := readSettingsFile(path)
		if err == nil {
			_, err = file.refine(&Config{}, &Options{})
		}
		if err != nil && !strings.HasPrefix(err.Error(), path+":") {
			t.Errorf("an error without a place: %v", err)
		}
	})
}
