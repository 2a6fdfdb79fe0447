package llvmflag

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/internal/suggest"
)

// ParseArgparse applies args as Python's argparse does for lit, and returns the positional
// arguments. A long name takes two dashes and may be cut to any prefix that fits one flag.
// One-letter names take one dash and cluster, as in -sv and -vj4. Only a [Required] flag takes a value.
func (s *Set) ParseArgparse(args []string) (positional []string, err error) {
	var unknown []string
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			positional = append(positional, args...)
			break
		}
		f, value, joined, err := s.spelled(arg)
		switch {
		case err != nil:
			return nil, err
		case f == nil && looksLikeFlag(arg):
			unknown = append(unknown, arg)
			continue
		case f == nil:
			positional = append(positional, arg)
			continue
		}
		word := arg
		// Each switch in a cluster leaves the rest of the word to the next letter.
		for joined && f.Arity != Required && arg[1] != '-' && !strings.HasPrefix(arg[2:], "=") {
			next, rest, more, _ := s.spelled("-" + value)
			if next == nil {
				break
			}
			if err := f.Apply(""); err != nil {
				return nil, err
			}
			f, arg, value, joined = next, "-"+value, rest, more
		}
		switch {
		case f.Arity != Required && joined && word[1] != '-':
			return nil, f.blame(fmt.Errorf("ignored explicit argument '%s'%s", value, s.hint(word)))
		case f.Arity != Required && joined:
			return nil, f.blame(fmt.Errorf("ignored explicit argument '%s'", value))
		case f.Arity != Required || joined:
		case len(args) == 0 || looksLikeFlag(args[0]):
			return nil, f.blame(errors.New("expected one argument"))
		default:
			value, args = args[0], args[1:]
		}
		if err := f.Apply(value); err != nil {
			return nil, err
		}
	}
	if len(unknown) > 0 {
		return nil, errors.New("unrecognized arguments: " + strings.Join(unknown, " ") + s.hint(unknown[0]))
	}
	return positional, nil
}

// hint returns a line that names the flag that a word may have meant, or "".
func (s *Set) hint(word string) string {
	const longestName = 64
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	if len(name) > longestName {
		return ""
	}
	if meant, ok := suggest.Typed(name, s.LongNames(), len(name)/3); ok {
		return "\nDid you mean '--" + meant + "'?"
	}
	return ""
}

// looksLikeFlag tells a flag from a value that starts with a dash, such as -1.
func looksLikeFlag(arg string) bool {
	_, notNumber := strconv.ParseFloat(arg, 64)
	return len(arg) > 1 && arg[0] == '-' && notNumber != nil && !strings.Contains(arg, " ")
}

// spelled returns the flag that a word starts with, or nil, and the text joined to it.
func (s *Set) spelled(word string) (f *Flag, value string, joined bool, err error) {
	if len(word) < 2 || word[0] != '-' {
		return nil, "", false, nil
	}
	if word[1] != '-' {
		return s.Find(word[1:2]), strings.TrimPrefix(word[2:], "="), len(word) > 2, nil
	}
	name, value, joined := strings.Cut(word[2:], "=")
	if f := s.Find(name); f != nil && len(name) > 1 {
		return f, value, joined, nil
	}
	var fits []string
	ambiguous := false
	for _, candidate := range s.flags {
		for _, full := range candidate.names() {
			if len(full) > 1 && strings.HasPrefix(full, name) {
				ambiguous = ambiguous || f != nil && f != candidate
				f, fits = candidate, append(fits, dashed(full))
			}
		}
	}
	if ambiguous {
		return nil, "", false, fmt.Errorf("ambiguous option: %s could match %s", word, strings.Join(fits, ", "))
	}
	return f, value, joined, nil
}

// Find returns the flag that was added with this name or synonym, or nil.
func (s *Set) Find(name string) *Flag {
	for _, f := range s.flags {
		if f.Name == name || slices.Contains(f.Synonyms, name) {
			return f
		}
	}
	return nil
}

// Also gives a flag more names for [Set.ParseArgparse].
func (f *Flag) Also(synonyms ...string) *Flag {
	f.Synonyms = append(f.Synonyms, synonyms...)
	return f
}

// Apply gives a flag one value, and words any error as argparse does.
func (f *Flag) Apply(value string) error {
	if CheckChoice(value, f.Choices) != nil {
		return f.blame(fmt.Errorf("invalid choice: '%s' (choose from '%s')", value, strings.Join(f.Choices, "', '")))
	}
	if err := f.Set(value); err != nil {
		return f.blame(err)
	}
	return nil
}

func (f *Flag) names() []string { return append(slices.Clip(f.Synonyms), f.Name) }

func (f *Flag) spellings(separator string) string {
	names := f.names()
	for i, name := range names {
		names[i] = dashed(name)
	}
	return strings.Join(names, separator)
}

func (f *Flag) blame(err error) error { return fmt.Errorf("argument %s: %w", f.spellings("/"), err) }

// LongNames lists the names and synonyms that take two dashes, for completion in a shell.
func (s *Set) LongNames() (names []string) {
	for _, f := range s.flags {
		names = append(names, f.names()...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return len(name) == 1 })
}

// Heading puts the flags that are added from now on under a title in [Set.ArgparseHelp].
func (s *Set) Heading(title string) { s.heading = title }

// ArgparseHelp lists the flags, a line each, in the order in which they were added.
func (s *Set) ArgparseHelp() string {
	var text strings.Builder
	heading := ""
	for _, f := range s.flags {
		if f.heading != heading {
			heading = f.heading
			fmt.Fprintf(&text, "\n%s:\n", heading)
		}
		synopsis, help := f.spellings(", "), f.Help
		if f.Arity == Required {
			synopsis += " " + f.Meta
		}
		if len(f.Choices) > 0 {
			help += " (" + strings.Join(f.Choices, ", ") + ")"
		}
		fmt.Fprintf(&text, "  %-35s %s\n", synopsis, help)
	}
	return text.String()
}
