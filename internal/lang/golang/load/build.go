package load

import (
	"regexp"
	"slices"
	"strings"
)

// Build is how the go command is to build the code that was loaded.
type Build struct {
	// Foreign is the target, as in "windows/amd64", if this machine cannot run its programs.
	Foreign string
	// Flags stands in for GOFLAGS.
	Flags string
}

// selectingFlags decide which files make up a program. Any other flag may change what the files mean, as -gcflags=-B
// and -ldflags=-X do, or may run other programs.
var selectingFlags = []string{"tags", "mod", "modfile", "modcacherw", "race", "msan", "asan"}

// goFlag matches an item of GOFLAGS, which may be quoted as a whole, and its name.
var goFlag = regexp.MustCompile(`'-*([^=']*)[^']*'|"-*([^="]*)[^"]*"|-*([^=\s]+)\S*`)

func (env goEnv) build() Build {
	// An empty GOFLAGS would leave that of "go env -w" in force.
	flags := []string{"-buildvcs=false"}
	for _, match := range goFlag.FindAllStringSubmatch(env.GOFLAGS, -1) {
		if slices.Contains(selectingFlags, match[1]+match[2]+match[3]) {
			flags = append(flags, match[0])
		}
	}
	build := Build{Flags: strings.Join(flags, " ")}
	if env.GOOS != env.GOHOSTOS || env.GOARCH != env.GOHOSTARCH {
		build.Foreign = env.GOOS + "/" + env.GOARCH
	}
	return build
}
