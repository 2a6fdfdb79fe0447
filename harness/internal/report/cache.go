package report

// CacheUse is what --cached did about a test.
type CacheUse struct {
	Reused     bool   // the result is an earlier pass, and nothing ran
	WhyRun     string // as a clause, such as "its commands changed"
	WhyNotKept string // why a pass will not be reused
}

// reused returns the number of results that came from the cache.
func (r Run) reused() (count int) {
	for _, result := range r.Results {
		if result.Cache.Reused {
			count++
		}
	}
	return count
}

// printWhyRun says under -v why the cache did not spare a test.
func (s *screen) printWhyRun(r *Result) {
	if s.Output == Off {
		return
	}
	if r.Cache.WhyRun != "" {
		s.printf("%s", s.Guarded("  ran because "+r.Cache.WhyRun+"\n"))
	}
	if r.Cache.WhyNotKept != "" {
		s.printf("%s", s.Guarded("  not cached because "+r.Cache.WhyNotKept+"\n"))
	}
}
