package lint

import (
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/internal/prose"
	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// platforms are features that every suite knows, though each holds on some machines only.
var platforms = [...]string{
	"true", "false", "system-linux", "system-darwin", "system-windows", "system-freebsd", "system-netbsd",
	"system-openbsd", "system-solaris", "system-aix", "system-zos", "system-cygwin",
}

func (l *linter) knownFeatures() []string {
	return slices.Concat(l.Config.Features, l.Config.KnownFeatures, platforms[:])
}

func (l *linter) knowsFeature(name string) bool { return slices.Contains(l.knownFeatures(), name) }

// checkFeatures looks for conditions that have the same value on every machine by mistake.
func (l *linter) checkFeatures() {
	for _, d := range slices.Concat(l.Script.Requires, l.Script.Unsupported, l.Script.XFail) {
		alone := script.Script{Requires: []script.Directive{d}}
		for _, name := range alone.UsedFeatures() {
			if strings.Contains(name, "{{") || l.knowsFeature(name) {
				continue
			}
			at, message := l.locate(name, d.Pos, d.EndLine), "the suite has no feature "+name+", so it is false on every machine"
			switch meant, isFault := l.meantFeature(name); {
			case meant != "" && at.Width > 0:
				l.checks.ReportSlip(UnknownFeature, at, message, "did you mean "+meant+"?", meant)
			case isFault:
				l.report(UnknownFeature, at, message, "if it is a feature that other machines have, add it to features.known in mlirtest.toml")
			}
		}
	}
}

// meantFeature says whether it is a fault that a feature is not known, and which it may be a slip for.
func (l *linter) meantFeature(name string) (meant string, isFault bool) {
	known := l.knownFeatures()
	if key, _, ok := strings.Cut(name, "="); ok &&
		slices.ContainsFunc(known, func(k string) bool { return strings.HasPrefix(k, key+"=") }) {
		return "", false // another value of target=, say
	}
	if l.Suite.Native {
		if nearest, ok := suggest.Nearest(name, known); ok {
			return nearest, true
		}
		return "", true
	}
	// A lit config does not tell which features it might define elsewhere, so only a slip counts.
	// A changed letter or digit is none: there are asan and tsan, sse2 and sse3.
	const shortest = 6
	for _, k := range known {
		if prose.Fold(k) == prose.Fold(name) || len(k) >= shortest && !strings.ContainsAny(k+name, prose.Digits) &&
			prose.OneSlip(name, k) && (len(name) != len(k) || prose.Swapped(name, k) || strings.HasPrefix(k, "system-")) {
			return k, true
		}
	}
	return "", false
}
