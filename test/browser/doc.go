// Package browser tests the pages that cosym writes, in headless Chromium. It runs only with -chromium, as `make browser` passes.
package browser
