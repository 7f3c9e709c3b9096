package types

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	md "cosym/internal/lang/cil/metadata"
)

// Universe is an assembly and all that it refers to.
type Universe struct {
	Target, Models *Module

	library []string           // the folders of the class library
	core    *Module            // nil if there is no class library
	modules map[string]*Module // by name; nil for one that is missing
	models  map[string]md.Token
	types   map[string]*Type
}

// Module is a loaded assembly.
type Module struct {
	*md.Image
	Name, Path string
	// Library says that it is part of the runtime, or the models.
	Library bool
	// Digest is a hash of the file, unless it is the Library's.
	Digest string
	// Bytes are the file as it was read, unless it is the Library's.
	Bytes []byte

	universe *Universe
	byName   map[string]md.Token // its outermost TypeDefs and ExportedTypes
	defs     map[md.Token]*Def
	methods  map[md.Token]*MethodDef
}

var coreNames = []string{"System.Private.CoreLib", "mscorlib"}

// Load reads an assembly. References are looked for beside it, then in the folders of the class library, of which there may be none.
func Load(path string, library []string, models []byte) (u *Universe, err error) {
	defer md.Catch(&err)
	u = &Universe{library: library, modules: map[string]*Module{}, models: map[string]md.Token{}, types: map[string]*Type{}}
	u.Models = u.open("models", models, true)
	for _, row := range u.Models.TypeRows() {
		if name, ok := u.Models.modelled(row); ok {
			u.models[name] = row
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	u.Target = u.open(path, data, slices.ContainsFunc(library, func(dir string) bool { return sameFile(filepath.Join(dir, filepath.Base(path)), path) }))
	u.modules[u.Target.Name] = u.Target
	for _, name := range coreNames {
		if m := u.find(name); u.core == nil && m != nil && m.named()["System.Object"].Table() == md.TypeDef {
			u.core, m.Library = m, true
		}
	}
	return u, nil
}

func sameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

func (u *Universe) open(path string, data []byte, library bool) *Module {
	image, err := md.Read(data)
	if err != nil {
		md.Fail("%s: %v", path, err)
	}
	m := &Module{Image: image, Path: path, Library: library, universe: u, defs: map[md.Token]*Def{}, methods: map[md.Token]*MethodDef{}}
	if m.Name = m.Text(md.Assembly.Row(1), md.AssemblyName); !library {
		m.Digest = fmt.Sprintf("%.8x", sha256.Sum256(data))
		m.Bytes = data
	}
	return m
}

func isLibraryName(name string) bool {
	return name == "mscorlib" || name == "netstandard" || name == "System" || strings.HasPrefix(name, "System.")
}

// find returns nil for an assembly that is nowhere.
func (u *Universe) find(name string) *Module {
	if m, known := u.modules[name]; known || strings.ContainsAny(name, `/\`) {
		return m
	}
	u.modules[name] = nil
	dirs := append([]string{filepath.Dir(u.Target.Path)}, u.library...)
	if isLibraryName(name) { // a copy beside the target is not what the runtime would load
		dirs = append(dirs[1:], dirs[0])
	}
	for _, dir := range dirs {
		for _, extension := range []string{".dll", ".exe"} {
			path := filepath.Join(dir, name+extension)
			if data, err := os.ReadFile(path); err == nil {
				u.modules[name] = u.open(path, data, slices.Contains(u.library, dir))
				return u.modules[name]
			} else if !errors.Is(err, fs.ErrNotExist) {
				md.Fail("the assembly %s, which cannot be read (%v),", name, err)
			}
		}
	}
	return nil
}

// Own lists the target and the assemblies that it leads to, short of the library. The names of those that are missing come second.
func (u *Universe) Own() (own []*Module, missing []string) {
	own = []*Module{u.Target}
	for i := 0; i < len(own); i++ {
		for row := range own[i].Rows(md.AssemblyRef) {
			name := own[i].Text(md.AssemblyRef.Row(row+1), md.AssemblyRefName)
			if m := u.find(name); m == nil && !isLibraryName(name) && !slices.Contains(missing, name) {
				missing = append(missing, name)
			} else if m != nil && !m.Library && !slices.Contains(own, m) {
				own = append(own, m)
			}
		}
	}
	return own, missing
}

// TypeRows lists the module's TypeDefs.
func (m *Module) TypeRows() (rows []md.Token) {
	for i := range m.Rows(md.TypeDef) {
		rows = append(rows, md.TypeDef.Row(i+1))
	}
	return rows
}

func qualified(namespace, name string) string {
	if namespace == "" {
		return name
	}
	return namespace + "." + name
}

func (m *Module) named() map[string]md.Token {
	if m.byName == nil {
		m.byName = map[string]md.Token{}
		for i := range m.Rows(md.ExportedType) {
			if row := md.ExportedType.Row(i + 1); m.Ref(row, md.ExportedHome).Table() == md.AssemblyRef {
				m.byName[qualified(m.Text(row, md.ExportedNamespace), m.Text(row, md.ExportedName))] = row
			}
		}
		for _, row := range m.TypeRows() {
			m.byName[m.nameOf(row, 0)] = row
		}
	}
	return m.byName
}

// modelled is the name of the library's type that a class of the models is about.
func (m *Module) modelled(row md.Token) (name string, ok bool) {
	if m != m.universe.Models {
		return "", false
	} else if arguments, ok := m.Attribute(row, "ModelAttribute"); ok {
		return md.TextArgument(arguments), true
	}
	return "", false
}

const maxNesting = 64

// nameOf is the full name of a TypeDef or TypeRef, with a + before that of a nested type.
func (m *Module) nameOf(token md.Token, depth int) string {
	if depth > maxNesting {
		md.Fail("a type of %s is nested in itself", m.Name)
	} else if token.Table() == md.TypeRef {
		if scope := m.Ref(token, md.TypeRefScope); scope.Table() == md.TypeRef {
			return m.nameOf(scope, depth+1) + "+" + m.Text(token, md.TypeRefName)
		}
		return qualified(m.Text(token, md.TypeRefNamespace), m.Text(token, md.TypeRefName))
	} else if name, ok := m.modelled(token); ok {
		return name
	} else if rows := m.Where(md.Nested, token); len(rows) > 0 {
		return m.nameOf(m.Ref(rows[0], md.Enclosing), depth+1) + "+" + m.Text(token, md.TypeName)
	}
	return qualified(m.Text(token, md.TypeNamespace), m.Text(token, md.TypeName))
}

// Def resolves a TypeDef or a TypeRef.
func (m *Module) Def(token md.Token) *Def {
	if m.defs[token] == nil {
		name := m.nameOf(token, 0)
		if _, isModel := m.modelled(token); isModel {
			m.defs[token] = m.universe.libraryDef(name)
		} else if token.Table() == md.TypeDef {
			m.defs[token] = m.newDef(token, name)
		} else {
			scope := token
			for scope.Table() == md.TypeRef {
				scope = m.Ref(scope, md.TypeRefScope)
			}
			m.defs[token] = m.lookUp(scope, name, 0)
		}
	}
	return m.defs[token]
}

// lookUp finds a type in the assembly that a scope names, following forwarders.
func (m *Module) lookUp(scope md.Token, name string, depth int) *Def {
	u, home, homeName := m.universe, m, m.Name
	if scope.Table() == md.AssemblyRef {
		homeName = m.Text(scope, md.AssemblyRefName)
		home = u.find(homeName)
	}
	if outermost, _, _ := strings.Cut(name, "+"); home != nil && depth < maxNesting {
		if row := home.named()[name]; row.Table() == md.TypeDef {
			return home.Def(row)
		} else if row = home.named()[outermost]; row.Table() == md.ExportedType {
			return home.lookUp(home.Ref(row, md.ExportedHome), name, depth+1)
		}
	}
	if isLibraryName(homeName) {
		return u.libraryDef(name)
	} else if home == nil {
		md.Fail("%s (its assembly, %s.dll, is neither beside %s nor in the runtime)", name, homeName, filepath.Base(u.Target.Path))
	}
	md.Fail("%s (%s has no such type: is it another version?)", name, home.Path)
	return nil
}

func (u *Universe) libraryDef(name string) *Def {
	if u.core != nil && u.core.named()[name].Table() == md.TypeDef {
		return u.core.Def(u.core.named()[name])
	} else if row, ok := u.models[name]; ok {
		if u.Models.defs[row] == nil {
			u.Models.defs[row] = u.Models.newDef(row, name)
		}
		return u.Models.defs[row]
	} else if u.core == nil {
		md.Fail("%s (no .NET runtime is installed to read it from)", name)
	}
	md.Fail("%s (the installed runtime has no such type)", name)
	return nil
}

// Library is a type of the core library, or a helper among the models.
func (u *Universe) Library(name string, args ...*Type) *Type {
	if row := u.Models.named()[name]; strings.HasPrefix(name, "Cosym.") {
		return u.Models.Def(row).Of(args...)
	}
	return u.libraryDef(name).Of(args...)
}
