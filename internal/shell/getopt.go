package shell

import (
	"fmt"
	"slices"
	"strings"
)

// options maps each option that was given, without its dashes, to its last value.
type options map[string]string

func (o options) has(name string) bool {
	_, ok := o[name]
	return ok
}

// getopt parses a builtin's arguments by GNU rules, with the errors that lit's builtins give.
// In short, a colon follows each letter that takes a value. Long options take none.
func getopt(args []string, short string, long ...string) (opts options, operands []string, err error) {
	opts = options{}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			return opts, append(operands, args...), nil
		case strings.HasPrefix(arg, "--"):
			name, _, hasValue := strings.Cut(arg[2:], "=")
			i := slices.IndexFunc(long, func(full string) bool { return strings.HasPrefix(full, name) })
			if i < 0 {
				return nil, nil, fmt.Errorf("option --%s not recognized", name)
			}
			if hasValue {
				return nil, nil, fmt.Errorf("option --%s must not have an argument", long[i])
			}
			opts[long[i]] = ""
		case len(arg) > 1 && arg[0] == '-':
			if args, err = opts.addShort(arg[1:], args, short); err != nil {
				return nil, nil, err
			}
		default:
			operands = append(operands, arg)
		}
	}
	return opts, operands, nil
}

// addShort adds a cluster of one-letter options, and returns the arguments that it did not need.
func (o options) addShort(cluster string, args []string, short string) ([]string, error) {
	for i, r := range cluster {
		letter := string(r)
		switch {
		case r == ':' || !strings.Contains(short, letter):
			return nil, fmt.Errorf("option -%s not recognized", letter)
		case !strings.Contains(short, letter+":"):
			o[letter] = ""
		case i+1 < len(cluster):
			o[letter] = cluster[i+1:]
			return args, nil
		case len(args) == 0:
			return nil, fmt.Errorf("option -%s requires argument", letter)
		default:
			o[letter] = args[0]
			return args[1:], nil
		}
	}
	return args, nil
}
