raise SystemExit("it stops here")
