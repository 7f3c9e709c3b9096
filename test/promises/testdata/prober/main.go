// The prober calls the functions of its table, which the test writes, and prints the calls as JSON.
// It must be started in a folder of its own, which is also its TMPDIR.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/fnv"
	"log"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"time"
)

// A subject is a function that has a contract.
type subject struct {
	name, source string
	real         reflect.Value
	// outside says that it asks the outside world, and modest that a large number would take it too long.
	outside, modest bool
	// endless names the fixture for which it never returns, if any.
	endless string
}

type fixture struct {
	name string
	make any // a func with one result
}

// Call is what the test reads.
type Call struct {
	Subject, Source string
	Panic           string
	Zeroes          bool
	// Obstacle, if not empty, says why the subject cannot be called.
	Obstacle string
}

var (
	seed  = flag.Uint64("seed", 1, "of the arguments")
	count = flag.Int("calls", 1, "how many calls that return to print for each subject")
)

// minDraws is how many calls are made in search of those that panic. One is printed for each message.
const minDraws = 200

const patience = 10 * time.Second

func main() {
	flag.Parse()
	home, err := os.Getwd()
	if err != nil {
		log.Fatal(err)
	}
	os.Stderr = nil // for what debug.PrintStack prints
	out := json.NewEncoder(os.Stdout)
	for _, subject := range subjects {
		for _, call := range probe(subject) {
			if err := out.Encode(call); err != nil {
				log.Fatal(err)
			}
		}
		if err := os.Chdir(home); err != nil {
			log.Fatal(err)
		}
	}
}

func probe(subject subject) (calls []Call) {
	name := fnv.New64()
	name.Write([]byte(subject.name))
	random, returned, seen := rand.New(rand.NewPCG(*seed, name.Sum64())), 0, map[string]bool{}
	draws := max(minDraws, 4**count)
	if subject.outside {
		draws = 8 + 2**count
	}
	for range draws {
		watchdog := time.AfterFunc(patience, func() { log.Fatalf("%s does not return", subject.name) })
		call := (&script{subject: subject, random: random}).run()
		watchdog.Stop()
		kind := strings.Map(withoutDigits, call.Panic)
		enough := call.Panic == "" && returned >= *count || call.Panic != "" && seen[kind] && len(calls) >= *count
		switch {
		case call.Obstacle != "":
			return []Call{call}
		case seen[call.Source], enough:
			continue
		case call.Panic == "":
			returned++
		}
		seen[call.Source], seen[kind] = true, true
		calls = append(calls, call)
	}
	return calls
}

func withoutDigits(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

func (s *script) run() (call Call) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case noFixture:
			call = Call{Subject: s.name, Obstacle: "no fixture makes a " + cause.String()}
		default:
			panic(cause)
		}
	}()
	var texts, names []string
	var values []reflect.Value
	for t := range s.real.Type().Ins() {
		x := s.argument(t)
		texts, values = append(texts, x.text), append(values, x.value)
	}
	invocation := s.invocation(texts)
	calls = 0
	s.write("calls = 0")
	returned, failure := s.call(values)
	if failure != "" || len(returned) == 0 {
		s.write("%s", invocation)
	}
	var results []operand
	for i, v := range returned {
		names, results = append(names, fmt.Sprint("r", i)), append(results, operand{fmt.Sprint("r", i), v})
	}
	if list := strings.Join(names, ", "); list != "" {
		s.write("%s := %s; %s_ = %[1]s", list, invocation, strings.Repeat("_, ", len(names)-1))
	}
	if failure == "" {
		s.expect(slices.Concat(results, s.variables), fmt.Sprint("calls == ", calls))
		// What the results share with the arguments shows when one side changes.
		if s.oneIn(2) && s.overwrite(results) {
			s.expect(s.variables)
		} else if s.overwrite(s.variables) {
			s.expect(results)
		}
		s.write("allowed()")
	}
	return Call{Subject: s.name, Source: strings.Join(s.lines, "\n"), Panic: failure, Zeroes: s.zeroes}
}

func (s *script) invocation(args []string) string {
	if s.real.Type().IsVariadic() {
		args[len(args)-1] += "..."
	}
	return s.source + "(" + strings.Join(args, ", ") + ")"
}

func (s *script) call(args []reflect.Value) (results []reflect.Value, failure string) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = fmt.Sprint("panic: ", cause)
		}
	}()
	if s.real.Type().IsVariadic() {
		return s.real.CallSlice(args), ""
	}
	return s.real.Call(args), ""
}
