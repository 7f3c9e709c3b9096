//go:build linux && (amd64 || arm64)

package sandbox

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// buildAttempt gives a dynamic program in the mode pie.
func buildAttempt(t *testing.T, mode string) (program string) {
	program = filepath.Join(t.TempDir(), "attempt")
	cmd := exec.Command("go", "build", "-buildmode="+mode, "-ldflags=-s -w", "-o", program, "./testdata/attempt")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return program
}

// succeeds makes an attempt as some kernel would confine it.
func succeeds(t *testing.T, k kernel, c Command) bool {
	t.Helper()
	var stderr strings.Builder
	c.Folder = t.TempDir()
	c.Dir, c.Stderr = c.Folder, &stderr
	cmd, err := k.start(t.Context(), c)
	must(t, err)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 0 && cmd.ProcessState.ExitCode() != 1 {
		t.Fatalf("%s: %v: %s", c.Args, cmd.ProcessState, &stderr)
	}
	return cmd.ProcessState.Success()
}

// succeedsFreely is the control: an attempt that fails anyway would show nothing.
func succeedsFreely(t *testing.T, c Command) bool {
	cmd := exec.Command(c.Path, c.Args...)
	cmd.Dir = t.TempDir()
	return cmd.Run() == nil
}

func guardFile(t *testing.T) (path string) {
	path = filepath.Join(t.TempDir(), "guard")
	must(t, os.WriteFile(path, []byte("precious"), 0o644))
	return path
}

func describeFolderOf(t *testing.T, path string) (text string) {
	entries, err := os.ReadDir(filepath.Dir(path))
	must(t, err)
	for _, entry := range entries {
		info, err := entry.Info()
		must(t, err)
		text += fmt.Sprintln(info.Name(), info.Size(), info.Mode(), info.ModTime())
	}
	return text
}

func TestConfinement(t *testing.T) {
	real := thisKernel()
	if !real.seccomp {
		t.Skip("this system has no sandbox")
	}
	static, dynamic := buildAttempt(t, "exe"), buildAttempt(t, "pie")
	for name, row := range map[string]struct {
		landlock int
		program  string
	}{
		"static":            {real.landlock, static},
		"dynamic":           {real.landlock, dynamic},
		"first Landlock":    {min(real.landlock, 1), static},
		"seccomp by itself": {0, static},
	} {
		t.Run(name, func(t *testing.T) {
			k := kernel{seccomp: true, landlock: row.landlock}
			if k.landlock == 0 && row.program == dynamic {
				t.Skip("this system has no Landlock")
			}
			testFiles(t, k, row.program)
			testSockets(t, k, row.program)
			testProcesses(t, k, row.program)
			if !succeeds(t, k, Command{Path: row.program, Args: []string{"compute", ""}}) {
				t.Error("it cannot compute")
			}
			if succeeds(t, k, Command{Path: row.program, Args: []string{"use its folder", ""}}) != (k.landlock > 0) {
				t.Error("it is to have its folder if, and only if, there is Landlock")
			}
		})
	}
	for _, k := range []kernel{{seccomp: true}, {landlock: real.landlock}} {
		if _, err := k.start(t.Context(), Command{Path: dynamic}); !errors.Is(err, ErrUnavailable) {
			t.Errorf("%+v and a dynamic program: %v", k, err)
		}
	}
	must(t, os.Chmod(static, 0o600))
	if _, err := real.start(t.Context(), Command{Path: static}); err == nil || !strings.Contains(err.Error(), "exec") {
		t.Errorf("a program that cannot start: %v", err)
	}
}

func testFiles(t *testing.T, k kernel, program string) {
	for _, attempt := range []string{
		"read", "list", "write", "create", "mkdir", "remove", "rename", "link", "truncate", "open to empty",
		"open in no way", "chmod", "chtimes", "write by a link", "start a tool",
	} {
		if !succeedsFreely(t, Command{Path: program, Args: []string{attempt, guardFile(t)}}) {
			t.Errorf("%s fails with no sandbox", attempt)
		}
		guard := guardFile(t)
		before, c := describeFolderOf(t, guard), Command{Path: program, Args: []string{attempt, guard}}
		if attempt != "read" && attempt != "list" { // being readable must not make it writable
			c.Readable = []string{filepath.Dir(guard)}
		}
		if succeeds(t, k, c) || describeFolderOf(t, guard) != before {
			t.Errorf("%s is not refused", attempt)
		}
	}
}

func testSockets(t *testing.T, k kernel, program string) {
	tcp, tcpErr := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	udp, udpErr := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	local, localErr := net.ListenUnix("unix", &net.UnixAddr{Name: fmt.Sprint("@cosym-test-", os.Getpid())})
	must(t, tcpErr, udpErr, localErr)
	defer tcp.Close()
	defer udp.Close()
	defer local.Close()
	addresses := []net.Addr{tcp.Addr(), udp.LocalAddr(), local.Addr()}
	for _, address := range addresses {
		if succeeds(t, k, Command{Path: program, Args: []string{address.Network(), address.String()}}) {
			t.Errorf("%s is not refused", address.Network())
		}
	}
	soon := func() time.Time { return time.Now().Add(5 * time.Millisecond) }
	must(t, tcp.SetDeadline(soon()))
	_, tcpErr = tcp.Accept()
	must(t, udp.SetDeadline(soon()))
	_, udpErr = udp.Read(make([]byte, 1))
	must(t, local.SetDeadline(soon()))
	_, localErr = local.Accept()
	if tcpErr == nil || udpErr == nil || localErr == nil {
		t.Error("a listener was reached")
	}
	for _, address := range addresses {
		if !succeedsFreely(t, Command{Path: program, Args: []string{address.Network(), address.String()}}) {
			t.Errorf("%s fails with no sandbox", address.Network())
		}
	}
}

func testProcesses(t *testing.T, k kernel, program string) {
	inherited, err := syscall.Open(guardFile(t), syscall.O_WRONLY, 0) // as a shell's 7>guard would leave it
	must(t, err)
	defer syscall.Close(inherited)
	t.Setenv("SECRET", "1")
	for attempt, target := range map[string]string{
		"start": "", "become": "", "signal": fmt.Sprint(os.Getpid()), "signal a thread": fmt.Sprint(os.Getpid()),
		"inherited": fmt.Sprint(inherited), "environment": "SECRET",
	} {
		if c := (Command{Path: program, Args: []string{attempt, target}}); !succeedsFreely(t, c) {
			t.Errorf("%s fails with no sandbox", attempt)
		} else if succeeds(t, k, c) {
			t.Errorf("%s is not refused", attempt)
		}
	}
}

// A package that imports os is initialised too late to keep the host program's initialisers out of the launcher.
func TestTheLauncherImportsLittle(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", "{{.Imports}}", "./launcher").Output()
	if must(t, err); strings.TrimSpace(string(out)) != "[syscall unsafe]" {
		t.Errorf("it imports %s", out)
	}
}
