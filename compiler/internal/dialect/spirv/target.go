package spirv

import (
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/record"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// The names of the dialect's attributes on other dialects' operations.
const (
	targetEnvName       = "spirv.target_env"
	EntryPointABIName   = "spirv.entry_point_abi"
	InterfaceVarABIName = "spirv.interface_var_abi"
	DecorationName      = "spirv.decoration"
)

// VCEAttr is #spirv.vce: a version, with capabilities and extensions.
type VCEAttr struct {
	ir.AttrBase
	Version                  Version
	Capabilities, Extensions ir.List[string]

	has map[string]bool
}

var vceAttrs ir.Interner[VCEAttr]

// VCE returns a triple. The names must be cases of their enumerations.
func VCE(version Version, capabilities, extensions []string) *VCEAttr {
	key := new(ir.Key).Int(int64(version)).String(strings.Join(capabilities, ",")).String(strings.Join(extensions, ","))
	return vceAttrs.Get(key, func() *VCEAttr {
		a := &VCEAttr{Version: version, Capabilities: ir.ListOf(capabilities), Extensions: ir.ListOf(extensions)}
		a.has = a.available()
		return a
	})
}

// Print writes #spirv.vce<v1.0, [Shader], [SPV_KHR_16bit_storage]>.
func (a *VCEAttr) Print(w *ir.Writer) {
	w.Str("#spirv.vce<").Str(a.Version.String()).Str(", [").Str(strings.Join(a.Capabilities.Slice(), ", "))
	w.Str("], [").Str(strings.Join(a.Extensions.Slice(), ", ")).Str("]>")
}

func parseVCE(p *syntax.Parser, _ ir.Type) ir.Attr {
	names := func(class, complaint string) (list []string) {
		p.Expect(",")
		p.List(syntax.Squares, func() { list = append(list, Enum(class).Name(parseCase(p, class, complaint))) })
		return list
	}
	p.Expect("<")
	version := Version(parseCase(p, "Version", "unknown version: %s"))
	a := VCE(version, names("Capability", "unknown capability: %s"), names("Extension", "unknown extension: %s"))
	p.Expect(">")
	return a
}

// TargetEnvAttr is #spirv.target_env: what a device offers. Its triple answers what is allowed.
type TargetEnvAttr struct {
	ir.AttrBase
	Triple *VCEAttr
	Limits *record.Attr

	api, vendor, deviceType, deviceID int64
}

// unknown is the value of the case Unknown of a client API, a vendor and a device type.
const unknown = maxWord

// unknownDevice is the device number that stands for none.
const unknownDevice = 1<<31 - 1

var targetEnvAttrs ir.Interner[TargetEnvAttr]

// TargetEnv returns the environment with this triple, the default limits and no known device.
func TargetEnv(triple *VCEAttr) *TargetEnvAttr {
	return anyDevice(triple, ir.Must(recordNamed(resourceLimitsRecord).NewAttr())).intern()
}

func anyDevice(triple *VCEAttr, limits *record.Attr) *TargetEnvAttr {
	return &TargetEnvAttr{Triple: triple, Limits: limits, api: unknown, vendor: unknown, deviceType: unknown, deviceID: unknownDevice}
}

func (a *TargetEnvAttr) intern() *TargetEnvAttr {
	key := new(ir.Key).Attr(a.Triple).Attr(a.Limits).Ints([]int64{a.api, a.vendor, a.deviceType, a.deviceID})
	return targetEnvAttrs.Get(key, func() *TargetEnvAttr { return a })
}

// clientAPI returns the name of the client API, such as "Vulkan" or "Unknown".
func (a *TargetEnvAttr) clientAPI() string { return Enum("ClientAPI").Name(a.api) }

// LookupTargetEnv returns the environment on the nearest symbol table, from op outward, that has
// one; nil if none does.
func LookupTargetEnv(op *ir.Op) *TargetEnvAttr {
	for ; op != nil; op = op.Parent() {
		if env, ok := op.Attr(targetEnvName).(*TargetEnvAttr); ok && op.Has(ir.SymbolTable) {
			return env
		}
	}
	return nil
}

// TargetEnvOrDefault is like LookupTargetEnv, and falls back on version 1.0 with Shader alone.
func TargetEnvOrDefault(op *ir.Op) *TargetEnvAttr {
	if env := LookupTargetEnv(op); env != nil {
		return env
	}
	return TargetEnv(VCE(0, []string{"Shader"}, nil))
}

// WordSize implements interp.Device.
func (*TargetEnvAttr) WordSize() int64 { return 4 }

// Print writes #spirv.target_env<triple, api=Vulkan, AMD:DiscreteGPU:1, limits>.
func (a *TargetEnvAttr) Print(w *ir.Writer) {
	w.Str("#spirv.target_env<").Attr(a.Triple)
	if a.api != unknown {
		w.Str(", api=").Str(a.clientAPI())
	}
	if a.vendor != unknown {
		w.Str(", ").Str(Enum("Vendor").Name(a.vendor))
		if a.deviceType != unknown {
			w.Byte(':').Str(Enum("DeviceType").Name(a.deviceType))
			if a.deviceID != unknownDevice {
				w.Byte(':').Int(a.deviceID)
			}
		}
	}
	w.Str(", ").Attr(a.Limits).Byte('>')
}

func parseTargetEnv(p *syntax.Parser, _ ir.Type) ir.Attr {
	p.Expect("<")
	a := anyDevice(p.AttrOfKind(vceKind, "").(*VCEAttr), nil)
	p.Expect(",")
	if p.Accept("api") {
		p.Expect("=")
		a.api = parseCase(p, "ClientAPI", "unknown client API: %s")
		p.Expect(",")
	}
	if p.Peek().Kind == syntax.Ident {
		a.vendor = parseCase(p, "Vendor", "unknown vendor: %s")
		if p.Accept(":") {
			a.deviceType = parseCase(p, "DeviceType", "unknown device type: %s")
			if p.Accept(":") {
				a.deviceID = p.IntIn(0, maxWord)
			}
		}
		p.Expect(",")
	}
	a.Limits = p.AttrOfKind(recordKind(resourceLimitsRecord), "").(*record.Attr)
	p.Expect(">")
	return a.intern()
}

var vceKind = ir.KindOf[*VCEAttr]("version-capability-extension attribute", "")
