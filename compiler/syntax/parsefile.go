package syntax

import "github.com/mlirtest/mlirtest/compiler/ir"

// File is what a source file holds.
type File struct {
	Op        *ir.Op
	Resources []ResourceGroup // its external resources, for PrintOptions
}

// Parse reads a file, and does not verify it. Unless the file is one module, a module is put
// around its operations. The error holds one or more *ir.Diagnostic. The result may refer
// to text, which must not change afterwards.
func Parse(text []byte, config Config) (*File, error) {
	if config.Registry == nil {
		config.Registry = ir.NewRegistry()
	}
	p := newParser(text, config)
	p.defaultDialect = "builtin"
	top := ir.NewModule(p.file.At(0, 0))
	if config.Line > 1 || config.Column > 1 { // a later part of a split file
		top.Loc = p.Loc(0)
	}
	err := p.run(func() {
		for p.tok.Kind != EOF {
			if !p.fileItem() {
				p.appendOperation(top.Body())
			}
		}
		p.checkValuesDefined()
		p.checkBlocksDefined()
		if !p.deferredFile.IsUnknown() {
			top.Region(0).Walk(p.resolveLocs)
		}
	})
	if err != nil {
		return nil, err
	}
	switch body := top.Body(); {
	case body.Len() == 1 && (config.NoImplicitModule || body.First().Is(ir.Module)):
		top = body.First()
		top.Detach()
	case config.NoImplicitModule:
		return nil, ir.Errorf(top.Loc, "source must contain a single top-level operation, found: %d", body.Len())
	}
	top.SetRegistry(config.Registry)
	return &File{Op: top, Resources: p.external}, nil
}

func (p *Parser) resolveLocs(op *ir.Op) {
	op.Loc = p.resolveLoc(op.Loc)
	for _, r := range op.Regions() {
		for b := range r.Blocks() {
			for _, arg := range b.Args() {
				arg.SetLoc(p.resolveLoc(arg.Loc()))
			}
		}
	}
}
