package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"io"
	"strings"

	"cosym/internal/explain"
	"cosym/internal/report"
)

//go:embed page.html page.css *.js
var assets embed.FS

// joined has no carriage returns, which a checkout may add and a browser would drop before it checks the hash.
func joined(names ...string) (text string) {
	for _, name := range names {
		content, _ := assets.ReadFile(name) // it is embedded
		text += strings.ReplaceAll(string(content), "\r", "")
	}
	return text
}

func allowing(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// Write takes an illustration for each of the run's results, or none.
func Write(out io.Writer, run report.Run, illustrations []explain.Illustration) error {
	// Marshal escapes <, > and &, so that no text can end the element.
	data, err := json.Marshal(collect(run, illustrations))
	if err != nil {
		return err
	}
	style, script := joined("page.css"), joined("dom.js", "source.js", "walk.js", "flow.js", "detail.js", "list.js", "main.js")
	return template.Must(template.New("").Parse(joined("page.html"))).Execute(out, struct {
		Title, Policy string
		Style         template.CSS
		Data, Script  template.JS
	}{
		title(run), "default-src 'none'; base-uri 'none'; style-src " + allowing(style) + "; script-src " + allowing(script),
		template.CSS(style), template.JS(data), template.JS(script),
	})
}
