// Attempt does one thing to a target that a test has set up, and exits with 1 if that is refused.
package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func open(flags int) func(string) error {
	return func(path string) error {
		_, err := syscall.Open(path, flags, 0)
		return err
	}
}

func dial(network string) func(string) error {
	return func(address string) error {
		conn, err := net.Dial(network, address)
		if err == nil {
			_, err = conn.Write([]byte("x"))
		}
		return err
	}
}

var attempts = map[string]func(target string) error{
	"read":           open(syscall.O_RDONLY),
	"list":           func(path string) error { return open(syscall.O_RDONLY)(filepath.Dir(path)) },
	"write":          func(path string) error { return os.WriteFile(path, []byte("x"), 0o666) },
	"create":         func(path string) error { return os.WriteFile(path+".new", nil, 0o666) },
	"mkdir":          func(path string) error { return os.Mkdir(path+".new", 0o777) },
	"remove":         os.Remove,
	"rename":         func(path string) error { return os.Rename(path, "mine") },
	"link":           func(path string) error { return os.Link(path, "mine") },
	"truncate":       func(path string) error { return os.Truncate(path, 0) },
	"open to empty":  open(syscall.O_RDONLY | syscall.O_TRUNC),
	"open in no way": open(syscall.O_ACCMODE | syscall.O_TRUNC),
	"chmod":          func(path string) error { return os.Chmod(path, 0o600) },
	"chtimes":        func(path string) error { return os.Chtimes(path, time.Unix(1, 0), time.Unix(1, 0)) },
	"write by a link": func(path string) error {
		return errors.Join(os.Symlink(path, "mine"), os.WriteFile("mine", []byte("x"), 0o666))
	},
	"tcp":  dial("tcp"),
	"udp":  dial("udp"),
	"unix": dial("unix"),
	"start": func(string) error {
		_, err := syscall.ForkExec(os.Args[0], []string{os.Args[0], "nothing", ""}, nil)
		return err
	},
	"start a tool": func(path string) error { return exec.Command("/bin/rm", path).Run() },
	"become":       func(string) error { return syscall.Exec(os.Args[0], []string{os.Args[0], "nothing", ""}, nil) },
	"signal":       func(pid string) error { return syscall.Kill(number(pid), syscall.SIGCONT) },
	"signal a thread": func(pid string) error {
		return syscall.Tgkill(number(pid), number(pid), syscall.SIGCONT)
	},
	"inherited": func(fd string) error {
		_, err := syscall.Write(number(fd), []byte("x"))
		return err
	},
	"environment": func(name string) error {
		if _, set := os.LookupEnv(name); !set {
			return errors.New("not set")
		}
		return nil
	},
	"nothing": func(string) error { return nil },
	"compute": func(string) error {
		done := make(chan []byte)
		go func() { done <- make([]byte, 64<<20) }()
		time.Sleep(time.Millisecond)
		runtime.GC()
		<-done
		return syscall.Kill(os.Getpid(), syscall.SIGURG)
	},
	"use its folder": func(string) error {
		return errors.Join(
			os.Mkdir("a", 0o777), os.WriteFile("a/b", []byte("x"), 0o666), os.Rename("a/b", "a/c"), os.RemoveAll("a"))
	},
}

func main() {
	if err := attempts[os.Args[1]](os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
