package browser

import (
	"bufio"
	"encoding/json"
	"flag"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var (
	chromium = flag.String("chromium", "", "the browser to test in; without one the tests are skipped")
	shots    = flag.String("shots", "", "write screenshots to this `directory`")
)

// tab is a browser with one page, spoken to in the DevTools protocol over a pair of pipes.
type tab struct {
	*testing.T
	requests *os.File
	replies  *bufio.Reader
	session  string
	serial   int
	loaded   bool
}

// parameters are those of a command, as JSON.
type parameters map[string]any

func newTab(t *testing.T) *tab {
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	its, requests, err := os.Pipe()
	must(t, err)
	replies, itsOut, err := os.Pipe()
	must(t, err)
	must(t, replies.SetDeadline(time.Now().Add(2*time.Minute)))
	cmd := exec.Command(*chromium, append(args, "about:blank")...)
	cmd.ExtraFiles = []*os.File{its, itsOut}
	must(t, cmd.Start())
	its.Close()
	itsOut.Close()
	t.Cleanup(func() {
		requests.Close() // which asks it to quit
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
		replies.Close()
	})
	b := &tab{T: t, requests: requests, replies: bufio.NewReader(replies)}
	target := b.call("Target.createTarget", parameters{"url": "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", parameters{"targetId": target, "flatten": true}).SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", nil)
	}
	b.resize(1280, 760)
	b.scheme("light")
	return b
}

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// reply has the fields of all the results that the tests read.
type reply struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

// call fails the test for any error, dialog or request for another file that the page has caused meanwhile.
func (b *tab) call(method string, params parameters) reply {
	b.Helper()
	b.serial++
	request, err := json.Marshal(struct {
		ID      int        `json:"id"`
		Method  string     `json:"method"`
		Params  parameters `json:"params,omitempty"`
		Session string     `json:"sessionId,omitempty"`
	}{b.serial, method, params, b.session})
	must(b.T, err)
	_, err = b.requests.Write(append(request, 0))
	must(b.T, err)
	for {
		text, err := b.replies.ReadBytes(0)
		must(b.T, err)
		var message struct {
			ID     int
			Method string
			Params struct{ Type string }
			Result reply
			Error  json.RawMessage
		}
		must(b.T, json.Unmarshal(text[:len(text)-1], &message))
		switch event := message.Method; {
		case message.Error != nil || message.Result.ExceptionDetails != nil:
			b.Fatalf("%s: %s", request, text)
		case message.ID == b.serial:
			return message.Result
		case event == "Page.loadEventFired":
			b.loaded = true
		case event == "Runtime.exceptionThrown", event == "Log.entryAdded", event == "Page.javascriptDialogOpening",
			event == "Network.requestWillBeSent" && message.Params.Type != "Document":
			b.Fatalf("%s", text)
		}
	}
}

func (b *tab) open(path, fragment string) {
	b.loaded = false
	b.call("Page.navigate", parameters{"url": (&url.URL{Scheme: "file", Path: path, Fragment: fragment}).String()})
	for !b.loaded {
		b.call("Page.getFrameTree", nil)
	}
}

// eval gives the value of an expression, or of the promise that it makes, as text.
func (b *tab) eval(expression string) string {
	b.Helper()
	return b.call("Runtime.evaluate", parameters{"expression": "Promise.resolve(" + expression + ").then(String)", "awaitPromise": true}).Result.Value
}

// text is that of all the elements that a selector matches, with bars between.
func (b *tab) text(selector string) string {
	b.Helper()
	return b.eval("[...document.querySelectorAll(`" + selector + "`)].map(e => e.textContent).join('|')")
}

func (b *tab) wants(selector, part string) {
	if b.Helper(); !strings.Contains(b.text(selector), part) {
		b.Errorf("%s has %q, which lacks %q", selector, b.text(selector), part)
	}
}

func (b *tab) press(keys ...string) {
	for _, key := range keys {
		down := parameters{"type": "keyDown", "key": key}
		if len(key) == 1 {
			down["text"] = key
		} else if key == "Enter" {
			down["text"] = "\r"
		} else if key == "Tab" {
			down["windowsVirtualKeyCode"] = '\t'
		}
		b.call("Input.dispatchKeyEvent", down)
		b.call("Input.dispatchKeyEvent", parameters{"type": "keyUp", "key": key})
	}
}

func (b *tab) search(text string) {
	b.press("/")
	b.press(strings.Split(text, "")...)
	b.press("Enter")
}

func (b *tab) resize(width, height int) {
	b.call("Emulation.setDeviceMetricsOverride", parameters{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

func (b *tab) scheme(name string) {
	b.call("Emulation.setEmulatedMedia", parameters{"features": []parameters{{"name": "prefers-color-scheme", "value": name}}})
}

func (b *tab) shoot(name string) {
	if *shots != "" {
		must(b.T, os.WriteFile(filepath.Join(*shots, name+".png"), b.call("Page.captureScreenshot", nil).Data, 0o666))
	}
}
