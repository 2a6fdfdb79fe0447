package llvmflag

import (
	"fmt"
	"slices"
	"strings"
)

// generic returns the flags that every tool has.
func (s *Set) generic(program string) []*Flag {
	help := func(string) error { return Reply(s.help(program, false)) }
	helpHidden := func(string) error { return Reply(s.help(program, true)) }
	version := func(string) error { return Reply(program + " (mlirtest), compatible with LLVM version 22.1.8\n") }
	return []*Flag{
		{Name: "help", Help: "Display available options (--help-hidden for more)", Arity: None, Set: help},
		{Name: "help-hidden", Help: "Display all available options", Arity: None, Set: helpHidden},
		{Name: "version", Help: "Display the version of this program", Arity: None, Set: version},
		{Name: "h", Help: "Alias for --help", Arity: None, Hidden: true, Set: help},
		{Name: "help-list", Help: "Alias for --help", Arity: None, Hidden: true, Set: help},
		{Name: "help-list-hidden", Help: "Alias for --help-hidden", Arity: None, Hidden: true, Set: helpHidden},
	}
}

// all returns every flag, the lazy and the generic ones included, sorted by name.
func (s *Set) all(program string) []*Flag {
	flags := slices.Clone(s.flags)
	if s.Names != nil {
		for _, name := range s.Names() {
			flags = append(flags, s.Lookup(name))
		}
	}
	flags = append(flags, s.generic(program)...)
	slices.SortStableFunc(flags, func(a, b *Flag) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(flags, func(a, b *Flag) bool { return a.Name == b.Name })
}

func (s *Set) help(program string, hidden bool) string {
	var text strings.Builder
	if s.Overview != "" {
		fmt.Fprintf(&text, "OVERVIEW: %s\n\n", s.Overview)
	}
	fmt.Fprintf(&text, "USAGE: %s [options] %s\n\nOPTIONS:\n\n", program, s.Usage)
	flags := slices.DeleteFunc(s.all(program), func(f *Flag) bool { return f.Hidden && !hidden })
	width := 0
	for _, f := range flags {
		width = max(width, len(f.synopsis()))
	}
	for _, f := range flags {
		help := strings.ReplaceAll(f.Help, "\n", "\n"+strings.Repeat(" ", width+len("   - ")))
		fmt.Fprintf(&text, "  %-*s - %s\n", width, f.synopsis(), help)
		for _, choice := range f.Choices {
			fmt.Fprintf(&text, "    =%s\n", choice)
		}
	}
	if s.EnvVar != "" {
		fmt.Fprintf(&text, "\nOptions are read from the environment variable %s, then from the command line.\n", s.EnvVar)
	}
	return text.String()
}

func (f *Flag) synopsis() string {
	switch {
	case f.Meta == "" || f.Arity == None:
		return dashed(f.Name)
	case f.Prefix:
		return dashed(f.Name) + "<" + f.Meta + ">"
	case f.Arity == Optional:
		return dashed(f.Name) + "[=<" + f.Meta + ">]"
	}
	return dashed(f.Name) + "=<" + f.Meta + ">"
}
