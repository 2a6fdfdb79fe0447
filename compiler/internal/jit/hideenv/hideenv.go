// Package hideenv keeps some of Go's build settings from the assembler, which reads them as it is
// initialized and ends the process over a value that is newer than itself, such as GOARM=7,softfloat.
//
// Go initializes packages in the order of their import paths, once their imports are done. So this one,
// which imports only os, comes before the assembler's.
package hideenv

import "os"

var hidden = hide("GOARM", "GOMIPS", "GOMIPS64", "GOPPC64", "GOWASM")

func hide(names ...string) (settings [][2]string) {
	for _, name := range names {
		if value, ok := os.LookupEnv(name); ok && os.Unsetenv(name) == nil {
			settings = append(settings, [2]string{name, value})
		}
	}
	return settings
}

// Restore puts the settings back. A package that imports the assembler calls it as it is initialized.
func Restore() {
	for _, setting := range hidden {
		_ = os.Setenv(setting[0], setting[1]) // it was there before, so it is valid
	}
}
