// Package page writes a whole run as one web page that needs no other file.
//
// The page is its data as JSON, and a script that draws only what is in view. The script puts the data into
// text nodes alone, and the page's content security policy allows no other script and no request.
package page
