package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cosym/test/driver"
)

func TestPages(t *testing.T) {
	if *chromium == "" {
		t.Skip("it needs -chromium")
	}
	cosym, err := driver.Build(t.Context(), t.TempDir())
	must(t, err)
	cosym.Cache = t.TempDir()
	run := func(dir string, args ...string) []byte {
		out, err := cosym.Command(t.Context(), dir, args...).Output()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
			must(t, err)
		}
		return out
	}
	report := func(dir string, args ...string) string {
		path := filepath.Join(t.TempDir(), "report.html")
		run(dir, append([]string{"check", "--html-budget=2m", "--html", path}, args...)...)
		return path
	}
	t.Run("report", func(t *testing.T) {
		run("testdata/shop", "check") // so that the page is made of stored results
		b := newTab(t)
		b.open(report("testdata/shop"), "")
		for _, part := range []func(*tab){testList, testWalk, testSites, testViews, testText, testThemes} {
			part(b)
		}
	})
	t.Run("examples", func(t *testing.T) {
		b := newTab(t)
		b.open(report("../../examples"), "")
		b.wants("h2", "wire.Decode")
		b.resize(1360, 720)
		b.shoot("examples")
		b.press("2")
		b.shoot("examples-flow")
		// No function has a view that cannot be drawn.
		for range 40 {
			b.press("1", "2", "3", "4", "j")
		}
	})
	t.Run("explain", func(t *testing.T) {
		b, path := newTab(t), filepath.Join(t.TempDir(), "tree.html")
		must(t, os.WriteFile(path, run("testdata/shop", "explain", ".", "Markup", "--show", "tree,summary", "--html"), 0o666))
		b.open(path, "")
		b.wants("details", `if text == "</script><b id=injected>" {`)
		b.shoot("explain")
	})
	t.Run("large", func(t *testing.T) {
		dir := writeLarge(t)
		for _, args := range [][]string{{"check"}, {"check"}, {"check", "--html", "report.html"}} {
			began := time.Now()
			run(dir, args...)
			t.Logf("cosym %s: %.1f s", strings.Join(args, " "), time.Since(began).Seconds())
		}
		testLarge(newTab(t), filepath.Join(dir, "report.html"))
	})
}

func testList(b *tab) {
	b.wants("#summary", "7 functions: 1 proved, 4 bugs, 1 conditional, 1 unknown")
	b.wants("[role=option] .name", "Total|Markup|Rule|Late|Wide|Pid|Count")
	b.press("ArrowDown", "j", "k")
	b.wants("h2", "shop.Markup")
	b.press("End")
	b.wants("[role=option][aria-selected=true]", "Count")
	b.press("/", "Tab", "Tab", "Tab", "Enter")
	b.wants("#count", "1 of 7")
	b.wants("main .card", "not modelled")
	b.wants("main .card dd", "pass in its result")
	b.shoot("unknown")
	b.press("Enter")
	b.search("index range")
	b.wants("#count", "2 of 7")
}

func testWalk(b *tab) {
	b.search("total")
	b.wants(".here", "return items[i].Price")
	b.wants(".walk tr", `Price: 1.5}`)
	b.wants(".walk tr", "|i2")
	b.shoot("walk")
	b.press("p")
	b.wants(".here", "sum += price(items, i)")
	b.press(strings.Fields(strings.Repeat("ArrowLeft ", 20))...)
	b.wants(".walk", "Step 1 of")
	b.press("n", "n")
	b.wants(".walk .changed", "i0")
	b.search("rule")
	b.wants(".here", "panic(")
	b.press("p")
	b.wants(".walk tr", "shorttrue|width-1")
	b.search("late")
	b.wants(".walk", "Step 1003 of 1003")
	b.wants(".walk tr", "left0")
}

