//go:build !unix

package main

import "fmt"

func main() { fmt.Println("The Selenium Grid benchmark needs a Unix system.") }
