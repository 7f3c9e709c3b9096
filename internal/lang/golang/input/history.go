package input

import (
	"fmt"
	"go/types"
	"strings"

	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/native"
)

// speller implements history.Speller.
type speller struct{ *writer }

func (s speller) Type(t types.Type) string { return s.typeText(t) }

func (s speller) Name(object types.Object) string { return s.qualified(object) }

func (s speller) IsZero(t types.Type, text string) bool { return s.nonZero(t, text) == "" }

// Generated writes the last call of a History that ends in a Sequel: that of its harness, until the arguments are known.
func (s speller) Generated(callee types.Object, args []string) string {
	switch {
	case s.Sequel == nil || callee.Name() != handout.HarnessName:
		return ""
	case s.Witness == nil:
		return handout.HarnessName + "(" + strings.Join(args, ", ") + ")"
	}
	return s.Sequel.Statements(s, args)
}

// OpenHistory writes the World's History as a function, named FuncName, of its open arguments, with each statement on a line of its own.
func OpenHistory(world World) (source native.Source, err error) {
	defer catchRefusal(&err)
	w := &writer{World: world, inside: true, imports: map[string]string{}}
	var names, params []string
	for i, p := range w.History.Params {
		names = append(names, fmt.Sprint("cosymArgument", i))
		params = append(params, names[i]+" "+w.typeText(p.Type()))
	}
	harness := ""
	if w.Sequel != nil {
		harness = w.Sequel.Harness(speller{w}).Source
	}
	body := strings.Join(w.History.Statements(speller{w}, names, true), "\n")
	return native.Source{Imports: w.imports, Decls: harness + fmt.Sprintf("func %s(%s) {\n%s\n}", FuncName, strings.Join(params, ", "), body)}, nil
}