func testSites(b *tab) {
	b.search("wide")
	b.wants(".code mark.failing", "[")
	b.search("shop.count")
	b.wants(".line.proved", "text[i] == ' '")
	if marks := b.text("mark"); marks != "[|[" {
		b.Errorf("Count has the marks %q", marks)
	}
	b.eval("document.querySelector('.fold').click()")
	b.wants(".line", "package shop")
}

func testViews(b *tab) {
	b.press("2")
	b.wants("svg text", "spaces++")
	if loops := b.eval("document.querySelectorAll('.edge.back').length"); loops != "1" {
		b.Errorf("%s edges close loops", loops)
	}
	b.shoot("flow")
	b.press("3")
	b.wants(".tree .note", "spaces ↦ 1")
	b.shoot("tree")
	b.press("4")
	b.wants(".facts", "len(text) >= i")
	b.shoot("invariants")
}

func testText(b *tab) {
	b.search("markup")
	for _, key := range []string{"4", "3", "2", "1"} {
		if b.press(key); b.eval("document.querySelectorAll('img, #injected').length + document.title") != "0cosym: shop" {
			b.Errorf("view %s has taken text for markup", key)
		}
	}
	b.wants(".card pre", `shop.Markup("</script><b id=injected>")`)
	b.wants(".line", `<img src=x onerror=`)
}

func testThemes(b *tab) {
	background := func() string { return b.eval("getComputedStyle(document.body).backgroundColor") }
	light := background()
	b.scheme("dark")
	dark := background()
	b.shoot("dark")
	if b.press("t"); light == dark || background() != light {
		b.Errorf("the page is %s, %s in the dark, and %s when switched back", light, dark, background())
	}
	b.resize(400, 900)
	if b.shoot("narrow"); b.eval("document.documentElement.scrollWidth <= 400") != "true" {
		b.Error("the page is wider than a phone")
	}
}

// writeLarge makes 5,000 functions in 50 packages. Half have a loop, and one in ten is conditional.
func writeLarge(t *testing.T) (dir string) {
	dir = t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module large\n\ngo 1.26\n"), 0o666))
	for p := range 50 {
		source := fmt.Sprintf("package p%d\n", p)
		for n := 100 * p; n < 100*(p+1); n++ {
			body := "if i < 0 || i >= len(b) {\n\t\treturn %d\n\t}\n\treturn int(b[i])"
			if n%2 == 1 {
				body = "for k := range b {\n\t\ti += int(b[k]) + %d\n\t}\n\treturn i"
			} else if n%10 == 0 {
				body = "return int(b[i]) + %d"
			}
			source += fmt.Sprintf("\nfunc F%d(b []byte, i int) int {\n\t"+body+"\n}\n", n, n)
		}
		folder := filepath.Join(dir, fmt.Sprint("p", p))
		must(t, errors.Join(os.Mkdir(folder, 0o777), os.WriteFile(filepath.Join(folder, "p.go"), []byte(source), 0o666)))
	}
	return dir
}

func testLarge(b *tab, path string) {
	info, err := os.Stat(path)
	must(b.T, err)
	const painted = "new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() => Math.round(performance.now() - began))"
	b.open(path, "large/p31.F3101")
	b.Logf("%.1f MB, painted after %s ms", float64(info.Size())/1e6, b.eval("(began => "+painted+")(0)"))
	b.wants("[role=option][aria-selected=true]", "F3101")
	b.wants("#count", "5000 functions")
	if b.eval("document.querySelectorAll('*').length < 1000") != "true" {
		b.Error("the page has elements for what is out of view")
	}
	for _, key := range []string{"j", "/", "f", "4", "9", "9", "9"} {
		b.eval("addEventListener('keydown', () => window.took = (began => " + painted + ")(performance.now()), {capture: true, once: true})")
		b.press(key)
		b.Logf("key %s: painted after %s ms", key, b.eval("took"))
	}
	b.wants("h2", "F4999")
	b.press("Enter", "3")
	b.wants("[role=tabpanel] pre", "cosym explain TARGET 'large/p49.F4999' --show tree")
}
