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
			switch meant := l.misspelledFeature(name); {
			case l.hasOtherValue(name):
			case meant != "" && at.Width > 0:
				l.checks.ReportSlip(UnknownFeature, at, message, "did you mean "+meant+"?", meant)
			case meant != "" || l.Suite.Native: // a lit config does not tell which features it might define elsewhere
				l.report(UnknownFeature, at, message, l.unknownFeatureFix(name))
			}
		}
	}
}

// hasOtherValue reports whether a feature such as target=x is known with another value.
func (l *linter) hasOtherValue(name string) bool {
	key, _, hasValue := strings.Cut(name, "=")
	return hasValue && slices.ContainsFunc(l.knownFeatures(), func(k string) bool { return strings.HasPrefix(k, key+"=") })
}

// misspelledFeature returns the feature that a name is plainly a slip for, or "". A changed letter or
// digit is no slip: there are asan and tsan, sse2 and sse3.
func (l *linter) misspelledFeature(name string) string {
	const shortest = 6
	for _, k := range l.knownFeatures() {
		if prose.Fold(k) == prose.Fold(name) || len(k) >= shortest && !strings.ContainsAny(k+name, prose.Digits) &&
			prose.OneSlip(name, k) && (len(name) != len(k) || prose.Swapped(name, k) || strings.HasPrefix(k, "system-")) {
			return k
		}
	}
	return ""
}

// unknownFeatureFix may suggest a feature, but is not sure enough of it for --fix.
func (l *linter) unknownFeatureFix(name string) string {
	const fix = "if it is a feature that other machines have, add it to features.known in mlirtest.toml"
	if nearest, ok := suggest.Nearest(name, l.knownFeatures()); ok && nearest != "true" && nearest != "false" {
		return "did you mean " + nearest + "? Or, " + fix
	}
	return fix
}
