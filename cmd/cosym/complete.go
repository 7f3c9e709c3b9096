package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cosym/internal/lang"
	"cosym/internal/lang/golang"
	"cosym/internal/target"
)

// completionPatience is how long a key may take to load the functions of a target.
const completionPatience = 3 * time.Second

// fileFlags gives the extensions that a flag's file may have, and folderFlags are those that take a directory.
var (
	fileFlags   = map[string][]string{"html": {"html"}, "sarif": {"sarif"}, "baseline": {"json"}, "cpuprofile": nil}
	folderFlags = []string{"certificates", "out"}
)

// completeFlags teaches the shell the values of the flags of a command, and of those below it.
func completeFlags(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		complete := cobra.NoFileCompletions
		if extensions, isFile := fileFlags[flag.Name]; flag.NoOptDefVal != "" {
			return
		} else if isFile && extensions == nil {
			complete = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
		} else if isFile {
			complete = cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
		} else if slices.Contains(folderFlags, flag.Name) {
			complete = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		} else if words := strings.Split(flag.Value.Type(), "|"); len(words) > 1 {
			complete = cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
		}
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete) // it fails for a flag that has its own
	})
	for _, below := range cmd.Commands() {
		completeFlags(below)
	}
}

// completeTargets offers folders as Go patterns, which must start with a dot, and the files that are targets.
func completeTargets(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
	dir, _ := filepath.Split(typed)
	if dir == "" {
		dir = "./"
	}
	offer := func(name string) {
		if strings.HasPrefix(name, typed) {
			offers = append(offers, name)
		}
	}
	offer(dir + "...")
	entries, _ := os.ReadDir(dir) // nothing is offered of a folder that is not there
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		} else if !target.IsFile(name) && (filepath.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go")) {
			continue
		}
		if name[0] == '.' {
			continue
		} else if strings.HasPrefix(dir, typed) || strings.HasPrefix(typed, dir) {
			offer(dir + name)
		} else {
			offer(name)
		}
	}
	if len(offers) == 1 && strings.HasSuffix(offers[0], "/") {
		return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}

// completeTargetAndFunction is for the commands that take TARGET FUNC.
func completeTargetAndFunction(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	switch len(args) {
	case 0:
		return completeTargets(cmd, args, typed)
	case 1:
		return functionNames(cmd, args, typed, func(name string) string { return name })
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// completeRun offers the last part of each name, which as a regexp matches it in any language.
func completeRun(cmd *cobra.Command, targets []string, typed string) ([]string, cobra.ShellCompDirective) {
	return functionNames(cmd, targets, typed, func(name string) string { return name[strings.LastIndex(name, ".")+1:] })
}

func functionNames(cmd *cobra.Command, targets []string, typed string, spell func(plain string) string) (names []string, _ cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(cmd.Context(), completionPatience)
	defer cancel()
	if loaded, err := target.Load(ctx, targets, golang.Options{}); err == nil {
		for _, f := range loaded.Functions(true) {
			if name := spell(lang.PlainName(f.Short)); strings.HasPrefix(name, typed) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), cobra.ShellCompDirectiveNoFileComp
}

// completeViews goes on after a comma.
func completeViews(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
	for _, view := range viewNames {
		if offer := typed[:strings.LastIndex(typed, ",")+1] + view; strings.HasPrefix(offer, typed) {
			offers = append(offers, offer)
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp
}
