// Package installed checks that cosym works away from its checkout. It builds cosym twice, so it runs only with -installed.
package installed
