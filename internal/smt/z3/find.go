package z3

import (
	"context"
	"fmt"
	"os/exec"
	"runtime"
	"time"

	"cosym/internal/limit"
)

// installers lists, for each system, package managers and their commands, most likely first.
var installers = map[string][][2]string{
	"darwin":  {{"brew", "brew install z3"}, {"port", "sudo port install z3"}},
	"windows": {{"scoop", "scoop install z3"}, {"choco", "choco install z3"}},
	"freebsd": {{"pkg", "sudo pkg install z3"}},
	"linux": {
		{"apt-get", "sudo apt-get install z3"}, {"dnf", "sudo dnf install z3"}, {"pacman", "sudo pacman -S z3"},
		{"apk", "sudo apk add z3"}, {"zypper", "sudo zypper install z3"}, {"brew", "brew install z3"},
	},
}

// Version is how the program at path describes itself.
func Version(ctx context.Context, path string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	out, err := limit.Command(ctx, path, "-version").Output()
	if err != nil {
		return "", fmt.Errorf("%s -version: %w", path, err)
	}
	return string(out), nil
}

// Find returns the path of the z3 program. Without one, the error says how to install it.
func Find() (string, error) {
	if path, err := exec.LookPath("z3"); err == nil {
		return path, nil
	}
	command := "your package manager"
	for i, installer := range installers[runtime.GOOS] {
		if _, err := exec.LookPath(installer[0]); err == nil {
			command = installer[1]
			break
		} else if i == 0 {
			command = installer[1]
		}
	}
	return "", fmt.Errorf("the Z3 solver is not on the PATH; install it with: %s", command)
}
