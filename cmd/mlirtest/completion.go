package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/mlirtest/mlirtest/harness"
	"github.com/mlirtest/mlirtest/harness/tool"
)

const completionUsage = `Usage: mlirtest completion bash|zsh|fish

Prints a script that completes commands and flags. Load it from your shell's start-up file:

  eval "$(mlirtest completion bash)"
  eval "$(mlirtest completion zsh)"
  mlirtest completion fish | source
`

// In each script, the first argument is the commands and the second is the runner's flags.
const (
	bashCompletion = `_mlirtest() {
  local word=${COMP_WORDS[COMP_CWORD]} commands='%[1]s' flags='%[2]s'
  COMPREPLY=()
  if [[ $word == -* ]]; then
    [[ ${COMP_WORDS[1]} != lit && " $commands " == *" ${COMP_WORDS[1]} "* ]] || COMPREPLY=($(compgen -W "$flags" -- "$word"))
  elif [[ $COMP_CWORD == 1 ]]; then
    COMPREPLY=($(compgen -W "$commands" -- "$word"))
  fi
}
complete -o default -o plusdirs -F _mlirtest mlirtest
`
	zshCompletion = `_mlirtest() {
  if [[ $PREFIX == -* ]]; then
    compadd -- %[2]s
  else
    (( CURRENT == 2 )) && compadd -- %[1]s
    _files
  fi
}
compdef _mlirtest mlirtest
`
	fishCompletion = `complete -c mlirtest -n __fish_is_first_arg -a '%[1]s'
for flag in %[2]s
  complete -c mlirtest -l (string sub -s 3 -- $flag)
end
`
)

func completion(_ context.Context, call *tool.Call) int {
	if wantsHelp(call) {
		_, _ = fmt.Fprint(call.Stdout, completionUsage)
		return 0
	}
	scripts := map[string]string{"bash": bashCompletion, "zsh": zshCompletion, "fish": fishCompletion}
	script := scripts[strings.Join(call.Args, " ")]
	if script == "" {
		_, _ = fmt.Fprint(call.Stderr, completionUsage)
		return 2
	}
	commands, flags := strings.Join(commandNames(), " "), "--"+strings.Join(harness.Flags(), " --")
	if _, err := fmt.Fprintf(call.Stdout, script, commands, flags); err != nil {
		_, _ = fmt.Fprintf(call.Stderr, "mlirtest completion: error: %v\n", err)
		return 2
	}
	return 0
}
