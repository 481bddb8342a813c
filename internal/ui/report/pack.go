package report

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// readableRows is the longest list that a page shows whole. A larger class has no
// cross table, and its tables start with this many rows and a search box.
const readableRows = 40

// renderList executes a template for each item. The first readableRows items are
// plain HTML. The others follow in compressed packs of the same length, which
// lists.js opens when the reader asks for them. That keeps the page of a
// thousand entries in one small file, which a phone can open quickly.
func renderList[T any](name string, items []T) (template.HTML, error) {
	chunks := slices.Collect(slices.Chunk(items, readableRows))
	parts := make([]string, len(chunks))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, chunk := range chunks {
		group.Go(func() (err error) {
			parts[i], err = renderEach(name, chunk)
			if i > 0 {
				parts[i] = pack(parts[i])
			}
			return err
		})
	}
	err := group.Wait()
	return template.HTML(strings.Join(parts, "")), err // the templates have escaped every text
}

func renderEach[T any](name string, items []T) (string, error) {
	var html strings.Builder
	for _, item := range items {
		if err := templates().ExecuteTemplate(&html, name, item); err != nil {
			return "", err
		}
	}
	return html.String(), nil
}

// pack returns an element that holds compressed HTML.
func pack(html string) string {
	var compressed bytes.Buffer
	writer := gzip.NewWriter(&compressed)
	_, _ = io.WriteString(writer, html) // writing to memory cannot fail
	_ = writer.Close()
	return fmt.Sprintf("\n<template data-pack=\"%s\"></template>", base64.StdEncoding.EncodeToString(compressed.Bytes()))
}
