package syntax

import "github.com/mlirtest/mlirtest/compiler/ir"

// The comments of --mlir-print-value-users.

func (p *Printer) argumentUsers(b *ir.Block) {
	for _, arg := range b.Args() {
		p.spaces()
		p.Print("// ", arg)
		if arg.Unused() {
			p.Str(" is unused")
		} else {
			p.Str(" is used by ")
			p.users(arg)
		}
		p.Byte('\n')
	}
}

func (p *Printer) resultUsers(op *ir.Op) {
	switch {
	case op.NumResults() == 0 && op.NumOperands() > 0:
		p.Print(" // id: %", p.opIDs[op])
		return
	case op.NumResults() == 0:
		return
	case op.Unused():
		p.Str(" // unused")
		return
	}
	users, results := map[*ir.Op]bool{}, 0
	for _, v := range op.Results() {
		for _, user := range v.Users() {
			if !users[user] {
				users[user], results = true, results+user.NumResults()
			}
		}
	}
	p.Str(" // user")
	if len(users) > 1 || results > 1 {
		p.Byte('s')
	}
	p.Str(": ")
	for i, v := range op.Results() {
		p.Comma(i)
		if op.NumResults() == 1 {
			p.users(v)
			continue
		}
		p.Byte('(')
		p.users(v)
		p.Byte(')')
	}
}

func (p *Printer) users(v *ir.Value) {
	if v.Unused() {
		p.Str("unused")
	}
	seen := map[*ir.Op]bool{}
	for _, user := range v.Users() {
		if seen[user] {
			continue
		}
		p.Comma(len(seen))
		seen[user] = true
		if user.NumResults() == 0 {
			p.Print("%", p.opIDs[user])
		} else {
			p.Values(user.Results())
		}
	}
}
