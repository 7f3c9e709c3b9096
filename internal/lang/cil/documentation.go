package cil

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// documentation has the exceptions that each member's XML doc lists, by the member's ID.
type documentation map[string][]string

func readDocumentation(assembly string) documentation {
	var file struct {
		Members []struct {
			Name       string `xml:"name,attr"`
			Exceptions []struct {
				Type string `xml:"cref,attr"`
			} `xml:"exception"`
		} `xml:"members>member"`
	}
	// Without it, fewer failures are excused and none is missed.
	text, _ := os.ReadFile(strings.TrimSuffix(assembly, filepath.Ext(assembly)) + ".xml")
	_ = xml.Unmarshal(text, &file)
	docs := documentation{}
	for _, member := range file.Members {
		id, _, _ := strings.Cut(member.Name, "~")
		for _, e := range member.Exceptions {
			docs[id] = append(docs[id], strings.TrimPrefix(e.Type, "T:"))
		}
	}
	return docs
}

// documentationID is the name that the C# standard gives a method in an XML doc. An accessor has its property's.
func documentationID(m *types.Method) string {
	kind, name, params := "M:", strings.ReplaceAll(m.Name, ".", "#"), m.Scope().Types(m.Signature.Params)
	if property, ok := strings.CutPrefix(name, "get_"); ok {
		kind, name = "P:", property
	} else if property, ok := strings.CutPrefix(name, "set_"); ok && len(params) > 0 {
		kind, name, params = "P:", property, params[:len(params)-1]
	} else if len(m.Args) > 0 {
		name += fmt.Sprint("``", len(m.Args))
	}
	if len(params) > 0 {
		name += "(" + typeIDs(m, params) + ")"
	}
	return kind + strings.ReplaceAll(m.Def.Name, "+", ".") + "." + name
}

func typeIDs(m *types.Method, ts []*types.Type) string {
	ids := make([]string, len(ts))
	for i, t := range ts {
		switch {
		case slices.Contains(m.Args, t):
			ids[i] = fmt.Sprint("``", slices.Index(m.Args, t))
		case t.Kind == md.Var:
			ids[i] = fmt.Sprint("`", slices.Index(m.Owner.Args, t))
		case t.Elem != nil:
			dimensions := "[" + strings.TrimSuffix(strings.Repeat("0:,", t.Rank), ",") + "]"
			ids[i] = typeIDs(m, []*types.Type{t.Elem}) + map[md.Element]string{md.ByRef: "@", md.Pointer: "*", md.Vector: "[]", md.Array: dimensions}[t.Kind]
		case len(t.Args) > 0:
			name, _, _ := strings.Cut(t.Def.Name, "`")
			ids[i] = name + "{" + typeIDs(m, t.Args) + "}"
		default:
			ids[i] = t.Def.Name
		}
	}
	return strings.ReplaceAll(strings.Join(ids, ","), "+", ".")
}
