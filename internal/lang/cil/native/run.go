package native

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/limit"
	"cosym/internal/sandbox"
)

//go:embed Harness.exe
var harness []byte

const (
	// A process has startTime, and callTime more for each call.
	startTime, callTime = 20 * time.Second, time.Second
	maxHeap             = 1 << 30
)

// Outcome is what became of one call. With no Exception and no Problem, it returned.
type Outcome struct {
	// Exception is the full name of the type of what it threw.
	Exception, Message string
	// Method is the innermost of the target's methods on the exception's stack, or 0.
	Method md.Token
	// Facts are about its result and the arguments that it has changed, a line each. See Observer.cs.
	Facts string
	// Problem says why it was not made, or did not end.
	Problem string
	// Fault says that the Problem lies with the runtime or the machine, and not with the call.
	Fault bool
}

// Target is the code that calls are made to.
type Target struct {
	Header string
	// Modules are its own assemblies. The runtime gets the bytes that were analysed, whatever has been built since.
	Modules []*types.Module
	// Harmless says that the calls have been shown to be so, and may be made even if they are not [Confined].
	Harmless bool
}

const assembliesDir = "assemblies"

func copyOf(m *types.Module) string { return filepath.Join(assembliesDir, filepath.Base(m.Path)) }

// Confined reports whether the system can confine a runtime.
func Confined() bool { return sandbox.Supported() == sandbox.AllPrograms }

// Run makes calls in one process, and in a new one after any that ends it.
func (r *Runtime) Run(ctx context.Context, target Target, scripts []string) (outcomes []Outcome) {
	for len(outcomes) < len(scripts) {
		lines, err := r.runProcess(ctx, target, scripts[len(outcomes):])
		for _, line := range lines {
			outcomes = append(outcomes, parse(line))
		}
		if len(outcomes) < len(scripts) {
			problem := fmt.Sprint("the runtime did not finish: ", err)
			outcomes = append(outcomes, Outcome{Problem: problem, Fault: r.isAtFault(ctx, target, len(lines) > 0)})
		}
	}
	return outcomes
}

// isAtFault tells a runtime that cannot start, or has no time left to, from a call that ended it.
func (r *Runtime) isAtFault(ctx context.Context, target Target, answered bool) bool {
	if ctx.Err() != nil || answered {
		return errors.Is(ctx.Err(), context.DeadlineExceeded)
	}
	_, err := r.runProcess(ctx, target, nil)
	return err != nil && !errors.Is(ctx.Err(), context.Canceled)
}

func parse(line string) Outcome {
	switch words := strings.Fields(line); {
	case len(words) == 4 && words[0] == "threw":
		token, _ := strconv.Atoi(words[3])
		return Outcome{Exception: decode(words[1]), Message: decode(words[2]), Method: md.Token(token)}
	case len(words) == 2:
		return Outcome{Facts: decode(words[1])}
	case len(words) == 3:
		return Outcome{Problem: "its input could not be made: " + decode(words[1]) + ": " + decode(words[2])}
	}
	return Outcome{}
}

func (r *Runtime) runProcess(ctx context.Context, target Target, scripts []string) (lines []string, err error) {
	dir, remove, err := limit.TempDir("cosym-dotnet")
	if err != nil {
		return nil, err
	}
	defer remove()
	in := func(name string) string { return filepath.Join(dir, name) }
	calls := strings.Join(append([]string{target.Header}, scripts...), "\n") + "\n"
	for name, content := range map[string]string{
		"Harness.exe": string(harness), "calls": calls, "outcomes": "",
		"Harness.runtimeconfig.json": fmt.Sprintf(`{"runtimeOptions":{"framework":{"name":"Microsoft.NETCore.App","version":%q}}}`, r.version),
	} {
		if err := os.WriteFile(in(name), []byte(content), 0o600); err != nil {
			return nil, err
		}
	}
	err = errors.Join(os.Mkdir(in("work"), 0o700), os.Mkdir(in(assembliesDir), 0o700))
	for _, m := range target.Modules {
		err = errors.Join(err, os.WriteFile(in(copyOf(m)), m.Bytes, 0o600))
	}
	if err != nil {
		return nil, err
	}
	allowed := startTime + time.Duration(len(scripts))*callTime
	ctx, cancel := context.WithTimeoutCause(ctx, allowed, fmt.Errorf("timed out after %v", allowed))
	defer cancel()
	option := "exec"
	if r.version == "" {
		option = "-O=-inline" // so that each frame shows
	}
	cmd, err := sandbox.Command{
		Path: r.Program, Args: []string{option, in("Harness.exe"), in("calls"), in("outcomes")},
		Env: environment(in("work")), Folder: dir, Dir: in("work"),
		Readable: r.files, Introspects: true, Harmless: target.Harmless,
	}.Start(ctx)
	if err != nil {
		return nil, err
	}
	err = cmd.Wait()
	written, readErr := os.ReadFile(in("outcomes"))
	lines = strings.Split(string(written), "\n")
	return lines[:len(lines)-1], cmp.Or(context.Cause(ctx), err, readErr)
}

func environment(home string) []string {
	return []string{
		"HOME=" + home, "TMPDIR=" + home, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_EnableDiagnostics=0",
		fmt.Sprintf("DOTNET_GCHeapHardLimit=%x", maxHeap), fmt.Sprint("MONO_GC_PARAMS=max-heap-size=", maxHeap),
		"MONO_DISABLE_SHARED_AREA=1",
	}
}
