package cosym

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"cosym/internal/cache"
	"cosym/internal/lang/golang"
	"cosym/internal/sandbox"
	"cosym/internal/schedule"
)

// record is a module's latest check. Only that one is kept, since any other may have decided more.
type record struct {
	// Key covers the files and the settings. It is empty if the check is not to be repeated from the record.
	Key       string
	Functions []string
	Results   []Result
	Sites     []Site
	Warnings  []string
}

// repeater answers from the record, with no code read, a check that differs in nothing from the latest.
type repeater struct {
	config   Config
	store    func() *cache.Store // gives nil if there is no cache to be had, which Check then tells
	place    cache.Latest[record]
	sources  *golang.Sources
	digest   string
	recalled *record // if its files are today's, and its settings the expected ones
}

var errRecalled = errors.New("the code need not be read")

// newRepeater opens the cache while the go command lists the packages. It gives nil for a check that uses none.
func newRepeater(ctx context.Context, config Config) *repeater {
	settings, err := config.Expect.settings()
	if err != nil || !config.Expect.cached() {
		return nil
	}
	r := &repeater{config: config, store: sync.OnceValue(func() *cache.Store {
		store, _ := schedule.OpenCache(ctx, settings.Z3)
		return store
	})}
	go r.store()
	return r
}

// listed looks for the record before the sources are read, and stops the load if it holds.
func (r *repeater) listed(sources golang.Sources) error {
	if r.config.Expect.repeatable() {
		r.digest = sources.Digest()
	}
	if r.store() == nil {
		return nil
	}
	r.sources, r.place = &sources, cache.LatestOf[record](r.store(), sources.Module)
	if latest, found := r.place.Get(); found && latest.Key != "" && latest.Key == r.key(*r.config.Expect) {
		r.recalled = &latest
		return errRecalled
	}
	return nil
}

// repeatable is false for a check that has other inputs or outputs than a record knows.
func (o Options) repeatable() bool { return o.Since == "" && !o.UpdateBaseline && o.cached() }

// key is empty for a check that is not repeatable. A new option counts by default.
func (r *repeater) key(o Options) string {
	if !o.repeatable() {
		return ""
	}
	baseline, err := os.ReadFile(o.Baseline)
	if err != nil && o.Baseline != "" {
		return ""
	}
	config := r.config
	config.Run, config.Expect = nil, nil
	o.Budget, o.Jobs, o.Started, o.Progress, o.Warn = 0, 0, nil, nil, nil
	o.Surveyed = nil
	return fmt.Sprintf("%q %#v %q %#v %q %d",
		r.digest, config, fmt.Sprint(r.config.Run), o, baseline, sandbox.Supported())
}

// repeats emits the recalled results, if they are those of a check with the options.
func (r *repeater) repeats(options Options, emit func(Result)) bool {
	if r == nil || r.recalled == nil || r.recalled.Key != r.key(options) {
		return false
	}
	if options.Started != nil {
		options.Started(len(r.recalled.Results))
	}
	if options.Surveyed != nil {
		options.Surveyed(r.recalled.Sites)
	}
	for _, result := range r.recalled.Results {
		if options.Progress != nil {
			options.Progress()
		}
		emit(result)
	}
	for _, warning := range r.recalled.Warnings {
		options.Warn(warning)
	}
	r.store().Trim()
	return true
}

// keep replaces the record. Files that have changed since they were listed may have been read in either state.
func (r *repeater) keep(done record, options Options, lasting bool) {
	if r == nil || r.sources == nil || !options.cached() {
		return
	} else if !lasting || done.Key == "" || done.Key != r.key(options) || r.sources.Digest() != r.digest {
		done = record{}
	}
	for i := range done.Results {
		done.Results[i].Reuse()
	}
	r.place.Put(done)
}
