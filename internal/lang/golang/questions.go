package golang

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/load"
)

// A topic is something that findings depend on and the IR does not show. A question is a topic and a subject.
type topic string

const (
	aboutInput     topic = "input"     // the function that a snippet compiles to
	aboutStart     topic = "start"     // the input that initialises the package with that path
	aboutModel     topic = "model"     // the function of that name
	aboutType      topic = "type"      // how to write a value of "path name"
	aboutNames     topic = "names"     // which names an input must not use
	aboutRunning   topic = "running"   // whether inputs are run, and on what
	aboutSeeds     topic = "seeds"     // what concrete runs start from
	aboutClass     topic = "class"     // the class of that name, and its root
	aboutWriter    topic = "writer"    // the function of "index class"
	aboutHistories topic = "histories" // of "culprits others function"
	aboutCallers   topic = "callers"   // of the function of that name
	aboutSequels   topic = "sequels"   // of the function of that name
	aboutHarness   topic = "harness"   // the function that the file of a sequel compiles to
	aboutFunction  topic = "function"  // the entry point of that name
)

func (t topic) question(subject string) string { return string(t) + " " + subject }

func (t topic) note(uses *exec.Uses, subject string) {
	uses.Note(exec.Use{Kind: exec.Asked, Name: t.question(subject)})
}

// Answer implements check.Answerer.
func (u *unit) Answer(question string) cache.Answer {
	about, subject, _ := strings.Cut(question, " ")
	switch topic(about) {
	case aboutInput:
		fn, err := u.compile(subject)
		return cache.Answer{Func: fn, Text: fmt.Sprint(err)}
	case aboutHarness:
		snippet, err := u.snippetOf(subject, true)
		if err != nil {
			return cache.Answer{Text: err.Error()}
		}
		return cache.Answer{Func: u.program.lowered.Func(snippet.SSA.Func(handout.HarnessName))}
	case aboutStart:
		if pkg := u.program.source.Lookup(subject); pkg != nil {
			return cache.Answer{Func: u.program.lowered.Start(pkg)}
		}
		return cache.Answer{}
	case aboutModel:
		return cache.Answer{Func: u.program.lowered.Model(subject)}
	case aboutType:
		path, name, _ := strings.Cut(subject, " ")
		return cache.Answer{Text: u.program.describeType(path, name)}
	case aboutNames:
		return cache.Answer{Text: fmt.Sprint(u.pkg.Name, u.takenNames())}
	case aboutSeeds:
		return cache.Answer{Text: fmt.Sprint(ir.Hash(fmt.Appendf(nil, "%q", u.seeds())))}
	case aboutClass, aboutWriter:
		return u.program.answerAboutClass(topic(about), subject)
	case aboutHistories, aboutCallers, aboutFunction, aboutSequels:
		return u.answerAboutCalls(topic(about), subject)
	case aboutRunning:
		facts := []string{u.program.source.Toolchain, u.pkg.GoVersion, u.foreign(), u.danger(), u.doubtfulStart()}
		return cache.Answer{Text: fmt.Sprintf("%q", facts)}
	}
	panic("no answer to " + question)
}

// doubtfulStart changes with any edit that may keep a program from getting through its initialisers.
func (u *unit) doubtfulStart() string {
	if u.startup().Unsafe == "" && u.program.lowered.Starts(u.pkg) {
		return ""
	}
	return u.startup().Digest()
}

func (p *Program) describeType(path, name string) (text string) {
	pkg := p.source.Lookup(path)
	if pkg == nil {
		return ""
	}
	p.lowered.Exclusively(func() {
		if object, ok := pkg.Types.Scope().Lookup(name).(*types.TypeName); ok {
			named, isNamed := object.Type().(*types.Named)
			text = fmt.Sprint(pkg.Name, " ", object, isNamed && p.zeroIsValid(named))
		}
	})
	return text
}

// takenNames are those of the package that an input might have given to a variable, a type or an import.
func (u *unit) takenNames() []string {
	return slices.DeleteFunc(u.pkg.Types.Scope().Names(), func(name string) bool {
		isImport := func(pkg *load.Package) bool { return pkg.Name == strings.TrimRight(name, "_") }
		return !input.MayInvent(name) && !slices.ContainsFunc(u.program.source.Packages, isImport)
	})
}

// noteTypes records the declarations that a value of the type may be made of.
func noteTypes(uses *exec.Uses, t types.Type, seen map[types.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	parts := input.Parts(t)
	if declared, ok := t.(interface{ Obj() *types.TypeName }); ok && declared.Obj().Pkg() != nil {
		aboutType.note(uses, declared.Obj().Pkg().Path()+" "+declared.Obj().Name())
		parts = append(parts, types.Unalias(t), t.Underlying())
	}
	if methods, ok := t.(*types.Interface); ok {
		parts = slices.AppendSeq(parts, methods.EmbeddedTypes())
		for method := range methods.Methods() {
			parts = append(parts, method.Signature())
		}
	}
	for _, part := range parts {
		noteTypes(uses, part, seen)
	}
}

func (u *unit) answerAboutCalls(about topic, subject string) cache.Answer {
	var wanted check.Wanted
	if parts := strings.SplitN(subject, " ", 3); about == aboutHistories {
		wanted, subject = check.Wanted{Culprits: strings.Split(parts[0], ","), Others: strings.Split(parts[1], ",")}, parts[2]
	}
	subject, file, ofSequel := strings.Cut(subject, "\n")
	d, ok := u.byName()[subject]
	if ok && ofSequel {
		d, ok = d.withSequel(file)
	}
	if !ok {
		return cache.Answer{}
	}
	var text strings.Builder
	switch about {
	case aboutHistories:
		for _, p := range d.planHistories(wanted) {
			fmt.Fprintln(&text, p.file, p.params, p.misuse, p.unready)
		}
	case aboutSequels:
		text.WriteString(d.describeSequels())
	case aboutCallers:
		callers, known := d.calledBy()
		fmt.Fprint(&text, known)
		for _, caller := range callers {
			fmt.Fprint(&text, " ", caller.fn)
		}
	default:
		if entry, err := d.entry(); err == nil {
			return cache.Answer{Func: entry.Func, Text: fmt.Sprint(entry.Params, entry.Values, entry.Signature, entry.Instance, d.syntax.Doc.Text())}
		}
	}
	return cache.Answer{Text: text.String()}
}

func (p *Program) answerAboutClass(about topic, subject string) cache.Answer {
	if about == aboutWriter {
		number, name, _ := strings.Cut(subject, " ")
		if index, _ := strconv.Atoi(number); p.class(name) != nil && index < len(p.class(name).Writers) {
			return cache.Answer{Func: p.class(name).Writers[index].Func}
		}
	} else if class := p.class(subject); class != nil {
		return cache.Answer{Text: class.String(), Func: class.Root()}
	}
	return cache.Answer{}
}
