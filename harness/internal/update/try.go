package update

// Try makes a change to a test's own file, and undoes it unless accept then returns true. The file
// keeps its encoding, permissions, owner and links.
func Try(c Change, accept func() bool) (kept bool, err error) {
	r := revision{test: c.Path}
	if err := r.write([]Change{c}); err != nil {
		return false, err
	}
	if accept() {
		return true, nil
	}
	return false, r.restore()
}
